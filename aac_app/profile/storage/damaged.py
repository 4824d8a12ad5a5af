"""Damaged databases, kept aside in case something can be saved from them."""

import random
import re
import shutil
import sqlite3
import tempfile
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import date
from itertools import count
from pathlib import Path

from aac_app.profile.recorded_words import phrase_key
from aac_app.profile.storage.files import DATABASE, LOG, connect, connect_to_read, safe_name
from assets.translation import later

PREFIX = "damaged-"
_READABLE_RECORDINGS = "SELECT text, flac FROM recordings WHERE typeof(text) = 'text' AND typeof(flac) = 'blob'"
_SPEECH = {
    "utterances": "sound, text, source, heard, partner, recorded_at, seconds",
    "diary_takes": "uid, sitting, at, task, text, result, corrected, sound",
}


def keep_aside(folder: Path) -> Path:
    """Copy the database, with its journal, to a new folder inside the profile's, and leave it empty.

    The file itself stays, since set-up or the keyboard may have it open: Windows would refuse to move it, and
    elsewhere they would go on using the damaged one.
    """
    aside = Path(tempfile.mkdtemp(dir=folder, prefix=f"{PREFIX}{date.today()}-"))
    try:
        for file in folder.glob(f"{DATABASE}*"):
            if not file.name.endswith("-shm"):  # only an index, and Windows locks it
                shutil.copy(file, aside)
        if (folder / LOG).exists():
            _write_over(folder / DATABASE)
        else:
            for journal in folder.glob(f"{DATABASE}-*"):
                journal.unlink()
            (folder / DATABASE).open("wb").close()
    except (OSError, sqlite3.Error):
        shutil.rmtree(aside, ignore_errors=True)
        raise
    with closing(connect(folder / DATABASE)) as emptied:
        # Counting from 0 again could reach the number at which an open connection last read the tables.
        emptied.execute(f"PRAGMA schema_version = {random.getrandbits(30)}")
    return aside


def _write_over(file: Path) -> None:
    """Empty a database whose log another window may have open, and so must be kept in step rather than deleted."""
    with closing(connect(None)) as blank:
        blank.execute("PRAGMA user_version = 0")
        page = blank.serialize()
        with file.open("r+b") as content:
            content.write(page[:18] + b"\2\2" + page[20:])  # the header says that it has a log
        with closing(connect(file)) as database:
            blank.backup(database)


def salvage(aside: Path, database: sqlite3.Connection) -> None:
    """Add to a loaded backup what must not go with the damaged file: recordings, and erasures to finish."""
    columns = "key, text, sound, original, recorded_at, seconds, chosen"
    rescues = {
        "SELECT kind, names FROM erasures": "INSERT INTO erasures (kind, names) VALUES (?, ?)",
        f"SELECT {columns} FROM takes WHERE sound != ''": (
            f"INSERT INTO takes ({columns}) SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7 "
            "WHERE NOT EXISTS (SELECT 1 FROM takes WHERE key = ?1 AND original IN (?4, ''))"
        ),
    }
    for table, names in _SPEECH.items():
        values = re.sub(r"\w+", "?", names)
        rescues[f"SELECT {names} FROM {table}"] = f"INSERT OR IGNORE INTO {table} ({names}) VALUES ({values})"
    for query, insert in rescues.items():
        with database, suppress(sqlite3.Error), closing(connect_to_read(aside / DATABASE)) as damaged:
            database.executemany(insert, damaged.execute(query))


def erasure_warning(folder: Path | None) -> str:
    """What else any erasure would delete, if anything."""
    if folder and any(folder.glob(f"{PREFIX}*/*.sqlite3*")):
        return later("The damaged profile that was kept aside is deleted, apart from its voice recordings.")
    return ""


def discard_all(folder: Path, is_recorded: Callable[[str], bool]) -> None:
    """Nothing can be erased from a damaged file, so the whole of it must go.

    A lost voice cannot be recorded again: readable recordings of format 2 that the profile lacks stay, as sound files.
    """
    saved: set[str] = set()
    for aside in folder.glob(f"{PREFIX}*"):
        for file in sorted(aside.glob("*.sqlite3")):
            with suppress(sqlite3.Error), closing(connect_to_read(file)) as database:
                for text, flac in database.execute(_READABLE_RECORDINGS):
                    key = phrase_key(text)  # the stored key may be by an earlier rule
                    if key not in saved and not is_recorded(key):
                        _save_sound(aside, text, flac)
                        saved.add(key)
        for file in aside.glob("*.sqlite3*"):
            file.unlink()
        with suppress(OSError):  # it holds recordings
            aside.rmdir()


def _save_sound(folder: Path, phrase: str, flac: bytes) -> None:
    files = (folder / f"{safe_name(phrase)} ({number}).flac" for number in count(1))
    file = next(file for file in files if not file.exists())
    file.touch(mode=0o600)
    file.write_bytes(flac)
