"""The counting model as a model of tokens, so that the same search expands initials with no language model."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from predictors.arrays import Floats
from predictors.ngram.counting import CountingModel
from predictors.punctuation import INVERTED_MARKS, LEADING_SIGNS
from predictors.requests import Request
from predictors.search.pieces import split_pieces
from predictors.search.tree import Node, TokenTable
from predictors.words.text import END_ID, NUMBER, SPECIAL, START_ID, UNKNOWN_ID

_FIRST_DIGIT = SPECIAL.index(NUMBER)
_NEXT_DIGIT = START_ID  # free for this, since a start is never predicted
_UNKNOWN_WORD = 1e-3  # any one unlisted word's share of them all


@dataclass(frozen=True)
class _State:
    history: Sequence[int]
    contractions: Floats
    """The chance of each contraction here, which a child needs if it is that contraction's first half."""
    alone: Floats
    """The same for each first half as a word by itself."""


class NgramTokens:
    """A token is a word's number, but "can't" is two tokens, as it is two keys."""

    underrates = 0.0

    def __init__(self, model: CountingModel) -> None:
        self._model, self._size = model, len(model.general)
        lexicon = model.lexicon
        words = lexicon.words[: self._size]
        halves = {index: word.lower().split("'") for index, word in enumerate(words) if word.count("'") == 1}
        stems = dict.fromkeys(stem for stem, _ in halves.values() if not 0 < lexicon.id_of(stem) < self._size)
        texts = ["", "", "\n", "", *SPECIAL[4:], *(f" {word}" for word in words[len(SPECIAL) :])]
        texts += [*(f" {stem}" for stem in stems), *dict.fromkeys(f"'{ending}" for _, ending in halves.values())]
        self._other_mark, self._inverted_mark = len(texts), len(texts) + 1
        texts += ["", ""]
        self._ids = {text if text.islower() else text.lower(): token for token, text in enumerate(texts) if text}
        self._contractions = np.array(list(halves), np.intp)
        self._stems = np.array([self._ids[f" {stem}"] for stem, _ in halves.values()], np.intp)
        self._endings = np.array([self._ids[f"'{ending}"] for _, ending in halves.values()], np.intp)
        self._stem_set = set(self._stems.tolist())
        frequencies = np.pad(model.general, (0, len(texts) - self._size))
        frequencies[UNKNOWN_ID] *= _UNKNOWN_WORD
        self.table = TokenTable(texts, frequencies)
        self._prompt: tuple[int, str] | None = None

    def read(self, request: Request) -> Node:
        self._model.attend(request)
        if self._prompt != (self._model.version, request.text):
            self._prompt, self._root = (self._model.version, request.text), Node(END_ID, None)
            self._predict(self._root, self._model.history(request.text))
        return self._root

    def encode(self, text: str) -> Sequence[int]:
        return [token for piece in split_pieces(text) for token in self._tokens(piece)]

    def evaluate(self, nodes: Sequence[Node]) -> None:
        histories: dict[Node, Sequence[int]] = {}
        for node in nodes:
            assert node.parent
            histories[node] = self._history(node, histories.get(node.parent) or node.parent.memory.history)
        self._model.prepare(list(histories.values()))
        for node, history in histories.items():
            self._predict(node, history)

    def _history(self, node: Node, before: Sequence[int]) -> Sequence[int]:
        assert node.parent
        whole = self._contractions[(self._stems == node.parent.token) & (self._endings == node.token)]
        if len(whole):
            return [*before[:-1], int(whole[0])]
        if node.token in (_NEXT_DIGIT, self._inverted_mark):
            return before
        return [*before, node.token if node.token < self._size else UNKNOWN_ID]

    def _tokens(self, piece: str) -> list[int]:
        """The model has no view on spacing, so unusual spacing costs one unknown token more."""
        spaced, last = piece[0] == " ", piece[-1]
        if last.isdigit():
            return [_FIRST_DIGIT if spaced else _NEXT_DIGIT]
        if (known := self._ids.get(piece.lower())) is not None:
            return [known]
        if last.isalpha():
            return [UNKNOWN_ID] * (1 if spaced else 2)
        mark = self._inverted_mark if last in INVERTED_MARKS else self._other_mark
        return [mark] if spaced == (last in LEADING_SIGNS) else [UNKNOWN_ID, mark]

    def _predict(self, node: Node, history: Sequence[int]) -> None:
        probabilities = np.full(len(self.table.texts), 1e-12, np.float32)
        probabilities[: self._size] += self._model.distribution(history)[: self._size]
        probabilities[UNKNOWN_ID] *= _UNKNOWN_WORD
        probabilities[self._other_mark] = 1e-4
        probabilities[self._inverted_mark] = 1.0  # the models were counted without it, so only the final mark tells
        probabilities[_NEXT_DIGIT] = 0.4 if node.token in (_FIRST_DIGIT, _NEXT_DIGIT, self._other_mark) else 1e-9
        node.memory = _State(history, probabilities[self._contractions], probabilities[self._stems])
        np.add.at(probabilities, self._stems, node.memory.contractions)
        if node.parent and node.token in self._stem_set:
            mine, before = self._stems == node.token, node.parent.memory
            alone = before.alone[mine][0]
            total = alone + before.contractions[mine].sum()
            probabilities *= alone / total
            probabilities[self._endings[mine]] = before.contractions[mine] / total
        node.log_probs = np.log(probabilities, out=probabilities)
