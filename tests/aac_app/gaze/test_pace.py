from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aac_app.gaze.pace import DwellTimes, Pace, Timing
from aac_app.settings.schema import GazeSettings
from keyboards.geometry import Rect
from keyboards.targets import Kind, Target
from tests.aac_app.gaze.eyes import Eyes, keyboard


def key(kind, name=None, **more):
    return Target(name or kind.name, "", kind, Rect(0, 0), **more)


LETTER, OTHER_LETTER, WORD = key(Kind.LETTER), key(Kind.LETTER, "b"), key(Kind.WORD)
DELETE = key(Kind.BACKSPACE, "backspace")
GUARDED = [
    *(key(kind) for kind in (Kind.SPEAK, Kind.SAY, Kind.PHRASE, Kind.CALL, Kind.DESTRUCTIVE, Kind.ENTRY)),
    *(DELETE, key(Kind.COMMAND, "undo"), key(Kind.COMMAND, "wake", long_look=True)),
]
KEYS = [LETTER, OTHER_LETTER, key(Kind.LETTER, likelihood=1), WORD, key(Kind.SENTENCE), key(Kind.COMMAND), *GUARDED]
HISTORIES = st.lists(st.tuples(st.sampled_from(KEYS), st.none() | st.floats(0, 1.2), st.integers(1, 60)), max_size=20)
seeded = settings(max_examples=40, derandomize=True, deadline=None)


def after(history, **chosen):
    """Each step is a key, how far a passing look filled another letter first, and how often that happened."""
    times, now = DwellTimes(GazeSettings(**chosen)), 0
    for target, passed, count in history:
        for _ in range(count):
            now += 1
            if passed:
                times.passed_over(OTHER_LETTER, passed, now)
            times.selected(target, now)
    return times


@seeded
@given(HISTORIES, st.sampled_from([{}, {"dwell_ms": 600, "adaptive_dwell": True}]))
def test_keys_that_speak_or_remove_text_never_get_quicker(history, chosen):
    times, first = after([(LETTER, None, 200), *history], **chosen), after([], **chosen)
    assert all(times.seconds(each) >= first.seconds(each) for each in GUARDED)


@seeded
@given(HISTORIES)
def test_automatic_times_stay_in_bounds_and_are_read_back_whole(history):
    times = after(history)
    assert all(0.3 <= round(times.seconds(each), 6) <= 1.5 for each in KEYS[:3])
    assert 0.75 <= round(times.seconds(WORD), 6) <= 1.875
    assert Pace.read(times.learned.as_text()) == times.learned


@seeded
@given(HISTORIES, st.sampled_from([{"dwell_ms": 800}, {"dwell_ms": 2000}, {"adaptive_dwell": False}]))
def test_a_chosen_time_never_changes(history, chosen):
    times, first = after(history, **chosen), after([], **chosen)
    assert [times.seconds(each) for each in KEYS] == [first.seconds(each) for each in KEYS]
    assert times.learned == Pace()


@seeded
@given(HISTORIES, st.floats(0, 1))
def test_trouble_never_makes_a_letter_quicker(history, passed):
    calm = after([*history, (LETTER, None, 1)]).seconds(LETTER)
    assert after([*history, (LETTER, passed, 1)]).seconds(LETTER) >= calm
    assert after([*history, (LETTER, None, 1), (DELETE, None, 1)]).seconds(LETTER) >= calm


def test_an_accurate_user_reaches_the_practised_times():
    times, practised = after([(LETTER, None, 300), (WORD, None, 100)]), DwellTimes.practised(GazeSettings())
    assert [times.usual_seconds(each) for each in Timing] == [practised.usual_seconds(each) for each in Timing]
    assert (times.seconds(LETTER), times.seconds(WORD)) == pytest.approx((0.3, 0.75))


def test_deleting_on_and_on_is_one_correction_of_the_kind_of_key_that_slipped():
    once, many = (after([(WORD, None, 1), (DELETE, None, count)]) for count in (1, 30))
    assert once.learned == many.learned
    assert once.seconds(WORD) > 1 and once.seconds(LETTER) == 0.8


def test_a_chosen_time_that_may_adapt_starts_from_itself_and_stays_near():
    times = after([(LETTER, None, 300)])
    times.settings = GazeSettings(dwell_ms=1000, adaptive_dwell=True)
    assert times.seconds(LETTER) == 1
    assert after([(LETTER, None, 300)], dwell_ms=1000, adaptive_dwell=True).seconds(LETTER) == 0.7


@pytest.mark.parametrize("text", ["", "[", '{"letters": 0}', '{"letters": 1e9}', '{"choices": "quick"}'])
def test_a_damaged_pace_starts_afresh(text):
    assert Pace.read(text) == Pace()


@pytest.mark.parametrize(
    ("lingers_on", "pause", "slows"), [("x", 0, True), ("a", 0, False), ("x", 6, False)], ids=["tired", "hasty", "idle"]
)
def test_only_a_near_miss_on_the_way_to_another_key_slows_the_dwell(lingers_on, pause, slows):
    eyes = Eyes(dwell_ms=0)
    eyes.look(lingers_on, 0.72)
    eyes.look("reading", 0.5 + pause)
    eyes.look("a", 1)
    assert eyes.typed == ["a"]
    assert (eyes.gaze.times.seconds(LETTER) > 0.8) == slows


def test_glances_at_a_letter_do_not_add_up_and_a_long_look_teaches_no_pace():
    eyes = Eyes(dwell_ms=0)
    eyes.gaze.set_targets(replace(each, glanced_s=1.2) for each in keyboard())
    for letter in "anananananana":
        eyes.look(letter, 0.3)
    assert eyes.gaze.finish(eyes.t) is None
    eyes.look("q", 1.4)
    assert (eyes.typed, eyes.gaze.times.learned) == (["q"], Pace())


@pytest.mark.parametrize(("comes_from", "typed"), [("reading", []), ("b", ["t"])])
def test_a_key_under_the_text_is_no_quicker_for_eyes_that_may_still_be_reading(comes_from, typed):
    eyes = Eyes(dwell_ms=0)
    eyes.gaze.times.learned = DwellTimes.practised(GazeSettings()).learned
    eyes.gaze.set_targets(replace(each, kind=Kind.TEXT) if each.id == "reading" else each for each in keyboard())
    eyes.look(comes_from, 0.2)
    eyes.look("t", 0.7)
    assert eyes.typed == typed
