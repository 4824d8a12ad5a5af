"""Points and rectangles: on a page's grid, whose unit is one letter key, or on the desktop, in pixels."""

from dataclasses import dataclass
from typing import NamedTuple


class Point(NamedTuple):
    x: float
    y: float


@dataclass(frozen=True)
class Rect:
    x: float
    y: float
    width: float = 1
    height: float = 1

    @property
    def centre(self) -> Point:
        return Point(self.x + self.width / 2, self.y + self.height / 2)

    def at(self, fraction: Point) -> Point:
        """The point at these fractions of the width and height, from the top left."""
        return Point(self.x + fraction.x * self.width, self.y + fraction.y * self.height)

    def fraction(self, point: Point) -> Point:
        return Point((point.x - self.x) / self.width, (point.y - self.y) / self.height)

    def contains(self, point: Point) -> bool:
        x, y = point
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height

    def outside_by(self, point: Point) -> float:
        """How far the point is beyond the edge; negative inside."""
        return max(self.x - point.x, point.x - self.x - self.width, self.y - point.y, point.y - self.y - self.height)

    def nearest(self, point: Point, margin: float = 0) -> Point:
        """The nearest point that is at least `margin` inside."""
        x = min(max(point.x, self.x + margin), self.x + self.width - margin)
        return Point(x, min(max(point.y, self.y + margin), self.y + self.height - margin))

    def overlaps(self, other: "Rect", by: float = 0) -> bool:
        across = min(self.x + self.width, other.x + other.width) - max(self.x, other.x)
        down = min(self.y + self.height, other.y + other.height) - max(self.y, other.y)
        return min(across, down) > by

    def cells(self, columns: int, rows: int = 1) -> list["Rect"]:
        """Equal cells that fill this rectangle, in reading order."""
        width, height = self.width / columns, self.height / rows
        return [
            Rect(self.x + column * width, self.y + row * height, width, height)
            for row in range(rows)
            for column in range(columns)
        ]
