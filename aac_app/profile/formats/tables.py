"""Spreadsheets and lists, and the CSV that Sayso writes."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from datetime import datetime, time
from itertools import chain, islice
from typing import Any

from aac_app.profile.entries import Entry
from aac_app.profile.formats.columns import (
    HEADINGS,
    MARK_HEADING,
    ORDER_HEADINGS,
    TITLE_ROWS,
    Row,
    find_headings,
    find_pages,
    read_rows,
    text_item,
)
from aac_app.profile.formats.reading import LARGEST_UNPACKED, Found, Source, open_zip
from aac_app.profile.pages import Placing
from aac_app.profile.schema import ProfileError
from aac_app.profile.wording import counted

SEPARATORS = ",;\t|"
MOST_COLUMNS, MOST_ROWS = 100, 1_048_576
# A spreadsheet runs a cell that starts with one of these. An apostrophe in front makes it text, and comes off again.
_FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")
# It also drops a phone number's first 0, rounds a long number, and takes 1/2 for a date.
_ALTERED_NUMBER = re.compile(r"'*(?:0\d+|\d{12,}|\d+(?:[/:-]\d+)+)$")
_UNNAMED_SHEET = re.compile(r"(?:sheet|hoja|tabelle|feuil|table|phrases?) ?\d*", re.IGNORECASE)


def to_csv(entries: Iterable[Entry], placings: Mapping[str, Placing] | None = None, mark: str = "") -> bytes:
    marked = [f"{MARK_HEADING} {mark}"] if mark else []
    if not placings:
        return spreadsheet(chain([(*HEADINGS, *marked)], map(_as_text, entries)))
    placed = ((entry, placings.get(entry.identity, Placing())) for entry in entries)
    rows = ((*_as_text(entry), at.page_place, at.place, "yes" * at.hidden) for entry, at in placed)
    return spreadsheet(chain([(*HEADINGS, *ORDER_HEADINGS, *marked)], rows))


def _as_text(entry: Entry) -> list[str]:
    return [f"'{cell}" if _ALTERED_NUMBER.match(cell) else cell for cell in entry]


def _without_apostrophe(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and (_FORMULA.match(cell) or _ALTERED_NUMBER.match(cell)) else cell


def spreadsheet(rows: Iterable[Iterable[object]]) -> bytes:
    """With a byte order mark, without which Excel garbles accents."""
    content = io.BytesIO()
    text = io.TextIOWrapper(content, "utf-8-sig", newline="", write_through=True)
    cells = ([f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row] for row in rows)
    csv.writer(text).writerows(cells)
    return content.getvalue()


def read_csv(text: str, remarks: list[str]) -> Found:
    text = without_separator_hint(text)
    separator = _separator(text)
    return read_rows(split_rows(text, separator), remarks, separator)


def is_table(text: str) -> bool:
    """Whether a text file holds one."""
    return _heading_count(text, _separator(text)) > 1 or bool(re.search(r"\w\t+\w", text))


def read_list(text: str, remarks: list[str]) -> Found:
    """One entry a line, commas and quotes included, unless it is a table saved as text."""
    if is_table(text):
        return read_csv(text, remarks)
    return read_rows(((number, [line]) for number, line in list_items(text)), remarks)


def read_optikey(source: Source) -> Found:
    """OptiKey copies its whole stock list into a user's file, with a count of 0."""
    unused = 0
    for line in source.text().splitlines():
        entry, bar, count = line.rpartition("|")
        if not (bar and count.strip().isdecimal()):
            entry, count = line.rstrip("| "), "1"
        if not count.strip(" 0"):
            unused += 1
        elif entry.strip():
            item = text_item(entry)
            item.keeps_case = True
            yield item
    if unused:
        source.remarks.append(f"Left out {counted(unused, 'word')} of OptiKey’s own that the user never typed.")


def read_workbook(source: Source) -> Found:
    from openpyxl import load_workbook

    open_zip(source.file, LARGEST_UNPACKED).close()
    with warnings.catch_warnings(), closing(load_workbook(source.file, read_only=True, data_only=True)) as workbook:
        warnings.simplefilter("ignore")  # about styles and extensions, which are not read
        tops = {sheet: top for sheet in workbook.worksheets if (top := list(islice(_sheet_rows(sheet), TITLE_ROWS)))}
        visible = [sheet for sheet in tops if sheet.sheet_state == "visible"]
        # Beside sheets with headings, one without is a cover or a page of notes.
        wanted = [sheet for sheet in visible if find_headings(tops[sheet]) or find_pages(tops[sheet]) is not None]
        wanted = wanted or visible
        if left_out := [sheet.title for sheet in tops if sheet not in wanted]:
            source.remarks.append(f"Sheets left out, as they are hidden or have no headings: {', '.join(left_out)}.")
        for sheet in wanted:
            page = sheet.title if len(wanted) > 1 and not _UNNAMED_SHEET.fullmatch(sheet.title) else ""
            try:
                yield from read_rows(_sheet_rows(sheet), source.remarks, page=page)
            except ProfileError as error:
                raise ProfileError(f"Sheet “{sheet.title}”: {error}") from error


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # other programs state them wrongly
    for number, row in enumerate(islice(sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True), MOST_ROWS), 1):
        if any(row):
            yield number, list(map(_cell_text, row))


def _cell_text(cell: object) -> str:
    """Excel keeps a date or a time as a number, so it is written here as a person would say it."""
    match cell:
        case datetime():
            day = f"{cell.day} {cell:%B %Y}"
            return day if cell.time() == time() else f"{day} {_cell_text(cell.time())}"
        case time():
            return f"{cell.hour}:{cell.minute:02}"
    return "" if cell is None else str(cell)


def _separator(text: str) -> str:
    """The one that reveals the most headings, and then the most cells. A comma before a space may be prose."""

    def merit(separator: str) -> tuple[int, int]:
        cells = sum(not cell.startswith(" ") for _, row in _sample(text, separator) for cell in row[1:])
        return _heading_count(text, separator), cells

    return max(SEPARATORS, key=merit)


def _heading_count(text: str, separator: str) -> int:
    headings = find_headings(_sample(text, separator))
    return sum(map(bool, headings.roles)) if headings else 0


def _sample(text: str, separator: str) -> list[Row]:
    rows = csv.reader(io.StringIO(text[:100_000], newline=""), delimiter=separator)
    return list(islice(((rows.line_num, row) for row in rows if "".join(row).strip()), TITLE_ROWS))


def without_separator_hint(text: str) -> str:
    """Excel understands a first line such as sep=;"""
    return re.sub(r'\A"?sep=."?(?=[\r\n])', "", text, flags=re.IGNORECASE)


def list_items(text: str) -> Iterator[tuple[int, str]]:
    """Each line's number, and its text without a bullet or numbering."""
    return enumerate((re.sub(r"^\s*(?:[-*•]|\d{1,3}[.)])\s+", "", line) for line in text.splitlines()), 1)


def split_rows(text: str, separator: str) -> Iterator[Row]:
    # Spaces between a separator and a quoted cell would keep its quotes in the text.
    spaced = bool(re.search(rf'{re.escape(separator)} +"[^"]*" *(?:{re.escape(separator)}|\r|$)', text, re.MULTILINE))
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=spaced, strict=not spaced)
    line = 1
    try:
        for row in rows:
            yield line, list(map(_without_apostrophe, row))
            line = rows.line_num + 1
    except csv.Error as error:
        cause = "is too long" if "limit" in str(error) else "has a quotation mark that is unclosed or out of place"
        raise ProfileError(f"Row {line} {cause}.") from error
