"""Finds a table's headings, and reads the rows under them."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, islice, zip_longest
from typing import NamedTuple, cast

from aac_app.profile.entries import EntryKind, make_entry
from aac_app.profile.formats.reading import Found
from aac_app.profile.schema import ProfileError
from predictors.initials import fold

Row = tuple[int, Sequence[str]]
"""Its number as the user sees it, and its cells."""

HEADINGS = ("Type", "Text", "Category", "Pronunciation", "Shortcut")
TITLE_ROWS = 20
_NAMES = {
    "word": "word name firstname lastname surname fullname nickname vocabulary vocab term wordorname wordsandname "
    "palabra nombre",
    "phrase": "phrase sentence message frase",
    "text": "text entry expansion fulltext wordorphrase wordphrase texto",
    "type": "type kind tipo",
    "category": "category categorie page group topic categoria",
    "pronunciation": "pronunciation pronounciation pronounced pronouncedas soundslike sayas sayitlike pronunciacion",
    "shortcut": "shortcut abbreviation abbr atajo abreviatura",
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split()}
_BLANK = re.compile(r"[\s\ufeff\u200b\x1a]*|```\w*\s*")  # a list pasted from a chat comes between ``` lines
_TEXTS = ("word", "phrase", "text")


class Headings(NamedTuple):
    at: int
    roles: list[str]
    """One for each column; empty for a heading that means nothing to Sayso."""


def find_headings(rows: Sequence[Row]) -> Headings | None:
    """`rows` are the first that are not blank."""
    best, most = None, (0, 0)
    for at, (_, cells) in enumerate(rows):
        roles = [_role(cell) for cell in cells]
        merit = sum(map(bool, roles)), len(_filled(cells))
        # A list may well hold the word "name". It is a heading only under what look like titles.
        under_titles = at <= 4 and all(_is_title(above, merit[1]) for _, above in rows[:at])
        # As with the title "Vocabulary", a blank row, and the heading "Word".
        under_namesake = best is not None and merit == (1, 1) == most and at == 1 and rows[1][0] > rows[0][0] + 1
        is_better = merit[0] > most[0] or (merit > most and most[1] == 1)
        if set(roles) & set(_TEXTS) and (under_namesake or (is_better and (merit[0] > 1 or under_titles))):
            best, most = Headings(at, roles), merit
    return best


def read_rows(rows: Iterable[Row], remarks: list[str], separator: str = "") -> Found:
    rest = ((number, cells) for number, cells in rows if _filled(cells))
    first = list(islice(rest, TITLE_ROWS))
    titles: Sequence[str] = ()
    roles: list[str] = []
    if headings := find_headings(first):
        titles, roles = first[headings.at][1], headings.roles
        if above := [_filled(cells)[0][:40] for _, cells in first[: headings.at]]:
            remarks.append(f"Left out, above the headings: {'; '.join(above)}.")
        if unknown := [
            title.strip()[:40] for title, role in zip(titles, roles, strict=True) if title.strip() and not role
        ]:
            remarks.append(f"Columns left out: {', '.join(unknown)}.")
        first = first[headings.at + 1 :]
    is_list = len(_filled(titles)) <= 1
    for number, cells in chain(first, rest):
        try:
            if is_list:
                yield from _entries(["".join(roles) or "text"], [_only_cell(cells, separator)])
            elif list(cells) != list(titles):  # tables pasted one under another repeat their headings
                yield from _entries(roles, cells)
        except ProfileError as error:
            raise ProfileError(f"Row {number}: {error}") from error


def _role(heading: str) -> str:
    name = re.sub(r"\([^()]*\)|[\W_]", "", fold(heading[:100]))
    return _ROLES.get(name) or _ROLES.get(name.removesuffix("s"), "")


def _filled(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if not _BLANK.fullmatch(cell)]


def _is_title(cells: Sequence[str], columns: int) -> bool:
    filled = _filled(cells)
    return len(filled) < columns or len(" ".join(filled).split()) > 1


def _only_cell(cells: Sequence[str], separator: str) -> str:
    first, *others = _filled(cells)
    if others and not (separator in (",", ";") and all(cell.startswith(" ") for cell in others)):
        raise ProfileError(
            "It has several columns, but no headings to say what they hold. Add a row at the top, "
            "with headings from: Word, Pronunciation, Phrase, Category, Shortcut."
        )
    return separator.join([first, *others])  # "Yes, please" typed without quotes


def _entries(roles: Sequence[str], cells: Sequence[str]) -> Found:
    if _filled(cells[len(roles) :]):
        raise ProfileError("It has more cells than there are headings. Put quotes round text that has a comma.")
    values = [(role, cell) for role, cell in zip_longest(roles, cells, fillvalue="") if role and _filled([cell])]
    details = dict(values)
    texts = [(role, cell) for role, cell in values if role in _TEXTS]
    if not texts and details.keys() & {"pronunciation", "shortcut"}:
        raise ProfileError("It has a pronunciation or a shortcut, but no word or phrase.")
    stated = _role(details.get("type", ""))
    category, shortcut = details.get("category", ""), details.get("shortcut", "")
    for at, (role, text) in enumerate(texts):
        kind = stated if stated in ("word", "phrase", "shortcut") else role
        pronunciation = details.get("pronunciation", "") if at == 0 else ""
        has_shortcut = kind == "shortcut" or (shortcut and at == len(texts) - 1)
        if has_shortcut:
            yield make_entry(text, "shortcut", shortcut=shortcut)
        if kind != "shortcut" and (not has_shortcut or kind == "word" or category or pronunciation):
            yield make_entry(text, None if kind == "text" else cast(EntryKind, kind), category, pronunciation)
