"""Telling words from phrases, and names from ordinary words, in lists that put capitals on everything.

A saved word is offered as it is spelled, so a board's "Neck" would give "My Neck hurts."
"""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from aac_app.profile.importing.items import Item
from assets import ASSETS
from predictors.initials import fold, plain
from predictors.punctuation import FINAL_MARKS
from predictors.spelling import spelling

LONGEST_NAME_WORDS = 3
_LEAST_EVIDENCE = 3
_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")
_PAGE_OF_NAMES = re.compile(r"\b(?:names?|people|pets?|family|friends|nombres)\b")


@cache
def listed(name: str) -> frozenset[str]:
    """One of the lists in assets/names.toml."""
    return frozenset(tomllib.loads((ASSETS / "names.toml").read_text(encoding="utf-8"))[name].split())


def is_phrase(text: str) -> bool:
    """A single word or a short name is not."""
    words = text.split()
    if text.endswith(tuple(FINAL_MARKS)) or len(words) > LONGEST_NAME_WORDS:
        return True
    if len(words) == 1:
        return False
    if not all(word[0].isupper() for word in words):
        return True
    found = _WORD.findall(plain(text))
    if not found or found[0] in listed("openers") or listed("small_words").intersection(found):
        return True
    return not listed("name_parts").intersection(found) and all(map(is_ordinary, found))


def lower_free_capitals(items: Iterable[Item], *, is_board: bool = False) -> None:
    """On each page that capitalises ordinary words, put them in lower case. "Call Rose" keeps its name."""
    pages: defaultdict[str, list[Item]] = defaultdict(list)
    for item in items:
        if item.kind in ("word", "phrase") and not (item.pronunciation or item.is_exported or item.keeps_case):
            pages[item.page if is_board else ""].append(item)
    for page, listed_here in pages.items():
        words = [item for item in listed_here if item.kind == "word" and item.text.isalpha() and item.text[0].isupper()]
        phrases = [item for item in listed_here if item.kind == "phrase" and " " in item.text]
        titled = [item for item in phrases if _is_in_title_case(item.text)]
        if 2 * len(titled) > len(phrases) and (is_board or len(titled) > 1):
            for item in titled:
                item.text = _sentence_case(item.text)
        else:
            titled = []
        ordinary = [item for item in words if is_ordinary(item.text) and (item.text.istitle() or len(item.text) > 3)]
        if _capitalises_freely(page, ordinary, words, titled, is_board):
            for item in ordinary:
                item.text = item.text.lower()


def _capitalises_freely(
    page: str, ordinary: Sequence[Item], words: Sequence[Item], titled: Sequence[Item], is_board: bool
) -> bool:
    """In a list of names, Biscuit is the dog."""
    if is_board:
        return not _PAGE_OF_NAMES.search(fold(page)) or 2 * len(ordinary) > len(words)
    evidence = len(ordinary) + len(titled)
    return evidence >= _LEAST_EVIDENCE and 2 * evidence > len(words) + len(titled)


def is_ordinary(word: str) -> bool:
    word = plain(word)
    return word not in listed("also_names") and spelling("en").is_common(word)


def _is_in_title_case(text: str) -> bool:
    later = _WORD.findall(text)[1:]
    capitals = all(word[0].isupper() or len(word) <= 3 for word in later)
    is_free = (word[0].isupper() and (text.isupper() or word[1:].islower()) and is_ordinary(word) for word in later)
    return capitals and any(is_free)


def _sentence_case(text: str) -> str:
    def lower(word: re.Match[str]) -> str:
        before = text[: word.start()].rstrip(' "“¿¡')
        if plain(word[0]).partition("'")[0] == "i":
            return word[0].capitalize()
        if not is_ordinary(word[0]) or (len(word[0]) > 1 and word[0].isupper() and not text.isupper()):
            return word[0]  # a name or an abbreviation
        return word[0].lower() if before and not before.endswith(tuple(FINAL_MARKS)) else word[0].capitalize()

    return _WORD.sub(lower, text)
