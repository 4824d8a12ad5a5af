"""What the search needs from a model: tokens, and a tree of them that grows one pass at a time."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Protocol

import numpy as np

from predictors.arrays import Floats, Ids
from predictors.initials import fold
from predictors.requests import Request

_RAREST = np.float32(3e-7)  # so that a token which starts no listed word is rare, not impossible
_USUAL_WORDS = 3000
_NONE: Ids = np.zeros(0, np.intp)


@dataclass(eq=False, slots=True)
class Node:
    token: int
    parent: "Node | None"
    log_probs: Floats | None = None
    """Of each token that could come next, once evaluated."""
    memory: Any = None
    """Whatever the model needs in order to continue from here."""

    @property
    def predictions(self) -> Floats:
        assert self.log_probs is not None
        return self.log_probs


class TokenTable:
    """A model's tokens, sorted by the part that each can play in a sentence."""

    def __init__(self, texts: Sequence[str], frequencies: Floats) -> None:
        """`frequencies` is how often each token starts a word."""
        self.texts = texts
        self.log_frequencies: Floats = np.log(frequencies + _RAREST)
        groups: defaultdict[str, list[int]] = defaultdict(list)
        for token, text in enumerate(texts):
            for group in _groups(text):
                groups[group].append(token)
        self._groups = {group: np.array(tokens) for group, tokens in groups.items()}
        self.tails, self.names, self.openers = self._get("tail"), self._get("name"), self._get("opener")
        words = self.openers[np.argsort(-frequencies[self.openers], kind="stable")[:_USUAL_WORDS]]
        self.usual_openers = np.union1d(words, self._get("comma"))
        """Most of the chance of `openers` is in these, and they are ten times quicker to read."""
        self.halves = self._get("half")
        self.unkeyed = np.concatenate([self.usual_openers, self.halves])
        """Tokens that can start a part whose key was left out."""
        self.endings = {mark: self._get(f"end{mark}") for mark in ".?!\n"}

    def starting(self, joint: str, letter: str) -> Ids:
        """Tokens that start a part with `letter`, after a space, an apostrophe or nothing."""
        return self._get(f"start{joint}{letter}")

    def _get(self, group: str) -> Ids:
        return self._groups.get(group, _NONE)


_LETTERS = re.compile(r"([ ']?)([^\W\d_]+)")
_ENDING = re.compile(r"([.?!])[.?!]*\s*|(\n)\s*")


def _groups(text: str) -> list[str]:
    if match := _LETTERS.fullmatch(text):
        joint, letters = match.groups()
        start = f"start{joint}{fold(letters)[:1]}"
        if joint != " ":
            return [start, "half" if joint else "tail"]
        return [start, "opener", "name"] if letters.istitle() and len(letters) > 1 else [start, "opener"]
    if ending := _ENDING.fullmatch(text):
        return [f"end{ending[1] or ending[2]}"]
    return ["opener", "comma"] if text == "," else []


class TokenModel(Protocol):
    table: TokenTable
    underrates: float
    """In nats: how much less it may expect a rare word than the word model's frequency says."""

    def read(self, request: Request) -> Node:
        """The evaluated node at the end of `request.text`: the same object for as long as the prompt is."""

    def encode(self, text: str) -> Sequence[int]: ...

    def evaluate(self, nodes: Sequence[Node]) -> None:
        """Fill in new nodes. Each one's parent is either evaluated or earlier in the list."""


def grow(model: TokenModel, branches: Sequence[tuple[Node, Sequence[int]]]) -> list[tuple[Node, float]]:
    """Add runs of tokens to evaluated nodes in one pass. Returns each run's last node and log probability."""
    new: dict[tuple[Node, int], Node] = {}
    paths = []
    for node, tokens in branches:
        path = [node]
        for token in tokens:
            path.append(new.setdefault((path[-1], token), Node(token, path[-1])))
        paths.append(path)
    if new:
        model.evaluate(list(new.values()))
    return [(path[-1], sum(float(node.predictions[child.token]) for node, child in pairwise(path))) for path in paths]
