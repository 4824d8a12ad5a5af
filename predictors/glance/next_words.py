"""Pairs the words that a look could end with the readings that they could follow, as the n-grams judge them."""

import heapq
import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from predictors.arrays import Ids
from predictors.glance.stage import Ended, Hypothesis, Stage
from predictors.glance.trails import WordEnds
from predictors.glance.wordings import Wording, Wordings

_MARGIN = 17.0  # in nats, and wide, since the language model may think otherwise
_MAX_CANDIDATES, _MORE_CANDIDATES = 80, 300
"""The second is added for someone who never finishes a word, whose looks leave more to the language model."""
_MAX_PAIRINGS = 36  # each costs a forecast by the n-grams
_LIFT = 5.0  # the words before often make a word likelier than usual by this much
_COMMA = math.log(0.02)  # a less likely comma is not tried
_HABIT_WORDS = 3.0  # the habit weighs as much as this many words of the sentence itself
_UNFINISHED_WORD = math.log(0.01)


@dataclass(frozen=True, slots=True)
class _Pairing:
    before: Hypothesis
    wording: Wording
    """That reading's text, perhaps with a comma."""
    ends: Ids
    """The places of the words that could follow it."""
    hope: float


class NextWords:
    """For one look."""

    def __init__(self, wordings: Wordings, stage: Stage, ends: WordEnds, whole_words: float) -> None:
        self._wordings, self._stage, self._ends, self._habit = wordings, stage, ends, whole_words
        self._costs = cache(ends.costs)

    def likeliest(self, best: float) -> list[Ended]:
        """`best` is the score to come near: that of the best trail, which may be in the middle of a word."""
        ends, floor = self._ends, best - _MARGIN
        found: list[tuple[float, _Pairing, int, float]] = []
        for pairing in self._pairings(floor):
            before, places = pairing.before, pairing.ends
            counted = np.log(self._wordings.forecast(pairing.wording)[ends.words[places]] + 1e-30)
            costs = self._costs(self._whole_words(before))[places]
            scores = before.fit + pairing.wording.log_prob + ends.fits[places] + costs + counted
            floor = max(floor, float(scores.max()) - _MARGIN)
            close = scores > floor
            rows = zip(scores[close].tolist(), places[close].tolist(), counted[close].tolist(), strict=True)
            found += [(score, pairing, place, log_prob) for score, place, log_prob in rows]
        room = _MAX_CANDIDATES + round(_MORE_CANDIDATES * (1 - self._habit))
        chosen = heapq.nlargest(room, found, key=lambda each: each[0])
        return [ended for _, pairing, place, counted in chosen for ended in self._ended(pairing, place, counted)]

    def _pairings(self, floor: float) -> Iterator[_Pairing]:
        hopes = self._ends.fits + np.minimum(self._ends.log_frequencies + _LIFT, 0)
        origins, pairings = self._ends.trails["origin"], []
        for origin in dict.fromkeys(origins.tolist()):
            places, readings = np.flatnonzero(origins == origin), self._stage.origins[origin].readings
            habits = list(map(self._whole_words, readings))
            best = {habit: float((hopes[places] + self._costs(habit)[places]).max()) for habit in set(habits)}
            for before, habit in zip(readings, habits, strict=True):
                pairings.append(_Pairing(before, before.wording, places, before.score + best[habit]))
        pairings = heapq.nlargest(_MAX_PAIRINGS, pairings, key=lambda pairing: pairing.hope)
        self._wordings.prepare(pairing.wording for pairing in pairings if pairing.hope > floor)
        for pairing in pairings:
            if pairing.hope > floor:
                yield pairing
                if pairing.wording.text[-1:].isalpha():
                    comma = self._wordings.with_comma(pairing.wording)
                    if comma.own > _COMMA and pairing.hope + comma.own > pairings[-1].hope - _LIFT:
                        yield _Pairing(pairing.before, comma, pairing.ends, pairing.hope + comma.own)

    def _ended(self, pairing: _Pairing, place: int, counted: float) -> Iterator[Ended]:
        before, trail, is_cut = pairing.before, self._ends.trails[place], bool(self._ends.unseen[place])
        cost = float(self._costs(self._whole_words(before))[place])
        fit = before.fit + float(trail["fit"]) + cost
        spans = before.spans_with_word(int(trail["first"]), self._stage.count + 1)
        if_last = max(0.0, _UNFINISHED_WORD - cost) * is_cut
        for wording in self._wordings.with_word(pairing.wording, int(self._ends.words[place]), counted):
            hypothesis = Hypothesis(wording, fit, spans, before.cut_words + is_cut, if_last)
            yield Ended(hypothesis, int(trail["letter"]), trail["aim"])

    def _whole_words(self, before: Hypothesis) -> float:
        """The chance that the next word is looked at to its end."""
        words = len(before.spans)
        return (_HABIT_WORDS * self._habit + words - before.cut_words) / (_HABIT_WORDS + words)
