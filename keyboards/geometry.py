"""Rectangles on a grid whose unit is one letter key."""

from dataclasses import dataclass

Point = tuple[float, float]


@dataclass(frozen=True)
class Rect:
    x: float
    y: float
    width: float = 1
    height: float = 1

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def contains(self, point: Point) -> bool:
        return self.x <= point[0] < self.x + self.width and self.y <= point[1] < self.y + self.height

    def cells(self, columns: int, rows: int = 1) -> list["Rect"]:
        """Equal cells that fill this rectangle, in reading order."""
        width, height = self.width / columns, self.height / rows
        return [
            Rect(self.x + column * width, self.y + row * height, width, height)
            for row in range(rows)
            for column in range(columns)
        ]
