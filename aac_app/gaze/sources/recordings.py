"""Gaze in CSV files: reading them as people save them, and writing them."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import islice
from math import isfinite
from pathlib import Path
from typing import TextIO

from aac_app.gaze.samples import Sample, between_eyes
from aac_app.gaze.sources import SourceError
from assets.translation import later
from keyboards.geometry import Point

_TITLE_LINES = 20
_LONGEST_LINE = 16384
_MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-"}
_FALSE, _TRUE = {"false", "no"}, {"true", "yes"}


def read_recording(path: Path, pixels: tuple[int, int]) -> Iterator[Sample]:
    """Samples in screen fractions and seconds from the first, read as they are needed.

    `pixels` is the size of the recorded screen, for columns in pixels. Where time restarts, it is made to run on.
    """
    t, last = 0.0, None
    for number, row in read_table(path):
        try:
            stamp = _number(row, "t_ms")
            if stamp is None or not isfinite(stamp):
                raise ValueError("t_ms has no time")
            point = between_eyes(_eye(row, eye, pixels) for eye in ("", "left_", "right_"))
        except ValueError as error:
            raise SourceError(f"{path.name}, line {number}: {error}.", retry=False) from error
        t, last = t + (0 if last is None else max(stamp - last, 0) / 1000), stamp
        yield Sample(t, point)


def read_table(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row that is not empty, with its line number."""
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            lines = enumerate(iter(lambda: file.readline(_LONGEST_LINE), ""), 1)
            names, separator = _header(path, (line for _, line in islice(lines, _TITLE_LINES)))
            for number, line in lines:
                cells = [cell.strip() for cell in _split(line, separator)]
                if any(cells[len(names) :]):
                    raise SourceError(f"{path.name}, line {number}: more cells than columns.", retry=False)
                if any(cells):
                    yield number, dict(zip(names, cells, strict=False))
    except OSError as error:
        raise SourceError(f"{path} cannot be read: {error.strerror}.", retry=False) from error


def _split(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _header(path: Path, lines: Iterator[str]) -> tuple[list[str], str]:
    for line in lines:
        for separator in ",;\t|":
            names = [re.sub(r"[\s-]+", "_", name.strip().lower()) for name in _split(line, separator)]
            pairs = ({f"{eye}x{unit}", f"{eye}y{unit}"} for eye in ("", "left_", "right_") for unit in ("", "_px"))
            if "t_ms" in names and any(pair <= set(names) for pair in pairs):
                return names, separator
    raise SourceError(f"{path.name} is not a UTF-8 CSV file with the columns t_ms, x and y.", retry=False)


def _number(row: dict[str, str], column: str) -> float | None:
    cell = row.get(column, "").lower()
    if cell in _MISSING:
        return None
    if cell in _TRUE | _FALSE and column.endswith("valid"):
        return cell in _TRUE
    if column == "t_ms" and re.fullmatch(r"[1-9]\d{0,2},\d{3}", cell):
        raise ValueError(f"t_ms is {cell}, which can be read in two ways; save it with a decimal point")
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        raise ValueError(f"{column} is {cell[:20]!r}, which is not a number") from None


def _eye(row: dict[str, str], eye: str, pixels: tuple[int, int]) -> Point | None:
    unit, (width, height) = ("_px", pixels) if f"{eye}x_px" in row else ("", (1, 1))
    x, y = _number(row, f"{eye}x{unit}"), _number(row, f"{eye}y{unit}")
    if x is None or y is None or _number(row, f"{eye}valid") == 0:
        return None
    if not unit and 20 < max(x, y) < float("inf"):
        raise ValueError(f"{eye}x and {eye}y must be fractions of the screen; name pixel columns x_px and y_px")
    return Point(x / width, y / height)


_LARGEST_RECORDING = 200_000_000  # bytes: about a day at 120 samples a second


class GazeRecorder:
    """Writes samples, in screen fractions, to a new file in `folder`. It gives up rather than disturb typing."""

    def __init__(self, folder: Path) -> None:
        self.problem = ""
        self._folder = folder
        self._file: TextIO | None = None
        self._start = 0.0
        self._size = 0

    def write(self, sample: Sample) -> None:
        if self.problem:
            return
        try:
            if self._file is None:
                self._folder.mkdir(parents=True, exist_ok=True)
                path = self._folder / f"{datetime.now():%Y-%m-%d-%H%M%S-%f}.csv"
                self._file, self._start = path.open("x", encoding="utf-8"), sample.t
                self._file.write("t_ms,x,y\n")
            cells = "{:.5f},{:.5f}".format(*sample.point) if sample.point else ","
            self._size += self._file.write(f"{1000 * (sample.t - self._start):.1f},{cells}\n")
        except OSError as error:
            self.problem = later("Gaze is no longer being recorded: {reason}.", reason=error.strerror)
        if self._size > _LARGEST_RECORDING:
            self.problem = later("Gaze is no longer being recorded: the file has reached 200 MB.")

    def close(self) -> None:
        if self._file:
            with suppress(OSError):
                self._file.close()
