"""Phrases in the user's own voice. A key comes from `aac_app.voice.banking.phrase_key`."""

from aac_app.profile.database import Database


class Recordings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def texts(self) -> dict[str, str]:
        """The phrase of each recording, by its key."""
        return dict(self._database.run("SELECT key, text FROM recordings ORDER BY rowid"))

    def sound(self, key: str) -> bytes | None:
        return next(iter(self._database.column("SELECT flac FROM recordings WHERE key = ?", key)), None)

    def save(self, key: str, text: str, flac: bytes) -> None:
        self._database.run("REPLACE INTO recordings VALUES (?, ?, ?)", key, text, flac)

    def remove(self, key: str) -> None:
        self._database.run("DELETE FROM recordings WHERE key = ?", key)
