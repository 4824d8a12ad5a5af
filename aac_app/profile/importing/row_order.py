"""Where an edited export puts each phrase: by its order columns where those were edited, and else by its rows."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise
from math import inf
from statistics import median

from aac_app.profile.entries import Entries
from aac_app.profile.importing.export_marks import checksum, exported_rows
from aac_app.profile.importing.items import Item
from aac_app.profile.pages import Placing
from aac_app.profile.storage.database import Database
from predictors.initials import fold

_MOSTLY = 0.9
"""Spreadsheets differ a little in how they sort marks and numbers."""


class RowOrder:
    def __init__(self, profile: Database, rows: Sequence[Item]) -> None:
        """`rows` are those of one export, after `find_edits`."""
        self._rows = [row for row in rows if row.kind == "phrase" and row.wanted]
        self._then: dict[Item, int] = {}
        """The number that each row had when it was exported."""
        self._now: dict[Item, int] = {}
        """The number that it would have in an export made now."""
        self._placed_now: dict[Item, Placing] = {}
        self._renumbered: set[str] = set()
        """The pages on which a Phrase order was edited."""
        entries = Entries(profile)
        marked = exported_rows(profile, rows[0].export_mark)
        self._pages_follow_rows = marked is not None
        self._compare(entries, marked or _likely_export(entries, is_arranged=bool(rows[0].placing)))

    def _compare(self, entries: Entries, exported: Mapping[int, Placing]) -> None:
        numbers = {each: number for number, each in enumerate(exported)}
        present = {entry.identity: (number, entry) for number, entry in enumerate(entries.each())}
        placings = entries.placings()
        for row in self._rows:
            entry = row.replaces or row.entries()[0]
            if entry.identity in present:
                self._now[row], entry = present[entry.identity]
                self._placed_now[row] = placings.get(entry.identity, Placing())
            if then := exported.get(checksum(entry)):
                self._then[row] = numbers[checksum(entry)]
            if row.placing and row in self._now and entry.category == row.page:
                self._take_edited_cells(row, row.placing, then)

    def _take_edited_cells(self, row: Item, cells: Placing, then: Placing | None) -> None:
        """A cell that nobody touched undoes nothing that was arranged since."""
        columns = zip(cells, then or Placing(), self._placed_now[row], strict=True)
        row.placing = Placing._make(now if cell == exported else cell for cell, exported, now in columns)
        if then and cells.page_place != then.page_place:
            self._pages_follow_rows = False
        if then and cells.place != then.place:
            self._renumbered.add(row.page)

    def is_only_sorted(self) -> bool:
        """Someone who sorts the whole sheet is looking for something, and does not mean to move the user's keys."""
        unedited = [row for row in self._rows if row in self._then and not row.replaces]
        pages, pages_then = _runs_of_pages(unedited), _runs_of_pages(sorted(unedited, key=self._then.__getitem__))
        by_text = _is_alphabetical([row.text for row in unedited], _MOSTLY)
        by_page = pages != pages_then and _is_alphabetical(pages, 1)
        mixes_the_pages = len(pages) > 2 * len(pages_then)
        return (by_text or by_page or mixes_the_pages) and self._were_moved(unedited)

    def follow(self) -> None:
        """Give new places to the phrases and pages whose rows were moved."""
        pages: defaultdict[str, list[Item]] = defaultdict(list)
        for row in self._rows:
            pages[row.page].append(row)
        for page, rows in pages.items():
            if page not in self._renumbered and self._were_moved(rows):
                for place, row in enumerate(rows, 1):
                    row.placing = self._placing(row)._replace(place=place)
        if self._pages_follow_rows:
            in_file = {row: number for number, row in enumerate(row for row in self._rows if row in self._then)}
            order = _by_middle_row(pages, in_file)
            if order != _by_middle_row(pages, self._then) and order != _by_middle_row(pages, self._now):
                for place, page in enumerate(order, 1):
                    for row in pages[page]:
                        row.placing = self._placing(row)._replace(page_place=place)

    def _placing(self, row: Item) -> Placing:
        return row.placing or self._placed_now.get(row, Placing())

    def _were_moved(self, rows: Sequence[Item]) -> bool:
        """A new row counts as moved unless it is last."""
        then, now = ([numbers.get(row, inf) for row in rows] for numbers in (self._then, self._now))
        is_numbered = any(self._placing(row).place for row in rows)
        return then != sorted(then) and (is_numbered or now != sorted(now))


def _likely_export(entries: Entries, *, is_arranged: bool) -> dict[int, Placing]:
    """For a file with no mark. One with no order columns had the oldest phrases first."""
    if not is_arranged:
        return dict.fromkeys(map(checksum, entries.all()), Placing())
    placings = entries.placings()
    return {checksum(entry): placings.get(entry.identity, Placing()) for entry in entries.each()}


def _runs_of_pages(rows: Sequence[Item]) -> list[str]:
    return [page for page, _ in groupby(row.page for row in rows)]


def _by_middle_row(pages: Mapping[str, Sequence[Item]], numbers: Mapping[Item, int]) -> list[str]:
    """One row that strays does not take its page along."""
    return sorted(pages, key=lambda page: median([numbers[row] for row in pages[page] if row in numbers] or [inf]))


def _is_alphabetical(texts: Sequence[str], share: float) -> bool:
    """From A to Z, or from Z to A."""
    steps = list(pairwise(re.sub(r"[^\w ]", "", fold(text)) for text in texts))
    rising, falling = sum(a <= b for a, b in steps), sum(a >= b for a, b in steps)
    return len(steps) > 2 and max(rising, falling) >= share * len(steps)
