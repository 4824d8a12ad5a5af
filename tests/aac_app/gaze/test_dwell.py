from dataclasses import replace
from math import dist

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keyboards.geometry import Point, Rect
from keyboards.targets import Kind, Target
from tests.aac_app.gaze.eyes import Eyes, centre, keyboard

seeded = settings(max_examples=25, derandomize=True, deadline=None, database=None)
seeds, rates = st.integers(0, 10**6), st.sampled_from([30, 60, 120])
letters = st.sampled_from("qwertyuiopasdfghjklzxcvbnm")


@seeded
@given(seeds, rates, letters, st.floats(0, 20))
def test_a_stare_types_once(seed, rate, letter, scatter):
    eyes = Eyes(seed, rate)
    eyes.look(letter, 5, scatter)
    assert eyes.typed == [letter]


@seeded
@given(seeds, rates, st.text(letters, min_size=1, max_size=6))
def test_any_word_can_be_typed(seed, rate, word):
    eyes = Eyes(seed, rate)
    for letter in word:
        if eyes.typed[-1:] == [letter]:
            eyes.look("reading", 0.17)
        eyes.look(letter, 0.75, 15)
    assert eyes.typed == list(word)


@seeded
@given(seeds, st.floats(0, 1200), st.floats(0, 600))
def test_nothing_fires_under_a_gaze_that_stays_put_after_a_page_change(seed, x, y):
    eyes = Eyes(seed)
    eyes.look(Point(x, y), 0.3, 15)
    eyes.gaze.set_targets(replace(target, id=f"new {target.id}") for target in keyboard())
    eyes.look(Point(x, y), 5, 15)
    assert eyes.typed == []


@seeded
@given(seeds, st.sampled_from("fhtb"))
def test_a_fifth_of_the_samples_outside_the_key_gives_one_selection(seed, neighbour):
    eyes = Eyes(seed)
    for _ in range(180):
        eyes.look(neighbour if eyes.rng.random() < 0.2 else "g", 1 / 60)
    assert eyes.typed == ["g"]


@seeded
@given(seeds, rates, st.floats(90, 400))
def test_scatter_from_shut_eyes_selects_nothing(seed, rate, scatter):
    eyes = Eyes(seed, rate)
    eyes.look("g", 10, scatter)
    assert eyes.typed == []


@seeded
@given(seeds, st.lists(st.tuples(st.none() | letters, st.floats(0.02, 0.9)), max_size=12))
def test_no_key_fires_before_its_time_and_progress_ends_within_a_second(seed, looks):
    eyes = Eyes(seed)
    for letter, seconds in looks:
        eyes.look(letter, seconds) if letter else eyes.shut(seconds)
        assert all(0 <= share <= 1 for share in eyes.gaze.progress.values())
    for letter in set(eyes.typed):
        assert sum(seconds for name, seconds in looks if name == letter) >= 0.4 * eyes.typed.count(letter)
    eyes.shut(1)
    assert eyes.gaze.progress == {}


def test_a_stare_on_the_line_between_two_keys_types_one_of_them():
    eyes = Eyes()
    eyes.look(Point(600, 420), 8, 12)
    assert eyes.typed in (["g"], ["h"])


def test_a_blink_neither_selects_nor_loses_progress():
    eyes = Eyes()
    eyes.look("g", 0.4)
    before = eyes.gaze.progress
    eyes.shut(0.2)
    assert (eyes.typed, eyes.gaze.progress) == ([], before)
    eyes.look("g", 0.15)
    assert eyes.typed == ["g"]


@pytest.mark.parametrize(("glance", "typed"), [(0.25, ["g"]), (0.45, [])])
def test_progress_survives_only_a_short_glance(glance, typed):
    eyes = Eyes()
    eyes.look("g", 0.35)
    eyes.look("reading", glance)
    eyes.look("g", 0.25)
    assert eyes.typed == typed


@pytest.mark.parametrize(("elsewhere", "count"), [(0, 1), (0.1, 1), (0.15, 2)])
def test_a_key_fires_again_after_150_ms_elsewhere_and_lost_time_does_not_count(elsewhere, count):
    eyes = Eyes()
    eyes.look("l", 0.6)
    eyes.shut(1)
    eyes.look("k", elsewhere)
    eyes.look("l", 1)
    assert eyes.typed == ["l"] * count


@pytest.mark.parametrize(
    ("kind", "waited_s", "has_moved", "typed"),
    [
        (Kind.SAY, 0.3, True, ["new"]),
        (Kind.SENTENCE, 2, True, ["new"]),
        (Kind.SAY, 6, True, []),
        (Kind.SAY, 0.3, False, []),
        (Kind.PHRASE, 0.3, True, []),
        (Kind.WORD, 0.3, True, []),
    ],
)
def test_only_a_sentences_key_needs_no_look_away_from_eyes_that_got_there_first(kind, waited_s, has_moved, typed):
    eyes, key = Eyes(), Target("new", "", kind, Rect(120, 0, 120, 120))
    eyes.look("t" if has_moved else key.rect.centre, 0.3)
    eyes.gaze.interrupt()
    eyes.look(key.rect.centre, waited_s)
    eyes.gaze.set_targets([*keyboard(), key])
    eyes.look(key.rect.centre, 3)
    assert eyes.typed == typed


def test_backspace_repeats():
    eyes = Eyes()
    eyes.look("backspace", 1.7)
    assert eyes.typed == ["backspace"] * 3


def test_reading_selects_nothing_even_beside_a_key():
    eyes = Eyes()
    for word in range(12):
        eyes.look(Point(80 * word + 40, 215), 0.25)
    eyes.look(Point(920, 215), 3)
    assert eyes.typed == []


def test_gaps_and_the_rim_belong_to_the_nearest_key():
    eyes = Eyes()
    eyes.gaze.set_targets(
        [Target("a", "", Kind.LETTER, Rect(0, 0, 100, 100)), Target("b", "", Kind.LETTER, Rect(120, 0, 100, 100))]
    )
    eyes.look(Point(116, 50), 1.5, 1)
    eyes.look(Point(-30, -30), 1.5)
    eyes.look(Point(900, 900), 1.5)
    assert eyes.typed == ["b", "a"]


def test_a_selection_says_where_the_gaze_rested():
    eyes = Eyes()
    eyes.look("q", 0.2)
    spot = Point(centre("g").x + 35, centre("g").y - 20)
    eyes.look(spot, 1)
    assert dist(eyes.selections[0].point, spot) < 5


def test_a_running_dwell_is_held_and_starts_over_if_its_label_is_swapped():
    eyes = Eyes()
    eyes.look("word", 0.5)
    eyes.gaze.set_targets(keyboard())
    assert eyes.gaze.held == {"word"}
    eyes.gaze.set_targets(replace(target, label="wine") for target in keyboard())
    eyes.look("word", 0.5)
    assert eyes.typed == []
    eyes.look("word", 0.2)
    assert eyes.selections[0].target.label == "wine"


@pytest.mark.parametrize(("name", "seconds"), [("g", 0.5), ("word", 0.625), ("speak", 0.625), ("clear", 0.875)])
def test_dwell_time_goes_by_the_kind_of_key(name, seconds):
    eyes = Eyes()
    eyes.look(name, 1)
    assert eyes.selections[0].t == pytest.approx(seconds, abs=0.04)


def test_waking_takes_one_long_unbroken_look():
    eyes = Eyes()
    eyes.gaze.set_targets([Target("wake", "", Kind.COMMAND, Rect(0, 0, 120, 120), long_look=True)])
    for _ in range(20):
        eyes.look(Point(60, 60), 1.2)
        eyes.look(Point(400, 300), 0.2)
    assert eyes.typed == []
    eyes.look(Point(60, 60), 2.2)
    assert eyes.typed == ["wake"]
