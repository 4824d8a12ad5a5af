"""Long texts to speak, and documents to learn from."""

from collections import Counter
from typing import NamedTuple

from aac_app.profile.entries import LONGEST_NAME, tidy
from aac_app.profile.partners import ALLOWED
from aac_app.profile.schema import ProfileError
from aac_app.profile.storage.database import ERASURE, Database
from predictors.requests import Lesson

LONGEST = 100_000
TITLE_WORDS = 8
MOST_WORDS = 2_000_000
SAID_BEFORE, LATEST_CHARACTERS, LONGEST_SAID = 500, 200_000, 120
"""How many messages from other devices are offered whole, from how much of each file's end, and of what length."""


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


class Documents:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._said: tuple[object, list[str]] = None, []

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

    def partners(self) -> dict[int, str]:
        """The name of the person to whom a document belongs, by the document's id."""
        sql = "SELECT documents.id, partners.name FROM documents JOIN partners ON partners.id = partner"
        return dict(self._database.run(sql))

    def lines(self, partner: int | None) -> list[str]:
        """Of the documents that belong to this partner, or to nobody."""
        texts = self._database.column("SELECT text FROM documents WHERE partner IS ?", partner)
        return [line for text in texts for line in text.split("\n")]

    def lessons(self, partner: int | None = None) -> list[Lesson]:
        sql = f"SELECT text, name FROM documents WHERE {ALLOWED} ORDER BY id"
        return [Lesson(*row) for row in self._database.run(sql, partner)]

    def said_before(self, partner: int | None) -> list[str]:
        """The commonest and latest messages of imported chats and histories. It is asked after every message."""
        allowed = f"FROM documents WHERE is_messages AND {ALLOWED} ORDER BY id"
        version = self._database.column(f"SELECT uid {allowed}", partner), self._database.state(ERASURE)
        if version != self._said[0]:
            ends = self._database.column(f"SELECT substr(text, -{LATEST_CHARACTERS}) {allowed}", partner)
            whole = (end.partition("\n")[2] if len(end) == LATEST_CHARACTERS else end for end in ends)
            lines = [line for end in whole for line in end.split("\n")]
            counts = Counter(line for line in reversed(lines) if " " in line and len(line) <= LONGEST_SAID)
            self._said = version, [line for line, _ in counts.most_common(SAID_BEFORE)]
        return self._said[1]
