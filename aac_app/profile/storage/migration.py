"""Moving the recordings of format 2 out of the database.

The schema's step leaves their audio where it is, so that Sayso opens at once. They play from there until each has been
moved, and a file is safely on the disk before its row lets go of it: a kill or a full disk only pauses the work.
"""

import io
import sqlite3
from collections.abc import Iterable

from aac_app.profile.storage import copies
from aac_app.profile.storage.audio import AudioStore, flac_seconds, name_of

BATCH = 20
_SPARE_PAGES = 2500


def unmoved(database: sqlite3.Connection) -> list[str]:
    """The keys of the next few."""
    return [key for (key,) in database.execute("SELECT key FROM recordings LIMIT ?", (BATCH,))]


def move_out(database: sqlite3.Connection, audio: AudioStore, keys: Iterable[str]) -> None:
    moved = [
        (audio.add(io.BytesIO(flac), ".flac"), flac_seconds(flac), key)
        for key in keys
        for (flac,) in database.execute("SELECT flac FROM recordings WHERE key = ?", (key,)).fetchall()
    ]
    with database:
        sql = "UPDATE takes SET sound = ?1, original = ?1, seconds = ?2 WHERE key = ?3 AND sound = ''"
        database.executemany(sql, moved)
        database.executemany("DELETE FROM recordings WHERE key = ?", [(key,) for *_, key in moved])


def drop(database: sqlite3.Connection, key: str, name: str) -> None:
    """Delete a recording that has not moved, if it is the one that would get this name."""
    for (flac,) in database.execute("SELECT flac FROM recordings WHERE key = ?", (key,)).fetchall():
        if name_of(flac, ".flac") == name:
            database.execute("DELETE FROM takes WHERE key = ? AND sound = ''", (key,))
            database.execute("DELETE FROM recordings WHERE key = ?", (key,))


def drop_renamed(copy: sqlite3.Connection, audio: AudioStore, names: Iterable[str]) -> None:
    """As `drop`, in a copy that may have these files under other words. Only those of the same size are read."""
    for name in names if unmoved(copy) else ():
        if (file := audio.path(name)).is_file():
            sql = "SELECT key FROM recordings WHERE length(flac) = ?"
            for (key,) in copy.execute(sql, (file.stat().st_size,)).fetchall():
                drop(copy, key, name)


def give_back_space(database: sqlite3.Connection) -> None:
    """Shrink a database that is mostly empty, as one is whose recordings have left."""
    (free,), (pages,) = (database.execute(f"PRAGMA {name}").fetchone() for name in ("freelist_count", "page_count"))
    if free > max(_SPARE_PAGES, pages // 2):
        copies.make_next_backup_whole(database)  # rows may get other numbers
        database.execute("VACUUM")
