"""One step of the search: from the best texts for some keys, to the best texts for one key more."""

import heapq
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from predictors.arrays import Ids
from predictors.digits import breaks_a_number
from predictors.initials import fold, parts, plain
from predictors.punctuation import INVERTED_MARKS, starts_sentence
from predictors.requests import Key, pressed
from predictors.search import slips
from predictors.search.estimates import MAX_GUESS_LOG_PROB, estimates
from predictors.search.hypotheses import Hypothesis, Keypress, highest, likeliest_tokens, token_scores
from predictors.search.past import Past
from predictors.search.pieces import Piece, Pieces, fits
from predictors.search.tree import Node, TokenModel, grow
from predictors.words.text import capitalised

MARGIN = 11.0
"""A text this much less likely than the best, in nats, is dropped however much room the beam has."""
_MAX_LETTERS = 9  # a key and the eight around it
_MAX_TAILS = 3  # each costs a pass of the model, and few words have more than four tokens
_TAIL_SHARE = 4  # most words are one token, so a pass for longer ones gets only a quarter of the width
_RUN_SHARE, _SPELLED_RUN_SHARE = 6, 2
"""Runs of tokens get a sixth of the width, or half once the user spells: that is how rare words are reached."""
_MIN_RUNS = 2  # so that even a narrow beam tries a name
_SPELLED_MARGIN = 3.0  # extra, since the user spells just when the model's guess is wrong

_SINGLES = 0.77  # of the width; the rest pays for the words that may have had no key
_UNKEYED_SHARE, _STRAY_SHARE = 9, 3
_EXACT_SHARE = 3  # a third of the width is kept for exact readings, however good the slips look
_UNKEYED_MARGIN = 7.5  # as `MARGIN`, for a word with no key beside the best text without it
_HEAD_START, _CROWDING = 1.5, 6.0
"""A slip shows only in the keys after it, so it gets a head start for a place in the beam. But slips also explain hard
keys more cheaply than the true words do, so each handicaps the next, by this many nats in all when they fill it."""
_LATE_TAIL_MARGIN = 7.0  # as `MARGIN`, for what would alone need one more pass of the model
_LETTERS_OF_A_START = 3  # fewer than these, of an opening word, are taken for initials
_NOT_SHOWN = -5.0
"""For words before one that is being spelled, if no option had them. People correct from the left."""

_JOINERS = '-/"“(&$@:.…—+#*[¿¡'  # a word may follow these with no space
_CLOSE_MARKS = ",.?!;:"  # never after a space
_LONG_WORD = re.compile(r"[^\W\d][a-z]{2}")


@dataclass(frozen=True, slots=True)
class _Candidate:
    parent: Hypothesis
    text: str
    tokens: Sequence[int]
    press: float
    """Log likelihood of the keys."""
    estimate: float
    at_least: float = -math.inf
    """The piece's log probability is not taken below this, whatever the model makes of it."""
    most_favour: float = math.inf
    """Nor is it raised by more than this."""
    keys: int = 1
    """How many keys the piece takes: none if its key was left out, and several if it was spelled."""

    @property
    def is_exact(self) -> bool:
        return self.keys == 1 and self.parent.is_exact


class Beam:
    """Makes one step. `before` is the sentence so far, to which the texts are added."""

    def __init__(self, model: TokenModel, pieces: Pieces, past: Past, before: str, width: int) -> None:
        self._model, self._table, self._pieces, self.width = model, model.table, pieces, width
        self._past, self._before = past, before

    def opening(self, root: Node) -> list[Hypothesis]:
        """The beam before any key: the empty text, and words whose key may be left out."""
        empty = Hypothesis(root, "", 0.0, starts_sentence(self._before + " "))
        return [empty, *self._grow(self._unkeyed([empty]), 0)]

    def advance(
        self, beam: Sequence[Hypothesis], step: Keypress, typed_out: Sequence[tuple[Hypothesis, str]] = ()
    ) -> list[Hypothesis]:
        """`typed_out` has the earlier texts whose every letter was typed, each with the letters typed since."""
        beam = _able_to_take(beam, step)
        exact = [hypothesis for hypothesis in beam if hypothesis.is_exact]
        slipped = [hypothesis for hypothesis in beam if not hypothesis.is_exact]
        found = grown = self._grow(self._chosen(exact, slipped, step, typed_out), step.at + 1)
        unkeyed = self._unkeyed(grown) if step.forgives else []
        best = max((hypothesis.score for hypothesis in grown), default=0.0)
        for _ in range(0 if step.spelled.endswith(" ") else _MAX_TAILS):
            tails = self._tails(grown, found)
            if not unkeyed and not step.spelled and all(new.estimate < best - _LATE_TAIL_MARGIN for new in tails):
                break
            longer = self._grow([*tails, *unkeyed], step.at + 1)
            found, grown, unkeyed = found + longer, longer[: len(tails)], []
        found = found + self._strays(exact, step)
        distinct = {hypothesis.text: hypothesis for hypothesis in sorted(found, key=lambda h: h.score)}
        return sorted(distinct.values(), key=lambda hypothesis: -hypothesis.score)

    def _chosen(
        self,
        exact: Sequence[Hypothesis],
        slipped: Sequence[Hypothesis],
        step: Keypress,
        typed_out: Sequence[tuple[Hypothesis, str]],
    ) -> list[_Candidate]:
        """What is worth the first pass of the model."""
        singles, runs = self._candidates(exact, step)
        if exact and not singles and not runs:  # a letter that no token starts with
            runs += self._placed(exact, self._pieces.spelled(_presses(step.key)[0][0]), 0.0)
        floor = max((candidate.estimate for candidate in singles + runs), default=-math.inf) - MARGIN
        # Runs of tokens have room of their own: their estimates are too rough to compete with true scores.
        room = self.width // (_SPELLED_RUN_SHARE if step.spelled else _RUN_SHARE) + _MIN_RUNS
        runs = _best(runs, room, floor - _SPELLED_MARGIN if step.spelled else floor)
        others, other_runs = self._candidates(slipped, step)
        others += [*_best(other_runs, _MIN_RUNS, floor), *self._opening_words(typed_out)]
        width = round(self.width * _SINGLES) if step.forgives else self.width
        return [*runs, *_exact_and_slipped(_best(singles, width, floor), _best(others, width, floor), width)]

    def _candidates(self, beam: Sequence[Hypothesis], step: Keypress) -> tuple[list[_Candidate], list[_Candidate]]:
        """Those whose estimate is a true score, and runs of tokens whose estimate is rough."""
        singles: list[_Candidate] = []
        runs: list[_Candidate] = []
        presses = [(step.spelled[0], 0.0)] if step.spelled else _presses(step.key)
        for character, press in presses if beam else ():
            wanted = step.spelled if step.spelled[1:] and character.isalpha() else character
            if character.isalpha():
                singles += self._word_starts(beam, wanted, press)
                singles += self._own_followers(beam, wanted, press)
                runs += self._known_pieces(beam, wanted, press)
            else:
                singles += self._digit_or_mark(beam, character, press, step.is_point)
            runs += self._entry_continuations(beam, wanted, press)
        return singles, runs

    def _strays(self, beam: Sequence[Hypothesis], step: Keypress) -> list[Hypothesis]:
        """The texts as they were, if this key was not meant. They need no pass of the model."""
        if not step.forgives or _is_of_a_number(step):
            return []
        cost = slips.REPEATED_KEY if step.is_repeat else slips.STRAY_KEY
        best = [hypothesis for hypothesis in beam[: self.width // _STRAY_SHARE] if not _ends_in_number(hypothesis)]
        return [replace(hypothesis, score=hypothesis.score + cost, is_exact=False) for hypothesis in best]

    def _unkeyed(self, beam: Sequence[Hypothesis]) -> list[_Candidate]:
        """The likeliest parts to come next with no key of their own."""
        room, table = self.width // _UNKEYED_SHARE, self._table
        exact = [hypothesis for hypothesis in beam if hypothesis.is_exact and not _ends_in_number(hypothesis)]
        parents = heapq.nlargest(room, exact, key=lambda hypothesis: hypothesis.score)
        found = []
        for parent in parents:
            for token, score in likeliest_tokens(parent, table.unkeyed, room):
                text = table.texts[token]
                cost = {",": slips.MISSING_COMMA, "'": slips.MISSING_HALF}.get(text[0], slips.MISSING_WORD)
                if text[0] == " " or parent.text[-1:].isalpha():
                    found.append(_Candidate(parent, text, (token,), cost, score + cost, keys=0))
        return _best(found, room, parents[0].score - _UNKEYED_MARGIN) if parents else []

    def _opening_words(self, typed_out: Sequence[tuple[Hypothesis, str]]) -> Iterator[_Candidate]:
        """Words that were spelled, in whole or in part, before the user went on in initials."""
        for parent, letters in typed_out:
            for text, is_whole in self._pieces.typed_out(letters):
                if is_whole or len(letters) >= _LETTERS_OF_A_START:
                    cost = slips.SPELLED_OPENING if parent.is_exact else slips.SPELLED_AGAIN
                    cost += 0.0 if is_whole else slips.SPELLED_IN_PART
                    piece = self._pieces.piece(" " + capitalised(text[1:]) if parent.opens_sentence else text)
                    estimate = parent.score + cost + float(parent.node.predictions[piece.tokens[0]])
                    yield _Candidate(parent, piece.text, piece.tokens, cost, estimate, keys=len(letters))

    def _own_followers(self, beam: Sequence[Hypothesis], wanted: str, press: float) -> Iterator[_Candidate]:
        for parent in beam:
            for text, log_prob in self._past.followers(self._before + parent.text, wanted):
                if _can_join(parent.text, text[0]):
                    tokens = self._pieces.piece(text).tokens
                    yield _Candidate(parent, text, tokens, press, parent.score + press + log_prob, log_prob)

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
                yield from self._placed(parents, [self._pieces.piece(joint + character)], press)

    def _tails(self, grown: Sequence[Hypothesis], found: Sequence[Hypothesis]) -> list[_Candidate]:
        """Tokens that lengthen the last word, where they would earn a place in the beam."""
        scores = heapq.nlargest(self.width, (hypothesis.score for hypothesis in found))
        if not scores:
            return []
        floor = max(scores[0] - MARGIN, scores[-1] if len(scores) == self.width else -math.inf)
        words = (replace(word, score=word.score - word.favour) if word.favour else word for word in grown)
        parents = [word for word in words if word.text[-1].isalpha() and word.score > floor]
        room = self.width // _TAIL_SHARE
        return _best(list(self._best_tokens(parents, self._table.tails, 0.0, room)), room, floor)

    def _best_tokens(self, parents: Sequence[Hypothesis], tokens: Ids, press: float, n: int) -> Iterator[_Candidate]:
        if parents and len(tokens):
            for row, column, estimate in highest(token_scores(parents, tokens) + press, n):
                token = int(tokens[column])
                yield _Candidate(parents[row], self._table.texts[token], (token,), press, estimate)

    def _known_pieces(self, beam: Sequence[Hypothesis], wanted: str, press: float) -> Iterator[_Candidate]:
        pieces = [piece for piece in self._pieces.own(fold(wanted)[:1]) if fits(piece.text, wanted)]
        if wanted[1:] or not wanted.isascii():
            pieces += self._pieces.spelled(wanted)
        return self._placed(beam, pieces, press)

    def _placed(self, beam: Sequence[Hypothesis], pieces: Sequence[Piece], press: float) -> Iterator[_Candidate]:
        """The most promising places for these pieces, judged before any of them is evaluated."""
        if not pieces:
            return
        bases = np.array([[hypothesis.score] for hypothesis in beam])
        log_probs = estimates(self._table, beam, pieces)
        for row, column, estimate in highest(bases + log_probs + press, self.width):
            parent, piece = beam[row], pieces[column]
            if _can_follow(parent.text, piece.text):
                at_least = float(log_probs[row, column]) if piece.is_own else -math.inf
                yield _Candidate(parent, piece.text, piece.tokens, press, estimate, at_least, piece.most_favour)

    def _entry_continuations(self, beam: Sequence[Hypothesis], wanted: str, press: float) -> Iterator[_Candidate]:
        for parent in beam:
            for piece, choices in self._pieces.following(parent.text, wanted):
                log_prob = MAX_GUESS_LOG_PROB - math.log(choices)
                yield _Candidate(parent, piece.text, piece.tokens, press, parent.score + press + log_prob, log_prob)

    def _grow(self, candidates: Sequence[_Candidate], keys: int) -> list[Hypothesis]:
        """`keys` is how many have been read, with those that the candidates take."""
        ends = grow(self._model, [(candidate.parent.node, candidate.tokens) for candidate in candidates])
        grown = []
        for new, (node, log_prob) in zip(candidates, ends, strict=True):
            parent, favour = new.parent, min(max(0.0, new.at_least - log_prob), new.most_favour)
            score = parent.score + new.press + log_prob + favour
            text = new.text.lstrip() if parent.text[-1:] in INVERTED_MARKS else new.text
            if text.startswith(" ") or not parent.spans:
                spans = (*parent.spans, (keys - new.keys, keys))
            else:
                spans = (*parent.spans[:-1], (parent.spans[-1][0], keys))
            grown.append(Hypothesis(node, parent.text + text, score, spans=spans, is_exact=new.is_exact, favour=favour))
        return grown


def _is_of_a_number(step: Keypress) -> bool:
    return step.is_point or pressed(step.key).isdecimal()


def _ends_in_number(hypothesis: Hypothesis) -> bool:
    return hypothesis.text[-1:].isdecimal()


def _able_to_take(beam: Sequence[Hypothesis], step: Keypress) -> list[Hypothesis]:
    """No slip may touch a number: a stray key taken out of it, or a word put into it, would make it another."""
    if not step.forgives:
        beam = [hypothesis for hypothesis in beam if hypothesis.is_exact]
    elif _is_of_a_number(step):
        beam = [hypothesis for hypothesis in beam if hypothesis.is_exact or _took_last_key(hypothesis, step.at)]
    if step.shown:
        beam = [h if tuple(parts(h.text)) in step.shown else replace(h, score=h.score + _NOT_SHOWN) for h in beam]
    return list(beam)


def _took_last_key(hypothesis: Hypothesis, keys: int) -> bool:
    start, end = hypothesis.spans[-1] if hypothesis.spans else (0, 0)
    return start < end == keys and not hypothesis.text.endswith(",")


def _exact_and_slipped(exact: Sequence[_Candidate], slipped: Sequence[_Candidate], width: int) -> list[_Candidate]:
    """The best of both, which are best first. Each slip handicaps the next, and some room is kept from them."""
    kept = width // _EXACT_SHARE
    ranked = [(new.estimate + _HEAD_START - _CROWDING * rank / width, new) for rank, new in enumerate(slipped)]
    ranked += [(new.estimate, new) for new in exact[kept:]]
    return [*exact[:kept], *(new for _, new in heapq.nlargest(width - kept, ranked, key=lambda each: each[0]))]


def _presses(key: Key) -> list[tuple[str, float]]:
    likeliest = sorted(key.items(), key=lambda item: (-item[1], item[0]))[:_MAX_LETTERS]
    total = sum(likelihood for _, likelihood in likeliest)
    return [(plain(character)[0], math.log(likelihood / total)) for character, likelihood in likeliest if likelihood]


def _can_follow(text: str, piece: str) -> bool:
    """A digit joins only a short word, as in "mp3", and so does a long second half, as in "O'Hara"."""
    if (piece[0].isdecimal() or (piece[0] == "'" and len(piece) > 3)) and _LONG_WORD.search(text[-3:]):
        return False
    return not piece[-1].isalpha() or _can_join(text, piece[0] if piece[0] in " '" else "")


def _can_join(text: str, joint: str) -> bool:
    """Whether a part made of letters can follow `text` with `joint` between."""
    last = text[-1:]
    return joint == " " or (last.isalnum() if joint else bool(last) and (last.isdigit() or last in _JOINERS))


def _best(candidates: Sequence[_Candidate], n: int, floor: float) -> list[_Candidate]:
    """Best first. Of two ways to the same text, or to it but for capitals, the better stays."""
    best: dict[str, _Candidate] = {}
    for new in sorted(candidates, key=lambda new: -new.estimate):
        if len(best) == n or new.estimate <= floor:
            break
        best.setdefault((new.parent.text + new.text).lower(), new)
    return list(best.values())
