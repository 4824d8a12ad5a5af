import tomllib

import pytest

from assets import ASSETS
from predictors.initials import initials
from predictors.requests import Lesson

STARTERS = tomllib.loads((ASSETS / "phrases" / "en.toml").read_text(encoding="utf-8"))["Urgent"]


@pytest.mark.parametrize("sentence", [*STARTERS, "I can't swallow.", "I'm in pain.", "Call 911."])
def test_an_urgent_sentence_is_first_for_its_initials(ngram, sentence):
    options = ngram.expand(initials(sentence))
    assert options[0] == sentence and len(set(options)) == 5


@pytest.mark.parametrize("context", [[], ["Did you see who won the game?"]])
def test_breathe_is_first_and_its_misspelling_takes_no_slot(either, context):
    options = either.expand("ictb", context=context)
    assert options[0] == "I can't breathe." and "I can't breath." not in options and len(options) == 5


def test_the_users_history_neither_outranks_it_nor_brings_the_misspelling_back(ngram):
    said = ["I can't breath.", "I chose the blue."]
    ngram.engine.learn([Lesson(text) for text in said * 20])
    options = ngram.expand("ictb", phrases=said)
    assert options[:2] == ["I can't breathe.", "I chose the blue."] and said[0] not in options
    assert "breath" not in ngram.words("It is hard to brea") and "breath" in ngram.words("I am out of brea")


def test_it_is_found_half_written_shouted_or_one_key_off(ngram):
    assert ngram.expand("ctb", text="Help. I ")[0] == "can't breathe."
    assert ngram.expand("ictb!")[0] == "I can't breathe!"
    assert "I need suction." not in ngram.expand("ins", spelled={2: "so"})
    assert "I'm going to be sick." in ngram.expand([*({key: 1} for key in "imgtb"), {"a": 0.8, "s": 0.2}])[:2]


def test_an_everyday_reply_keeps_first_place_in_a_conversation(ngram):
    assert ngram.expand("ims", context=["You woke me up."])[:2] == ["I'm sorry.", "I'm slipping."]


def test_spanish(asker):
    assert asker("ngram", language="es").expand("npr")[0] == "No puedo respirar."


def test_it_is_found_when_its_contraction_got_one_key(ngram):
    assert "I'm going to be sick." in ngram.expand("igtbs")[:2]
