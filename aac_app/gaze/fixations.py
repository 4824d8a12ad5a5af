"""From samples to fixations. Dwell follows the one that is going on; other users take each as it ends."""

from collections import deque
from math import dist
from typing import NamedTuple

from aac_app.gaze.filter import FixationFilter
from aac_app.gaze.samples import Presumed, Sample
from keyboards.geometry import Point

_SHORTEST_S = 0.06  # anything shorter was on the way somewhere
_LONGEST_GAP_S = 0.8  # a blink does not end a fixation
_MOST_KEPT = 64  # nobody need take them


class Fixation(NamedTuple):
    place: Point
    start: float
    length: float

    @property
    def end(self) -> float:
        return self.start + self.length


class Fixations:
    def __init__(self) -> None:
        self.radius = 50.0
        """Samples this close to each other are one fixation."""
        self.current: Fixation | None = None
        self._filter = FixationFilter()
        self._count = 0
        self._ended: deque[Fixation] = deque(maxlen=_MOST_KEPT)

    @property
    def point(self) -> Point | None:
        """The smoothed gaze, as last seen."""
        return self._filter.point

    @property
    def steady(self) -> bool:
        return self._filter.steady

    def is_near(self, point: Point) -> bool:
        """Whether a sample there would carry on the fixation."""
        return self.point is not None and dist(point, self.point) <= self.radius

    def take_ended(self) -> list[Fixation]:
        """Those that have ended since the last call, oldest first."""
        return [self._ended.popleft() for _ in range(len(self._ended))]

    def jump_to(self, point: Point, t: float) -> None:
        """The pointer was put there, with no samples on the way."""
        self._end()
        self._filter = FixationFilter()
        self._filter.feed(t, point, 0)

    def feed(self, sample: Sample) -> None:
        t, raw = sample
        if self.current and t - self.current.end > _LONGEST_GAP_S and not isinstance(sample, Presumed):
            self._end()
        if raw is None:
            return
        point = self._filter.feed(t, raw, self.radius)
        # By distance rather than by saccade, as a smoothed pointer glides from one look to the next.
        if self.current and (not self.steady or dist(point, self.current.place) > self.radius):
            self._end()
        if self.steady and self.is_near(raw) and not isinstance(sample, Presumed):
            self._extend(t, raw)

    def _extend(self, t: float, point: Point) -> None:
        (x, y), start, _ = self.current or Fixation(point, t, 0)
        self._count += 1
        place = Point(x + (point.x - x) / self._count, y + (point.y - y) / self._count)
        self.current = Fixation(place, start, t - start)

    def _end(self) -> None:
        if self.current and self.current.length >= _SHORTEST_S:
            self._ended.append(self.current)
        self.current, self._count = None, 0
