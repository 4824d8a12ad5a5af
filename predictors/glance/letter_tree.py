"""The lexicon as a tree of the keys that a glance passes over. A double letter is one key, and an apostrophe none."""

import math
import re

import numpy as np
from numpy.typing import NDArray

from predictors.arrays import Floats, Ids
from predictors.glance.habit import MISSED_END
from predictors.initials import fold
from predictors.words.lexicon import Lexicon

LETTERS = "abcdefghijklmnopqrstuvwxyzñ"
ROOT = 0
Expected = tuple[Ids, Floats]
_ENYE = "{"  # follows "z" in ASCII, so that every letter is one byte
_EXPECTED = 5e-4
_MAX_MISSED = 3
_MISSED_NEIGHBOUR, _MISSED_OTHER = math.log(0.18), math.log(0.07)
"""A letter more often gets no look when its key touches that of the letter before or after it."""


class LetterTree:
    """Words are sorted by their keys, so those under a node are a range, with the ones that end there first."""

    def __init__(self, lexicon: Lexicon, neighbours: NDArray[np.bool_]) -> None:
        self.size, self.neighbours = len(lexicon), neighbours
        keys = {index: key for index in range(self.size) if re.fullmatch("[a-z{]+", key := _key(lexicon, index))}
        single = np.array(re.sub(r"(.)\1+", r"\1", "\n".join(keys.values())).encode().split())
        order = np.argsort(single, kind="stable")
        self.words: Ids = np.array(list(keys))[order]
        self.lengths: Ids = np.char.str_len(single)[order]
        letters = single[order].view(np.uint8).reshape(len(order), -1).T
        is_letter = letters != 0
        is_new = np.logical_or.accumulate(np.diff(letters, axis=1, prepend=0) != 0, axis=0) & is_letter
        nodes = np.cumsum(is_new).reshape(is_new.shape)
        self._paths = np.zeros((self.size, len(nodes)), np.int32)
        self._paths[self.words] = (nodes * is_letter).T
        depths, firsts = np.nonzero(is_new)
        self.depths: Ids = np.append(0, depths + 1)
        self.firsts: Ids = np.append(0, firsts)
        self.under: Ids = np.append(len(order), np.bincount(nodes[is_letter])[1:])
        self.ending: Ids = np.bincount(nodes[self.lengths - 1, np.arange(len(order))], minlength=len(self.depths))
        parents = np.append(-1, np.where(depths > 0, nodes[depths - 1, firsts], ROOT))
        self._link(parents, np.append(0, letters[depths, firsts].astype(np.intp) - ord("a")))

    def weigh(self, frequencies: Floats) -> None:
        """Say how common each word of the lexicon is for now."""
        own = frequencies[self.words].astype(np.float64)
        totals = np.append(0, np.cumsum(own))
        self.log_frequencies: Floats = np.log(own + 1e-30).astype(np.float32)
        self.log_shares: Floats = np.log(totals[self.firsts + self.under] - totals[self.firsts] + 1e-30)
        """For each node, of all the words under it."""

    def steps(self, nodes: Ids, letters: Ids) -> tuple[Ids, Ids, Floats]:
        """Where each letter leads from its node: the pair's number, the new node, and the cost of letters missed."""
        wanted = nodes * len(LETTERS) + letters
        starts = np.searchsorted(self._edges, wanted)
        pairs, edges = ranges(starts, np.searchsorted(self._edges, wanted, "right") - starts)
        return pairs, self._targets[edges], self._costs[edges]

    def expected(self, forecast: Floats) -> Expected:
        """The nodes on the way to the few words that a forecast favours, in order, and the log chance of each."""
        words = np.flatnonzero(forecast[: self.size] > _EXPECTED)
        rows, depths = np.nonzero(self._paths[words])
        nodes, places = np.unique(self._paths[words[rows], depths], return_inverse=True)
        return nodes.astype(np.intp), np.log(np.bincount(places, forecast[words[rows]]))

    def commonest(self, node: int, n: int) -> Ids:
        """The places in `words` of the commonest words that go on beyond a node."""
        start, stop = self.firsts[node] + self.ending[node], self.firsts[node] + self.under[node]
        if stop - start <= n:
            return np.arange(start, stop)
        return np.sort(self.log_frequencies[start:stop].argpartition(-n)[-n:]) + int(start)

    def _link(self, parents: Ids, letters: Ids) -> None:
        """An edge leads to a node from its parent, and from further up for a look that comes after missed letters."""
        targets = np.arange(1, len(parents))
        sources, below, cost = parents[targets], targets, np.zeros(len(targets))
        edges, ends, costs = [], [], []
        for missed in range(_MAX_MISSED + 1):
            edges.append(sources * len(LETTERS) + letters[targets])
            ends.append(targets)
            costs.append(cost)
            above = parents[sources]
            touches = (
                self.neighbours[letters[sources], letters[below]] | self.neighbours[letters[sources], letters[above]]
            )
            inner = np.where(touches, _MISSED_NEIGHBOUR, _MISSED_OTHER)
            cost = cost + np.where(above == ROOT, math.log(MISSED_END), inner)
            goes_on = above > ROOT if missed else above >= ROOT
            targets, below, sources, cost = targets[goes_on], sources[goes_on], above[goes_on], cost[goes_on]
        order = np.argsort(np.concatenate(edges), kind="stable")
        self._edges: Ids = np.concatenate(edges)[order]
        self._targets: Ids = np.concatenate(ends)[order]
        self._costs: Floats = np.concatenate(costs)[order].astype(np.float32)


def ranges(starts: Ids, lengths: Ids) -> tuple[Ids, Ids]:
    """Every number in each of some ranges, and before those, which range each is from."""
    owners = np.repeat(np.arange(len(starts)), lengths)
    return owners, np.arange(len(owners)) + (starts - np.cumsum(lengths) + lengths)[owners]


def letter_of(key: str) -> int | None:
    """The place in `LETTERS` of a key, whatever its accent."""
    letter = key if key in LETTERS else fold(key)
    return LETTERS.index(letter) if len(letter) == 1 and letter in LETTERS else None


def _key(lexicon: Lexicon, index: int) -> str:
    word = lexicon.words[index]
    return lexicon.key(index) if word.isascii() else fold(word.lower().replace("ñ", _ENYE)).replace("'", "")
