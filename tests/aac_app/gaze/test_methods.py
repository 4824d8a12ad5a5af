"""Adaptive dwell, the switch, the long blink and scanning."""

from dataclasses import replace

import pytest

from keyboards.geometry import Point, Rect
from keyboards.targets import Kind, Target
from tests.aac_app.gaze.eyes import Eyes, PointerEyes, keyboard


def seconds_for(eyes, letter):
    eyes.look("reading", 0.5)
    start = eyes.t
    eyes.look(letter, 1.2)
    return eyes.selections[-1].t - start


def scan_to(eyes, name):
    """Press whenever `name` is lit, until it is selected."""
    count = len(eyes.selections)
    for _ in range(200):
        eyes.shut(0.3)
        if name in eyes.gaze.highlighted:
            eyes.press()
        if len(eyes.selections) > count:
            return


@pytest.mark.parametrize(("adaptive", "saving"), [(True, 0.14), (False, 0)])
def test_likely_letters_are_quicker_only_when_asked(adaptive, saving):
    eyes = Eyes(adaptive_dwell=adaptive)
    eyes.gaze.set_targets(replace(key, likelihood=0.8 * (key.id == "u")) for key in keyboard())
    assert seconds_for(eyes, "x") - seconds_for(eyes, "u") == pytest.approx(saving, abs=0.03)


def test_a_switch_selects_the_key_under_the_gaze_once_a_press():
    eyes = PointerEyes(method="switch")
    eyes.look("l", 3)
    assert (eyes.typed, eyes.gaze.highlighted, eyes.gaze.held) == ([], {"l"}, {"l"})
    for pause in (0.05, 0.4, 0):  # the second press is a bounce
        eyes.press()
        eyes.look("l", pause)
    assert eyes.gaze.held == set()
    eyes.look("reading", 0.4)
    eyes.press()
    assert eyes.typed == ["l", "l"]


@pytest.mark.parametrize(("shut", "typed"), [(0.3, []), (0.9, ["g"]), (10, [])])
def test_only_a_deliberate_blink_selects(shut, typed):
    eyes = PointerEyes(method="blink")
    eyes.look("g", 2)
    eyes.look("b", 0.08)  # the lid drags the gaze down
    eyes.shut(shut)
    assert eyes.gaze.blink_ready == bool(typed)
    eyes.look("b", 1)
    assert eyes.typed == typed


def test_glimpses_through_shut_eyes_are_not_blinks():
    eyes = PointerEyes(method="blink")
    eyes.look("g", 1)
    eyes.shut(5)
    for _ in range(10):
        eyes.look("g", 0.05)
        eyes.shut(1)
    assert eyes.typed == []


def test_a_blink_does_not_wake_but_a_long_look_does():
    eyes = PointerEyes(method="blink")
    eyes.gaze.set_targets([Target("wake", "", Kind.COMMAND, Rect(0, 0, 120, 120), long_look=True)])
    eyes.look(Point(60, 60), 0.6)
    eyes.shut(1)
    eyes.look(Point(60, 60), 0.6)
    assert eyes.typed == []
    eyes.look(Point(60, 60), 2)
    assert eyes.typed == ["wake"]


def test_looking_past_the_screen_does_not_wake():
    eyes = PointerEyes()
    eyes.gaze.set_targets([Target("wake", "", Kind.COMMAND, Rect(0, 0, 120, 120), long_look=True)])
    for _ in range(600):
        eyes.step(Point(eyes.rng.gauss(60, 5), 0))
    assert eyes.typed == []


def test_scanning_reaches_every_key():
    eyes = PointerEyes(method="scan", scan_step_ms=600)
    names = [key.id for key in keyboard() if key.is_key]
    eyes.press()
    for name in names:
        scan_to(eyes, name)
    assert eyes.typed == names


def test_scanning_leaves_a_wrong_row_and_stops_when_left_alone():
    eyes = PointerEyes(method="scan", scan_step_ms=600)
    eyes.press()
    eyes.shut(0.3)
    eyes.press()
    assert (eyes.gaze.highlighted, eyes.gaze.held) == ({"word"}, {"word", "clear"})
    eyes.shut(3)
    assert eyes.gaze.highlighted == {"word", "clear"}
    eyes.shut(15)
    assert (eyes.typed, eyes.gaze.highlighted) == ([], set())


def test_the_switch_scans_when_gaze_has_failed_until_it_is_back():
    eyes = PointerEyes()
    eyes.look("reading", 1)
    eyes.shut(4)
    eyes.press()
    scan_to(eyes, "k")
    eyes.type("o")
    assert (eyes.typed, eyes.gaze.highlighted) == (["k", "o"], set())
