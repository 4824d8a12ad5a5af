"""Phrase-based translation from left to right, steered to wanted amounts of each language."""

import heapq
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from predictors.training.kneser_ney import KneserNey, mix
from predictors.training.mixing.alignment import MAX_PHRASE_WORDS, PhraseTable
from predictors.training.mixing.amounts import Amounts, Sides
from predictors.training.mixing.pairs import Words
from predictors.words.text import END_ID, SPECIAL, START_ID, UNKNOWN_ID

STEERING = 3.0
"""In nats, for each word or switch too many or too few."""
_BEAM = 16
_FLUENCY = 0.5  # the weight of the n-grams, beside that of the phrases
_WORD_BONUS = 2.0  # or the n-grams would choose the shortest translation
_KEPT_WORD = -2.0
_MAX_WORDS = 65_000


class Fluency:
    """Trigrams of several texts, each with an equal say however short it is."""

    def __init__(self, texts: Sequence[Sequence[Words]]) -> None:
        texts = [text for text in texts if text]
        common = Counter(word for text in texts for sentence in text for word in sentence).most_common(_MAX_WORDS)
        words = list(dict.fromkeys([*SPECIAL, *(word for word, _ in common)]))
        self._ids = {word: index for index, word in enumerate(words)}
        tokens = ([i for sentence in text for i in (START_ID, *map(self.id_of, sentence), END_ID)] for text in texts)
        models = [KneserNey(np.array(each), 3, np.full(len(words), 1 / len(words))) for each in tokens]
        model = mix(models, np.full(len(models), 1 / len(models)), max_ngrams=10**7).to_model(words)
        self.log_prob = lru_cache(200_000)(model.log_prob)

    def id_of(self, word: str) -> int:
        return self._ids.get(word, UNKNOWN_ID)


class _Translation(NamedTuple):
    score: float = 0.0
    words: Words = ()
    history: tuple[int, ...] = (START_ID,)
    side: int | None = None
    sided: int = 0
    """How many of its words have a language."""
    second: int = 0
    switches: int = 0


class Translator:
    def __init__(self, table: PhraseTable, fluency: Fluency, sides: Sides) -> None:
        self._table, self._fluency, self._sides = table, fluency, sides

    def translate(self, sentence: Words, wanted: Amounts | None) -> Words:
        """With nothing wanted, it mixes as the pairs that it learned from do."""
        stacks: list[dict[object, _Translation]] = [{(): _Translation()}, *({} for _ in sentence)]
        for start, stack in enumerate(stacks[:-1]):
            left = sum(word[0].isalpha() for word in sentence[start:])
            ranked = ((draft.score - _missed(draft, left, wanted), draft) for draft in stack.values())
            drafts = [draft for _, draft in heapq.nlargest(_BEAM, ranked, key=lambda each: each[0])]
            for end, phrase, score in self._choices(sentence, start):
                for draft in drafts:
                    new = self._extended(draft, phrase, score)
                    if (state := new[2:]) not in stacks[end] or stacks[end][state].score < new.score:
                        stacks[end][state] = new

        def merit(draft: _Translation) -> float:
            return draft.score + _FLUENCY * self._fluency.log_prob(draft.history, END_ID) - _missed(draft, 0, wanted)

        return max(stacks[-1].values(), key=merit).words

    def _choices(self, sentence: Words, start: int) -> Iterator[tuple[int, Words, float]]:
        yield start + 1, sentence[start : start + 1], _KEPT_WORD
        for end in range(start + 1, min(start + MAX_PHRASE_WORDS, len(sentence)) + 1):
            for phrase, score in self._table.get(sentence[start:end], ()):
                yield end, phrase, score

    def _extended(self, draft: _Translation, phrase: Words, fit: float) -> _Translation:
        score, words, history, last, sided, second, switches = draft
        for word in phrase:
            index = self._fluency.id_of(word)
            score += _FLUENCY * self._fluency.log_prob(history, index) + _WORD_BONUS
            history = history[-1], index
            if (side := self._sides.side(word)) is not None:
                switches += last is not None and side != last
                last, sided, second = side, sided + 1, second + side
        return _Translation(score + fit, words + phrase, history, last, sided, second, switches)


def _missed(draft: _Translation, left: int, wanted: Amounts | None) -> float:
    """The cost of what the `left` words still to come can no longer put right."""
    if wanted is None:
        return 0.0
    length = draft.sided + left
    gaps = wanted.second * length - draft.second, wanted.switching * max(0, length - 1) - draft.switches
    return STEERING * math.fsum(max(0, -gap, gap - left) for gap in gaps)
