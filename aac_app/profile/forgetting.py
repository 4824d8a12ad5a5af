"""Taking one word out of everything that a profile holds."""

import re
import sqlite3

from aac_app.profile.database import Database
from aac_app.profile.history import GAP
from aac_app.profile.imports import counted

# Starter phrases are not learned from, and a recording of the user's own voice cannot be made again: both stay.
_PLACES = {
    "saved word": "entries WHERE kind = 'word' AND mentions(text)",
    "saved phrase": "entries WHERE kind != 'word' AND NOT starter AND mentions(text)",
    "past message": "messages WHERE mentions(text)",
    "document": "documents WHERE mentions(text)",
    "long text": "texts WHERE mentions(title) OR mentions(text)",
    "note": "partners WHERE mentions(notes)",
    "topic": "state WHERE name = 'topic' AND mentions(value)",
}


def word_pattern(word: str) -> re.Pattern[str]:
    """The word in any case, with or without 's. Digits beside it do not hide it, since predictors split them off."""
    letters = "['’]".join(map(re.escape, re.split("['’]", word)))
    return re.compile(rf"(?<![^\W\d_]){letters}(?:['’]s)?(?!['’]?[^\W\d_])", re.IGNORECASE)


def places_of(database: Database, word: str) -> str:
    """Where the word is, as in "1 saved word, 14 past messages". Empty if it is nowhere."""
    _define(database.connection, word)
    counts = {place: database.column(f"SELECT count(*) FROM {rows}")[0] for place, rows in _PLACES.items()}
    return ", ".join(counted(count, place) for place, count in counts.items() if count)


def forget_word(database: Database, word: str) -> None:
    """Entries with the word are removed. Messages, documents, long texts and notes keep the rest of their text."""

    def erase(copy: sqlite3.Connection) -> None:
        _define(copy, word)
        for place in "saved word", "saved phrase", "topic":
            copy.execute(f"DELETE FROM {_PLACES[place]}")
        copy.execute("DELETE FROM imported WHERE mentions(coalesce(old_text, ''))")
        copy.execute("UPDATE messages SET text = scrubbed(text, ?) WHERE mentions(text)", (GAP,))
        copy.execute("DELETE FROM messages WHERE rtrim(text, '.?! ') = ?", (GAP,))
        copy.execute("UPDATE documents SET text = scrubbed(text, char(10)) WHERE mentions(text)")
        copy.execute("UPDATE texts SET title = scrubbed(title, :gap), text = scrubbed(text, :gap)", {"gap": GAP})
        copy.execute("UPDATE partners SET notes = scrubbed(notes, '') WHERE mentions(notes)")
        copy.execute(
            "UPDATE draft SET before_cursor = scrubbed(before_cursor, ''), after_cursor = scrubbed(after_cursor, '')"
        )

    database.erase(erase)


def _define(connection: sqlite3.Connection, word: str) -> None:
    pattern = word_pattern(word)
    connection.create_function("mentions", 1, lambda text: bool(pattern.search(text)))
    connection.create_function("scrubbed", 2, lambda text, gap: pattern.sub(gap, text))
