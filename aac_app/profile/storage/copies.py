"""The copies of the database in the profile's `backups` folder: automatic ones, and those that restores set aside.

They share the profile's audio files. Triggers note each changed row in `changes`, so a copy is brought up to date by
those rows alone. A copy's `stamp` says which database it follows, how far, and its number among the backups.
"""

import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from aac_app.profile.schema import FIRST_WITH_FILES, DamagedError, ProfileError, upgrade, version_of
from aac_app.profile.storage.files import (
    DATABASE,
    FULL,
    attach,
    check_sound,
    clear_leftovers,
    connect,
    connect_to_read,
    failing_as,
    replacing,
)

FOLDER = "backups"
KEPT = 3
LOCK_SECONDS = 30.0
SPARE_BYTES = 100_000_000
_BOOKKEEPING = ("changes", "stamp", "erasures")
_LATEST_CHANGE = "(SELECT coalesce(max(seq), 0) FROM {}.sqlite_sequence WHERE name = 'changes')"


class Stamp(NamedTuple):
    number: int = -1
    """Higher in a later backup, whatever the clock said. 0 in one of format 2, and -1 in one that cannot be read."""
    rows: int = 0
    """How many rows were ever added, which orders the backups that have no number."""
    made_at: float = 0
    lineage: str = ""
    revision: int = 0


def automatic(folder: Path) -> list[Path]:
    return sorted((folder / FOLDER).glob("auto-*.sqlite3"))


def newest_first(folder: Path) -> list[Path]:
    return sorted(automatic(folder), key=stamp_of, reverse=True)


def before_restore(folder: Path) -> Path:
    """The profile as it was before the latest restore."""
    return folder / FOLDER / "before-restore.sqlite3"


def set_aside(folder: Path) -> list[Path]:
    """The profile as it was before each restore, the latest first."""
    earlier = sorted((folder / FOLDER).glob("before-restore-*.sqlite3"), reverse=True)
    return [file for file in (before_restore(folder), *earlier) if file.is_file()]


def every_copy(folder: Path) -> list[Path]:
    return sorted((folder / FOLDER).glob("*.sqlite3"))


def stamp_of(file: Path) -> Stamp:
    with suppress(sqlite3.Error, ProfileError, OSError), closing(connect(file)) as copy:
        sql = "SELECT total(seq) + (SELECT count(*) FROM messages) FROM sqlite_sequence WHERE name != 'changes'"
        number, made_at, lineage, revision = 0, 0, "", 0
        if version_of(copy) >= FIRST_WITH_FILES:
            number, made_at, lineage, revision = copy.execute("SELECT * FROM stamp").fetchone()
        rows = 0 if number else copy.execute(sql).fetchone()[0]
        return Stamp(number, rows, made_at or file.stat().st_mtime, lineage, revision)
    return Stamp()


def roll_back(file: Path) -> None:
    """Take back a change that a kill left half made, before the file is moved or opened only to read."""
    with suppress(sqlite3.Error), closing(connect(file)) as copy:
        copy.execute("PRAGMA user_version")


def upgrade_copy(copy: sqlite3.Connection, file: Path) -> None:
    """The time of a copy of format 2 is its file's, which any change would lose."""
    if not (version := version_of(copy)):
        raise DamagedError(f"{file.name} is empty.")
    made_at = file.stat().st_mtime
    upgrade(copy)
    if version < FIRST_WITH_FILES:
        with copy:
            copy.execute("UPDATE stamp SET made_at = ?", (made_at,))


def is_sound(file: Path) -> bool:
    try:
        with failing_as(f"{file.name} cannot be read"), closing(connect(file)) as copy:
            check_sound(copy)
            return version_of(copy) > 0
    except DamagedError:
        return False


@contextmanager
def locked(folder: Path, seconds: float = LOCK_SECONDS) -> Iterator[None]:
    """Whoever changes the copies or the audio files holds this, so that none brings back what another erases."""
    from filelock import FileLock, Timeout

    (folder / FOLDER).mkdir(mode=0o700, exist_ok=True)
    try:
        lock = FileLock(folder / FOLDER / "lock", mode=0o600).acquire(timeout=seconds, poll_interval=0.005)
    except Timeout as error:
        raise OSError(0, "a backup or a restore is running") from error
    with lock:
        clear_leftovers(folder, folder / FOLDER)
        yield


def require_room(folder: Path, size: int = 0) -> None:
    """Work in the background leaves the last of the disk for the user's messages."""
    disk = shutil.disk_usage(folder)
    if disk.free < size + min(SPARE_BYTES, disk.total // 50):
        raise OSError(0, FULL)


def bring_up_to_date(folder: Path, database: sqlite3.Connection) -> None:
    """Make today's backup hold what `database` does, unless the newest already does. Call it while `locked`."""
    stamps = {file: stamp_of(file) for file in automatic(folder)}
    newest, today = max(stamps.values(), default=Stamp()), folder / FOLDER / f"auto-{date.today()}.sqlite3"
    sql = f"SELECT lineage, revision, {_LATEST_CHANGE.format('main')} FROM stamp"
    lineage, logged_since, latest = database.execute(sql).fetchone()
    if (newest.lineage, newest.revision) == (lineage, latest):
        return
    stamp, number = stamps.get(today, Stamp()), max(0, newest.number) + 1
    if stamp.lineage == lineage and logged_since <= stamp.revision <= latest:
        revision = _copy_changes(folder, today, stamp.revision, number)
    else:
        require_room(folder, (folder / DATABASE).stat().st_size)
        with replacing(today) as part:
            revision = copy_database(folder / DATABASE, part, number)
        for old in sorted(stamps.keys() - {today}, key=stamps.__getitem__, reverse=True)[KEPT - 1 :]:
            delete(old)
    with database:
        database.execute("DELETE FROM changes WHERE revision <= ?", (revision,))
        database.execute("UPDATE stamp SET revision = ?", (revision,))


def make_next_backup_whole(database: sqlite3.Connection) -> None:
    """With a new lineage, no copy can be brought up to date by the changed rows alone."""
    with database:
        database.execute("UPDATE stamp SET lineage = hex(randomblob(16))")


def copy_database(file: Path, target: Path, number: int = 0) -> int:
    """Make a checked copy in the empty file `target`. Returns the latest change that it holds."""
    with closing(connect_to_read(file)) as source, closing(connect(target)) as copy:
        source.execute("BEGIN")
        version = version_of(source)  # a backup would wait for ever on a locked file; this gives up
        copy.execute("PRAGMA synchronous = OFF")  # the caller flushes it, once the source is free again
        source.backup(copy)
        source.rollback()
        copy.execute("PRAGMA journal_mode = DELETE")
        if not version:
            raise DamagedError("The profile is damaged.")
        check_sound(copy)
        with copy:
            if version < FIRST_WITH_FILES:
                copy.execute("DELETE FROM draft")  # it may yet be made private
                return 0
            copy.execute("DELETE FROM erasures")
            return _stamp(copy, "main", number)


def delete(file: Path) -> None:
    for part in file, file.with_name(f"{file.name}-journal"):
        part.unlink(missing_ok=True)


def tables(database: sqlite3.Connection) -> list[str]:
    """Those with the user's things in them."""
    sql = "SELECT name FROM main.sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY name"
    return [name for (name,) in database.execute(sql) if name not in _BOOKKEEPING]


def copy_rows(database: sqlite3.Connection, table: str, which: str = "true") -> None:
    """Make these rows of a table the same as in the attached `source`. Foreign keys must be off."""
    columns = ", ".join(name for (name,) in database.execute("SELECT name FROM pragma_table_info(?, 'main')", (table,)))
    database.execute(f"DELETE FROM main.{table} WHERE {which}")
    database.execute(
        f"REPLACE INTO main.{table} (rowid, {columns}) SELECT rowid, {columns} FROM source.{table} WHERE {which}"
    )


def copy_counters(database: sqlite3.Connection) -> None:
    """So that no id which `source` ever gave out is given again."""
    theirs = "SELECT name, seq FROM source.sqlite_sequence WHERE name != 'changes'"
    for name, seq in database.execute(theirs).fetchall():
        sql = "UPDATE main.sqlite_sequence SET seq = max(seq, ?) WHERE name = ?"
        if not database.execute(sql, (seq, name)).rowcount:
            database.execute("INSERT INTO main.sqlite_sequence VALUES (?, ?)", (name, seq))


def _copy_changes(folder: Path, file: Path, since: int, number: int) -> int:
    try:
        with failing_as("The profile cannot be backed up"), closing(connect(file)) as copy:
            copy.execute("PRAGMA foreign_keys = OFF")
            attach(copy, folder / DATABASE)
            with copy:
                copy.execute("BEGIN")
                changed = f"FROM source.changes WHERE revision > {since}"
                for (table,) in copy.execute(f"SELECT DISTINCT name {changed}").fetchall():
                    copy_rows(copy, table, f"rowid IN (SELECT row {changed} AND name = '{table}')")
                copy_counters(copy)
                return _stamp(copy, "source", number)
    except DamagedError:  # either of the two: a whole copy replaces this one only if the profile is sound
        with replacing(file) as part:
            return copy_database(folder / DATABASE, part, number)


def _stamp(copy: sqlite3.Connection, original: str, number: int) -> int:
    copy.execute("DELETE FROM main.changes")
    sql = f"UPDATE main.stamp SET number = ?, made_at = ?, revision = {_LATEST_CHANGE.format(original)}"
    copy.execute(sql, (number, time.time()))
    return int(copy.execute("SELECT revision FROM main.stamp").fetchone()[0])
