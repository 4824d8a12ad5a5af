"""The speech diary: the recordings of each check with what was measured, and the clinician's scores."""

import os
import sqlite3
import time
from collections.abc import Iterable
from typing import NamedTuple

from aac_app.profile.storage import speech_files
from aac_app.profile.storage.database import Database


class DiaryTake(NamedTuple):
    """One recording of a check."""

    uid: str
    check: str
    """The same for all that were made at one sitting."""
    at: float
    task: str
    text: str
    result: str
    """What was measured, as JSON. Empty until it has been."""
    corrected: bool
    """A clinician has changed `text` to what was really said."""


class Diary:
    def __init__(self, database: Database) -> None:
        self._database = database

    def takes(self) -> list[DiaryTake]:
        """Oldest first."""
        sql = "SELECT uid, sitting, at, task, text, result, corrected FROM diary_takes ORDER BY at, id"
        return [DiaryTake._make([*fields, bool(corrected)]) for *fields, corrected in self._database.run(sql)]

    def flac(self, uid: str) -> bytes | None:
        """None if the file is missing or damaged."""
        name = "".join(self._database.column("SELECT sound FROM diary_takes WHERE uid = ?", uid))
        return speech_files.read(self._database, name)

    def add(self, check: str, task: str, text: str, flac: bytes, result: str, at: float | None = None) -> str:
        """Returns the take's uid. The caller has the user's consent. Private refuses it."""
        uid = os.urandom(12).hex()
        sql = "INSERT INTO diary_takes (uid, sitting, at, task, text, result, sound) VALUES (?, ?, ?, ?, ?, ?, ?)"
        with speech_files.adding(self._database, flac, ".flac") as (database, sound):
            database.execute(sql, (uid, check, time.time() if at is None else at, task, text, result, sound))
        return uid

    def has_sound(self, uid: str) -> bool:
        """False for one whose figures were carried from another computer."""
        return any(self._database.column("SELECT sound FROM diary_takes WHERE uid = ?", uid))

    def correct(self, uid: str, text: str, result: str) -> None:
        self._database.run(
            "UPDATE diary_takes SET text = ?, result = ?, corrected = 1 WHERE uid = ?", text, result, uid
        )

    def set_result(self, uid: str, result: str) -> None:
        self._database.run("UPDATE diary_takes SET result = ? WHERE uid = ?", result, uid)

    def remove(self, uids: Iterable[str]) -> None:
        """Of takes, or of whole checks."""
        self._database.erase({"check": uids})

    def scores(self) -> list[tuple[str, str]]:
        """ALSFRS-R, oldest first: the day as YYYY-MM-DD, and the items as JSON."""
        return self._database.run("SELECT day, items FROM diary_scores ORDER BY day")

    def set_scores(self, day: str, items: str) -> None:
        """An empty text erases that day's."""
        if items:
            self._database.run("REPLACE INTO diary_scores VALUES (?, ?)", day, items)
        else:
            self._database.erase({"scores": [day]})

    def erase_all(self) -> None:
        self._database.erase({"diary": []})


def add_carried(database: sqlite3.Connection, takes: Iterable[DiaryTake], scores: Iterable[tuple[str, str]]) -> None:
    """Another computer's figures, without their sound. A take that was recorded here stays as it is."""
    columns = "uid, sitting, at, task, text, result, corrected, sound"
    database.executemany(
        f"INSERT INTO diary_takes ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?, '') ON CONFLICT (uid) DO UPDATE "
        "SET text = excluded.text, result = excluded.result, corrected = excluded.corrected WHERE sound = ''",
        takes,
    )
    database.executemany("INSERT OR IGNORE INTO diary_scores VALUES (?, ?)", scores)
