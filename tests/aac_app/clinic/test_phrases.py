import pytest

from aac_app.clinic.phrases import OWN_SETS, Phrase, read_phrases
from aac_app.clinic.simulation.corpus import read_cases, typeable
from aac_app.profile.schema import ProfileError
from assets import ASSETS
from predictors.initials import comparable

WANTED = [Phrase(text="Yes, it's for Muñoz.", prompt="Tea?"), Phrase(text="No more.")]


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("a.csv", 'Prompt,Phrase\nTea?,"Yes, it\'s for Muñoz."\n,No more.\n', "utf-8"),
        ("a.csv", "My list;\r\n\r\nPHRASE;Partner prompt\r\nYes, it’s for Muñoz.;Tea?\r\n;\r\nNo  more.", "cp1252"),
        ("a.txt", "Tea?\tYes, it's for Muñoz.\n\n2. No more.\n", "utf-16"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(text.encode(encoding))
    assert read_phrases(str(tmp_path / name)) == WANTED


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no phrases"),
        ("Tea?,Yes\n", "Row 1 has several columns"),
        ("Prompt,Phrase\nTea?,Yes, please\n", "Row 2 has more cells"),
        ("Prompt,Phrase\nTea?,\n", "Row 2 has a prompt but no phrase"),
        ("Phrase\nOk 😀\n", "none of Sayso's keyboards"),
        ("Phrase\n" + "a" * 300, "longer than"),
    ],
)
def test_a_doubtful_file_is_refused_with_its_cause(tmp_path, text, cause):
    (tmp_path / "a.csv").write_text(text, encoding="utf-8")
    with pytest.raises(ProfileError, match=cause):
        read_phrases(str(tmp_path / "a.csv"))


@pytest.mark.parametrize("name", OWN_SETS)
def test_own_sets_fill_a_session_with_phrases_that_sayso_does_not_ship_elsewhere(name):
    files = [*(ASSETS / "corpora").rglob("*.txt"), *(ASSETS / "phrases").glob("*.toml")]
    shipped = {comparable(line.strip(' ",')) for file in files for line in file.read_text("utf-8").splitlines()}
    phrases = {comparable(phrase.text) for phrase in read_phrases(name)}
    assert len(phrases) >= 24
    assert not phrases & shipped


def test_a_plain_dialogue_gives_each_turn_its_context(tmp_path):
    (tmp_path / "talk.txt").write_text("A: Tea?\nB: It’s hot 😀\nA: Good.\n\nAlone.\n", encoding="utf-8")
    cases = read_cases(str(tmp_path / "talk.txt"), context=1)
    assert [(case.context, typeable(case.text)) for case in cases] == [
        ((), "Tea?"),
        (("Tea?",), "It's hot"),
        (("It's hot 😀",), "Good."),
        ((), "Alone."),
    ]


def test_a_table_pasted_from_a_chat_is_read_without_its_fence(tmp_path):
    (file := tmp_path / "phrases.csv").write_text("```csv\nPrompt,Phrase\nTea?,Yes.\n```\n")
    assert [(phrase.prompt, phrase.text) for phrase in read_phrases(str(file))] == [("Tea?", "Yes.")]
