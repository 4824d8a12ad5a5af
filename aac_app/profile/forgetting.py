"""Taking one word out of everything that a profile holds."""

from aac_app.profile.database import Database
from aac_app.profile.erasing import PLACES_OF_A_WORD, define_word
from aac_app.profile.imports import counted


def places_of(database: Database, word: str) -> str:
    """Where the word is, as in "1 saved word, 14 past messages". Empty if it is nowhere."""
    define_word(database.connection, word)
    counts = {place: database.column(f"SELECT count(*) FROM {rows}")[0] for place, rows in PLACES_OF_A_WORD.items()}
    return ", ".join(counted(count, place) for place, count in counts.items() if count)


def forget_word(database: Database, word: str) -> None:
    """Entries with the word are removed. Messages, documents, long texts and notes keep the rest of their text.

    It is not offered again, even if Sayso came with it, until the user says or saves it.
    """
    database.erase({"word": [word]})
