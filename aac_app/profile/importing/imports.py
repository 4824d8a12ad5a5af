"""Bringing many things in at once: all or nothing, and with a way back."""

import json
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import TYPE_CHECKING

from aac_app.profile import entries, pages
from aac_app.profile.entries import tidy
from aac_app.profile.recordings import move_takes, names_of_takes
from aac_app.profile.schema import ProfileError
from aac_app.profile.storage import copies, erasing, migration
from aac_app.profile.storage.audio import AudioStore
from aac_app.profile.storage.database import Database
from aac_app.profile.storage.files import failing_as, scratch_folder

if TYPE_CHECKING:  # the keyboard opens a profile, and never imports
    from aac_app.profile.importing.items import Item
    from aac_app.profile.importing.plan import ImportPlan

_TABLES = {"entry": "entries", "partner": "partners", "document": "documents", "take": "takes"}
"""By the column of import_changes that points at each."""


class Imports:
    def __init__(self, database: Database) -> None:
        self._database = database

    def apply(self, items: "Iterable[Item]", source: str) -> "ImportPlan":
        from aac_app.profile.importing.plan import ImportPlan

        plan = ImportPlan(self._database, items)
        if not plan.is_empty:
            with self._adding_audio(plan) as takes, self._database.transaction() as database:
                writer = _Writer(database, tidy(source))
                writer.write_entries(plan)
                writer.write_order(plan)
                writer.write_people(plan)
                writer.write_documents(plan)
                for take in takes:
                    writer.add("take", "key, text, original, sound, recorded_at, seconds", take)
        return plan

    @contextmanager
    def _adding_audio(self, plan: "ImportPlan") -> Iterator[list[tuple[object, ...]]]:
        """Gives the rows of the new takes. Their files stay only if the block succeeds."""
        if not plan.takes:
            yield []
            return
        if not (folder := self._database.folder):
            raise ProfileError("Recordings cannot be added while the profile is not being saved.")
        with failing_as("The recordings cannot be kept"), scratch_folder(folder) as staged:
            new, rows = AudioStore(staged), list[tuple[object, ...]]()
            for (key, _), item in plan.takes.items():
                clip = item.clip
                assert clip and clip.playing
                failing = failing_as(f"{item.source} cannot be kept")
                with failing, clip.file.open("rb") as original, clip.playing.open("rb") as playing:
                    names = new.add(original, clip.file.suffix), new.add(playing, ".flac")
                rows.append((key, plan.text_of(key), *names, clip.recorded_at or time.time(), clip.seconds))
            with copies.locked(folder):
                migration.move_out(self._database.connection, AudioStore(folder), {key for key, _ in plan.takes})
                with erasing.adding_audio(folder, self._database.connection, new):
                    yield rows

    def latest(self) -> str | None:
        """The name of what `undo` would take back."""
        return next(iter(self._database.column("SELECT source FROM imports ORDER BY id DESC LIMIT 1")), None)

    def undo(self) -> str:
        """Take back the latest import, and return its name.

        What it added leaves the backups too. A person who has been spoken to since stays.
        """
        if (source := self.latest()) is None:
            raise ProfileError("There is no import to undo.")
        if unwanted := self.erased_by_undo():
            self._database.erase(unwanted, _put_back)
        else:
            with self._database.transaction() as database:
                _put_back(database)
        return source

    def erased_by_undo(self) -> dict[erasing.Erasable, list[str]]:
        run, column = self._database.run, self._database.column
        unspoken = (
            "id NOT IN (SELECT partner FROM messages WHERE partner NOT NULL UNION "
            f"SELECT partner FROM documents WHERE partner NOT NULL AND NOT {_added('document')})"
        )
        takes = run(f"SELECT key, original, sound FROM takes WHERE {_added('take')}")
        unwanted: dict[erasing.Erasable, list[str]] = {
            "entry": column(f"SELECT uid FROM entries WHERE {_added('entry')}"),
            "document": column(f"SELECT uid FROM documents WHERE {_added('document')}"),
            "partner": column(f"SELECT uid FROM partners WHERE {_added('partner')} AND {unspoken}"),
            **names_of_takes(self._database, takes),
        }
        return {kind: names for kind, names in unwanted.items() if names}


_LATEST = "import = (SELECT max(id) FROM imports)"


def _added(column: str) -> str:
    return f"id IN (SELECT {column} FROM import_changes WHERE {_LATEST} AND old IS NULL AND {column} NOT NULL)"


def _put_back(database: sqlite3.Connection) -> None:
    database.execute(f"DELETE FROM entries WHERE {_added('entry')}")
    sql = f"SELECT entry, partner, old FROM import_changes WHERE {_LATEST} AND old NOT NULL ORDER BY rowid DESC"
    for entry, partner, saved in database.execute(sql).fetchall():
        old = json.loads(saved)
        if "page" in old:
            pages.save(database, pages.Page(**old["page"]))
        elif "forgotten" in old:
            database.executemany("INSERT OR IGNORE INTO hidden VALUES (?)", zip(old["forgotten"]))
        else:
            move_takes(database, old.get("takes", []), old.get("text", ""))
            _put_back_row(database, "partners" if partner else "entries", entry or partner, old)
    database.execute("DELETE FROM imports WHERE id = (SELECT max(id) FROM imports)")
    database.execute(erasing.DROP_UNUSED_PAGES)


def _put_back_row(database: sqlite3.Connection, table: str, row: int | None, old: dict[str, object]) -> None:
    """A removed entry has no `row`. OR IGNORE, since the caregiver may have typed the same phrase in again."""
    known = [name for (name,) in database.execute("SELECT name FROM pragma_table_info(?)", (table,)) if name in old]
    columns, values = ", ".join(known), ", ".join(f":{name}" for name in known)
    if row:
        database.execute(f"UPDATE OR IGNORE {table} SET ({columns}) = ({values}) WHERE id = {row}", old)
    elif database.execute(f"INSERT OR IGNORE INTO entries ({columns}) VALUES ({values})", old).rowcount:
        sql = "INSERT INTO import_changes (import, entry) SELECT id, :id FROM imports WHERE id = :added_by"
        database.execute(sql, old)


class _Writer:
    """Makes each change, and notes in import_changes what Undo needs."""

    def __init__(self, database: sqlite3.Connection, source: str) -> None:
        self._database = database
        self._number = database.execute("INSERT INTO imports (source) VALUES (?)", (source,)).lastrowid

    def add(self, kind: str, columns: str, values: tuple[object, ...]) -> None:
        sql = f"INSERT INTO {_TABLES[kind]} ({columns}) VALUES ({', '.join('?' * len(values))})"
        self._note(kind, self._database.execute(sql, values).lastrowid)

    def write_entries(self, plan: "ImportPlan") -> None:
        forgotten = self._forgotten_words()
        for entry in plan.removed:
            added_by = "(SELECT import FROM import_changes WHERE entry = entries.id AND old IS NULL) AS added_by"
            if old := self._row(f"SELECT *, {added_by} FROM entries WHERE identity = ?", entry.identity):
                self._database.execute("DELETE FROM entries WHERE identity = ?", (entry.identity,))
                self._note("entry", None, old)
        columns = "id, identity, starter, kind, text, category, pronunciation, shortcut, place"
        for before, after in plan.changed.values():
            old = self._row(f"SELECT {columns} FROM entries WHERE identity = ?", before.identity)
            moved = entries.update(self._database, before, after)
            if old:
                self._note("entry", old["id"], {**old, "takes": moved})
        for entry in plan.added.values():
            self._note("entry", entries.insert(self._database, entry))
        if welcome_again := forgotten - self._forgotten_words():
            self._note("entry", None, {"forgotten": sorted(welcome_again)})

    def write_order(self, plan: "ImportPlan") -> None:
        for identity, place in plan.order.places.items():
            if old := self._row("SELECT id, place FROM entries WHERE identity = ?", identity):
                self._database.execute("UPDATE entries SET place = ? WHERE id = ?", (place, old["id"]))
                self._note("entry", old["id"], old)
        for page in plan.order.pages.values():
            pages.save(self._database, page)
            self._note("entry", None, {"page": plan.order.page_before(page.name)._asdict()})

    def write_people(self, plan: "ImportPlan") -> None:
        for person in plan.people.values():
            if person.id is None:
                row = person.name, person.relationship, person.notes, False
                self.add("partner", "name, relationship, notes, shared", row)
            else:
                old = self._row("SELECT relationship, notes FROM partners WHERE id = ?", person.id)
                self._note("partner", person.id, old)
                sql = "UPDATE partners SET relationship = ?, notes = ? WHERE id = ?"
                self._database.execute(sql, (person.relationship, person.notes, person.id))

    def write_documents(self, plan: "ImportPlan") -> None:
        partners = dict(self._database.execute("SELECT name, id FROM partners").fetchall())
        taken = {name for (name,) in self._database.execute("SELECT name FROM documents")}
        for item, lines, partner in plan.writings:
            title, text = tidy(item.text) or "Writing", "\n".join(lines)
            names = (f"{title} ({number})" if number > 1 else title for number in count(1))
            taken.add(name := next(name for name in names if name not in taken))
            row = name, len(text.split()), text, partners[partner] if partner else None, item.is_messages
            self.add("document", "name, words, text, partner, is_messages", row)

    def _forgotten_words(self) -> set[str]:
        return {digest for (digest,) in self._database.execute("SELECT digest FROM hidden")}

    def _row(self, sql: str, value: object) -> dict[str, object]:
        cursor = self._database.execute(sql, (value,))
        return dict(zip((column[0] for column in cursor.description), cursor.fetchone() or (), strict=False))

    def _note(self, kind: str, row: object, old: dict[str, object] | None = None) -> None:
        saved = json.dumps(old, ensure_ascii=False) if old else None
        sql = f"INSERT INTO import_changes (import, {kind}, old) VALUES (?, ?, ?)"
        self._database.execute(sql, (self._number, row, saved))
