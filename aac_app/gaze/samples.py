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

    def nearest(self, point: Point, margin: float = 0) -> Point:
        """The nearest point that is at least `margin` inside."""
        x = min(max(point.x, self.x + margin), self.x + self.width - margin)
        return Point(x, min(max(point.y, self.y + margin), self.y + self.height - margin))

    def overlaps(self, other: "Rect") -> bool:
        """By more than the rounding of a shared edge."""
        across = min(self.x + self.width, other.x + other.width) - max(self.x, other.x)
        down = min(self.y + self.height, other.y + other.height) - max(self.y, other.y)
        return min(across, down) > 1

    def outside_by(self, point: Point) -> float:
        """How far the point is beyond the edge; negative inside."""
        return max(self.x - point.x, point.x - self.x - self.width, self.y - point.y, point.y - self.y - self.height)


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
