"""Adding many entries at once: previewed, all or nothing, and with a way back."""

from collections.abc import Iterable
from dataclasses import dataclass

from aac_app.profile.database import Database
from aac_app.profile.entries import Entries, Entry, insert, tidy
from aac_app.profile.schema import ProfileError


@dataclass(frozen=True)
class ImportPlan:
    new: list[Entry]
    changed: list[Entry]
    """Known words with a new pronunciation, and known shortcuts with a new text."""
    known: list[Entry]

    def summary(self) -> str:
        kinds = [entry.kind for entry in self.new]
        counts = [counted(kinds.count(kind), f"new {kind}") for kind in ("word", "phrase", "shortcut") if kind in kinds]
        counts += [f"{len(self.changed):,} changed"] if self.changed else []
        known = f"; {len(self.known):,} already there" if self.known else ""
        return f"{', '.join(counts) or 'Nothing new'}{known}."


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


class Imports:
    def __init__(self, database: Database) -> None:
        self._database = database

    def plan(self, entries: Iterable[Entry]) -> ImportPlan:
        present = {entry.identity: entry for entry in Entries(self._database).all()}
        plan = ImportPlan([], [], [])
        for entry in _distinct(entries):
            if not (old := present.get(entry.identity)):
                plan.new.append(entry)
            elif entry.text != old.text or entry.pronunciation not in ("", old.pronunciation):
                plan.changed.append(entry)
            else:
                plan.known.append(entry)
        return plan

    def apply(self, entries: Iterable[Entry], source: str) -> ImportPlan:
        plan = self.plan(entries)
        if not (plan.new or plan.changed):
            return plan
        with self._database.transaction() as database:
            number = database.execute("INSERT INTO imports (source) VALUES (?)", (tidy(source),)).lastrowid
            added = [(number, insert(database, entry)) for entry in plan.new]
            database.executemany("INSERT INTO imported (import, entry) VALUES (?, ?)", added)
            database.executemany(
                "INSERT INTO imported SELECT ?, id, text, pronunciation FROM entries WHERE identity = ?",
                [(number, entry.identity) for entry in plan.changed],
            )
            database.executemany(
                "UPDATE entries SET text = ?, pronunciation = ? WHERE identity = ?",
                [(entry.text, entry.pronunciation, entry.identity) for entry in plan.changed],
            )
        return plan

    def latest(self) -> str | None:
        """The name of the file that `undo` would take back."""
        return next(iter(self._database.column("SELECT source FROM imports ORDER BY id DESC LIMIT 1")), None)

    def undo(self) -> str:
        """Take back the latest import, and return its file's name."""
        if (source := self.latest()) is None:
            raise ProfileError("There is no import to undo.")
        latest = "(SELECT max(id) FROM imports)"
        with self._database.transaction() as database:
            database.execute(
                "UPDATE entries SET text = old_text, pronunciation = old_pronunciation FROM imported "
                f"WHERE entry = id AND import = {latest} AND old_text NOT NULL"
            )
            database.execute(
                f"DELETE FROM entries WHERE id IN (SELECT entry FROM imported WHERE import = {latest} "
                "AND old_text IS NULL)"
            )
            database.execute(f"DELETE FROM imports WHERE id = {latest}")
        return source


def _distinct(entries: Iterable[Entry]) -> Iterable[Entry]:
    found: dict[str, Entry] = {}
    for entry in entries:
        first = found.setdefault(entry.identity, entry)
        if first.text != entry.text:
            raise ProfileError(f"The shortcut “{entry.shortcut}” is in the file twice, with different texts.")
        if not first.pronunciation:
            found[entry.identity] = first._replace(pronunciation=entry.pronunciation)
        elif entry.pronunciation not in ("", first.pronunciation):
            raise ProfileError(f"“{entry.text[:30]}” is in the file twice, with different pronunciations.")
    return found.values()
