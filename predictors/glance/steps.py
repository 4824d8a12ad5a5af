"""One step of the reading of looks: from the best readings of some looks, to the best readings of one look more."""

import heapq
import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from predictors.glance import trails as trail
from predictors.glance.exact import keeping_doubles, spelled_words, spellings_with, with_digit_or_mark
from predictors.glance.eyes import NO_LETTER, Eyes
from predictors.glance.habit import exact_key
from predictors.glance.letter_tree import ROOT, LetterTree, letter_of
from predictors.glance.next_words import NextWords
from predictors.glance.stage import Ended, Hypothesis, Origin, Stage
from predictors.glance.trails import Tracer, Trails
from predictors.glance.wordings import Wordings
from predictors.initials import fold
from predictors.requests import GlanceRequest, Look

_MARGIN = 14.0
"""A reading this much less likely than the best, in nats, is dropped."""
_SETTLED_MARGIN = 7.0  # a reading further behind waits for the language model until it catches up
_MAX_READINGS, _MAX_TOKENS = 36, 24
_MOSTLY_WHOLE = 0.8  # of words; for a user who finishes fewer, more ways to finish a word are tried
_STARE = -14.0  # a lone exact letter was only the user thinking
_BREAK_IN_SPELLING = -3.0  # one word ends and another starts between two exact letters, with no Space


class Stepper:
    """For one keyboard, habit, conversation and message."""

    def __init__(self, tree: LetterTree, eyes: Eyes, wordings: Wordings, request: GlanceRequest) -> None:
        self._tree, self._eyes, self._wordings, self._request = tree, eyes, wordings, request
        aim = self._eyes.first_aim
        origins = {0: self._origin([Hypothesis(wordings.root)])}
        self.first = Stage(0, trail.start(0, 0.0, NO_LETTER, aim), origins, aim, self._eyes.first_pace)

    def advance(self, stage: Stage, looks: Sequence[Look]) -> Stage:
        """Take in `looks[stage.count]`."""
        look = looks[stage.count]
        key = exact_key(self._request.centres, look)
        if not key:
            stage = self._glance(stage, looks)
        elif key.isalpha() or key == "'":
            stage = self._letter(stage, key, looks)
        elif key.isspace():
            stage = replace(stage, trails=stage.waiting, spellings=())
        else:
            stage = self._digit_or_mark(stage, key)
        origins = {origin: stage.origins[origin] for origin in sorted(_origins(stage))}
        return replace(stage, count=stage.count + 1, origins=origins, last_exact=key or stage.last_exact)

    def _glance(self, stage: Stage, looks: Sequence[Look]) -> Stage:
        look = looks[stage.count]
        sighting = self._eyes.sight(look, stage.last_glance, stage.aim, stage.pace)
        if sighting is None or not len(stage.trails):
            return stage
        matched = self._tracer(stage).glanced(self._open(stage), sighting, stage.aim, stage.count)
        trails = np.concatenate([matched, trail.passed_over(stage.trails, sighting)])
        promise = trail.promise(trails)
        ended = self._words(stage, matched, looks, float(promise.max()))
        stage = replace(
            stage,
            aim=trails["aim"][promise.argmax()].copy(),
            pace=stage.pace.after(look[2]),
            spellings=[(letters, trail.passed_over(run, sighting)) for letters, run in stage.spellings],
            last_glance=look,
            glances=stage.glances + 1,
            as_wandering=stage.as_wandering + trail.wandered(sighting),
        )
        return self._with(stage, trails, ended, shares_look=True)

    def _letter(self, stage: Stage, key: str, looks: Sequence[Look]) -> Stage:
        is_spelling = stage.count > 0 and exact_key(self._request.centres, looks[stage.count - 1]).isalpha()
        trails = self._open(stage).copy()
        trails["fit"] += _BREAK_IN_SPELLING * is_spelling * (trails["node"] == ROOT)
        letter = letter_of(key)
        spellings = spellings_with(stage, trails, key, NO_LETTER if letter is None else letter)
        if key == "'":  # the letter tree has none
            return replace(stage, spellings=spellings)
        matched = trails[:0] if letter is None else self._tracer(stage).typed(trails, letter, stage.count, is_spelling)
        ended = self._words(stage, matched, looks, -math.inf) + list(spelled_words(self._wordings, stage, spellings))
        staring = stage.trails[: 0 if is_spelling else None].copy()
        staring["fit"] += _STARE
        stage = replace(stage, spellings=spellings, as_wandering=stage.as_wandering + _STARE)
        return self._with(stage, np.concatenate([matched, staring]), ended, shares_look=False)

    def _digit_or_mark(self, stage: Stage, key: str) -> Stage:
        ended = list(with_digit_or_mark(self._wordings, stage, key))
        stage = replace(stage, spellings=(), as_wandering=-math.inf)
        return self._with(stage, stage.trails[:0], ended, shares_look=False)

    def _origin(self, readings: Sequence[Hypothesis]) -> Origin:
        return Origin(readings, self._tree.expected(self._wordings.forecast(readings[0].wording)))

    def _tracer(self, stage: Stage) -> Tracer:
        return Tracer(self._tree, self._eyes, {number: origin.expected for number, origin in stage.origins.items()})

    def _open(self, stage: Stage) -> Trails:
        """The trails that may take another letter."""
        return stage.trails[stage.trails["origin"] == 0] if self._request.one_word else stage.trails

    def _words(self, stage: Stage, matched: Trails, looks: Sequence[Look], best: float) -> list[Ended]:
        whole_words = self._request.habit.whole_words
        ends = trail.word_ends(self._tree, matched, cuts_short=whole_words < _MOSTLY_WHOLE)
        if stage.last_exact:
            start = int(matched["first"].min(initial=stage.count))
            keys = [fold(exact_key(self._request.centres, look)) for look in looks[start : stage.count + 1]]
            ends = keeping_doubles(ends, self._wordings.lexicon, keys, start)
        return NextWords(self._wordings, stage, ends, whole_words).likeliest(best)

    def _with(self, stage: Stage, trails: Trails, ended: list[Ended], shares_look: bool) -> Stage:
        """Settle the readings that end at this look, and start a trail from each key that they end on."""
        best = float(trail.promise(trails).max(initial=-math.inf))
        ended.sort(key=lambda end: -end.hypothesis.score)
        floor = max([best, *(end.hypothesis.score for end in ended[:1])]) - _SETTLED_MARGIN
        self._wordings.settle((end.hypothesis.wording for end in ended if end.hypothesis.score > floor), _MAX_TOKENS)
        by_letter: dict[int, list[Ended]] = {}
        for end in _distinct(ended):
            by_letter.setdefault(end.letter, []).append(end)
        origins, starts = dict(stage.origins), []
        for letter, group in by_letter.items():
            origin = (stage.count + 1) * (NO_LETTER + 1) + letter
            origins[origin] = self._origin([end.hypothesis for end in group])
            starts.append(trail.start(origin, group[0].hypothesis.score, letter, group[0].aim))
        if starts and shares_look and not self._request.one_word:
            starts.append(trail.sharing(self._tree, np.concatenate(starts), stage.count))
        kept = trail.pruned(np.concatenate([trails, *starts]))
        floor = float(trail.promise(kept).max(initial=-math.inf)) - 2 * _MARGIN
        spellings = [(letters, run) for letters, run in stage.spellings if trail.promise(run)[0] > floor]
        return replace(stage, trails=kept, origins=origins, spellings=spellings)


def _origins(stage: Stage) -> set[int]:
    return {*stage.trails["origin"].tolist(), *(run["origin"].item() for _, run in stage.spellings)}


def _distinct(ended: Iterable[Ended]) -> list[Ended]:
    """The best few, with one for all that have the same words, whatever their commas, capitals and spans."""
    best: dict[tuple[str, int], Ended] = {}
    for end in sorted(ended, key=lambda end: -end.hypothesis.score):
        first = best.setdefault(name := (end.hypothesis.wording.words, end.letter), end)
        if first is not end:
            gain = math.log1p(math.exp(min(0, end.hypothesis.score - first.hypothesis.score)))
            best[name] = replace(first, hypothesis=replace(first.hypothesis, fit=first.hypothesis.fit + gain))
    kept = heapq.nlargest(_MAX_READINGS, best.values(), key=lambda end: end.hypothesis.score)
    return [end for end in kept if end.hypothesis.score > kept[0].hypothesis.score - _MARGIN]
