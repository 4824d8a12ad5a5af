"""Cuts a sentence that mixes English and Spanish into stretches of one language.

Each word gives odds, from how often each shipped word model has seen it. The likeliest path through them pays for
every switch. Names and numbers give no odds, and a stretch must hold a word that only its language has.
"""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache
from heapq import nlargest
from itertools import groupby
from math import log
from typing import NamedTuple

from aac_app.voice.spoken.language import language as wordings
from aac_app.voice.text import LONGEST_PIECE
from assets import ASSETS
from predictors.initials import fold
from predictors.spelling import Letters, word_list

# All in natural logs. Odds above zero favour English.
SWITCH, SWITCH_AT_A_MARK = 2.0, 1.0
SHARED = 4.0
"""A word that both languages know belongs to both, up to these odds."""
SHARED_WEIGHT = 0.5
CLEAR_SPELLING = 4.0
"""A word that neither knows may be a name, unless its letters give these odds."""
UNSEEN_IN_ENGLISH, UNSEEN_IN_SPANISH = -17.0, -14.5
"""The English model has read much more, so its not knowing a word says more."""
TELLING = 2.0
"""With no clear word, the others decide if together they give these odds."""
MOST_ODDS = 8.0
_LATER = 1e-6
"""Between equal places, the switch comes last, so a name or a number stays with the words before it."""
LONGEST_WORD = 30
SPELLING_WORDS = 10_000

_CHUNK = re.compile(r"\S+\s*")
_WORD = re.compile(r"\W*([^\W\d_]+(?:['-][^\W\d_]+)*)\W*")
_MARK_AFTER, _MARK_BEFORE = re.compile(r"[,;:.!?…)”—]\s*\Z"), re.compile(r"[¿¡(“]")
_ENGLISH_WITH_A_CAPITAL = re.compile(
    r"i(?:'\w+)?|(?:mon|tues|wednes|thurs|fri|satur|sun)days?|january|february|march|july|august|\w+(?:tem|to|vem|cem)ber"
)


class Stretch(NamedTuple):
    text: str
    language: str


class _Evidence(NamedTuple):
    odds: float = 0
    is_clear: bool = False
    """It is enough for a switch."""


class _Lexicon:
    def __init__(self, language: str) -> None:
        self.chances: dict[str, float] = {}
        self.names: set[str] = set()
        for word, chance in word_list(ASSETS / "words" / language):
            # Accents cost a gaze typist two more keys, so they are often left out.
            for form in {word.lower(), word.lower() if word.isascii() else fold(word)}:
                if chance > self.chances.get(form, -99):
                    self.chances[form] = chance
                    (self.names.discard if word.islower() else self.names.add)(form)
        ordinary = (word for word in self.chances if word not in self.names)
        self._letters = Letters(" ".join(nlargest(SPELLING_WORDS, ordinary, key=self.chances.__getitem__)), 4)

    def spelling(self, word: str) -> float:
        text = f" {word} "
        return sum(log(self._letters.chance(text, at)) for at in range(1, len(text)))


_lexicon = cache(_Lexicon)


def stretches(
    sentence: str, leaning: str = "en", names: Collection[str] = (), whole: Collection[range] = ()
) -> list[Stretch]:
    """They join to give the sentence. `leaning` is its language if no word tells, and `names` are in lower case.

    The characters in each range of `whole` count as one name.
    """
    chunks: list[str] = []
    named = set()
    for found in _CHUNK.finditer(sentence):
        if any(found.start() in span[1:] for span in whole):
            chunks[-1] += found[0]
        else:
            chunks.append(found[0])
        if any(found.start() <= span.start < found.end() for span in whole):
            named.add(len(chunks) - 1)
    evidence = [_Evidence() if at in named else word for at, word in enumerate(_evidence(chunks, names))]
    languages = _with_clear_words(_likeliest(chunks, evidence), evidence, leaning)
    runs = groupby(zip(chunks, languages, strict=True), key=lambda pair: pair[1])
    return [Stretch("".join(chunk for chunk, _ in run), language) for language, run in runs]


@lru_cache(maxsize=64)
def main_language(text: str) -> str | None:
    """That of most of its latest clear words, if there is one."""
    evidence = _evidence(_CHUNK.findall(text[-LONGEST_PIECE:]), ())
    balance = sum(1 if word.odds > 0 else -1 for word in evidence if word.is_clear)
    return _favoured(balance) if balance else None


def _favoured(odds: float) -> str:
    return "en" if odds > 0 else "es"


def _evidence(chunks: Sequence[str], names: Collection[str]) -> Iterator[_Evidence]:
    capitals_tell = any(map(str.islower, chunks))
    previous = ""
    for chunk in chunks:
        found = _WORD.fullmatch(unicodedata.normalize("NFC", chunk).replace("’", "'"))
        written = found[1] if found and len(found[1]) <= LONGEST_WORD else ""
        word = written.lower()
        opens = not previous or previous.rstrip().endswith((".", "!", "?", ":")) or bool(_MARK_BEFORE.match(chunk))
        has_capital = written != word and capitals_tell and (not opens or (len(word) > 1 and written.isupper()))
        if _ENGLISH_WITH_A_CAPITAL.fullmatch(word):
            yield _Evidence(MOST_ODDS, is_clear=True)
        elif has_capital or (written != word and word in names) or _belongs_to_no_language(word, previous):
            yield _Evidence()
        else:
            yield _word_evidence(word, may_be_a_name=written != word)
        previous = chunk


def _belongs_to_no_language(word: str, previous: str) -> bool:
    """A title, a unit or an abbreviation, which is read in the language around it."""
    if not re.search("[aeiouyáéíóú]", word):
        return True
    tables = wordings("en"), wordings("es")
    if previous.rstrip()[-1:].isdigit() and (word in ("am", "pm") or all(table.unit(word) for table in tables)):
        return True
    return word in ("ok", "okay", "oh", "ah", "eh") or any(word.title() in table.titles for table in tables)


def _word_evidence(word: str, *, may_be_a_name: bool) -> _Evidence:
    english, spanish = _lexicon("en"), _lexicon("es")
    knowing = [lexicon for lexicon in (english, spanish) if word in lexicon.chances]
    if not knowing:
        if word.endswith("'s"):
            return _Evidence(1)
        odds = english.spelling(word) - spanish.spelling(word)
        is_clear = abs(odds) >= CLEAR_SPELLING and not may_be_a_name
        return _weighed(odds + UNSEEN_IN_ENGLISH - UNSEEN_IN_SPANISH, is_clear)
    if word in max(knowing, key=lambda lexicon: lexicon.chances[word]).names:
        return _Evidence()
    odds = english.chances.get(word, UNSEEN_IN_ENGLISH) - spanish.chances.get(word, UNSEEN_IN_SPANISH)
    if len(knowing) == 1 and abs(odds) < SHARED + 1:  # a rare word, which the other model may just not have seen
        odds += (english.spelling(word) - spanish.spelling(word)) / 2
    return _weighed(odds, abs(odds) >= SHARED)


def _weighed(odds: float, is_clear: bool) -> _Evidence:
    return _Evidence(max(-MOST_ODDS, min(odds, MOST_ODDS)) * (1 if is_clear else SHARED_WEIGHT), is_clear)


def _likeliest(chunks: Sequence[str], evidence: Sequence[_Evidence]) -> list[str]:
    """Viterbi's search, which for two languages needs only English's lead over Spanish."""
    leads, costs, lead = [], [], 0.0
    for at, (chunk, word) in enumerate(zip(chunks, evidence, strict=True)):
        at_a_mark = at and (_MARK_AFTER.search(chunks[at - 1]) or _MARK_BEFORE.match(chunk))
        cost = (SWITCH_AT_A_MARK if at_a_mark else SWITCH) - _LATER * at
        lead = max(-cost, min(lead, cost)) + word.odds
        leads.append(lead)
        costs.append(cost)
    languages, language, cost = [], "en", 0.0
    for lead, cost_before in zip(reversed(leads), reversed(costs), strict=True):
        if abs(lead) > cost:
            language = _favoured(lead)
        languages.append(language)
        cost = cost_before
    return languages[::-1]


def _with_clear_words(languages: Sequence[str], evidence: Sequence[_Evidence], leaning: str) -> list[str]:
    """A stretch with no clear word of its own joins the one before it or, at the start, the one after."""
    runs = []
    for language, run in groupby(zip(languages, evidence, strict=True), key=lambda pair: pair[0]):
        words = [word for _, word in run]
        stands = any(word.is_clear and _favoured(word.odds) == language for word in words)
        runs.append((language if stands else None, len(words)))
    if abs(together := sum({word.odds for word in evidence})) >= TELLING:  # a repeated word counts once
        leaning = _favoured(together)
    current = next((language for language, _ in runs if language), leaning)
    settled: list[str] = []
    for own, length in runs:
        current = own or current
        settled += [current] * length
    return settled
