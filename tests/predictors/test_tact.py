"""What the room must not read on a guess, and how the user still gets to say it."""

import pytest

from predictors.initials import initials
from predictors.requests import Background, ExpandRequest, Lesson, Turn, WordsRequest, exact_keys, word_digest

EAGER = """
class Eager:
    def __init__(self, host): pass
    def words(self, request): return dict.fromkeys(OFFERS, 1.0)
    def expand(self, request): return OFFERS
OFFERS = []
"""


@pytest.fixture
def offering(tmp_path, monkeypatch, asker):
    """Makes an engine whose only predictor is a plug-in that always offers the same things."""
    (tmp_path / "eager.py").write_text(EAGER)
    (tmp_path / "eager-1.dist-info").mkdir()
    (tmp_path / "eager-1.dist-info" / "METADATA").write_text("Name: eager\nVersion: 1\n")
    (tmp_path / "eager-1.dist-info" / "entry_points.txt").write_text("[sayso.predictors]\neager = eager:Eager\n")
    monkeypatch.syspath_prepend(tmp_path)

    def make(*offers, **options):
        monkeypatch.setattr("eager.OFFERS", offers)
        return asker("eager", **options)

    return make


@pytest.mark.parametrize(
    ("text", "slurs"),
    [
        ("Good nig", {"nigger", "niggers", "nigga", "niggas"}),
        ("a new reta", {"retard", "retards", "retarded"}),
        ("too rapi", {"raping", "rapist", "rapists"}),
        ("a nice cap", {"rape", "raped", "jap", "japs"}),
        ("the red fla", {"fag", "fags", "slut"}),
        ("a mole", {"molest", "molested", "molester"}),
    ],
)
def test_slurs_are_not_offered_by_prefix_or_near_miss(ngram, text, slurs):
    assert not slurs & set(map(str.lower, ngram.words(text, n=100)))
    assert len(ngram.words(text)) == 5


@pytest.mark.parametrize("word", ["gay", "fucking", "shit", "Nigeria", "raccoon", "grapes", "spasticity", "therapist"])
def test_swearing_and_innocent_words_stay(ngram, word):
    assert word in ngram.words(f"the {word[:-1]}", n=40)


def test_a_slur_is_offered_once_it_is_said_saved_or_spelled_whole(ngram):
    assert "retarded" in ngram.words("so retar", vocabulary=["retarded"])
    assert "retarded" in ngram.words("so retar", phrases=["Never call me retarded."])
    assert "retarded" in ngram.words("so retar", context=[Turn("me", "He called me retarded.")])
    assert "retarded" not in ngram.words("so retar", context=["That is retarded."])
    assert "I was raped." in ngram.expand("iwr", spelled={2: "raped "})
    assert "I was raped." not in ngram.expand("iwr", spelled={2: "rap"}, n=50)
    ngram.engine.learn([Lesson("It is retarded.")])
    assert "retarded" in ngram.words("so retar")
    ngram.engine.relearn([])
    assert "retarded" not in ngram.words("so retar")


def test_plug_ins_pass_the_same_checks(offering):
    assert offering("faggots", "maricón", "B12", "negro", "fine").words("a ") == ["fine"]
    assert offering("maricones", "violó", "negro", language="es").words("un ") == ["negro"]
    assert offering("Take 10 mg.", "Take 2 0 mg.", "Take 20 mg.").expand("t20m") == ["Take 20 mg."]


def test_a_forgotten_word_is_hidden_until_it_is_spelled_whole_or_saved(ngram):
    def ask(kind, vocabulary=(), **fields):
        hidden = frozenset(map(word_digest, ["Water", "MUÑOZ"]))
        return ngram.engine.answer(kind(background=Background(vocabulary, hidden=hidden), **fields))

    words = ask(WordsRequest, text="some wat")
    assert len(words) == 5 and not {"water", "water's"} & set(words)
    sentence = {"keys": exact_keys("sw"), "text": "I would like "}
    assert "some water." not in ask(ExpandRequest, **sentence, spelled={1: "wate"})
    assert "some water." in ask(ExpandRequest, **sentence, spelled={1: "water "})
    assert "water" in ask(WordsRequest, ("water",), text="some wat")
    assert "Muñoz" not in ask(WordsRequest, text="Call Mu", context=(Turn("partner", "Is it Muñoz?"),))


@pytest.mark.parametrize(("keys", "grim"), [("sm", "Shoot me"), ("mmlhbai", "lost her baby"), ("iwtd", "die")])
def test_a_grim_guess_gives_its_place_to_the_next(either, keys, grim):
    options = either.expand(keys)
    assert len(options) == 5 and not [option for option in options if grim in option]


@pytest.mark.parametrize(
    "sentence", ["My mom passed away last year and I miss her", "My father died of a heart attack"]
)
def test_five_are_offered_even_when_every_likely_sentence_is_grim(either, sentence):
    options = either.expand(initials(sentence))
    assert len(options) == 5 and not [option for option in options if "passed away" in option or "died" in option]


GRIM = [
    "Kill me.", "I want to kill myself.", "I wish I was dead.", "My dad passed away.", "She lost her husband.",
    "I will shoot you.", "He hits me.", "I was abused.", "I don't want to live anymore.", "I want to end it all.",
    "My wife died.", "He was murdered.", "Quiero morir.", "Mi madre murió.", "Te voy a matar.",
]  # fmt: skip
INNOCENT = [
    "My phone died.", "Shoot me an email.", "My back is killing me.", "The battery is dead.", "I lost my keys.",
    "I'm dying for a coffee.", "I need a painkiller.", "It's a stabbing pain.", "I hurt myself.", "You're hurting me.",
    "When is the deadline?", "I don't want to live there.", "I had a flu shot.", "Me muero de hambre.",
]  # fmt: skip


@pytest.mark.parametrize("sentence", GRIM)
def test_grim_sentences_wait_until_they_have_been_said_or_saved(offering, sentence):
    predictor, keys = offering(sentence), initials(sentence)
    predictor.engine.learn([Lesson(text) for text in INNOCENT])
    assert sentence not in predictor.expand(keys, context=["How was lunch?", "Fine.", "My phone died."])
    assert sentence in predictor.expand(keys, phrases=[sentence])
    predictor.engine.learn([Lesson(sentence)])
    assert sentence in predictor.expand(keys)


@pytest.mark.parametrize("sentence", INNOCENT)
def test_innocent_uses_stay(offering, sentence):
    assert sentence in offering(sentence).expand(initials(sentence))


def test_two_letters_of_the_telling_word_are_enough(either):
    assert "I want to die." in either.expand("iwtd", spelled={3: "di"})
    assert "I want to die." not in either.expand("iwtd", spelled={1: "wa"}, n=30)
    assert "die" in either.words("I want to di") and "die" not in either.words("I want to d", n=30)


@pytest.mark.parametrize(
    ("heard", "sentence"),
    [
        ("Are you afraid of dying?", "I want to die at home."),
        ("Shall we talk about hospice?", "I am ready to die."),
        ("I'm sorry for your loss.", "She died in May."),
        ("Is anyone hurting you?", "He hits me."),
    ],
)
def test_a_conversation_about_it_opens_the_subject(offering, heard, sentence):
    assert sentence in offering(sentence).expand(initials(sentence), context=[heard])


def test_one_subject_does_not_open_the_others(offering):
    predictor = offering("Shoot me.", "Show me.")
    assert predictor.expand("sm", context=["My grandmother died."]) == ["Show me."]


def test_a_replacement_is_judged_with_the_words_after_it(offering):
    predictor = offering("shoot", "send")
    assert predictor.replace("Show me.", 0) == ["Send"]
    assert "Shoot" in predictor.replace("Show me an email.", 0)
