"""The examples in docs/clinic-reference.md, worked by hand."""

from itertools import pairwise

import pytest
from msgspec import structs

from aac_app.clinic import Condition
from aac_app.clinic.estimates import ratio
from aac_app.clinic.live.measures import Counts, gaze_map, measure
from aac_app.clinic.live.observer import Moment, find_misses
from aac_app.clinic.live.plan import balanced_order
from aac_app.clinic.phrases import Phrase
from aac_app.clinic.simulation.client_times import fitted_times
from predictors.requests import ExpandRequest, WordsRequest
from tests.support.typist import HeldBackPredictions


def copy(client, phrase, condition):
    client.is_asked([condition], [Phrase(text=phrase)])
    client.select("session:yes", "session:start")


def figures(client):
    client.select("speak")
    return {name: estimate and estimate.value for name, estimate in measure(client.counts).items()}


def test_soukoreff_and_mackenzies_own_example(client):
    copy(client, "the quick brown", Condition.LETTERS)
    client.type("th quix")
    client.select("backspace")
    client.type("ck brpown")
    found = figures(client)
    counts = client.counts[0]
    assert (counts.correct, counts.not_fixed, counts.fixed) == (13, 2, 1)
    assert (found["corrected_errors"], found["uncorrected_errors"]) == (6.25, 12.5)


def test_every_measure_of_one_message(open_client):
    client = open_client(HeldBackPredictions())
    copy(client, "some water", Condition.WORDS)
    client.type("s")
    client.receive(WordsRequest, "so", "some")
    client.look(client.composer.screen.target("word:0").rect.centre, 1)
    client.type("ome x")
    client.select("backspace")
    client.look(None, 2)
    client.type("w")
    client.receive(WordsRequest, "water")
    client.pick("word", "water")
    assert figures(client) == {
        "wpm": 9.23,  # 2 words in 10 selections + 1 s + 2 s
        "savings": 9.09,  # 1 - 10/11
        "possible_savings": 36.36,  # "some" after "s" saves 3: 1 - 7/11
        "selections_per_character": 1.0,
        "corrected_errors": 9.09,  # 1/(10 + 0 + 1)
        "uncorrected_errors": 0,
        "missed_suggestions": 1,
        "reading_seconds": 1,
        "tracking_loss": 15.38,  # 2/13
    }


def test_initials_are_not_errors_but_a_sentence_taken_back_is(open_client):
    client = open_client(HeldBackPredictions())
    copy(client, "Thank you.", Condition.INITIALS)
    client.type("ty")
    client.receive(ExpandRequest, "Try yours.", "Thank you.")
    client.look((5, 1.5), 2)
    client.select("sentence:0", "undo")
    client.receive(ExpandRequest, "Try yours.", "Thank you.")
    client.select("sentence:1")
    found = figures(client)
    assert client.counts[0].fixed == len("Try yours.") - len("Ty")
    assert (found["missed_suggestions"], found["reading_seconds"]) == (1, 2)
    assert (found["savings"], found["possible_savings"]) == (40, 60)  # spelling needs no full stop


def test_a_word_that_only_begins_the_wanted_one_was_not_missed():
    moments = [Moment("", ("The ",)), *(Moment("There"[:length]) for length in range(1, 6))]
    assert find_misses(moments, "There") == (0, 0)


def test_resting_is_not_timed(client):
    copy(client, "hi", Condition.LETTERS)
    client.type("h")
    client.select("rest")
    client.look(None, 600)
    client.select("wake")
    client.type("i")
    assert figures(client)["tracking_loss"] == 0
    assert (client.counts[0].seconds, client.counts[0].selections) == (pytest.approx(4), 3)


def test_the_gaze_map_shows_an_offset(client):
    copy(client, "q", Condition.LETTERS)
    client.look((0.8, 3.1), 1)
    client.composer.select("key:q")
    client.select("speak")
    left, speak = gaze_map(client.counts)
    assert (left.column, left.row, left.right, left.down, left.distance) == (0, 1, 0.3, -0.4, 0.5)
    assert (speak.column, speak.row, speak.distance) == (3, 0, 0)


def test_a_ratio_with_equal_denominators_has_the_usual_t_interval():
    estimate = ratio([(10, 1), (12, 1), (14, 1)])  # 12 ± 4.303 × 2/√3
    assert (estimate.low, estimate.value, estimate.high) == (7.03, 12, 16.97)
    assert ratio([(10, 1)]).low is None


def test_times_are_fitted_where_there_are_enough_looks():
    counts = Counts(selections=10, seconds=20, dwell_seconds=9, word_seconds=5, word_looks=5)
    fitted = fitted_times([structs.replace(counts, sentence_seconds=3, sentence_looks=1)])
    assert (fitted.dwell_ms, fitted.move_ms, fitted.scan_ms, fitted.read_ms) == (900, 300, 1000, 2000)
    assert "1000 ms to scan words, 2000 ms to read sentences (assumed);" in str(fitted)


@pytest.mark.parametrize(("count", "rows"), [(2, 2), (3, 6), (4, 4), (5, 10)])
def test_each_condition_takes_each_place_and_follows_each_other_equally(count, rows):
    conditions = list(Condition)[:count]
    orders = [balanced_order(conditions, row) for row in range(5, 5 + rows)]
    for place in zip(*orders, strict=True):
        assert sorted(place) == sorted(conditions * (rows // count))
    pairs = [pair for order in orders for pair in pairwise(order)]
    assert {pairs.count(pair) for pair in pairs} == {rows // count}
