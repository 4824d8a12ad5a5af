"""Simulates the looks of someone who glances over a sentence's letters without stopping.

The usual figures are those of one person in the EyeSwipe 2 study (Kurauchi, 2018).
"""

import math
import random
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

Place = tuple[float, float]
Look = tuple[float, float, float]
"""Across and down in key widths, and milliseconds."""

SACCADE_MS = 50
_SHORTEST_MS = 80
_SHORT_LOOK = 0.6  # a stray or second look, against a look at a letter


@dataclass(frozen=True)
class Glancer:
    scatter: Place = (0.19, 0.13)
    """Standard deviation of where a look lands."""
    offset: Place = (0.0, 0.0)
    drift: float = 0.1
    """Standard deviation of a further offset, which holds for one sentence."""
    look_ms: float = 273
    strays: float = 0.24
    """For each letter. They fall on the way to it."""
    second_looks: float = 0.13
    missed: float = 0.116
    """The share of the letters inside a word that get no look."""
    first_letters: int | None = None
    """How many letters of each word are looked at, if not all."""

    def looks(self, sentence: str, centres: Mapping[str, Place], rng: random.Random) -> list[Look]:
        """Marks, digits and letters that have no key get no look."""
        dx, dy = (rng.gauss(offset, self.drift) for offset in self.offset)
        keys = [centres[letter] for word in sentence.split() for letter in self._letters(word, centres, rng)]
        return [
            (x + dx, y + dy, max(_SHORTEST_MS, ms))
            for before, key in zip(keys[:1] + keys, keys, strict=False)
            for x, y, ms in self._reach(before, key, rng)
        ]

    def _letters(self, word: str, centres: Mapping[str, Place], rng: random.Random) -> list[str]:
        keys = [each if each in centres else unicodedata.normalize("NFD", each)[0] for each in word.lower()]
        letters = [key for key, _ in groupby(key for key in keys if key.isalpha() and key in centres)]
        letters = letters[: self.first_letters]
        return [key for at, key in enumerate(letters) if at in (0, len(letters) - 1) or rng.random() >= self.missed]

    def _reach(self, before: Place, key: Place, rng: random.Random) -> Iterator[Look]:
        def look(x: float, y: float, spread: Place, ms: float, variety: float) -> Look:
            return rng.gauss(x, spread[0]), rng.gauss(y, spread[1]), rng.lognormvariate(math.log(ms), variety)

        while rng.random() < self.strays / (1 + self.strays):
            share = rng.uniform(0.3, 0.9)
            x, y = (start + (end - start) * share for start, end in zip(before, key, strict=True))
            yield look(x, y, (0.6, 0.4), self.look_ms * _SHORT_LOOK, 0.32)
        yield look(*key, self.scatter, self.look_ms, 0.43)
        if rng.random() < self.second_looks:
            yield look(*key, (1.6 * self.scatter[0], 1.6 * self.scatter[1]), self.look_ms * _SHORT_LOOK, 0.35)


def seconds(looks: Sequence[Look]) -> float:
    """How long these looks take, with the eyes' moves between them."""
    return sum(ms + SACCADE_MS for _, _, ms in looks) / 1000
