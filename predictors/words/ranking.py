"""Chooses which words to offer for the letters typed, given how likely each word is to come next."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from predictors.arrays import Floats, Ids
from predictors.initials import fold
from predictors.requests import Key, WordsRequest
from predictors.tact import is_grim
from predictors.words.lexicon import Lexicon, search_key
from predictors.words.text import SPECIAL

MISSED = 0.1
"""The chance that the user typed on past a word that they wanted. A word already shown keeps this much weight."""
_ANY_SLIP = 0.001
_MAX_SLIPS_WEIGHED = 30
_OWN_WORD_LETTERS = 2
_SWEARING = re.compile(
    r".*(fuck|shit|bitch|cunt|nigg).*|ass(es|holes?)?|arse(hole)?|bastards?|(god)?damn(ed|it)?|dammit|dicks?|piss(ed)?"
    r"|crap(py)?|omfg|wtf|sluts?|whores?|fag(got)?s?|mierda|put[ao]s?|joder|coño|carajo|cabrón|pendej[ao]s?"
)


@dataclass
class Forecast:
    """The next word, before any of it is typed."""

    probabilities: Floats
    own_words: Mapping[int, int]
    """The user's names and new words, which must be within reach however rare they are, and how recent each is."""
    spellings: Mapping[int, str]
    """Where the user writes a word otherwise than the lexicon does. A name that is also a word, such as "Will", is
    under that word's number negated."""
    shown: dict[tuple[object, ...], dict[int, float]] = field(default_factory=dict)

    def spelling(self, lexicon: Lexicon, index: int) -> str:
        return self.spellings.get(index) or lexicon.words[index]


def best_words(lexicon: Lexicon, forecast: Forecast, typed: str, request: WordsRequest) -> dict[str, float]:
    passed: set[int] = set()
    for length in range(len(typed) if request.fresh else 0, len(typed) + 1):
        keys = request.keys[:length] if len(request.keys) == len(typed) else ()
        asked = (typed[:length], request.n, request.fresh, *(tuple(key.items()) for key in keys))
        if asked not in forecast.shown:
            forecast.shown[asked] = _choose(lexicon, forecast, typed[:length], keys, passed, request.n)
        chosen = forecast.shown[asked]
        # A grim word was probably withheld, so the user cannot be said to have passed it over.
        passed.update(index for index in chosen if not is_grim(lexicon.words[abs(index)]))
    return {forecast.spelling(lexicon, index): share for index, share in chosen.items()}


def _choose(
    lexicon: Lexicon, forecast: Forecast, typed: str, keys: Sequence[Key], passed: set[int], n: int
) -> dict[int, float]:
    key, probabilities = search_key(typed), forecast.probabilities
    if key:
        ids = _within(lexicon.starting_with(key), probabilities)
        weights = _strongest(ids, probabilities, n + len(passed) + 4)
    else:
        weights = _strongest_of_all(probabilities, n + 4)
    if not typed.isascii() or "'" in typed:  # an accent or apostrophe was typed on purpose
        weights = {i: w if lexicon.words[i].lower().startswith(typed.lower()) else w / 50 for i, w in weights.items()}
    if key and (keys or len(key) > 1):
        presses = [press for press, hit in zip(keys, typed, strict=False) if hit != "'"]
        slips = _slips(lexicon, probabilities, key, presses)
        weights |= {index: weight for index, weight in slips.items() if not _SWEARING.fullmatch(lexicon.words[index])}
    for index in list(weights):
        word = forecast.spelling(lexicon, index)
        # Space finishes a word that is all typed as quickly as picking it would.
        if word == typed or (word.islower() and word == typed.lower()) or (not key and _SWEARING.fullmatch(word)):
            del weights[index]
        elif index in passed:
            weights[index] *= MISSED
    best = sorted(weights, key=weights.__getitem__, reverse=True)[:n]
    if len(key) >= _OWN_WORD_LETTERS and forecast.own_words:
        own = [index for index in _own_words(forecast, ids) if forecast.spelling(lexicon, index) != typed][: n // 2]
        missing = [index for index in own if index not in best]
        others = [index for index in best if index not in own][: n - len(own)]
        best = [index for index in best if index in own or index in others]
        weights |= dict.fromkeys(missing, min((weights[index] for index in best), default=1) / 2)
        best += missing
    total = sum(weights.values())
    return {index: weights[index] / total for index in best}


def _own_words(forecast: Forecast, ids: Ids) -> list[int]:
    """Of the user's own words among `ids`, the likeliest and the one most lately learned."""
    own = sorted(forecast.own_words.keys() & set(ids.tolist()), key=lambda index: -forecast.probabilities[index])
    chosen = dict.fromkeys([own[0], max(own, key=forecast.own_words.__getitem__)] if own else [])
    return [-index if -index in forecast.spellings else index for index in chosen]


def _within(ids: Ids, probabilities: Floats) -> Ids:
    return ids[ids < len(probabilities)]


def _strongest(ids: Ids, probabilities: Floats, count: int) -> dict[int, float]:
    if len(ids) > count:
        ids = ids[probabilities[ids].argpartition(-count)[-count:]]
    return {index: p for index, p in zip(ids.tolist(), probabilities[ids].tolist(), strict=True) if p > 0}


def _strongest_of_all(probabilities: Floats, count: int) -> dict[int, float]:
    words = probabilities[len(SPECIAL) :]
    likely = np.flatnonzero(words > 1e-3)
    return _strongest((likely if len(likely) >= count else np.arange(len(words))) + len(SPECIAL), probabilities, count)


def _slips(lexicon: Lexicon, probabilities: Floats, key: str, presses: Sequence[Key]) -> dict[int, float]:
    """Words that fit if one press hit the wrong key, weighted by how likely that is."""
    ids = _within(lexicon.one_letter_from(key), probabilities)
    if len(presses) != len(key):
        return {index: p * _ANY_SLIP for index, p in _strongest(ids, probabilities, 5).items()}
    odds = [{fold(meant): p / (max(press.values()) or 1) for meant, p in press.items()} for press in presses]
    weights = _strongest(ids, probabilities, _MAX_SLIPS_WEIGHED)
    for index in weights:
        meant = lexicon.key(index)
        at = next(at for at, hit in enumerate(key) if hit != meant[at])
        weights[index] *= max(odds[at].get(meant[at], 0), _ANY_SLIP)
    return weights
