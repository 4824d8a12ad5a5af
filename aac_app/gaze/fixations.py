"""From samples to fixations. Dwell follows the one that is going on; other users take each as it ends."""

from collections import deque
from math import dist
from statistics import median
from typing import NamedTuple

from aac_app.gaze.samples import Presumed, Sample, mean_point
from keyboards.geometry import Point

_SMOOTHING_S = 0.25
_JUMP_S = 0.03  # stray samples that agree for this long, and are at least _JUMP_SAMPLES, are a new fixation
_JUMP_SAMPLES = 3
_STEADY_S = 0.5
_STEADY_SHARE = 0.62


class FixationFilter:
    """Averages the current fixation and ignores strays."""

    def __init__(self) -> None:
        self.point: Point | None = None
        self._fixation: deque[tuple[float, Point]] = deque()
        self._strays: list[tuple[float, Point]] = []
        self._recent: deque[float] = deque()
        self._misfits: deque[float] = deque()

    @property
    def steady(self) -> bool:
        """False while samples land all over the place, as they do when the eyes are shut."""
        return len(self._misfits) <= (1 - _STEADY_SHARE) * len(self._recent)

    def feed(self, t: float, point: Point, radius: float) -> Point:
        """Samples within `radius` of each other are one fixation."""
        self._recent.append(t)
        if self.point is None or dist(point, self.point) <= radius:
            self._fixation.append((t, point))
            self._give_up_strays()
        else:
            self._add_stray(t, point, radius)
        for times in (self._recent, self._misfits):
            while times and times[0] < t - _STEADY_S:
                times.popleft()
        while self._fixation[0][0] < self._fixation[-1][0] - _SMOOTHING_S:
            self._fixation.popleft()
        self.point = mean_point([p for _, p in self._fixation])
        return self.point

    def _add_stray(self, t: float, point: Point, radius: float) -> None:
        if self._strays and dist(point, mean_point([p for _, p in self._strays])) > radius:
            self._give_up_strays()
        self._strays.append((t, point))
        if len(self._strays) >= _JUMP_SAMPLES and t - self._strays[0][0] >= _JUMP_S:
            self._fixation, self._strays = deque(self._strays), []

    def _give_up_strays(self) -> None:
        self._misfits.extend(t for t, _ in self._strays)
        self._strays.clear()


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


_RADIUS_RANGE = (0.33, 0.5)  # shares of the key size
_STEPS_IN_RADIUS, _STEPS_KEPT = 1.8, 60


class Glances(Fixations):
    """Fixations told apart as finely as the tracker's noise allows.

    Half a key suits a dwell, which must hold on. It would take glances at two neighbouring letters for one.
    """

    def __init__(self) -> None:
        super().__init__()
        self.key_size = 100.0
        self._last: Point | None = None
        self._steps: deque[float] = deque(maxlen=_STEPS_KEPT)

    def feed(self, sample: Sample) -> None:
        if sample.point and self._last and sample.point != self._last:
            self._steps.append(dist(sample.point, self._last))
        self._last = sample.point
        least, most = (share * self.key_size for share in _RADIUS_RANGE)
        self.radius = min(max(_STEPS_IN_RADIUS * median(self._steps or [0]), least), most)
        super().feed(sample)
