"""Keys that are not exactly the initials, and what an option says of how it came from them."""

import pickle
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from predictors.initials import comparable, fold, initials, parts

PROPERTY = settings(max_examples=25, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
KEYS = st.text("abcdefghilmnoprstwy,", min_size=1, max_size=6)


def keys_of(option, keys):
    return [keys[start:end] for start, end in option.spans]


@pytest.mark.parametrize(
    ("keys", "sentence", "given_by"),
    [
        ("tyvxm", "Thank you very much.", ["t", "y", "v", "m"]),
        ("ttyvm", "Thank you very much.", ["t", "y", "v", "m"]),
        ("tyvmz", "Thank you very much.", ["t", "y", "v", "m"]),
        ("ntmy", "Nice to meet you.", ["n", "t", "m", "y"]),
        ("cypotdfm", "Can you please open the door for me?", ["c", "y", "p", "o", "t", "d", "f", "m"]),
        ("iwlgh", "I would like to go home.", ["i", "w", "l", "", "g", "h"]),
        ("i d k", "I don't know.", ["i", "d", "k"]),
        ("thankyvm", "Thank you very much.", ["thank", "y", "v", "m"]),
        ("iwanttgh", "I want to go home.", ["i", "want", "t", "g", "h"]),
        ("pleaotd", "Please open the door.", ["plea", "o", "t", "d"]),
    ],
)
def test_a_slip_or_a_spelled_opening_is_read(either, keys, sentence, given_by):
    options = either.expand(keys)
    assert sentence in options
    assert keys_of(options[options.index(sentence)], keys) == given_by


def test_a_comma_that_was_not_typed_takes_no_second_slot(either):
    options = either.expand("yid", context=["Do you like it?"], n=20)
    assert "Yes I do." in options and "Yes, I do." not in options


def test_a_name_can_be_spelled_before_the_initials(either):
    assert "Marisol is here." in either.expand("marisolih", vocabulary=["Marisol"])


def test_exact_initials_keep_first_place(either):
    typed = ["hay", "ty", "wtii", "hz"]
    assert [initials(either.expand(keys)[0]) for keys in typed] == typed


@PROPERTY
@given(KEYS)
def test_spans_account_for_the_keys_but_for_one_slip(ngram, keys):
    for option in ngram.expand(keys, n=20):
        edges = [edge for span in option.spans for edge in span]
        assert len(option.spans) == len(option.split()) and edges == sorted(edges) and edges[-1] <= len(keys)
        pairs = zip(map(fold, option.split()), keys_of(option, keys), strict=True)
        odd = [(word, own) for word, own in pairs if own != initials(word)]
        spelled = [word for word, own in odd if own[1:] and word.replace("'", "").startswith(own.rstrip(","))]
        unused = len(keys) - sum(map(len, keys_of(option, keys)))
        assert len(odd) - len(spelled) + unused <= 1


@PROPERTY
@given(KEYS, st.data())
def test_no_slip_is_read_into_keys_that_the_user_is_correcting(ngram, keys, data):
    keys = keys.replace(",", "s")
    at = data.draw(st.integers(0, len(keys) - 1))
    options = ngram.expand(keys, spelled={at: keys[at] + "o"}, n=20)
    assert options and {fold(initials(option)) for option in options} == {keys}


@pytest.mark.parametrize(("keys", "kept"), [("t1x2p", "t1x2p"), ("t12p", "t12p"), ("gm2x.5", "2x.5"), ("gm5", "m5$")])
def test_no_slip_touches_a_number(ngram, keys, kept):
    options = ngram.expand(keys, n=40, phrases=["Take 1 or 2 pills.", "Give me 2.5 mg.", "Give me 55 mg."])
    assert options and all(re.search(kept, initials(option)) for option in options)


@PROPERTY
@given(KEYS, st.integers(1, 12))
def test_what_was_rejected_does_not_come_back(ngram, keys, count):
    seen = ngram.expand(keys, n=count)
    more = ngram.expand(keys, rejected=tuple(option.upper().rstrip(".") for option in seen), n=10)
    assert not set(map(comparable, seen)) & set(map(comparable, more))


def test_an_urgent_or_saved_sentence_can_be_rejected_too(ngram):
    options = ngram.expand("ictb", phrases=["I chose the blue."], rejected=("I can't breathe.", "I chose the blue."))
    assert len(options) == 5 and not {"I can't breathe.", "I chose the blue."} & set(options)


@PROPERTY
@given(KEYS)
def test_asking_for_more_keeps_the_first_five_and_chances_add_up(ngram, keys):
    many = ngram.expand(keys, n=40)
    assert many[:5] == ngram.expand(keys)
    assert 0 < sum(option.chance or 0 for option in many) <= 1


def test_chance_tells_a_stock_phrase_from_a_wild_guess(either):
    sure, unsure = (sum(option.chance for option in either.expand(keys)) for keys in ("tyvm", "vgqpkrzb"))
    assert sure > 0.6 and unsure < 0.1


def test_a_reading_survives_the_pipe(ngram):
    option = ngram.expand("ty")[0]
    copy = pickle.loads(pickle.dumps(option))
    assert (copy, copy.spans, copy.chance) == ("Thank you.", ((0, 1), (1, 2)), option.chance)


def test_spelling_keeps_the_words_on_show_before_it(either):
    openings = {tuple(parts(option)[:4]) for option in either.expand("cymtrc")}
    options = either.expand("cymtrc", spelled={4: "re"})
    assert len(options) == 5 and {tuple(parts(option)[:4]) for option in options} <= openings


def test_a_correction_gets_the_same_options_whatever_was_asked_before(ngram):
    spelled = {3: "fa", 1: "th"}
    ngram.expand("x", context=["Something else."])
    at_once = ngram.expand("ptbfm", spelled=spelled, n=20)
    ngram.expand("x", context=["Something else."])
    for earlier in {}, {2: "bo"}, {3: "fa"}:
        ngram.expand("ptbfm", spelled=earlier)
    assert ngram.expand("ptbfm", spelled=spelled, n=20) == at_once
