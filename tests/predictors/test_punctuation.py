import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from aac_app.voice.text import sentences
from predictors.initials import comparable, initials
from predictors.punctuation import split_sentences, starts_sentence
from predictors.requests import Background, ExpandRequest, exact_keys
from predictors.search.phrases import Phrases
from tests.support.typist import _engine


@pytest.mark.parametrize(
    "text",
    [
        *(
            "I can't.|I love you.",
            "So do I.|Thank you.",
            "It's Jo's.|Thanks.",
            "Plan B.|Thank you.",
            "I have MS.|Sorry.",
        ),
        *("Take vitamin D.|Then rest.", "It is 8.|2 pills.", "On the 1st.|Thanks.", "Stop.|.5 ml is enough.", "hi.|ok"),
        *('He said "no."|Then he left.', '"Help!" she said.', "(Rest.)|Then eat.", "Well… maybe.", "Hola.|¿Qué tal?"),
        *("Ask Prof. Ng or Dr. J. Lee.", "J. K. Rowling met John F. Kennedy.", "At St. Mary's on Jan. 5."),
        *(
            "At 9 a.m. Monday.",
            "At 9 a.m.|Thank you.",
            "Soft food, e.g. Weetabix.",
            "Tea etc. and cake.",
            "See bbc.co.uk.|Bye",
        ),
    ],
)
def test_the_predictors_and_the_voice_find_the_same_sentences(text):
    assert split_sentences(text.replace("|", " ")) == sentences(text.replace("|", " ")) == text.split("|")


@pytest.mark.parametrize("before", ["", " ¿", "So do I. ", 'Hi. "', 'Say "no." ', "One\n", "It is 8.", "Why?) "])
def test_a_sentence_starts(before):
    assert starts_sentence(before)


@pytest.mark.parametrize("before", ["Hi ", "Ask dr. ", "At 9 a.m. ", "e.g. ", "www.", "Sí, ¿", 'He said "'])
def test_a_sentence_goes_on(before):
    assert not starts_sentence(before)


@pytest.mark.parametrize("word", ["İstanbul", "नमस्ते", "안녕", "Straße", "ΟΔΟΣ", "مَرْحَبًا", "สวัสดี", "ﬁne", "❤️"])
def test_a_phrase_goes_on_from_a_word_in_any_script(word):
    phrases = Phrases()
    phrases.update([f"{word} is lovely."])
    assert len(initials(word)) == 1
    (begun,) = phrases.matching(f"Hi. {word} ", exact_keys("il"), {1: "lov"})
    (whole,) = phrases.matching("", exact_keys(initials(word) + "il"), {})
    assert (begun.rest()[0], begun.fit) == (" is lovely.", 0)
    assert (whole.rest()[0], whole.fit) == (f" {word} is lovely.", 0)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.text(max_size=12) | st.text(st.characters(categories=["L", "M"]), max_size=6))
@example("İstanbul")
@example("नमस्ते")
def test_initials_give_sentences_after_any_text(text):
    assert initials(f"{text} thank you").endswith("ty")
    background = Background(vocabulary=(text,), phrases=(f"{text} tickle yaks.",))
    options = _engine().answer(ExpandRequest(text=text + " ", keys=exact_keys("ty"), background=background, n=40))
    assert "tickle yaks" in map(comparable, options)
