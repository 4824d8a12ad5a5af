"""Telling when two spellings name one person, as "Marisol" in a family's list and "Marisol Muñoz" in a phone do."""

import re
from collections import defaultdict
from collections.abc import Iterable

from predictors.initials import fold

TITLES = frozenset({"mr", "mrs", "ms", "mx", "miss", "dr", "dra", "prof", "rev", "sr", "sra", "srta"})
SUFFIXES = frozenset({"jr", "jnr", "junior", "sr", "snr", "senior"})


def name_key(name: str) -> tuple[str, ...]:
    """Its words, without case, accents, marks or emoji. A title counts only before one word: Mrs Lee is not Mr Lee."""
    words = re.findall(r"\w+", fold(name)) or [name]
    return tuple(words[1:] if len(words) > 2 and words[0] in TITLES else words)


def first_name_first(name: str) -> str:
    """Address books write "Hill, Tom"."""
    match = re.fullmatch(r"([^\W\d][\w'’-]*), ([^\W\d][\w'’ -]*[a-zà-ÿ])", name)
    return f"{match[2]} {match[1]}" if match and fold(match[2]) not in SUFFIXES else name


class Namesakes:
    def __init__(self, names: Iterable[str]) -> None:
        self._full_names: defaultdict[str, set[tuple[str, ...]]] = defaultdict(set)
        for key in map(name_key, names):
            if len(key) > 1:
                self._full_names[key[0]].add(key)

    def other_form(self, key: tuple[str, ...]) -> tuple[str, ...] | None:
        """The first name of a full name, or the full name of a first name, unless two people share the first."""
        full_names = self._full_names.get(key[0], set())
        if len(full_names) != 1:
            return None
        return key[:1] if len(key) > 1 else next(iter(full_names))
