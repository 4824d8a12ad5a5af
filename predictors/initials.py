"""Initials as Cai et al. (2022) define them: one key for each part of a sentence."""

import re
import unicodedata

import regex

from predictors.punctuation import FINAL_MARKS

WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
"""Letters, with any apostrophes between them."""
PART = regex.compile(r"[\p{L}\p{Nl}\p{No}][\p{L}\p{Nl}\p{No}\p{M}]*|\d|[^\w\s'’]\p{M}*")
"""Accents and vowel signs belong to their word, so a text has the same parts in either case."""


def plain(text: str) -> str:
    """Lower case, with one kind of apostrophe and composed accents."""
    return unicodedata.normalize("NFC", text).replace("’", "'").lower()


def fold(text: str) -> str:
    """`plain` without accents, so that the key `e` reaches "Émile"."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFD", plain(text).translate(_STROKED))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def comparable(sentence: str) -> str:
    """The same for sentences that differ only in case, spacing or final mark."""
    return " ".join(plain(sentence).split()).rstrip(FINAL_MARKS + " ")


def parts(sentence: str) -> list[str]:
    """Words, halves of contractions, digits and inner marks, in lower case: "Can't" gives `can`, `t`."""
    return PART.findall(comparable(sentence))


def initials(sentence: str) -> str:
    return "".join(part[0] for part in parts(sentence))


_STROKED = str.maketrans("łøđı", "lodi")
