"""Keyboard layouts, read from the TOML files in layouts/.

A file has `rows`, each a string of keys separated by spaces. A key is the text it types, `space` or `backspace`.
Naming a key twice running makes it twice as wide. Every row is stretched to the keyboard's full width.
"""

import tomllib
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path

from keyboards.geometry import Rect

FOLDER = Path(__file__).parent / "layouts"
SPACE, BACKSPACE = "space", "backspace"


@dataclass(frozen=True)
class Layout:
    rows: tuple[tuple[str, ...], ...]

    def place(self, area: Rect) -> dict[str, Rect]:
        """Each key's rectangle. Together they fill `area`, with no gaps to swallow a gaze."""
        placed = {}
        for row, strip in zip(self.rows, area.cells(1, len(self.rows)), strict=True):
            for key, run in groupby(zip(row, strip.cells(len(row)), strict=True), key=lambda pair: pair[0]):
                cells = [cell for _, cell in run]
                placed[key] = Rect(cells[0].x, strip.y, cells[0].width * len(cells), strip.height)
        return placed


@cache
def load_layout(name: str) -> Layout:
    rows = tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))["rows"]
    return Layout(tuple(tuple(row.split()) for row in rows))
