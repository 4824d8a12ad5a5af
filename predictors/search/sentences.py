"""Expands initials into sentences, keeping the beam for each key so that one more key costs one more step."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate

import numpy as np

from predictors.arrays import Floats
from predictors.initials import comparable, fold, parts
from predictors.protocols import Host, Superseded
from predictors.punctuation import FINAL_MARKS, OPENER_OF, awaited_mark, sentence_so_far, starts_sentence
from predictors.questions import opens_an_english_question
from predictors.requests import Background, ExpandRequest, Key, Reading, Request, pressed
from predictors.search.beam import Beam
from predictors.search.hypotheses import Hypothesis, Keypress
from predictors.search.options import Option, ending, merged, written
from predictors.search.past import Past
from predictors.search.pieces import Pieces
from predictors.search.replies import free_replies
from predictors.search.shortlist import PAGE, chances, shortlist
from predictors.search.tree import Node, TokenModel, grow
from predictors.words.lexicon import Lexicon

_PHRASE_BONUS = 4.0  # in nats: of two sentences that both suit the conversation, the user's own should win
_MAX_PHRASES = 6  # each is scored whole by the model, and about five can be shown
_MAX_PHRASES_READ = 30
_CROWDING = 0.7
"""Taken from a phrase that the keys fit only loosely, for each such before it, to leave slots for a new sentence."""
_FAMILIAR_TEXTS = 300
_CORRECTIONS_RETRACED = 6  # each takes a search if it is not remembered, so the wait must not grow with them
_DETOUR_WIDTH = 16  # narrow, since the user waits for it on top of the first search
_DOUBTED_KEYS = 3  # the words that follow have usually settled an older key
_WIDENING, _MAX_WIDENING = 3.0, 2.0
"""A third of a key's worth of doubt doubles the width. It stops there, since the wait grows with it."""
_FULL_WIDTH_KEYS, _LONG_SENTENCE_WIDTHS = 12, 8
"""Beyond that many keys, a step gets this many widths divided by the number of keys."""
_UNTYPED = str.maketrans("", "", " '")
_MIN_WIDTH = 8  # enough to fill five slots after variants are merged


class SentenceSearch:
    """The beam after some keys depends only on the prompt and those keys, however they were typed."""

    def __init__(
        self,
        model: TokenModel,
        lexicon: Lexicon,
        frequencies: Floats,
        width: int,
        host: Host,
        doubt: float = 0.0,
        beside: "SentenceSearch | None" = None,
    ) -> None:
        """The options of the search `beside`, on a model of another language, compete with this one's."""
        self._doubt, self._beside, self._has_spanish = doubt, beside, host.options.language != "en"
        self._model, self._width, self._superseded = model, width, host.superseded
        self._pieces, self._past, self._background = Pieces(model, lexicon, frequencies), Past(host.clock), Background()
        self._root: Node | None = None
        self._before = ""
        self._forget()

    def expand(self, request: ExpandRequest) -> list[Reading]:
        opens_sentence, rejected = starts_sentence(request.text + " "), set(map(_name, request.rejected))
        if not request.presses:
            return [Reading(written(reply, opens_sentence)) for reply in self._replies(request)]
        options = [option for option in self.options(request) if _name(option.text) not in rejected]
        likelihoods, readings = chances(options, len(request.presses), self._doubt), []
        for at in shortlist(options, len(request.presses), request.n):
            option = replace(options[at], mark=request.typed_final_mark or options[at].mark)
            spans = request.spans_in_keys(option.spans)
            readings.append(Reading(written(option, opens_sentence), spans, float(likelihoods[at])))
        return readings

    def options(self, request: ExpandRequest) -> list[Option]:
        """All that were found for at least one key, likeliest first."""
        root = self._read(request)
        steps = self._keypresses(request)
        for at, step in enumerate(steps):
            if at == len(self._steps) or self._steps[at][0] != step:
                del self._steps[at:]
                width = self._width_for([each.key for each in steps[: at + 1]])
                beam = self._steps[-1][1] if at else self._opening(root)
                self._steps.append((step, self._advance(beam, step, width, self._typed_out(root, steps[: at + 1]))))
        beam = self._detour(len(steps), request.allows) if request.allows else self._steps[len(steps) - 1][1]
        options = [self._finish(hypothesis, request) for hypothesis in beam if _is_sentence(hypothesis, len(steps))]
        own = self._own_phrases(root, request)
        others = self._beside.options(request) if self._beside else []
        return _one_for_commas(merged([*own, *_as_written_in(own, options), *others]))

    def rate(self, request: Request, words: Sequence[str], following: str) -> list[float]:
        root = self._model.read(request)
        heads, rest = [self._model.encode(f" {word}") for word in words], self._model.encode(following)
        scores = [score for _, score in grow(self._model, [(root, x) for h in heads for x in (h, [*h, *rest])])]
        return [whole - head for head, whole in zip(scores[::2], scores[1::2], strict=True)]

    def _forget(self) -> None:
        self._steps: list[tuple[Keypress, list[Hypothesis]]] = []
        self._first_beam: list[Hypothesis] = []
        self._free_replies: list[Option] | None = None
        self._shown: tuple[object, dict[object, list[list[str]]]] = (None, {})

    def _beam(self, width: int) -> Beam:
        if self._superseded():
            raise Superseded
        return Beam(self._model, self._pieces, self._past, self._before, width)

    def _opening(self, root: Node) -> list[Hypothesis]:
        self._first_beam = self._first_beam or self._beam(self._width).opening(root)
        return self._first_beam

    def _advance(
        self, beam: Sequence[Hypothesis], step: Keypress, width: int, typed_out: Sequence[tuple[Hypothesis, str]] = ()
    ) -> list[Hypothesis]:
        return self._beam(width).advance(beam, step, typed_out) if beam else []

    def _replies(self, request: ExpandRequest) -> list[Option]:
        """With nothing to reply to, this still does all that can be done before the first key."""
        root = self._read(request)
        self._opening(root)
        if not request.awaits_reply:
            return []
        if self._free_replies is None:
            self._free_replies = free_replies(self._model, root, self._superseded)
        return self._free_replies

    def _keypresses(self, request: ExpandRequest) -> list[Keypress]:
        hits = [pressed(key) for key, _ in request.presses]
        steps: list[Keypress] = []
        for at, (key, spelled) in enumerate(request.presses):
            is_point = hits[at] == "." and "".join(hits[at + 1 : at + 2]).isdecimal()
            forgives = not spelled and all(step.forgives for step in steps[-1:])
            shown = self._shown_before(request, request.positions[at]) if spelled else []
            before = frozenset(tuple(option[:at]) for option in shown)
            steps.append(Keypress(at, key, spelled, is_point, hits[at - 1 : at] == [hits[at]], forgives, before))
        return steps

    def _shown_before(self, request: ExpandRequest, position: int) -> list[list[str]]:
        """The parts of the options that were on show when the user chose to spell at this position.

        They are worked out again from the request if need be, so that it gets one answer whatever came before it.
        """
        earlier = list(request.spelled.items())[: list(request.spelled).index(position)]
        is_settled = all(request.spelled.get(at, "").endswith(" ") for at in request.positions if at < position)
        if is_settled or len(earlier) >= _CORRECTIONS_RETRACED:
            return []
        if self._shown[0] != (request.keys, request.rejected):
            self._shown = (request.keys, request.rejected), {}
        remembered = self._shown[1]
        if tuple(earlier) not in remembered:
            shown = self.expand(replace(request, spelled=dict(earlier), n=PAGE, allows=None))
            remembered[tuple(earlier)] = [parts(reading) for reading in shown]
        return remembered[tuple(earlier)]

    def _typed_out(self, root: Node, steps: Sequence[Keypress]) -> list[tuple[Hypothesis, str]]:
        """The texts of earlier beams that are the keys themselves, each with the two or more letters typed since."""
        typed = [fold(pressed(step.key)) for step in steps]
        beams = [self._opening(root), *(beam for _, beam in self._steps)]
        return [
            (hypothesis, letters)
            for at, start in enumerate(accumulate(typed[:-2], initial=""))
            if steps[-1].forgives and steps[1:] and (letters := "".join(typed[at:])).isalpha()
            for hypothesis in beams[at]
            if len(hypothesis.text) <= 3 * len(start) and fold(hypothesis.text).translate(_UNTYPED) == start
        ]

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
        if background is not self._background and background != self._background:
            if (background.vocabulary, background.chosen) != (self._background.vocabulary, self._background.chosen):
                self._pieces.set_vocabulary(background)
            latest = [*background.phrases[-_FAMILIAR_TEXTS:], *(said.text for said in background.past)]
            self._pieces.set_familiar(reversed(latest[-_FAMILIAR_TEXTS:]))
            self._past.update(background)
            self._forget()
        self._background = background
        if root is not self._root:
            self._root, self._before = root, f" {sentence_so_far(request.text)}".rstrip()
            self._forget()
        return root

    def _finish(self, hypothesis: Hypothesis, request: ExpandRequest) -> Option:
        begun = self._before if awaited_mark(self._before) else ""
        if self._has_spanish:  # whose questions have the order of statements, so a typed ? says as much as a ¿
            begun = begun or OPENER_OF.get(request.typed_final_mark, "")
        mark, log_prob = ending(self._model.table, hypothesis.node, begun + hypothesis.text)
        if mark and self._doubt and opens_an_english_question(self._before + hypothesis.text):
            mark = "?"  # that is further back than n-grams see
        return Option(hypothesis.text, mark, hypothesis.score + log_prob, hypothesis.spans, hypothesis.is_exact)

    def _own_phrases(self, root: Node, request: ExpandRequest) -> list[Option]:
        matches = self._past.matching(request, [key for key, _ in request.presses], request.spelled_presses)
        matches = sorted(matches, key=lambda each: not (each[0].is_exact and each[0].is_whole))[:_MAX_PHRASES_READ]
        options = []
        for match, prior in matches:
            rest, spans = match.rest()
            body = rest.rstrip(FINAL_MARKS)
            options.append(Option(body, rest[len(body) :], match.fit + prior, spans, match.is_exact and match.is_whole))
        exact = [at for at, option in enumerate(options) if option.is_exact][:_MAX_PHRASES]
        ends = grow(self._model, [(root, self._model.encode(options[at].text)) for at in exact])
        found = []
        for at, (node, log_prob) in zip(exact, ends, strict=True):
            mark, ended = ending(self._model.table, node, options[at].text)
            score = np.logaddexp(matches[at][0].fit + log_prob + ended + _PHRASE_BONUS, options[at].score)
            found.append(replace(options[at], mark=options[at].mark or mark, score=float(score)))
        # These are many in a large profile, so the model is not asked about them.
        loose = [option for option in options if not option.is_exact and option.text.strip()]
        return found + [replace(option, score=option.score - _CROWDING * rank) for rank, option in enumerate(loose)]


def _name(text: str) -> str:
    """A question is the same one with and without its ¿, which is added later if it had no key."""
    return comparable(text).replace("¿", "").replace("¡", "")


def _as_written_in(own: Sequence[Option], options: Sequence[Option]) -> list[Option]:
    """The options, with the user's own capitals and final mark on any that is one of their phrases."""
    phrases = {comparable(phrase.text): phrase for phrase in reversed(own) if phrase.is_exact}
    alike = ((option, phrases.get(comparable(option.text), option)) for option in options)
    return [replace(option, text=phrase.text, mark=phrase.mark) for option, phrase in alike]


def _one_for_commas(options: Sequence[Option]) -> list[Option]:
    """Readings that differ only in commas share the slot of that which has them as they were typed or saved."""
    names = [_name(option.text).replace(", ", " ") for option in options]
    exact = {name: option for name, option in zip(names[::-1], options[::-1], strict=True) if option.is_exact}
    return merged(replace(exact.get(name, each), score=each.score) for name, each in zip(names, options, strict=True))


def _is_sentence(hypothesis: Hypothesis, keys: int) -> bool:
    """Not if no key gave any of it, nor if it is all spelled out: the row of words serves someone who is spelling."""
    if hypothesis.is_exact:
        return True
    taken = [end - start for start, end in hypothesis.spans]
    is_spelled = bool(taken) and hypothesis.spans[-1][1] == keys and taken[-1] > len(parts(hypothesis.text.split()[-1]))
    return any(taken) and not is_spelled and not hypothesis.text.endswith(",")
