"""An option has the digits that were typed, and no others."""

import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from keyboards.geometry import Rect
from keyboards.likelihood import key_likelihoods

PROPERTY = settings(max_examples=25, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
NUMBER = re.compile(r"\.?\d+(?:[.,:/]\d+)*")
KEYS = {key: Rect(x, y, 1, 1) for y, row in enumerate(["1234567890", "qwertyuiop"]) for x, key in enumerate(row)}


def doubtful(typed):
    """Each press could nearly as well have been a digit, a mark or a letter."""
    return [{"1": 0.8, "3": 0.8, ".": 0.5, "t": 0.5} | {key: 1.0} for key in typed]


def numbers(options):
    return {tuple(NUMBER.findall(option)) for option in options}


@pytest.mark.parametrize("keys", ["gm20m", "a3:30", "gm.5m", "t2.5m"])
def test_a_number_is_offered_only_as_typed(either, keys):
    options = either.expand(doubtful(keys))
    assert len(options) == 5 and numbers(options) == numbers([keys])


@PROPERTY
@given(
    st.text("gimtw", max_size=2),
    st.from_regex(r"\.?[0-9]{1,3}|[0-9]{1,2}[.,:/][0-9]{1,3}", fullmatch=True),
    st.text("amp", max_size=1),
)
def test_any_number_survives_doubt_and_the_users_own_text(ngram, before, number, after):
    own = {"phrases": ["Give me 10 minutes.", "Take 1 3 pills.", "It is 3:31."], "vocabulary": ["M1", "Ward 13"]}
    assert numbers(ngram.expand(doubtful(before + number + after), **own)) == {(number,)}


def test_a_letter_never_becomes_a_digit(ngram):
    assert numbers(ngram.expand(doubtful("gmqm"), phrases=["Give me 1 minute."], n=30)) == {()}


def test_a_saved_phrase_needs_its_own_number(ngram):
    phrases = ["Pass me 15 mg baclofen."]
    assert ngram.expand(doubtful("pm15mb"), phrases=phrases)[0] == phrases[0]
    assert numbers(ngram.expand(doubtful("pm25mb"), phrases=phrases)) == {("25",)}


@pytest.mark.parametrize("word", ["B12", "20mg", "covid-19", "3:30"])
def test_a_word_with_a_digit_has_no_replacements(ngram, word):
    assert ngram.replace(f"It is {word} today.", 2) == []


def test_the_gaze_confuses_no_digit_with_another_key():
    assert key_likelihoods("2", (1.95, 0.95), KEYS) == {"2": 1.0}
    assert set(key_likelihoods("w", (1.9, 1.05), KEYS)) == {"w", "e"}
