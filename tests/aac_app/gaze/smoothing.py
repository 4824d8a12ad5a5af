"""A stand-in for a tracker's software that steadies the pointer."""

from collections import deque

from keyboards.geometry import Point


class Smoothing:
    """Turns gaze in Qt's units into pointer positions, which are whole units.

    Each sample has the weight `share`, or the last `window` are averaged. The pointer waits until that is `dead_zone`
    away, and then jumps there or, if `dragged`, follows at that distance.
    """

    def __init__(self, share=1, window=1, dead_zone=0, dragged=False):
        self.share, self.dead_zone, self.dragged = share, dead_zone, dragged
        self._recent, self._smooth, self._pointer = deque(maxlen=window), None, None

    def __call__(self, gaze):
        self._recent.append(complex(*gaze))
        mean = sum(self._recent) / len(self._recent)
        if self._smooth is None:
            self._smooth = self._pointer = mean
        self._smooth += self.share * (mean - self._smooth)
        gap = self._smooth - self._pointer
        if abs(gap) > self.dead_zone:
            self._pointer += gap * (1 - self.dead_zone / abs(gap) if self.dragged else 1)
        return Point(round(self._pointer.real), round(self._pointer.imag))
