"""The nine-point check and drift correction, through the whole gaze input."""

from math import dist

import pytest

from aac_app.gaze.correction import DRIFT_LIMIT
from aac_app.gaze.procedures import DOTS
from keyboards.geometry import Point
from tests.aac_app.gaze.eyes import SCREEN, PointerEyes, centre, keyboard

DEGREE = 47.25  # pixels, with the screen 266 mm wide at 60 cm
TEXT = "thequickbrownfxjmpsvlazydg"


def check(eyes, seen, scatter=4):
    """`seen` gives where the tracker puts a gaze that is on a dot."""
    eyes.gaze.set_targets([])
    eyes.gaze.start_check()
    while eyes.gaze.procedure:
        point = seen(SCREEN.at(eyes.gaze.procedure.dot))
        eyes.look(point, 1 / 60, scatter) if point else eyes.shut(1 / 60)
    eyes.gaze.set_targets(keyboard())
    return eyes.gaze.outcome


def shift(eyes):
    """How far the gaze is being moved."""
    eyes.look("reading", 0.6, 1)
    return dist(eyes.gaze.point, centre("reading"))


def test_the_check_measures_an_offset_and_corrects_it_for_good(tmp_path):
    eyes, offset = PointerEyes(tmp_path), (2 * DEGREE, 0)
    found = check(eyes, lambda dot: Point(dot.x + offset[0], dot.y)).accuracy
    assert found.accuracy_deg == pytest.approx(2, abs=0.05)
    assert found.precision_deg == pytest.approx(4 * 2**0.5 / DEGREE, abs=0.02)
    assert (found.corrected_deg < 0.05, found.layout) == (True, "full")
    later = PointerEyes(tmp_path)
    later.type("hi", offset)
    later.gaze.reset_correction()
    later.type("s", offset)
    assert later.typed == list("hid")


def test_an_error_that_grows_down_the_screen_is_corrected():
    found = check(PointerEyes(), lambda dot: Point(dot.x, 0.8 * dot.y)).accuracy
    assert found.accuracy_deg > 1 > 0.05 > found.corrected_deg


def test_a_dot_that_was_not_looked_at_is_left_out():
    found = check(PointerEyes(), lambda dot: SCREEN.centre if dot == SCREEN.at(DOTS[1]) else dot).accuracy
    assert found.accuracy_deg < 0.05


def test_poor_precision_recommends_large_keys():
    assert check(PointerEyes(), lambda dot: dot, scatter=DEGREE).accuracy.layout == "two-step"


@pytest.mark.parametrize("seen", [None, SCREEN.centre], ids=["no eyes", "dots ignored"])
def test_a_failed_check_ends_by_itself_and_changes_nothing(seen):
    eyes = PointerEyes()
    assert not check(eyes, lambda dot: seen).succeeded
    assert eyes.t < 40
    assert shift(eyes) < 2


def test_a_damaged_correction_is_ignored(tmp_path):
    (tmp_path / "gaze").mkdir()
    (tmp_path / "gaze" / "corrections.json").write_text('{"pointer": {"x": {"slope": -1}}}')
    assert shift(PointerEyes(tmp_path)) < 2


def test_slow_drift_is_followed_within_a_bound_and_can_be_reset():
    eyes = PointerEyes()
    for drift in (20, 45, 70, 100):  # a key's edge is 60 from its centre
        eyes.type(TEXT, (drift, 0))
    assert "".join(eyes.typed) == TEXT * 4
    assert shift(eyes) == pytest.approx(DRIFT_LIMIT * SCREEN.width, abs=2)
    eyes.gaze.reset_drift()
    assert shift(eyes) < 2


def test_selections_that_are_taken_back_teach_nothing():
    eyes = PointerEyes()
    for letter in TEXT[:8]:
        eyes.type([letter, "backspace"], (30, 0))
    assert shift(eyes) < 2


def test_drift_correction_can_be_off():
    eyes = PointerEyes(drift_correction=False)
    eyes.type(TEXT, (30, 0))
    assert shift(eyes) < 2
