import pytest

from aac_app.gaze.sources import SourceState
from keyboards.geometry import Point
from tests.aac_app.gaze.eyes import PointerEyes, centre


def warp(eyes, name, seconds):
    eyes.position = centre(name)
    eyes.shut(seconds)


def glide(eyes, name):
    start, end = eyes.position, centre(name)
    for step in range(1, 16):
        eyes.step(Point(*(a + (b - a) * step / 15 for a, b in zip(start, end, strict=True))))


def test_nothing_fires_until_the_pointer_has_moved():
    eyes = PointerEyes()
    warp(eyes, "g", 5)
    assert (eyes.typed, eyes.gaze.status.state) == ([], SourceState.SEARCHING)


def test_a_pointer_that_jumps_and_stays_still_dwells():
    eyes = PointerEyes()
    eyes.shut(0.1)
    for name in "hel":
        warp(eyes, name, 0.7)
    warp(eyes, "k", 0.2)
    warp(eyes, "l", 5)
    assert eyes.typed == list("hell")


def test_a_trembling_pointer_that_freezes_is_lost_eyes():
    eyes = PointerEyes()
    eyes.look("g", 0.4)
    eyes.shut(10)
    assert (eyes.typed, eyes.gaze.status.state) == ([], SourceState.EYES_LOST)
    warp(eyes, "k", 10)  # one stray sample through a closed lid
    assert eyes.typed == []
    eyes.look("g", 0.7)
    assert (eyes.typed, eyes.gaze.status.state) == (["g"], SourceState.TRACKING)


def test_a_blink_that_freezes_the_pointer_neither_selects_nor_loses_progress():
    eyes = PointerEyes()
    eyes.look("g", 0.45)
    eyes.shut(0.2)
    assert eyes.typed == []
    eyes.look("g", 0.12)
    assert eyes.typed == ["g"]


def test_a_hand_can_take_over_from_the_eyes():
    eyes = PointerEyes()
    eyes.look("reading", 1)
    eyes.shut(1)
    glide(eyes, "m")
    eyes.shut(1)
    assert eyes.typed == ["m"]


def test_a_mouse_left_on_backspace_stops_deleting():
    eyes = PointerEyes()
    glide(eyes, "backspace")
    eyes.shut(60)
    assert 1 <= len(eyes.typed) <= 8


@pytest.mark.parametrize(("mode", "scatter", "typed"), [("dwell", 6, ["g"]), ("lost", 0, [])])
def test_the_meaning_of_stillness_can_be_fixed(mode, scatter, typed):
    eyes = PointerEyes(still_pointer=mode)
    eyes.shut(0.1)
    eyes.look("g", 0.3, scatter)
    eyes.shut(1)
    assert eyes.typed == typed


@pytest.mark.parametrize("hold", [1 / 60, 0.05, 0.1, 0.2])
def test_a_pointer_scattered_by_shut_eyes_selects_nothing(hold):
    eyes = PointerEyes()
    eyes.look("reading", 1)
    for _ in range(round(10 / hold)):
        eyes.look("g", 1 / 60, 150)
        eyes.shut(hold - 1 / 60)
    assert eyes.typed == []


def test_a_touch_is_not_followed_by_a_dwell():
    eyes = PointerEyes()
    eyes.shut(0.1)
    for name in "gk":
        eyes.position = centre(name)
        eyes.gaze.interrupt()
        eyes.shut(3)
    warp(eyes, "a", 1)
    assert eyes.typed == ["a"]
