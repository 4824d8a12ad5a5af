"""Counts kept apart by topic, so that each topic can be weighted when they are read."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from predictors.ngram.model import Floats, load_array


@dataclass(frozen=True)
class Postings:
    """How often each word followed each context in each topic."""

    contexts: NDArray[np.int64]
    starts: NDArray[np.uint32]
    words: NDArray[Any]
    topics: NDArray[Any]
    counts: NDArray[Any]

    @classmethod
    def count(cls, contexts: NDArray[np.int64], words: NDArray[Any], topics: NDArray[Any]) -> "Postings":
        order = np.lexsort((topics, words, contexts))
        contexts, words, topics = contexts[order], words[order], topics[order]
        changes = np.diff(contexts, prepend=-1) | np.diff(words, prepend=-1) | np.diff(topics, prepend=-1)
        firsts = np.flatnonzero(changes)
        distinct, starts = np.unique(contexts[firsts], return_index=True)
        columns = words[firsts], topics[firsts], np.diff(firsts, append=len(order))
        small = (column.astype(np.min_scalar_type(column.max(initial=0))) for column in columns)
        return cls(distinct, np.append(starts, len(firsts)).astype(np.uint32), *small)

    @classmethod
    def load(cls, folder: Path, name: str) -> "Postings":
        return cls(*(load_array(folder / f"{name}.{column}.npy") for column in cls.__annotations__))

    def save(self, folder: Path, name: str) -> None:
        for column, array in vars(self).items():
            np.save(folder / f"{name}.{column}.npy", array)

    def weighted(self, context: int, weights: Floats) -> tuple[NDArray[Any], Floats]:
        """The words seen after `context`, once for each topic, and their weighted counts."""
        rows = self.rows(context)
        return self.words[rows], weights.take(self.topics[rows]) * self.counts[rows]

    def rows(self, context: int) -> slice:
        at = int(self.contexts.searchsorted(context))
        found = at < len(self.contexts) and self.contexts[at] == context
        return slice(self.starts[at], self.starts[at + 1]) if found else slice(0, 0)


def blend_counts(probabilities: Floats, words: NDArray[Any], counts: Floats, doubt: float) -> None:
    """Move `probabilities` towards weighted counts: further when they are many and agree (Witten and Bell)."""
    if not len(words):
        return
    firsts = np.flatnonzero(np.concatenate([[True], words[1:] != words[:-1]]))
    totals = np.add.reduceat(counts, firsts)
    prior = doubt * (2 + float(np.minimum(totals, 1).sum()))
    scale = 1 / (prior + float(totals.sum()))
    probabilities *= prior * scale
    probabilities[words[firsts]] += totals * scale
