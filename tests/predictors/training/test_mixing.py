import csv
import re
from contextlib import closing
from itertools import product
from statistics import fmean

import pytest
from typer.testing import CliRunner

from aac_app.cli.train import app
from aac_app.profile.store import Profile
from assets import ASSETS
from predictors.ngram.counting import CountingModel
from predictors.options import PredictorOptions
from predictors.requests import Lesson, PredictorError, Request
from predictors.training.mixing.amounts import Amounts
from predictors.training.mixing.generators import Generators
from predictors.training.mixing.pairs import Pair, read_all_pairs, read_pairs, split_words
from predictors.training.mixing.text import generate, sentences_of

PAIRS = ASSETS / "corpora" / "en+es" / "pairs.csv"
WHO = {"we want": "wir wollen", "they see": "sie sehen", "you need": "ihr braucht"}
WHAT = {"water": "Wasser", "bread": "Brot", "milk": "Milch", "cheese": "Käse", "soup": "Suppe"}
WHEN = {"today": "heute", "now": "jetzt", "often": "oft"}
ROWS = [
    (
        f"{who} {what}, but not {when}.",
        f"{WHO[who]} {WHAT[what]}, aber nicht {WHEN[when]}.",
        f"{WHO[who]} {what}, aber nicht {WHEN[when]}.",
    )
    for who, what, when in product(WHO, WHAT, WHEN)
]
"""English, German, and how a made-up speaker mixes them: only the food stays in English."""


@pytest.fixture(scope="module")
def generators():
    return Generators([Pair(*map(split_words, row)) for row in ROWS[1:]])


def train(*arguments):
    return CliRunner().invoke(app, ["mixed", *map(str, arguments)], catch_exceptions=False).stdout


def test_the_indices():
    amounts = Amounts.of([1, 1, 0, 1, 1])
    assert (amounts.mixing, amounts.switching) == (pytest.approx(0.2), 0.5)
    assert Amounts.of([]) == Amounts.of([0]) == Amounts(0, 0)


def test_each_way_mixes_a_new_sentence_in_its_own_manner(generators):
    english, _, mixed = map(split_words, ROWS[0])
    assert " ".join(generators.by_lexicon(english, 0, Amounts(1 / 6, 0.4))) == "we want wasser , but not today ."
    assert " ".join(generators.by_clause(english, 0, Amounts(0.5, 0.2))) in (
        "we want water , aber nicht heute .",
        "wir wollen wasser , but not today .",
    )
    assert generators.learned(english, 0, Amounts(5 / 6, 0.4)) == mixed


@pytest.mark.parametrize("way", ["lexicon", "learned"])
def test_the_text_follows_the_wanted_amounts(generators, way):
    switching = []
    for wanted in Amounts(1 / 6, 0.2), Amounts(0.5, 0.6):
        made = list(map(generators.sides.amounts, generate(generators, [way], [wanted], 20)))
        assert fmean(each.second for each in made) == pytest.approx(wanted.second, abs=0.17)  # one word of the six
        switching.append(fmean(each.switching for each in made))
    assert switching[1] > switching[0] + 0.15


def test_the_command_takes_any_two_languages_and_the_amounts_of_a_profiles_messages(tmp_path):
    with (tmp_path / "pairs.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("English", "Deutsch", "Mixed"), *ROWS])
    with closing(Profile.open(tmp_path / "profile")) as profile:
        for what in WHAT:
            profile.keep_message(Lesson(f"Wir wollen {what} heute oft."))
    printed = train(tmp_path / "pairs.csv", "--profile", tmp_path / "profile", "--count", 30, "--out", tmp_path / "out")
    assert "Wanted: mixing 0.20, switching 0.50" in printed
    assert len(sentences_of([(tmp_path / "out" / "mixed.txt").read_text(encoding="utf-8")])) == 30
    assert not (tmp_path / "out" / "en+es").exists()


def test_english_and_spanish_text_tells_the_word_model_where_to_switch(tmp_path):
    train(PAIRS, "--by", "clause", "--mixing", 0.4, "--switching", 0.2, "--count", 200, "--out", tmp_path)
    for folder in str(tmp_path), None:
        counts = CountingModel(PredictorOptions(language="en+es", ngram_folder=folder))
        counts.attend(Request())
        assert counts.english_share("Tengo frío,") > counts.english_share("Tengo")
    assert len(CountingModel(PredictorOptions(language="es", ngram_folder=str(tmp_path))).general) > 30_000


@pytest.mark.parametrize(
    "content",
    [
        b"english,spanish\nYes,S\xc3\xad\n",
        "Our phrases\r\n\r\nEnglish;Spanish;\r\n;;\r\nYes;Sí;\r\nNo;;\r\n".encode("cp1252"),
        "english\tspanish\nYes\tSí\n".encode("utf-16"),
    ],
)
def test_pairs_are_read_however_they_were_saved(tmp_path, content):
    (tmp_path / "pairs.csv").write_bytes(content)
    assert read_pairs(tmp_path / "pairs.csv") == (["english", "spanish"], [Pair(("yes",), ("sí",))])


def test_a_second_file_may_have_other_columns_in_another_order(tmp_path):
    (tmp_path / "more.csv").write_text("source,spanish,english\nme,Hola,Hello\n", encoding="utf-8")
    assert read_all_pairs([PAIRS, tmp_path / "more.csv"])[1][-1] == Pair(("hello",), ("hola",))


@pytest.mark.parametrize(
    ("content", "flags", "cause"),
    [
        ("", [], "needs a heading"),
        ("id,english,spanish\n1,Yes,Sí\n", [], "--languages"),
        ("english,spanish\n", [], "no sentence"),
        ("english,spanish\nYes,Sí\n", ["--by", "learned"], 'headed "mixed"'),
        ("english,spanish\nYes,Sí\n", [], "No mixed sentence"),
        ("english,spanish\nYes,Sí\n", ["--like", ASSETS / "corpora" / "care_words.txt"], "mix the two languages"),
    ],
)
def test_what_cannot_be_done_is_explained(tmp_path, content, flags, cause):
    (tmp_path / "pairs.csv").write_text(content, encoding="utf-8")
    with pytest.raises(PredictorError, match=re.escape(cause)):
        train(tmp_path / "pairs.csv", *flags, "--count", 5, "--out", tmp_path / "out")
