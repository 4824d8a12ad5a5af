"""Renaming, ordering, hiding and merging pages, and moving phrases. A starter phrase stays one, so it is translated."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from aac_app.profile import pages
from aac_app.profile.entries import IN_PAGE_ORDER, LONGEST_NAME, Entry, as_kept, tidy
from aac_app.profile.pages import URGENT, Page, page_key
from aac_app.profile.schema import ProfileError
from aac_app.profile.storage.database import ERASURE, Database
from aac_app.profile.storage.erasing import DROP_UNUSED_PAGES

T = TypeVar("T")
_REFILE = "category = :page, identity = 'phrase' || char(9) || :page || char(9) || text"
_REFILE_FOR_UNDO = (
    "old = json_set(old, '$.category', :page, "
    "'$.identity', 'phrase' || char(9) || :page || char(9) || json_extract(old, '$.text'))"
)
_IMPORTED_FROM = "json_extract(old, '$.category') = ? AND json_extract(old, '$.kind') = 'phrase'"


@dataclass
class Before:
    """What `Arranger.put_back` needs."""

    epoch: object
    pages: list[Any]
    phrases: list[dict[str, Any]] = field(default_factory=list)
    import_changes: list[dict[str, Any]] = field(default_factory=list)
    doubles: list[tuple[str, Any]] = field(default_factory=list)
    """The table and the row of each thing that a merge left out."""


class Arranger:
    """Each change is all or nothing, and returns the way back."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def move_page(self, name: str, to: int) -> Before:
        """`to` is its new place, from 0."""
        with self._changing(name) as (database, before):
            listed = pages.listed(database)
            order = _moved(listed, [page for page in listed if page.name == name], to)
            _number_pages(database, order)
        return before

    def hide(self, name: str, *, hidden: bool) -> Before:
        with self._changing(name) as (database, before):
            database.execute("UPDATE pages SET hidden = ? WHERE name = ?", (hidden, name))
        return before

    def rename(self, name: str, new_name: str) -> Before:
        new_name = page_name(new_name)
        with self._changing(name) as (database, before):
            others = {page.name: page for page in pages.listed(database)}
            page = others.pop(name)
            if taken := next((other for other in others if page_key(other) == page_key(new_name)), None):
                raise ProfileError(f"There is already a page called “{taken}”. To make them one, choose Merge.")
            for other in (other for other in others.values() if new_name in other.former):
                pages.save(database, other._replace(former=tuple(set(other.former) - {new_name})))
            _refile(database, before, name, page._replace(name=new_name, former=(*page.former, name)))
        return before

    def merge(self, name: str, into: str) -> Before:
        """Its phrases go after the other's, unless they are the urgent ones. One that is on both is kept once."""
        if name == into:
            raise ProfileError("A page cannot be merged with itself.")
        with self._changing(name, into) as (database, before):
            listed = {page.name: page for page in pages.listed(database)}
            source, target = listed[name], listed[into]
            is_urgent = pages.now_called(URGENT, listed.values()) == name
            first, second = (name, into) if is_urgent else (into, name)
            rows = [*_rows(database, first), *_rows(database, second)]
            oldest: dict[str, int] = {}  # undoing the import of the newer one must not take the phrase away
            for number, text in sorted(rows):
                if oldest.setdefault(text, number) != number:
                    for table, column in ("entries", "id"), ("import_changes", "entry"):
                        found = database.execute(f"SELECT * FROM {table} WHERE {column} = ?", (number,))
                        before.doubles += [(table, row) for row in found]
                    database.execute("DELETE FROM entries WHERE id = ?", (number,))
            _refile(database, before, name, target._replace(former=(*target.former, *source.former, name)))
            _number_phrases(database, list(dict.fromkeys(oldest[text] for _, text in rows)))
        return before

    def move_phrases(self, phrases: Sequence[Entry], page: str, to: int | None = None) -> Before:
        """To this page, which may be new or their own. `to` is the first one's new place; with none, they go last."""
        page = page_name(page)
        with self._changing(*{phrase.category for phrase in phrases}) as (database, before):
            _note_phrases(database, before, page)
            there, moving = {text: number for number, text in _rows(database, page)}, []
            for phrase in phrases:
                kept = as_kept(database, phrase)
                found = database.execute("SELECT id FROM entries WHERE identity = ?", (kept.identity,)).fetchone()
                if not found:
                    raise ProfileError(f"“{phrase.text[:40]}” is no longer there.")
                if there.setdefault(kept.text, found[0]) != found[0]:
                    raise ProfileError(f"“{phrase.text[:40]}” is on “{page}” already, so nothing was moved.")
                database.execute(f"UPDATE entries SET {_REFILE} WHERE id = :id", {"page": page, "id": found[0]})
                moving.append(found[0])
            _number_phrases(database, _moved(list(there.values()), moving, len(there) if to is None else to))
        return before

    def can_put_back(self, before: Before) -> bool:
        """Not after an erasure, a restore or an import, whose work it could undo."""
        return before.epoch == self._epoch()

    def put_back(self, before: Before) -> None:
        if not self.can_put_back(before):
            raise ProfileError("It cannot be undone, as something has been removed, restored or imported since.")
        with self._database.transaction() as database:
            database.executemany(
                f"UPDATE OR IGNORE entries SET {_REFILE}, place = :place WHERE id = :id", before.phrases
            )
            sql = f"UPDATE import_changes SET {_REFILE_FOR_UNDO} WHERE rowid = :row"
            database.executemany(sql, before.import_changes)
            database.execute("DELETE FROM pages")
            for table, row in (*before.doubles, *(("pages", row) for row in before.pages)):
                database.execute(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(row))})", row)

    def _epoch(self) -> object:
        return self._database.state(ERASURE), self._database.column("SELECT max(id) FROM imports")

    @contextmanager
    def _changing(self, *names: str) -> Iterator[tuple[sqlite3.Connection, Before]]:
        """Every page is given its place first, since one that has none stands by its oldest phrase."""
        epoch = self._epoch()
        with self._database.transaction() as database:
            database.execute("BEGIN IMMEDIATE")
            before, listed = Before(epoch, database.execute("SELECT * FROM pages").fetchall()), pages.listed(database)
            for name in names:
                if not any(page.name == name for page in listed):
                    raise ProfileError(f"The page “{name}” is no longer there.")
                _note_phrases(database, before, name)
            _number_pages(database, listed)
            yield database, before
            database.execute(DROP_UNUSED_PAGES)


def page_name(typed: str) -> str:
    if not (name := tidy(typed, LONGEST_NAME)):
        raise ProfileError("A page needs a name.")
    return name


def _moved(order: Sequence[T], moving: Sequence[T], to: int) -> list[T]:
    going = set(moving)
    staying = [each for each in order if each not in going]
    return [*staying[: max(to, 0)], *moving, *staying[max(to, 0) :]]


def _rows(database: sqlite3.Connection, page: str) -> list[tuple[int, str]]:
    return database.execute(f"SELECT id, text FROM entries {IN_PAGE_ORDER}", (page,)).fetchall()


def _note_phrases(database: sqlite3.Connection, before: Before, page: str) -> None:
    rows = database.execute(f"SELECT id, place FROM entries {IN_PAGE_ORDER}", (page,))
    before.phrases += ({"id": number, "page": page, "place": place} for number, place in rows)


def _number_pages(database: sqlite3.Connection, order: Sequence[Page]) -> None:
    for place, page in enumerate(order, 1):
        if page.place != place:
            pages.save(database, page._replace(place=place))


def _number_phrases(database: sqlite3.Connection, order: Sequence[int]) -> None:
    database.executemany("UPDATE entries SET place = ?1 WHERE id = ?2 AND place IS NOT ?1", enumerate(order, 1))


def _refile(database: sqlite3.Connection, before: Before, name: str, page: Page) -> None:
    """What undoing an import would bring back to the old page goes to the new one too."""
    sql = f"UPDATE entries SET {_REFILE} WHERE kind = 'phrase' AND category = :old"
    database.execute(sql, {"page": page.name, "old": name})
    for (row,) in database.execute(f"SELECT rowid FROM import_changes WHERE {_IMPORTED_FROM}", (name,)).fetchall():
        before.import_changes.append({"row": row, "page": name})
        sql = f"UPDATE import_changes SET {_REFILE_FOR_UNDO} WHERE rowid = :row"
        database.execute(sql, {"row": row, "page": page.name})
    pages.save(database, page)
