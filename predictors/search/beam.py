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
_MAX_LETTERS = 9  # a key and the eight around it
_MAX_TAILS = 3  # each costs a pass of the model, and few words have more than four tokens
_TAIL_SHARE = 4  # most words are one token, so a pass for longer ones gets only a quarter of the width
_RUN_SHARE, _SPELLED_RUN_SHARE = 6, 2
"""Runs of tokens get a sixth of the width, or half once the user spells: that is how rare words are reached."""
_MIN_RUNS = 2  # so that even a narrow beam tries a name
_SPELLED_MARGIN = 3.0  # extra, since the user spells just when the model's guess is wrong

_LATER_TOKEN_LOG_PROB = -2.0  # a stand-in for each token after a piece's first, until the model has scored it
_MAX_GUESS_LOG_PROB = math.log(0.3)  # a guess must leave room for words that the model has really scored
_MAX_OWN_FIT, _MAX_LONG_OWN_FIT = 4.0, 0.5
"""In nats, for a word of one token and of several. A place that suits "me" does not suit "meanders"."""
_NAME_LOG_FREQUENCY = math.log(0.03)  # about how often a word inside a sentence is a name
_NAME_TOKEN_DOUBT = 1.0  # a name's first token is weaker evidence than a word's: many other names share it
_OPENING_FIT = -1.0  # sentences start with the user's own words less often than they go on with them

_JOINERS = '-/"“(&$@:.…—+#*[¿¡'  # a word may follow these with no space
_CLOSE_MARKS = ",.?!;:"  # never after a space


@dataclass(frozen=True, slots=True)
class Keypress:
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

    def advance(self, beam: Sequence[Hypothesis], step: Keypress) -> list[Hypothesis]:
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
        room = self.width // (_SPELLED_RUN_SHARE if spelled else _RUN_SHARE) + _MIN_RUNS
        run_floor = floor - _SPELLED_MARGIN if spelled else floor
        grown = self._grow([*_best(runs, room, run_floor), *_best(singles, self.width, floor)])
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
        room = self.width // _TAIL_SHARE
        return _best(list(self._best_tokens(parents, self._table.tails, 0.0, room)), room, floor)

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
        log_probs = self._estimates(beam, bases, pieces)
        for row, column, estimate in _top(bases + log_probs + press, self.width):
            parent, piece = beam[row], pieces[column]
            joint = piece.text[0] if piece.text[0] in " '" else ""
            if not piece.text[-1].isalpha() or _can_join(parent.text, joint):
                at_least = float(log_probs[row, column]) if piece.is_own else -math.inf
                yield _Candidate(parent, piece.text, piece.tokens, press, estimate, at_least)

    def _estimates(self, beam: Sequence[Hypothesis], bases: Floats, pieces: Sequence[Piece]) -> Floats:
        """Each piece's log probability after each text, from its first token alone. A row is a text.

        A piece whose frequency is known gets that, times how well it fits here. Any other pays for its length.
        """
        firsts = np.array([piece.tokens[0] for piece in pieces])
        first_log_probs = _scores(beam, firsts) - bases
        fit = _capped_for_own_words(first_log_probs - self._table.log_frequencies[firsts], pieces)
        fit = self._raised_for_names(fit, beam, bases, pieces)
        if beam[0].opens_sentence:  # every word has a capital here, so tokens say nothing of how a name fits
            fit = np.where([piece.is_own for piece in pieces], _OPENING_FIT, fit)
        usual = np.array([math.nan if piece.log_frequency is None else piece.log_frequency for piece in pieces])
        by_frequency = np.minimum(fit + usual, _MAX_GUESS_LOG_PROB)
        by_length = first_log_probs + _LATER_TOKEN_LOG_PROB * np.array([len(piece.tokens) - 1 for piece in pieces])
        return np.where(np.isnan(usual), by_length, by_frequency)  # type: ignore[no-any-return]

    def _raised_for_names(
        self, fit: Floats, beam: Sequence[Hypothesis], bases: Floats, pieces: Sequence[Piece]
    ) -> Floats:
        """The user's names fit wherever the model expects any name: "Please call" suits Marisol as it suits Mary."""
        is_name = np.array([piece.is_own and piece.text[1].isupper() for piece in pieces])
        if not is_name.any() or not len(self._table.names):
            return fit
        any_name = np.log(np.exp(_scores(beam, self._table.names) - bases).sum(axis=1, keepdims=True) + 1e-12)
        return np.where(is_name, np.logaddexp(fit - _NAME_TOKEN_DOUBT, any_name - _NAME_LOG_FREQUENCY), fit)

    def _entry_continuations(self, beam: Sequence[Hypothesis], wanted: str, press: float) -> Iterator[_Candidate]:
        for parent in beam:
            for piece, choices in self._pieces.following(parent.text, wanted):
                log_prob = _MAX_GUESS_LOG_PROB - math.log(choices)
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


def _capped_for_own_words(fit: Floats, pieces: Sequence[Piece]) -> Floats:
    """`fit` is how much likelier than usual a piece's first token is here. The user's words get only part of it."""
    caps = [_MAX_LONG_OWN_FIT if len(piece.tokens) > 1 else _MAX_OWN_FIT for piece in pieces]
    return np.minimum(fit, np.where([piece.is_own for piece in pieces], caps, math.inf))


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
