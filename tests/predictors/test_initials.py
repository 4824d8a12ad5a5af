import pytest

from predictors.initials import comparable, fold, initials
from predictors.punctuation import split_sentences, starts_sentence
from predictors.words.text import split_last_word, tokenise


@pytest.mark.parametrize(
    ("sentence", "keys"),
    [
        ("No, I'm fine.", "n,imf"),
        ("I can’t!", "ict"),
        ("At 10?", "a10"),
        ("John's T-shirt", "jst-s"),
        ("Él está", "ée"),
    ],
)
def test_initials(sentence, keys):
    assert initials(sentence) == keys


def test_case_spacing_and_final_mark_do_not_make_another_sentence():
    assert comparable("You’re  leaving?") == comparable("you're leaving.")


def test_folding_lets_plain_keys_reach_accented_names():
    assert fold("Łukasz Muñoz") == "lukasz munoz"


def test_tokens_keep_contractions_and_titles_whole():
    assert "|".join(tokenise("Dr. Lee can’t come at 3.30, right?!")) == "Dr|Lee|can't|come|at|<num>|,|right|?"


@pytest.mark.parametrize(("text", "word"), [("Yes, some wa", "wa"), ("I don'", "don'"), ("y,p", "p"), ("Hi ", "")])
def test_the_word_being_typed(text, word):
    assert split_last_word(text) == (text.removesuffix(word), word)


def test_a_title_does_not_end_a_sentence():
    assert split_sentences("Hi. Call Dr. Lee now!") == ["Hi.", "Call Dr. Lee now!"]
    assert starts_sentence("Hi. ") and not starts_sentence("Call Dr. ")
