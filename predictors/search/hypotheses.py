"""The texts in the beam, the keys that lengthen them, and the scores of the tokens that could follow."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from predictors.arrays import Floats, Ids
from predictors.requests import Key, Span
from predictors.search.tree import Node


@dataclass(frozen=True, slots=True)
class Keypress:
    at: int
    """How many keys came before it."""
    key: Key
    spelled: str
    is_point: bool
    """A full stop with a digit next, which belongs to that number: "take .5"."""
    is_repeat: bool = False
    forgives: bool = True
    """Whether slips are still considered. Once the user spells, they have seen how their keys were read."""
    shown: frozenset[tuple[str, ...]] = frozenset()
    """The parts before this key in each option that was on show when the user began to spell here."""


@dataclass(frozen=True, slots=True)
class Hypothesis:
    node: Node
    text: str
    score: float
    opens_sentence: bool = False
    spans: tuple[Span, ...] = ()
    is_exact: bool = True
    favour: float = 0.0
    """How much of the score its last word got for being the user's own. A longer word has no claim to that."""


def token_scores(parents: Sequence[Hypothesis], tokens: Ids) -> Floats:
    """The score that each text would have with each token. A row is a text."""
    return np.array([parent.node.predictions.take(tokens) + parent.score for parent in parents])


def highest(scores: Floats, n: int) -> Iterator[tuple[int, int, float]]:
    """The row, column and value of the `n` highest scores."""
    flat = scores.ravel()
    for at in np.sort(flat.argpartition(-n)[-n:]).tolist() if len(flat) > n else range(len(flat)):
        row, column = divmod(at, scores.shape[1])
        yield row, column, float(flat[at])


def likeliest_tokens(parent: Hypothesis, tokens: Ids, n: int) -> Iterator[tuple[int, float]]:
    """The best `n` of these to follow a text, each with the score that it would give."""
    for _, column, score in highest(token_scores([parent], tokens), n):
        yield int(tokens[column]), score
