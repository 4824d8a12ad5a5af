"""Phrases in the user's own voice."""

import io
import sqlite3
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from aac_app.profile.recorded_words import phrase_key
from aac_app.profile.schema import ProfileError
from aac_app.profile.storage import copies, erasing, migration
from aac_app.profile.storage.audio import AudioStore, flac_samples_digest, flac_seconds
from aac_app.profile.storage.database import Database
from aac_app.profile.storage.files import connect_to_read, failing_as, scratch_folder
from assets.translation import later

OWN_VOICE = later("My own voice", context="page of phrases")
"""The page of recorded phrases."""
_PLAYING_FIRST = "ORDER BY chosen DESC, id"
_MAY_HAVE_OLD_KEY = "(text GLOB '*[.,][0-9]*' OR text GLOB '*[Nn][Oo][ .,;:!…]*')"
"""Earlier versions left the point of ".5" and the comma of "No, more" out of a key."""


class Original(NamedTuple):
    """A recording as it was given, before it was trimmed and made louder."""

    content: bytes | Path
    suffix: str
    recorded_at: float
    seconds: float


class Take(NamedTuple):
    """One recording of a phrase."""

    id: int
    key: str
    text: str
    recorded_at: float | None
    """None for one from before dates were kept."""
    seconds: float
    plays: bool


def move_takes(database: sqlite3.Connection, takes: Iterable[int], text: str) -> None:
    """File them under another phrase."""
    for take in takes:
        row = {"take": take, "key": phrase_key(text), "text": text}
        unmoved = "key = (SELECT key FROM takes WHERE id = :take AND sound = '')"
        database.execute(f"UPDATE recordings SET key = :key, text = :text WHERE {unmoved}", row)
        database.execute("UPDATE takes SET key = :key, text = :text WHERE id = :take", row)


def names_of_takes(database: Database, rows: Sequence[tuple[str, str, str]]) -> dict[erasing.Erasable, list[str]]:
    """For an erasure, from each take's key, original and sound. In a copy, a renamed take has only the same audio."""
    going = Counter(original for _, original, _ in rows)
    uses = "SELECT count(*) FROM takes WHERE original = ?"
    unshared = [original for original in going if original and database.column(uses, original) == [going[original]]]
    return {
        "take": [*(f"{original} {key}" for key, original, _ in rows), *unshared],
        "audio": list({name for _, *names in rows for name in names}),
    }


class Recordings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def texts(self) -> dict[str, str]:
        """The phrase of each recording, by its key."""
        return dict(self._database.run("SELECT key, text FROM takes ORDER BY id"))

    def takes(self, key: str | None = None) -> list[Take]:
        """Of one phrase or of all, oldest first."""
        playing = f"(SELECT id FROM takes WHERE key = take.key {_PLAYING_FIRST} LIMIT 1)"
        sql = f"SELECT id, key, text, recorded_at, seconds, id = {playing} FROM takes AS take"
        which, values = ("key = ?", [key]) if key else ("true", [])
        return list(map(Take._make, self._database.run(f"{sql} WHERE {which} ORDER BY id", *values)))

    def sound(self, key: str) -> bytes | None:
        """The FLAC that plays for a phrase. If its file is damaged, another take plays."""
        sql = f"SELECT id, text, {_MAY_HAVE_OLD_KEY} FROM takes WHERE key = ? {_PLAYING_FIRST}"
        numbers = [take for take, text, doubt in self._database.run(sql, key) if not doubt or phrase_key(text) == key]
        return next(filter(None, map(self.sound_of, numbers)), None)

    def sound_of(self, take: int) -> bytes | None:
        sql = "SELECT takes.text, sound, flac FROM takes LEFT JOIN recordings USING (key) WHERE id = ?"
        for text, name, unmoved in self._database.run(sql, take):
            if name:
                return self._audio().read(name)
            return unmoved or self._left_in_source(text)
        return None

    def has_samples(self, key: str, digest: bytes) -> bool:
        """Whether any take of the phrase plays just these samples."""
        return any(flac_samples_digest(self.sound_of(take.id) or b"") == digest for take in self.takes(key))

    def original_of(self, take: Take) -> Path:
        self._move_out([take])
        return self._audio().path("".join(self._database.column("SELECT original FROM takes WHERE id = ?", take.id)))

    def save(self, key: str, text: str, flac: bytes, original: Original | None = None) -> bool:
        """Add a take. The one that played before still does. False if the phrase has this very recording already."""
        folder, database = self._folder(), self._database.connection
        content, suffix, recorded_at, seconds = original or Original(flac, ".flac", time.time(), flac_seconds(flac))
        with failing_as("The recording cannot be kept"), scratch_folder(folder) as staged:
            new = AudioStore(staged)
            with content.open("rb") if isinstance(content, Path) else io.BytesIO(content) as given:
                row = key, text, new.add(given, suffix), new.add(io.BytesIO(flac), ".flac"), recorded_at, seconds
            with copies.locked(folder):
                migration.move_out(database, self._audio(), [key])
                if self._database.run("SELECT 1 FROM takes WHERE key = ? AND original = ?", key, row[2]):
                    return False
                with erasing.adding_audio(folder, database, new):
                    columns = "key, text, original, sound, recorded_at, seconds"
                    database.execute(f"INSERT INTO takes ({columns}) VALUES (?, ?, ?, ?, ?, ?)", row)
        return True

    def renew_keys(self) -> None:
        """Until the profile can be written, a take with an old key plays for nothing."""
        with suppress(ProfileError), self._database.transaction() as database:
            sql = f"SELECT id, key, text FROM takes WHERE {_MAY_HAVE_OLD_KEY}"
            for take, key, text in database.execute(sql).fetchall():
                if key != phrase_key(text):
                    move_takes(database, [take], text)

    def choose(self, take: Take) -> None:
        """Make this the one that plays."""
        self._database.run("UPDATE takes SET chosen = (id = ?) WHERE key = ?", take.id, take.key)

    def refile(self, takes: Sequence[Take], text: str) -> None:
        """Under other words. Where those have a recording already, it still plays."""
        self._move_out(takes)
        key = phrase_key(text)
        playing = [take for take in self.takes(key) if take.plays]
        with self._database.transaction() as database:
            move_takes(database, (take.id for take in takes), text)
            database.execute("UPDATE takes SET text = ? WHERE key = ?", (text, key))
            for take in playing:
                database.execute("UPDATE takes SET chosen = (id = ?) WHERE key = ?", (take.id, key))

    def attach(self, take: Take, text: str) -> None:
        """It plays for these words too, as a take that shares its files."""
        self._move_out([take, *self.takes(phrase_key(text))])
        row = {"take": take.id, "key": phrase_key(text), "text": text}
        is_same = "original = (SELECT original FROM takes WHERE id = :take)"
        with self._database.transaction() as database:
            database.execute(
                "INSERT INTO takes (key, text, sound, original, recorded_at, seconds) "
                "SELECT :key, :text, sound, original, recorded_at, seconds FROM takes "
                f"WHERE id = :take AND NOT EXISTS (SELECT 1 FROM takes WHERE key = :key AND {is_same})",
                row,
            )
            database.execute(f"UPDATE takes SET chosen = coalesce({is_same}, chosen) WHERE key = :key", row)

    def remove(self, takes: Iterable[Take], entries: Iterable[str] = ()) -> None:
        """With their audio files, and with the entries that have these names."""
        takes = list(takes)
        self._move_out(takes)
        sql = "SELECT key, original, sound FROM takes WHERE id = ? AND key = ?"
        rows = [row for take in takes for row in self._database.run(sql, take.id, take.key)]
        self._database.erase({**names_of_takes(self._database, rows), "entry": entries})

    def _move_out(self, takes: Iterable[Take]) -> None:
        if migration.unmoved(self._database.connection):
            with failing_as("The recording cannot be reached"), copies.locked(self._folder()):
                migration.move_out(self._database.connection, self._audio(), {take.key for take in takes})

    def _left_in_source(self, text: str) -> bytes | None:
        """A copy in memory leaves the audio of format 2 in the file that it was made from."""
        if not self._database.source:
            return None
        with failing_as("The recording cannot be read"), closing(connect_to_read(self._database.source)) as source:
            found = source.execute("SELECT flac FROM recordings WHERE text = ?", (text,))
            return next((flac for (flac,) in found), None)

    def _audio(self) -> AudioStore:
        return AudioStore(self._database.home or self._folder())

    def _folder(self) -> Path:
        if not self._database.folder:
            raise ProfileError("Recordings cannot be changed while the profile is not being saved.")
        return self._database.folder
