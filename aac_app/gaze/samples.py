"""Points, rectangles and gaze samples."""

from collections.abc import Collection, Iterable
from math import isfinite
from typing import NamedTuple


class Point(NamedTuple):
    x: float
    y: float


def mean_point(points: Collection[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return Point(sum(xs) / len(points), sum(ys) / len(points))


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> Point:
        return self.at(Point(0.5, 0.5))

    def at(self, fraction: Point) -> Point:
        """The point at these fractions of the width and height, from the top left."""
        return Point(self.x + fraction.x * self.width, self.y + fraction.y * self.height)

    def fraction(self, point: Point) -> Point:
        return Point((point.x - self.x) / self.width, (point.y - self.y) / self.height)

    def outside_by(self, point: Point) -> float:
        """How far the point is beyond the edge; negative inside."""
        return max(self.x - point.x, point.x - self.x - self.width, self.y - point.y, point.y - self.y - self.height)


class Sample(NamedTuple):
    t: float
    """Seconds on any steady clock."""
    point: Point | None
    """None while the eyes are lost."""


def between_eyes(eyes: Iterable[Point | None]) -> Point | None:
    """The mean of whichever eyes were seen."""
    seen = [eye for eye in eyes if eye and isfinite(eye.x) and isfinite(eye.y)]
    return mean_point(seen) if seen else None
