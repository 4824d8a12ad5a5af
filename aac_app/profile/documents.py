"""Texts that the user wrote, to learn their words and style from."""

from aac_app.profile.database import Database
from aac_app.profile.entries import tidy
from aac_app.profile.schema import ProfileError
from predictors.requests import Lesson

MOST_WORDS = 2_000_000


class Documents:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[tuple[int, str, int]]:
        """Each document's id, name and number of words."""
        return self._database.run("SELECT id, name, words FROM documents ORDER BY id")

    def add(self, name: str, text: str) -> None:
        """It takes the place of an earlier document of that name."""
        name, words = tidy(name), len(text.split())
        if words + sum(size for _, other, size in self.all() if other != name) > MOST_WORDS:
            raise ProfileError(f"{name} is too long: all documents together can have {MOST_WORDS:,} words.")
        uid = "coalesce((SELECT uid FROM documents WHERE name = ?1), '')"
        self._database.run(
            f"REPLACE INTO documents (name, words, text, uid) VALUES (?1, ?2, ?3, {uid})", name, words, text
        )

    def remove(self, name: str) -> None:
        self._database.erase({"document": self._database.column("SELECT uid FROM documents WHERE name = ?", name)})

    def lessons(self) -> list[Lesson]:
        return [Lesson(*row) for row in self._database.run("SELECT text, name FROM documents ORDER BY id")]
