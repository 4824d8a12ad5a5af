"""Selecting with a long blink."""

from collections import deque

from aac_app.gaze.samples import Sample
from aac_app.gaze.targets import Selection
from keyboards.targets import Target

_CLOSING_S = 0.12  # a closing lid drags the gaze off its key
_AIM_S = 0.2  # the key must have been looked at for this long before that
_LEEWAY_S = 1.5  # eyes shut for longer than the blink and this were resting


class LongBlink:
    """Selects, as the eyes open, the key that they were on before they closed."""

    def __init__(self) -> None:
        self._looks: deque[tuple[Sample, Target | None]] = deque()
        self._shut_for = 0.0
        self._needed = 0.0

    @property
    def ready(self) -> bool:
        """Opening the eyes now would select. The user cannot see, so the window should sound this."""
        return 0 < self._needed <= self._shut_for <= self._needed + _LEEWAY_S and self._aim() is not None

    def reset(self) -> None:
        self._looks.clear()
        self._shut_for = 0

    def feed(self, sample: Sample, focus: Target | None, needed_s: float) -> Selection | None:
        self._needed = needed_s
        if sample.point is None:
            self._shut_for = sample.t - self._looks[-1][0].t if self._looks else 0
            return None
        aim = self._aim() if self.ready else None
        self._shut_for = 0
        self._looks.append((sample, focus))
        while self._looks[0][0].t < sample.t - _CLOSING_S - _AIM_S:
            self._looks.popleft()
        return Selection(aim.target, sample.t, aim.point) if aim else None

    def _aim(self) -> Selection | None:
        end = self._looks[-1][0].t - _CLOSING_S
        looks = [(sample, key) for sample, key in self._looks if sample.t <= end]
        if not looks or looks[-1][0].t - looks[0][0].t < _AIM_S / 2:
            return None
        sample, key = looks[-1]
        if key is None or key.long_look or any(other is None or other.id != key.id for _, other in looks):
            return None
        return Selection(key, sample.t, sample.point)
