"""Long texts to speak, and documents to learn from."""

from typing import NamedTuple

from aac_app.profile.database import Database
from aac_app.profile.entries import LONGEST_NAME, tidy
from aac_app.profile.schema import ProfileError
from predictors.requests import Lesson

LONGEST = 100_000
TITLE_WORDS = 8


class Text(NamedTuple):
    title: str
    text: str
    place: int = 0
    """Which sentence is next, from 0."""
    id: int | None = None


class Texts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Text]:
        """Newest first."""
        return [Text(*row) for row in self._database.run("SELECT title, text, place, id FROM texts ORDER BY id DESC")]

    def save(self, text: Text) -> Text:
        """Add it, or replace the one with its id. With no title, its first words are its title."""
        if len(text.text) > LONGEST:
            raise ProfileError(f"The text is too long: the limit is {LONGEST:,} characters.")
        if not (body := "\n".join(tidy(line, LONGEST) for line in text.text.splitlines()).strip()):
            raise ProfileError("The text is empty.")
        title = tidy(text.title, LONGEST_NAME) or " ".join(body.split()[:TITLE_WORDS])[:LONGEST_NAME]
        with self._database.transaction() as database:
            saved = database.execute(
                "REPLACE INTO texts VALUES (?1, ?2, ?3, ?4, coalesce((SELECT uid FROM texts WHERE id = ?1), ''))",
                (text.id, title, body, text.place),
            )
            return Text(title, body, text.place, saved.lastrowid)

    def save_place(self, text: Text) -> None:
        self._database.keep(lambda: self._database.run("UPDATE texts SET place = ? WHERE id = ?", text.place, text.id))

    def remove(self, text: Text) -> None:
        """Only if it is still that text: a restore may have given its id to another."""
        sql = "SELECT uid FROM texts WHERE id = ? AND (title = ? OR text = ?)"
        self._database.erase({"text": self._database.column(sql, text.id, text.title, text.text)})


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
