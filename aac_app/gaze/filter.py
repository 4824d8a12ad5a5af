"""A saccade-aware filter: steady within a fixation, and quick to follow a jump."""

from collections import deque
from math import dist

from aac_app.gaze.samples import mean_point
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
