"""A language's tables, from assets/spoken, and which language a sentence is in."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache

from assets import ASSETS

# A voice's id holds a locale (es-MX, es_MX or esMX), except that eSpeak's is the name of its language.
_LOCALE = r"(?<![A-Za-z])(?:(?i:{0})[-_](?:[A-Z]{{2}}|[a-z]{{2}}|\d{{3}})|(?:{0})[A-Z]{{2}})(?![A-Za-z])"
_OTHER_CODES = "ar|bg|ca|cs|cy|da|de|el|fi|fr|he|hi|hr|hu|id|it|ja|ko|nb|nl|pl|pt|ro|ru|sk|sl|sv|ta|th|tr|uk|vi|zh"
_ENGLISH_VOICE = re.compile(rf"(?i:english)|{_LOCALE.format('en')}")
_SPANISH_VOICE = re.compile(rf"(?i:spanish|español)|{_LOCALE.format('es')}")
_OTHER_VOICE = re.compile(rf"^system:[A-Z][a-z][^\\.]*$|{_LOCALE.format(_OTHER_CODES)}")


@dataclass(frozen=True, eq=False)
class Wordings:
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
def language(code: str) -> Wordings:
    tables = tomllib.loads((ASSETS / "spoken" / f"{code}.toml").read_text(encoding="utf-8"))
    tables["months"], tables["short_months"] = tables["months"].split(), tables["short_months"].split()
    tables["units"] = {unit: names for units, names in tables["units"].items() for unit in units.split()}
    tables["words"] = {name: frozenset(words.split()) for name, words in tables["words"].items()}
    return Wordings(code, **tables)


def speaks_another_language(voice: str) -> bool:
    """Whether the voice's id shows a language that has no tables here."""
    return bool(_OTHER_VOICE.search(voice)) and not (_ENGLISH_VOICE.search(voice) or _SPANISH_VOICE.search(voice))


def language_of(sentence: str, setting: str, voice: str) -> Wordings:
    """The setting's language. With both, or with a Spanish voice, the sentence's words decide, and then the voice."""
    english_voice = not _SPANISH_VOICE.search(voice)
    if setting == "es" or (setting == "en" and english_voice):
        return language(setting)
    words = re.findall(r"[^\W\d_]+", sentence.lower())

    def fit(candidate: Wordings) -> int:
        known = (word for word in words if not candidate.unit(word))
        return sum(2 * (word in candidate.words["common"]) + candidate.is_ordinary(word) for word in known)

    return max(map(language, ("en", "es") if english_voice else ("es", "en")), key=fit)


@cache
def _vocabulary(code: str) -> frozenset[str]:
    """The word model's words, each in its usual case. They follow a header of one line, so numpy is not needed."""
    return frozenset((ASSETS / "words" / code / "words.npy").read_bytes().partition(b"\n")[2].decode().split("\n"))
