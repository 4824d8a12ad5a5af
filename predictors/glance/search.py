"""Reads a sentence from looks at its letters, keeping the latest stages so that one more look costs one more step."""

import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, takewhile

import numpy as np

from predictors.digits import has_digit
from predictors.glance.eyes import Eyes
from predictors.glance.letter_tree import LetterTree
from predictors.glance.stage import Hypothesis, Stage
from predictors.glance.steps import Stepper
from predictors.glance.wordings import WordCounts, Wordings, bare_words
from predictors.protocols import Superseded
from predictors.punctuation import FINAL_MARKS, sentence_so_far, split_sentences
from predictors.requests import GlanceRequest, Look, Reading
from predictors.search.options import Option, merged
from predictors.search.phrases import PHRASE_SHARE, UNSAVED_PHRASES
from predictors.search.tree import TokenModel
from predictors.words.text import START_ID, UNKNOWN_ID, capitalised, normalise, rows_starting

_MODEL_SHARE = 0.9
_KEPT_STAGES = 25  # going back further starts again; each holds some of the language model's tokens
_FINISHED, _ENDING_TOKENS, _ENDING_MARGIN = 60, 16, 7.0
"""How many readings are ranked, and how many tokens are read to tell whether the best of them end a sentence."""
_UNFINISHED = 0.02  # the chance that the user looks up before the sentence's end
_GARBLED = 5.0  # in nats behind the best reading

_PHRASE_BONUS = 3.0
_PHRASE_BEGUN = math.log(0.1)
_MIN_PHRASE_LOOKS, _PHRASE_STARTS, _PHRASES_AHEAD = 4, 6, 2

_TEMPER = 1.3  # the scores are surer than the readings are right
_SENSE_PER_LOOK, _SENSE_SPREAD = 0.5, 2.0
"""A sentence explains its looks better than wandering does, by well over this many nats each."""
_SENSE_AT_FIRST = 5.0  # looks at the keys are usually meant, and "No" has too few to prove it
_NO_SENTENCE, _ALWAYS_READ = 0.02, 8
"""Nothing is offered for looks that are less likely than this to be text, unless they are no more than these few."""


class GlanceSearch:
    def __init__(
        self,
        counts: WordCounts,
        superseded: Callable[[], bool],
        model: TokenModel | None = None,
        is_english: bool = True,
    ) -> None:
        self._counts, self._superseded, self._model = counts, superseded, model
        self._model_share = _MODEL_SHARE if is_english else _MODEL_SHARE / 2  # the model knows English only
        self._tree: LetterTree | None = None
        self._phrases = _PhrasesByWords(())
        self._setting: tuple[object, ...] = ()
        self._stages: deque[Stage] = deque(maxlen=_KEPT_STAGES)
        self._looks: Sequence[Look] = ()

    def glance(self, request: GlanceRequest) -> list[Reading]:
        self._attend(request)
        stage = self._stage(request.looks)
        options = merged(self._one_word(stage) if request.one_word else self._sentences(stage, request), bare_words)
        if not options:
            return []
        scores = np.array([option.score for option in options])
        chances = np.exp((scores - scores[0]) / _TEMPER)
        sense = _sense(stage, float(np.logaddexp.reduce(scores)))
        if sense < _NO_SENTENCE and stage.glances > _ALWAYS_READ and not request.one_word:
            return []
        return [
            Reading(option.text.strip() + option.mark, option.spans, chance)
            for option, chance in zip(options[: request.n], (chances * sense / chances.sum()).tolist(), strict=False)
            if request.one_word or not _is_garbled(option, options[0])
        ]

    def _attend(self, request: GlanceRequest) -> None:
        counts = self._counts
        counts.attend(request)
        setting = counts.version, request.text, dict(request.centres), request.habit, request.one_word
        if setting == self._setting:
            return
        self._stages.clear()
        self._wordings = Wordings(counts, request, self._model, self._model_share)
        eyes, tree = Eyes(request.centres, request.habit), self._tree
        if not tree or tree.size != len(counts.lexicon) or not np.array_equal(tree.neighbours, eyes.neighbours):
            self._tree = tree = LetterTree(counts.lexicon, eyes.neighbours)
        tree.weigh(counts.distribution([START_ID, UNKNOWN_ID]))
        if request.background.phrases != self._phrases.phrases:
            self._phrases = _PhrasesByWords(request.background.phrases)
        self._stepper, self._setting = Stepper(tree, eyes, self._wordings, request), setting

    def _stage(self, looks: Sequence[Look]) -> Stage:
        same = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(looks, self._looks, strict=False)))
        while self._stages and self._stages[-1].count > same:
            self._stages.pop()
        self._looks = looks
        stage = self._stages[-1] if self._stages else self._stepper.first
        while stage.count < len(looks):
            if self._superseded():
                raise Superseded
            stage = self._stepper.advance(stage, looks)
            self._stages.append(stage)
        return stage

    def _settled(self, stage: Stage, to_the_end: bool) -> list[Hypothesis]:
        """The best readings, as if no more looks will come."""
        found = [
            replace(hypothesis, fit=hypothesis.fit + hypothesis.if_last + gap)
            for hypothesis, gap in stage.finished_words(_FINISHED)
            if hypothesis.spans
        ]
        close = (each.wording for each in found if each.score > found[0].score - _ENDING_MARGIN)
        self._wordings.settle(close, _ENDING_TOKENS, to_the_end)
        return sorted(found, key=lambda hypothesis: -hypothesis.score)

    def _one_word(self, stage: Stage) -> Iterator[Option]:
        for hypothesis in self._settled(stage, to_the_end=False):
            if len(hypothesis.spans) == 1:
                yield Option(hypothesis.wording.text, "", hypothesis.score, hypothesis.spans)

    def _sentences(self, stage: Stage, request: GlanceRequest) -> Iterator[Option]:
        begun = sentence_so_far(request.text)
        for rank, hypothesis in enumerate(self._settled(stage, to_the_end=True)):
            mark, ends = self._wordings.ending(hypothesis.wording)
            goes_on = max(0, 1 - ends) * _UNFINISHED
            score = hypothesis.score + math.log(ends + goes_on)
            option = Option(hypothesis.wording.text, mark if ends > goes_on else "", score, hypothesis.spans)
            yield option
            if stage.count >= _MIN_PHRASE_LOOKS or bare_words(begun):
                yield from self._own_phrases(begun, option, hypothesis.fit, stage.count, rank < _PHRASE_STARTS)

    def _own_phrases(self, begun: str, option: Option, fit: float, looks: int, goes_ahead: bool) -> Iterator[Option]:
        """The user's sentences that this one is, or starts. No digit is offered ahead of the looks."""
        prior = math.log(PHRASE_SHARE / (self._phrases.size + UNSAVED_PHRASES))
        for words in islice(self._phrases.starting(begun + option.text), _PHRASES_AHEAD + 1):
            rest = words[len(begun.split()) :]
            ahead = rest[len(option.spans) :]
            text = " " + " ".join(rest)
            if not begun.strip():
                text = " " + capitalised(text[1:])
            body = text.rstrip(FINAL_MARKS)
            if len(rest) == len(option.spans):
                score = float(np.logaddexp(option.score + _PHRASE_BONUS, fit + prior))
                yield Option(body, text[len(body) :] or option.mark, score, option.spans)
            elif goes_ahead and ahead and not has_digit("".join(ahead)):
                spans = option.spans + ((looks, looks),) * len(ahead)
                yield Option(body, text[len(body) :], fit + prior + _PHRASE_BEGUN, spans)


class _PhrasesByWords:
    """Saved phrases and earlier messages, found by their first words."""

    def __init__(self, phrases: Sequence[str]) -> None:
        self.phrases = phrases
        sentences = (each for phrase in map(normalise, phrases) for each in (phrase, *split_sentences(phrase)))
        self._written = {bare_words(sentence) + " ": sentence for sentence in sentences}
        self._sorted = sorted(self._written)
        self.size = len(self._sorted)

    def starting(self, text: str) -> Iterator[list[str]]:
        """The words of each, shortest first."""
        names = (self._sorted[row] for row in rows_starting(self._sorted, bare_words(text) + " "))
        return (self._written[name].split() for name in sorted(names, key=len))


def _is_garbled(option: Option, best: Option) -> bool:
    """Whether it is far behind, and only the best reading with other spaces ("Iam") or with no end ("of your")."""
    if best.score - option.score < _GARBLED:
        return False
    is_respaced = len(option.spans) != len(best.spans) and _letters(option.text) == _letters(best.text)
    return is_respaced or (bool(best.mark) and not option.mark and option.text[-1].isalpha())


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def _sense(stage: Stage, score: float) -> float:
    """The chance that the looks were meant as text at all."""
    odds = (_SENSE_AT_FIRST + score - stage.as_wandering - _SENSE_PER_LOOK * stage.glances) / _SENSE_SPREAD
    return (1 + math.tanh(odds / 2)) / 2
