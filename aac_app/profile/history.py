"""What the user has said, and erasing it."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from aac_app.profile.partners import ALLOWED
from aac_app.profile.storage.database import Database
from aac_app.profile.storage.erasing import GAP
from predictors.initials import comparable, fold
from predictors.requests import Lesson, Said


class Message(NamedTuple):
    text: str
    partner: str
    spoken_at: float


class History:
    """A `partner` argument is who is there: only what may be offered in front of them is returned."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def is_empty(self) -> bool:
        return not self._database.run("SELECT 1 FROM messages LIMIT 1")

    def sentences(self, partner: int | None, limit: int, containing: str = "") -> list[str]:
        """The different ones among the latest `limit` messages, newest first."""
        sql = f"SELECT text FROM messages WHERE {ALLOWED} AND instr(fold(text), ?) ORDER BY id DESC LIMIT ?"
        return list(dict.fromkeys(self._database.column(sql, partner, fold(containing), limit)))

    def counts(self, partner: int | None, limit: int) -> Counter[str]:
        """How often each was said among the latest `limit` messages, newest first."""
        sql = f"SELECT text FROM messages WHERE {ALLOWED} ORDER BY id DESC LIMIT ?"
        return Counter(self._database.column(sql, partner, limit))

    def latest(self, partner: int | None, limit: int) -> list[Said]:
        """The latest `limit` messages, oldest first, but for those from which a word has been erased."""
        sql = f"SELECT text, spoken_at, partner = ? FROM messages WHERE {ALLOWED} ORDER BY id DESC LIMIT ?"
        rows = reversed(self._database.run(sql, partner, partner, limit))
        return [Said(text, at, bool(to_them)) for text, at, to_them in rows if GAP not in text]

    def lessons(self, partner: int | None) -> list[Lesson]:
        """One for each conversation, oldest first, with a line for each message."""
        rows = self._database.run(f"SELECT conversation, text FROM messages WHERE {ALLOWED} ORDER BY id", partner)
        return [
            Lesson("\n".join(text for _, text in said).replace(GAP, "\n"), conversation)
            for conversation, said in groupby(rows, key=lambda row: row[0])
        ]

    def search(self, containing: str = "", said_to: int | None = None, limit: int = 500) -> list[Message]:
        """Among all messages, newest first, whatever the case and accents."""
        sql = (
            "SELECT text, coalesce(name, ''), spoken_at FROM messages LEFT JOIN partners ON partners.id = partner "
            "WHERE partner IS coalesce(?, partner) AND instr(fold(text), ?) ORDER BY messages.id DESC LIMIT ?"
        )
        return [Message(*row) for row in self._database.run(sql, said_to, fold(containing.strip()), limit)]

    def erase(self, texts: Iterable[str]) -> None:
        """Every time that these were said, to anyone."""
        self._database.erase({"message": set(map(comparable, texts))})

    def erase_all(self, said_to: int | None = None) -> None:
        if said_to is None:
            self._database.erase({"history": []})
        else:
            uids = self._database.column("SELECT uid FROM partners WHERE id = ?", said_to)
            self._database.erase({"history with": uids})
