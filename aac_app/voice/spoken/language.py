"""A language's tables, from assets/spoken, and which language a sentence is in."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache

from assets import ASSETS

_SPANISH_VOICE = re.compile(r"spanish|español|(?<![a-z])es[-_][a-z4]", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    months: list[str]
    short_months: list[str]
    joiners: dict[str, str]
    """The small words that go between numbers."""
    signs: dict[str, str]
    fractions: dict[str, list[str]]
    """By denominator: the singular and the plural."""
    currencies: dict[str, list[str]]
    """By sign: the singular and the plural, and then those of its hundredth."""
    scales: dict[str, str]
    """What may follow a sum of money, as in $5k."""
    units: dict[str, list[str]]
    """The singular and the plural. Only a unit of one letter has a case."""
    titles: dict[str, str]
    streets: dict[str, str]
    abbreviations: dict[str, str]
    words: dict[str, frozenset[str]]
    """Named lists in lower case, most of which tell how a neighbour is meant."""

    def unit(self, written: str) -> list[str] | None:
        written = written.replace(" ", "")
        return self.units.get(written if len(written) == 1 else written.lower())

    def is_ordinary(self, word: str) -> bool:
        """Whether it is a word in lower case too, like "will", and not only a name, like "Siobhan"."""
        return word.lower() in _vocabulary(self.code) or word.lower() in self.words["also_ordinary"]

    def knows(self, word: str) -> bool:
        """Whether it is a word or a name, and not an acronym."""
        return self.is_ordinary(word) or word.capitalize() in _vocabulary(self.code)


@cache
def language(code: str) -> Language:
    tables = tomllib.loads((ASSETS / "spoken" / f"{code}.toml").read_text(encoding="utf-8"))
    tables["months"], tables["short_months"] = tables["months"].split(), tables["short_months"].split()
    tables["units"] = {unit: names for units, names in tables["units"].items() for unit in units.split()}
    tables["words"] = {name: frozenset(words.split()) for name, words in tables["words"].items()}
    return Language(code, **tables)


def language_of(sentence: str, setting: str, voice: str) -> Language:
    """The setting's language. With both, or with a Spanish voice, the sentence's words decide, and then the voice."""
    english_voice = not _SPANISH_VOICE.search(voice)
    if setting == "es" or (setting == "en" and english_voice):
        return language(setting)
    words = re.findall(r"[^\W\d_]+", sentence.lower())

    def fit(candidate: Language) -> int:
        known = (word for word in words if not candidate.unit(word))
        return sum(2 * (word in candidate.words["common"]) + candidate.is_ordinary(word) for word in known)

    return max(map(language, ("en", "es") if english_voice else ("es", "en")), key=fit)


@cache
def _vocabulary(code: str) -> frozenset[str]:
    """The word model's words, each in its usual case. They follow a header of one line, so numpy is not needed."""
    return frozenset((ASSETS / "words" / code / "words.npy").read_bytes().partition(b"\n")[2].decode().split("\n"))
