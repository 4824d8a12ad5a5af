"""Expands initials into sentences, keeping the beam for each key so that one more key costs one more step."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from predictors.arrays import Floats
from predictors.protocols import Superseded
from predictors.punctuation import FINAL_MARKS, starts_sentence
from predictors.requests import Background, ExpandRequest, Key, Request, pressed
from predictors.search.beam import Beam, Hypothesis, Keypress
from predictors.search.options import Option, ending, merged, written
from predictors.search.phrases import Phrases
from predictors.search.pieces import Pieces
from predictors.search.tree import Node, TokenModel, grow
from predictors.words.lexicon import Lexicon

_PHRASE_SHARE, _UNSAVED_PHRASES = 0.2, 50
"""The share of sentences taken to be repeats, however odd the model finds them. It is split among the saved phrases
and this many more, so that the first phrase saved does not get it all."""
_PHRASE_BONUS = 4.0  # in nats: of two sentences that both suit the conversation, the user's own should win
_MAX_PHRASES = 6  # each is scored whole by the model, and about five can be shown
_DETOUR_WIDTH = 16  # narrow, since the user waits for it on top of the first search
_DOUBTED_KEYS = 3  # the words that follow have usually settled an older key
_WIDENING, _MAX_WIDENING = 3.0, 2.0
"""A third of a key's worth of doubt doubles the width. It stops there, since the wait grows with it."""
_FULL_WIDTH_KEYS, _LONG_SENTENCE_WIDTHS = 12, 8
"""Beyond that many keys, a step gets this many widths divided by the number of keys."""
_MIN_WIDTH = 8  # enough to fill five slots after variants are merged


class SentenceSearch:
    """The beam after some keys depends only on the prompt and those keys, however they were typed."""

    def __init__(
        self, model: TokenModel, lexicon: Lexicon, frequencies: Floats, width: int, superseded: Callable[[], bool]
    ) -> None:
        self._model, self._width, self._superseded = model, width, superseded
        self._pieces, self._phrases, self._background = Pieces(model, lexicon, frequencies), Phrases(), Background()
        self._root: Node | None = None
        self._steps: list[tuple[Keypress, list[Hypothesis]]] = []

    def expand(self, request: ExpandRequest) -> list[str]:
        opens_sentence = starts_sentence(request.text + " ")
        options = self.options(request)[: request.n]
        if mark := request.typed_final_mark:
            options = [replace(option, mark=mark) for option in options]
        return [written(option, opens_sentence) for option in options]

    def options(self, request: ExpandRequest) -> list[Option]:
        root = self._read(request)
        presses = request.presses
        if not presses:
            return []
        opening = [Hypothesis(root, "", 0.0, starts_sentence(request.text + " "))]
        for at, step in enumerate(_steps(presses)):
            if at == len(self._steps) or self._steps[at][0] != step:
                del self._steps[at:]
                width = self._width_for([key for key, _ in presses[: at + 1]])
                self._steps.append((step, self._advance(self._steps[-1][1] if at else opening, step, width)))
        beam = self._detour(len(presses), request.allows) if request.allows else self._steps[len(presses) - 1][1]
        options = [self._finish(hypothesis) for hypothesis in beam]
        return merged([*self._own_phrases(root, request.text, presses), *options])

    def rate(self, request: Request, words: Sequence[str], following: str) -> list[float]:
        root = self._model.read(request)
        heads, rest = [self._model.encode(f" {word}") for word in words], self._model.encode(following)
        scores = [score for _, score in grow(self._model, [(root, x) for h in heads for x in (h, [*h, *rest])])]
        return [whole - head for head, whole in zip(scores[::2], scores[1::2], strict=True)]

    def _advance(self, beam: Sequence[Hypothesis], step: Keypress, width: int) -> list[Hypothesis]:
        if self._superseded():
            raise Superseded
        return Beam(self._model, self._pieces, width).advance(beam, step) if beam else []

    def _detour(self, length: int, allows: Callable[[str], bool]) -> list[Hypothesis]:
        """Search again from where a withheld text came into the beam, since its endings can crowd out all others.

        The first search cannot drop it, because later words may excuse it: "Shoot me an email."
        """
        beam: list[Hypothesis] = []
        has_left = False
        for step, kept in self._steps[:length]:
            found = self._advance(beam, step, _DETOUR_WIDTH) if has_left else kept
            beam = [hypothesis for hypothesis in found if allows(hypothesis.text.strip())]
            has_left = has_left or len(beam) < len(found)
        return beam

    def _width_for(self, keys: Sequence[Key]) -> int:
        """Wider while recent keys are in doubt. A very long sentence narrows, since every step kept takes memory."""
        doubt = sum(1 - max(key.values()) / sum(key.values()) for key in keys[-_DOUBTED_KEYS:])
        is_long = len(keys) > _FULL_WIDTH_KEYS
        widening = _LONG_SENTENCE_WIDTHS / len(keys) if is_long else min(_MAX_WIDENING, 1 + _WIDENING * doubt)
        return max(min(self._width, _MIN_WIDTH), round(self._width * widening))

    def _read(self, request: Request) -> Node:
        root, background = self._model.read(request), request.background
        if background is not self._background:
            if background.vocabulary != self._background.vocabulary:
                self._pieces.set_vocabulary(background.vocabulary)
                self._steps.clear()
            if background.phrases != self._background.phrases:
                self._phrases.update(background.phrases)
            self._background = background
        if root is not self._root:
            self._root = root
            self._steps.clear()
        return root

    def _finish(self, hypothesis: Hypothesis) -> Option:
        mark, log_prob = ending(self._model.table, hypothesis.node, hypothesis.text)
        return Option(hypothesis.text, mark, hypothesis.score + log_prob)

    def _own_phrases(self, root: Node, text: str, presses: Sequence[tuple[Key, str]]) -> list[Option]:
        spelled = {at: letters for at, (_, letters) in enumerate(presses) if letters}
        matches = self._phrases.matching(text, [key for key, _ in presses], spelled)[:_MAX_PHRASES]
        bodies = [rest.rstrip(FINAL_MARKS) for rest, _ in matches]
        ends = grow(self._model, [(root, self._model.encode(body)) for body in bodies])
        options = []
        for (rest, fit), body, (node, log_prob) in zip(matches, bodies, ends, strict=True):
            option = self._finish(Hypothesis(node, body, log_prob))
            score = fit + np.logaddexp(
                option.score + _PHRASE_BONUS, math.log(_PHRASE_SHARE / (self._phrases.size + _UNSAVED_PHRASES))
            )
            options.append(Option(body, rest[len(body) :] or option.mark, float(score)))
        return options


def _steps(presses: Sequence[tuple[Key, str]]) -> list[Keypress]:
    hits = [pressed(key) for key, _ in presses]
    return [
        Keypress(key, spelled, is_point=hit == "." and following.isdecimal())
        for (key, spelled), hit, following in zip(presses, hits, [*hits[1:], ""], strict=True)
    ]
