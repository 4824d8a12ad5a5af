"""Clicks beside dwell: a tracker's software may move the pointer, click, or both, and one look selects once."""

from aac_app.gaze.selecting import Selector
from aac_app.gaze.targets import Selection
from keyboards.geometry import Point
from keyboards.targets import Target

_DOUBLE_CLICK_S = 0.15  # quicker than a finger taps twice
_AIM_S = 0.2  # software that aims first clicks this soon after it has moved the pointer
_SLOWEST_CLICK_S = 4.0  # after Sayso's dwell, while the pointer stays
_LAG_S = 0.5  # and after it has left
_ROUNDING_PX = 1  # of the edge that two keys share


class Clicks:
    """A click where live eyes are looking belongs to that look. Any other was aimed, by a hand or by software."""

    def __init__(self, selector: Selector) -> None:
        self._selector = selector
        self._unclicked: Selection | None = None
        """Sayso's latest selection, until the click for it has come."""
        self._aimed: Selection | None = None

    def expect(self, selections: list[Selection]) -> None:
        if selections:
            self._unclicked = selections[-1]

    def is_looked_at(self, key: Target, pointer: Point | None) -> bool:
        """`pointer` is corrected as the gaze is, which may have put both on the next key."""
        dwell = self._selector.dwell
        on_key = dwell.point is not None and key.rect.outside_by(dwell.point) <= 0
        return on_key or (pointer is not None and dwell.fixations.is_near(pointer))

    def of_the_look(self, now: float) -> Selection | None:
        self._unclicked = None
        self._selector.blink.reset()
        return self._selector.dwell.finish(now)

    def aimed(self, key: Target, now: float, *, by_software: bool) -> Selection | None:
        """Each one selects, so a letter can be doubled, unless it only repeats a dwell or is half a double click.

        `by_software` is false where it is known that no tracker made it.
        """
        unclicked, self._unclicked = self._unclicked, None
        earlier, self._aimed = self._aimed, Selection(key, now, None)
        dwell = self._selector.dwell
        if by_software and (key.long_look or key.glanced_s):
            lingered_s = dwell.progress.get(key.id, 0) * dwell.times.seconds(key)
            if lingered_s > _AIM_S:  # it is the tracker's own dwell, which is too short for this key
                return None
        stayed = unclicked and unclicked.point and dwell.fixations.is_near(unclicked.point)
        late = _repeats(unclicked, key, now, _SLOWEST_CLICK_S if stayed or key.id in dwell.locked else _LAG_S)
        return None if late or (by_software and _repeats(earlier, key, now, _DOUBLE_CLICK_S)) else self._aimed


def _repeats(earlier: Selection | None, key: Target, now: float, within_s: float) -> bool:
    """It goes by place, as the earlier selection may have put another key there."""
    return earlier is not None and now - earlier.t < within_s and key.rect.overlaps(earlier.target.rect, _ROUNDING_PX)
