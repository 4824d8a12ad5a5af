"""Forgotten words, which the predictors must not offer. Only their digests are kept."""

import re
import sqlite3

from predictors.requests import word_digest

_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")
_POSSESSIVE = re.compile(r"['’]s$", re.IGNORECASE)


def show_words_of(database: sqlite3.Connection, text: str) -> None:
    """The user has said or saved this, so its words are welcome again."""
    if database.execute("SELECT 1 FROM hidden").fetchone():
        words = {text, *text.split(), *_WORD.findall(text)}
        words |= {_POSSESSIVE.sub("", word) for word in words}
        database.executemany("DELETE FROM hidden WHERE digest = ?", [(word_digest(word),) for word in words])
