import pytest

from tests.aac_app.gaze.eyes import PointerEyes, centre
from tests.aac_app.gaze.test_smoothed_pointer import SmoothedEyes


def test_glances_too_short_to_select_come_with_their_place_start_and_length():
    eyes, looks = PointerEyes(), [("w", 0.3), ("a", 0.15), ("t", 0.4), ("reading", 0.25)]
    for where, seconds in [*looks, ("m", 0.1)]:
        eyes.look(where, seconds)
    start = 0
    for fixation, (where, seconds) in zip(eyes.gaze.fixations.take_ended(), looks, strict=True):
        assert fixation.place == pytest.approx(centre(where), abs=8)
        assert (fixation.start, fixation.length) == pytest.approx((start, seconds), abs=0.07)
        start += seconds
    assert eyes.gaze.fixations.current.place == pytest.approx(centre("m"), abs=12)
    assert eyes.typed == [] == eyes.gaze.fixations.take_ended()


def test_a_blink_or_a_selection_does_not_end_a_fixation_but_shut_eyes_do():
    eyes = PointerEyes()
    eyes.look("g", 0.4)
    eyes.shut(0.3)
    eyes.look("g", 0.5)
    eyes.shut(5)
    (fixation,) = eyes.gaze.fixations.take_ended()
    assert fixation.length == pytest.approx(1.2, abs=0.05) and eyes.typed == ["g"]


def test_a_smoothed_pointer_gives_a_fixation_for_each_look():
    eyes = SmoothedEyes({"share": 0.3}, 6)
    for where in "q", "w", "m", "reading":
        eyes.look(where, 0.5)
    places = [fixation.place for fixation in eyes.gaze.fixations.take_ended() if fixation.length > 0.2]
    assert places == [pytest.approx(centre(where), abs=15) for where in ("reading", "q", "w", "m")]
