"""One step of the search: from the best texts for some keys, to the best texts for one key more."""

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from predictors.arrays import Floats, Ids
from predictors.digits import breaks_a_number
from predictors.initials import fold, plain
from predictors.requests import Key
from predictors.search.pieces import Piece, Pieces, fits
from predictors.search.tree import Node, TokenModel, grow

MARGIN = 11.0
"""A text this much less likely than the best, in nats, is dropped however much room the beam has."""
_MAX_LETTERS = 9
_MAX_TAILS = 3
_MAX_OWN_LOG_PROB = math.log(0.3)
_MAX_OWN_FIT = {False: 4.0, True: 0.5}  # by whether the word has several tokens
_NAME_LOG_FREQUENCY = math.log(0.03)
_JOINERS = '-/"“(&$@:.…—+#*[¿¡'
_CLOSE_MARKS = ",.?!;:"  # never after a space


@dataclass(frozen=True, slots=True)
class Step:
    key: Key
    spelled: str
    is_point: bool
    """A full stop with a digit next, which belongs to that number: "take .5"."""


@dataclass(frozen=True, slots=True)
class Hypothesis:
    node: Node
    text: str
    score: float
    opens_sentence: bool = False


@dataclass(frozen=True, slots=True)
class _Candidate:
    parent: Hypothesis
    text: str
    tokens: Sequence[int]
    press: float
    """Log likelihood of the key."""
    estimate: float
    at_least: float = -math.inf
    """The piece's log probability is not taken below this, whatever the model makes of it."""


class Beam:
    def __init__(self, model: TokenModel, pieces: Pieces, width: int) -> None:
        self._model, self._table, self._pieces, self.width = model, model.table, pieces, width

    def advance(self, beam: Sequence[Hypothesis], step: Step) -> list[Hypothesis]:
        spelled = step.spelled
        presses = [(spelled[0], 0.0)] if spelled else _presses(step.key)
        singles: list[_Candidate] = []
        runs: list[_Candidate] = []
        for character, press in presses:
            wanted = spelled if spelled[1:] and character.isalpha() else character
            if character.isalpha():
                singles += self._word_starts(beam, wanted, press)
                runs += self._known_pieces(beam, wanted, press)
            else:
                singles += self._digit_or_mark(beam, character, press, step.is_point)
            runs += self._entry_continuations(beam, wanted, press)
        if not singles and not runs:  # a letter that no token starts with
            runs += self._try(beam, self._pieces.spelled(presses[0][0]), 0.0)
        floor = max((candidate.estimate for candidate in singles + runs), default=0) - MARGIN
        # Runs of tokens have room of their own: their estimates are too rough to compete with true scores.
        room = self.width // (2 if spelled else 6) + 2
        grown = self._grow([*_best(runs, room, floor - 3 * bool(spelled)), *_best(singles, self.width, floor)])
        found = grown
        for _ in range(0 if spelled.endswith(" ") else _MAX_TAILS):
            grown = self._grow(self._tails(grown, found))
            found = found + grown
        distinct = {hypothesis.text: hypothesis for hypothesis in sorted(found, key=lambda h: h.score)}
        return sorted(distinct.values(), key=lambda hypothesis: -hypothesis.score)

    def _word_starts(self, beam: Sequence[Hypothesis], wanted: str, press: float) -> Iterator[_Candidate]:
        for joint in " ", "'", "":
            tokens = self._table.starting(joint, fold(wanted)[:1])
            if wanted[1:] or not wanted.isascii():
                tokens = tokens[[fits(self._table.texts[token], wanted) for token in tokens.tolist()]]
            parents = [hypothesis for hypothesis in beam if _can_join(hypothesis.text, joint)]
            yield from self._best_tokens(parents, tokens, press, self.width)

    def _digit_or_mark(
        self, beam: Sequence[Hypothesis], character: str, press: float, is_point: bool
    ) -> Iterator[_Candidate]:
        for joint in ("",) if character in _CLOSE_MARKS and not is_point else ("", " "):
            ending = joint + character + "0" * is_point
            if parents := [hypothesis for hypothesis in beam if not breaks_a_number(hypothesis.text + ending)]:
                yield from self._try(parents, [self._pieces.piece(joint + character)], press)

    def _tails(self, grown: Sequence[Hypothesis], found: Sequence[Hypothesis]) -> list[_Candidate]:
        """Tokens that lengthen the last word, where they would earn a place in the beam."""
        scores = heapq.nlargest(self.width, (hypothesis.score for hypothesis in found))
        if not scores:
            return []
        floor = max(scores[0] - MARGIN, scores[-1] if len(scores) == self.width else -math.inf)
        parents = [hypothesis for hypothesis in grown if hypothesis.text[-1].isalpha() and hypothesis.score > floor]
        return _best(list(self._best_tokens(parents, self._table.tails, 0.0, self.width // 4)), self.width // 4, floor)

    def _best_tokens(self, parents: Sequence[Hypothesis], tokens: Ids, press: float, n: int) -> Iterator[_Candidate]:
        if parents and len(tokens):
            for row, column, estimate in _top(_scores(parents, tokens) + press, n):
                token = int(tokens[column])
                yield _Candidate(parents[row], self._table.texts[token], (token,), press, estimate)

    def _known_pieces(self, beam: Sequence[Hypothesis], wanted: str, press: float) -> Iterator[_Candidate]:
        pieces = [piece for piece in self._pieces.own(fold(wanted)[:1]) if fits(piece.text, wanted)]
        if wanted[1:] or not wanted.isascii():
            pieces += self._pieces.spelled(wanted)
        return self._try(beam, pieces, press)

    def _try(self, beam: Sequence[Hypothesis], pieces: Sequence[Piece], press: float) -> Iterator[_Candidate]:
        """The most promising places for these pieces, judged before any of them is evaluated."""
        if not pieces:
            return
        bases = np.array([[hypothesis.score] for hypothesis in beam])
        firsts = np.array([piece.tokens[0] for piece in pieces])
        log_probs = _scores(beam, firsts) - bases
        # How much likelier than usual a word's first token is here says how well the word fits here.
        fit = log_probs - self._table.log_frequencies[firsts]
        # But a place that suits "me" does not suit "meanders", so the user's own words get only part of that.
        fit = np.minimum(fit, [_MAX_OWN_FIT[len(piece.tokens) > 1] if piece.is_own else math.inf for piece in pieces])
        is_name = np.array([piece.is_own and piece.text[1].isupper() for piece in pieces])
        if is_name.any() and len(self._table.names):
            names = np.log(np.exp(_scores(beam, self._table.names) - bases).sum(axis=1, keepdims=True) + 1e-12)
            fit = np.where(is_name, np.logaddexp(fit - 1, names - _NAME_LOG_FREQUENCY), fit)
        if beam[0].opens_sentence:  # every word has a capital here, so tokens say nothing of how a name fits
            fit = np.where([piece.is_own for piece in pieces], -1.0, fit)
        usual = np.array([math.nan if piece.log_frequency is None else piece.log_frequency for piece in pieces])
        guesses = np.minimum(fit + usual, _MAX_OWN_LOG_PROB)
        lengths = np.array([len(piece.tokens) - 1 for piece in pieces])
        log_probs = np.where(np.isnan(usual), log_probs - 2.0 * lengths, guesses)
        for row, column, estimate in _top(bases + log_probs + press, self.width):
            parent, piece = beam[row], pieces[column]
            joint = piece.text[0] if piece.text[0] in " '" else ""
            if not piece.text[-1].isalpha() or _can_join(parent.text, joint):
                at_least = float(log_probs[row, column]) if piece.is_own else -math.inf
                yield _Candidate(parent, piece.text, piece.tokens, press, estimate, at_least)

    def _entry_continuations(self, beam: Sequence[Hypothesis], wanted: str, press: float) -> Iterator[_Candidate]:
        for parent in beam:
            for piece, choices in self._pieces.following(parent.text, wanted):
                log_prob = _MAX_OWN_LOG_PROB - math.log(choices)
                yield _Candidate(parent, piece.text, piece.tokens, press, parent.score + press + log_prob, log_prob)

    def _grow(self, candidates: Sequence[_Candidate]) -> list[Hypothesis]:
        ends = grow(self._model, [(candidate.parent.node, candidate.tokens) for candidate in candidates])
        return [
            Hypothesis(node, new.parent.text + new.text, new.parent.score + new.press + max(log_prob, new.at_least))
            for new, (node, log_prob) in zip(candidates, ends, strict=True)
        ]


def _presses(key: Key) -> list[tuple[str, float]]:
    likeliest = sorted(key.items(), key=lambda item: (-item[1], item[0]))[:_MAX_LETTERS]
    total = sum(likelihood for _, likelihood in likeliest)
    return [(plain(character)[0], math.log(likelihood / total)) for character, likelihood in likeliest if likelihood]


def _can_join(text: str, joint: str) -> bool:
    """Whether a part made of letters can follow `text` with `joint` between."""
    last = text[-1:]
    return joint == " " or (last.isalnum() if joint else bool(last) and (last.isdigit() or last in _JOINERS))


def _scores(parents: Sequence[Hypothesis], tokens: Ids) -> Floats:
    return np.array([parent.node.predictions.take(tokens) + parent.score for parent in parents])


def _top(scores: Floats, n: int) -> Iterator[tuple[int, int, float]]:
    flat = scores.ravel()
    for at in np.sort(flat.argpartition(-n)[-n:]).tolist() if len(flat) > n else range(len(flat)):
        row, column = divmod(at, scores.shape[1])
        yield row, column, float(flat[at])


def _best(candidates: Sequence[_Candidate], n: int, floor: float) -> list[_Candidate]:
    return heapq.nlargest(n, (new for new in candidates if new.estimate > floor), key=lambda new: new.estimate)
