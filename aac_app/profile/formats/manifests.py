"""Lists of recordings: a table with a `path` column, and others such as `text`."""

import os
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from aac_app.profile.formats.boards import button_item
from aac_app.profile.formats.columns import TITLE_ROWS, Row, heading_role
from aac_app.profile.formats.reading import LARGEST_TEXT, Found, Source, read_text, reading
from aac_app.profile.formats.sound_names import SUFFIXES, recording
from aac_app.profile.formats.tables import SEPARATORS, read_csv, split_rows, without_separator_hint
from aac_app.profile.importing.items import Clip
from aac_app.profile.schema import ProfileError
from aac_app.profile.wording import first_few

MOST_ROWS = 20_000
_OTHER_NAMES = {
    **dict.fromkeys(("file", "filename", "file name", "audio", "recording"), "path"),
    **dict.fromkeys(("sentence", "transcript", "phrase", "message"), "text"),
}


class _NoSuchColumnError(ProfileError):
    pass


@dataclass(frozen=True)
class Listed:
    line: int
    path: Path
    """Whether there is such a file is not checked."""
    cells: dict[str, str]
    """By heading, in lower case."""

    @property
    def text(self) -> str:
        return unicodedata.normalize("NFC", " ".join(self.cells.get("text", "").split()))


def read_manifest(file: Path, needed: Sequence[str] = ("text",)) -> list[Listed]:
    """Every row must have a path, which may be relative to the file, and each `needed` column."""
    columns = ["path", *(name.strip().lower() for name in needed)]
    with reading(file, "a list of recordings", LARGEST_TEXT):
        if not (listed := _listed(read_text(file), file.parent, columns)):
            raise ProfileError("It lists no recordings.")
        for row in listed:
            if empty := next((name for name in columns if not row.cells[name]), None):
                raise ProfileError(f"Row {row.line} has no {empty}.")
        return listed


def read_existing(file: Path, needed: Sequence[str] = ("text",)) -> list[Listed]:
    """For a long job, which should not fail at its last row for a missing file."""
    listed = read_manifest(file, needed)
    if missing := next((row for row in listed if not row.path.is_file()), None):
        raise ProfileError(f"{file.name}: Row {missing.line}: There is no file {missing.path}.")
    return listed


def read_recordings_or_table(source: Source) -> Found:
    """One that lists sound files beside it, with what each says, gives recordings. Any other is a plain table."""
    text, folder, listed = source.text(), source.file.parent, []
    with suppress(_NoSuchColumnError):
        listed = _listed(text, folder, ("path", "text"))
    sounds = [file for file in folder.iterdir() if _is_sound(file)] if listed else []
    beside = {name.lower(): file for file in sounds for name in (file.stem, file.name)}
    files = [_sound_file(row, folder, beside) for row in listed]
    roles = {heading_role(heading) for row in listed[:1] for heading in row.cells}
    names_sounds = any(files) or any(_is_sound(row.path) for row in listed)
    if not names_sounds or roles & {"sender", "pronunciation", "shortcut"}:  # as a chat with voice notes has
        yield from read_csv(text, source.remarks)
        return
    for row, file in zip(listed, files, strict=True):
        page = row.cells.get("page") or row.cells.get("category", "")
        if file:
            source.attachments.add(file.name.lower())
        found = button_item(row.text, page, Clip(file) if file else None, "phrase")
        yield from found or ([recording(file, page)] if file else [])
    if missing := [row.path.name for row, file in zip(listed, files, strict=True) if row.cells["path"] and not file]:
        source.remarks.append(f"Not found beside it, so only the text comes in: {first_few(missing)}.")


def _is_sound(file: Path) -> bool:
    return file.suffix.lower() in SUFFIXES


def _sound_file(row: Listed, folder: Path, beside: Mapping[str, Path]) -> Path | None:
    """Never one outside the folder. A list may leave the suffix off, or give the path on another computer."""
    file = row.path if _is_sound(row.path) and row.path.is_file() else beside.get(row.path.name.lower())
    return file if row.cells["path"] and file and file.resolve().is_relative_to(folder.resolve()) else None


def _listed(text: str, folder: Path, columns: Sequence[str]) -> list[Listed]:
    headings, rows = _table(without_separator_hint(text), columns)
    listed = []
    for line, row in islice(rows, MOST_ROWS + 1):
        if "".join(row[len(headings) :]).strip():
            raise ProfileError(f"Row {line} has more cells than there are headings. Put its text in quotes.")
        cells = dict.fromkeys(headings, "") | dict(zip(headings, map(str.strip, row), strict=False))
        listed.append(Listed(line, _located(cells["path"], folder), cells))
    if len(listed) > MOST_ROWS:
        raise ProfileError(f"It has more than {MOST_ROWS:,} rows.")
    return listed


def _table(text: str, columns: Sequence[str]) -> tuple[list[str], Iterator[Row]]:
    """The headings and the rows below them. A title may stand above."""
    missing = list(columns)
    for separator in SEPARATORS:
        rows = ((line, row) for line, row in split_rows(text, separator) if "".join(row).strip())
        with suppress(ProfileError):  # quotes are out of place by the wrong separator
            for _, row in islice(rows, TITLE_ROWS):
                headings = _headings(row, columns)
                missing = min(missing, [name for name in columns if name not in headings], key=len)
                if not missing:
                    break
        if not missing:
            if twice := next((name for name in columns if headings.count(name) > 1), None):
                raise ProfileError(f"It has two columns called {twice}.")
            return headings, rows
    raise _NoSuchColumnError(
        f"It has no column called {missing[0]}. Its first row should name these: {', '.join(columns)}."
    )


def _headings(row: Sequence[str], columns: Sequence[str]) -> list[str]:
    names = [cell.strip().lower() for cell in row]
    others = {other: name for other, name in _OTHER_NAMES.items() if name not in names and other not in columns}
    headings: list[str] = []
    for name in names:  # of two other names for one column, the first stands for it
        headings.append(others[name] if name in others and others[name] not in headings else name)
    return headings


def _located(name: str, folder: Path) -> Path:
    """A list made on Windows has backslashes, and a Mac writes accents apart from their letters."""
    slashed = name.replace("\\", "/")
    spellings = name, slashed, unicodedata.normalize("NFC", slashed), unicodedata.normalize("NFD", slashed)
    return next(filter(os.path.exists, (folder / each for each in spellings)), folder / slashed)
