"""What a gaze source gives."""

from collections.abc import Collection, Iterable
from math import isfinite
from typing import NamedTuple

from keyboards.geometry import Point


def mean_point(points: Collection[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return Point(sum(xs) / len(points), sum(ys) / len(points))


class Sample(NamedTuple):
    t: float
    """Seconds on any steady clock."""
    point: Point | None
    """None while the eyes are lost."""


class Presumed(Sample):
    """The gaze is probably still there. It counts towards a dwell only if a real sample follows before a lost one."""


def between_eyes(eyes: Iterable[Point | None]) -> Point | None:
    """The mean of whichever eyes were seen."""
    seen = [eye for eye in eyes if eye and isfinite(eye.x) and isfinite(eye.y)]
    return mean_point(seen) if seen else None
