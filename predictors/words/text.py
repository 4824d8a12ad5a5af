"""Splits text into the words and marks that counting models see."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Sequence

from predictors.initials import WORD
from predictors.punctuation import FINAL_MARKS

UNKNOWN, START, END, NUMBER = "<unk>", "<s>", "</s>", "<num>"
SENTENCE_MARKS = tuple(FINAL_MARKS)
SPECIAL = (UNKNOWN, START, END, NUMBER, ",", *SENTENCE_MARKS)
"""Every model and lexicon numbers these first, in this order."""
UNKNOWN_ID, START_ID, END_ID = range(3)

MAX_WORD_LETTERS = 40
_TITLE = r"\b(?:Mr|Mrs|Ms|Dr|Sr|Sra)"  # the shipped models were counted with exactly these
_TOKEN = re.compile(rf"({_TITLE})\.|({WORD.pattern})|(\d+(?:[.,:]\d+)*)|([,.?!])[.?!]*")
_LAST_WORD = re.compile(rf"(?:{WORD.pattern}'?)?\Z")


def normalise(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFC", text).replace("’", "'")


def tokenise(text: str) -> list[str]:
    """Words as written, contractions whole, `NUMBER` for any number, and the marks , . ? !"""
    return [title or word or mark or NUMBER for title, word, _, mark in _TOKEN.findall(normalise(text))]


def is_word(token: str) -> bool:
    return token[:1].isalpha() and len(token) <= MAX_WORD_LETTERS


def split_last_word(text: str) -> tuple[str, str]:
    """The text before the word being typed, and that word so far."""
    text = normalise(text)
    match = _LAST_WORD.search(text, max(text.rfind(" "), len(text) - 2 * MAX_WORD_LETTERS, 0))
    assert match
    return text[: match.start()], match[0]


def tidy(text: str) -> str:
    """With single spaces, straight apostrophes and composed accents, as the models were trained on."""
    return " ".join(normalise(text).split())


def rows_starting(ordered: Sequence[str], start: str) -> range:
    """The places in a sorted list of the texts that begin with `start`."""
    first = bisect_left(ordered, start)
    return range(first, bisect_left(ordered, start + "\U0010ffff", first))


def capitalised(word: str) -> str:
    return word[:1].upper() + word[1:]
