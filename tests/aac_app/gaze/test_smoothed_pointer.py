from itertools import count

import pytest

from tests.aac_app.gaze.eyes import PointerEyes
from tests.aac_app.gaze.smoothing import Smoothing

# With the gaze's scatter, in Qt's units: at 200% scaling they are two pixels each.
SMOOTHED = [({"share": 0.05}, 4), ({"share": 0.1}, 2), ({"share": 0.1}, 8), ({"share": 0.2}, 4), ({"window": 20}, 6)]
DEAD_ZONES = [
    ({"dead_zone": 10}, 2),
    ({"dead_zone": 10}, 3),
    ({"dead_zone": 10}, 5),
    ({"dead_zone": 10, "dragged": True}, 3),
    ({"dead_zone": 10, "share": 0.2}, 8),
    ({"dead_zone": 5, "share": 0.1}, 8),
    ({"dead_zone": 20, "share": 0.1, "dragged": True}, 8),
]


class SmoothedEyes(PointerEyes):
    def __init__(self, smoothing, scatter, **settings):
        self._steady, self._scatter = Smoothing(**smoothing), scatter
        super().__init__(**settings)
        self.look("reading", 2)

    def send(self, point):
        return super().send(point and self._steady(point))

    def look(self, where, seconds):
        super().look(where, seconds, self._scatter)


@pytest.mark.parametrize(("smoothing", "scatter"), SMOOTHED + DEAD_ZONES, ids=str)
def test_every_look_selects_with_no_setting(smoothing, scatter):
    eyes = SmoothedEyes(smoothing, scatter)
    for key in "hqmzpafkwntc":
        eyes.look(key, 2)
    assert eyes.typed == list("hqmzpafkwntc")


@pytest.mark.parametrize(("smoothing", "scatter"), SMOOTHED, ids=str)
@pytest.mark.parametrize("mode", ["auto", "lost"])
def test_eyes_that_shut_before_the_dwell_ends_select_nothing_then_or_on_opening(smoothing, scatter, mode):
    eyes = SmoothedEyes(smoothing, scatter, still_pointer=mode, dwell_ms=800)
    for key, open_for, shut_for in ("g", 0.3, 10), ("x", 0.6, 3), ("o", 0.8, 0.9), ("backspace", 0.8, 1.5):
        eyes.look(key, open_for)
        eyes.shut(shut_for)
        eyes.look("reading", 2)
    assert eyes.typed == []


@pytest.mark.parametrize("smoothing", [{"share": 0.08}, {"share": 0.08, "dead_zone": 5}], ids=str)
def test_a_pointer_with_no_tremor_that_freezes_on_its_way_selects_nothing(smoothing):
    eyes = SmoothedEyes(smoothing, 0)
    eyes.look(",", 0.25)
    eyes.shut(5)
    assert eyes.typed == []


@pytest.mark.parametrize("missed", [3, 4, 7])
def test_keys_that_a_slow_pointer_passes_are_not_selected_even_if_polls_are_missed(missed):
    eyes, polls = SmoothedEyes({"share": 0.06}, 4, dwell_ms=300), count()
    poll = eyes.gaze.poll
    eyes.gaze.poll = lambda now: poll(now) if next(polls) % missed else []
    for key in "afkdjs":
        eyes.look(key, 2)
    assert eyes.typed == list("afkdjs")


def test_a_long_blink_selects_with_a_smoothed_pointer():
    eyes = SmoothedEyes({"share": 0.15}, 5, method="blink")
    eyes.look("g", 1.5)
    eyes.shut(1.3)
    eyes.look("g", 0.5)
    assert eyes.typed == ["g"]
