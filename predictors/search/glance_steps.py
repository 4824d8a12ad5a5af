"""One step of the reading of looks: from the best readings of some looks, to the best readings of one look more."""

import heapq
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

import numpy as np

from predictors.arrays import Floats
from predictors.initials import fold
from predictors.requests import GlanceRequest, Look, Span
from predictors.search import trails as trail
from predictors.search.eyes import NO_LETTER, Aims, Eyes, Pace
from predictors.search.habit import exact_key
from predictors.search.letter_tree import ROOT, Expected, LetterTree, letter_of
from predictors.search.trails import Tracer, Trails, WordEnds
from predictors.search.wordings import Wording, Wordings

_MARGIN = 14.0
"""A reading this much less likely than the best, in nats, is dropped."""
_COUNTED_MARGIN = 17.0  # wider while only the n-grams have judged it
_SETTLED_MARGIN = 7.0  # a reading further behind waits for the language model until it catches up
_MAX_CANDIDATES, _MAX_READINGS, _MAX_TOKENS = 80, 36, 24
_MAX_PAIRINGS = 36  # each costs a forecast by the n-grams
_LIFT = 5.0  # the words before often make a word likelier than usual by this much
_COMMA = math.log(0.02)  # a less likely comma is not tried
_HABIT_WORDS = 3.0  # the habit weighs as much as this many words of the sentence itself
_UNFINISHED_WORD = math.log(0.01)

_STARE = -14.0  # a lone exact letter was only the user thinking
_BREAK_IN_SPELLING = -3.0  # one word ends and another starts between two exact letters, with no Space
_MAX_SPELLINGS = 8
_BEFORE_DIGIT = re.compile(r"(\d[.,:/-]?|[$£€#]| [^\W\daioy])\Z", re.IGNORECASE)
_AFTER_DIGIT = ("st", "nd", "rd", "th", "s")


@dataclass(frozen=True, slots=True)
class Hypothesis:
    wording: Wording
    fit: float = 0.0
    """The log likelihood of the looks, up to the last of its last word."""
    spans: tuple[Span, ...] = ()
    cut_words: int = 0
    """How many of its words got looks at their first letters only."""
    if_last: float = 0.0
    """What it gains if no more looks come, since the last word is often offered before it is finished."""

    @property
    def score(self) -> float:
        return self.fit + self.wording.log_prob


@dataclass(frozen=True, slots=True)
class Origin:
    """The readings whose last word ends at one look and on one key, best first. Any word may follow any of them."""

    readings: Sequence[Hypothesis]
    expected: Expected


@dataclass(frozen=True)
class Stage:
    """All that is kept of the first `count` looks."""

    count: int
    trails: Trails
    origins: Mapping[int, Origin]
    """Each that a trail names, in rising order."""
    aim: Aims
    pace: Pace
    spellings: Sequence[tuple[str, Trails]] = field(default=())
    """Runs of exact letters, which need be in no lexicon."""
    last_glance: Look | None = None
    last_exact: str = ""
    glances: int = 0
    as_wandering: float = 0.0
    """The fit of all the glances, if they were no sentence at all."""

    @cached_property
    def waiting(self) -> Trails:
        """The trails between words."""
        return self.trails[self.trails["node"] == ROOT]


@dataclass(frozen=True, slots=True)
class _Ended:
    hypothesis: Hypothesis
    letter: int
    aim: Aims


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
        spellings = self._spellings(stage, trails, key, NO_LETTER if letter is None else letter)
        if key == "'":  # the letter tree has none
            return replace(stage, spellings=spellings)
        matched = trails[:0] if letter is None else self._tracer(stage).typed(trails, letter, stage.count, is_spelling)
        ended = self._words(stage, matched, looks, -math.inf) + list(self._spelled_words(stage, spellings))
        staring = stage.trails[: 0 if is_spelling else None].copy()
        staring["fit"] += _STARE
        stage = replace(stage, spellings=spellings, as_wandering=stage.as_wandering + _STARE)
        return self._with(stage, np.concatenate([matched, staring]), ended, shares_look=False)

    def _digit_or_mark(self, stage: Stage, key: str) -> Stage:
        ended = [
            _Ended(self._typed(before, key, stage, gap), NO_LETTER, stage.aim)
            for before, gap in finished_words(stage, _MAX_READINGS)
        ]
        stage = replace(stage, spellings=(), as_wandering=-math.inf)
        return self._with(stage, stage.trails[:0], ended, shares_look=False)

    def _typed(self, before: Hypothesis, key: str, stage: Stage, gap: float) -> Hypothesis:
        """A number is never broken by a space, nor are two joined, unless that is how they were typed."""
        wording, spans, piece, first = before.wording, before.spans, key, stage.count
        if key.isdecimal() and stage.last_exact == "." and re.search(r"[^\W\d]\.\Z", wording.text) and wording.parent:
            wording, piece = wording.parent, " ." + key  # "take .5"
        elif not spans or key in "$£€#(¿¡&" or (key.isdecimal() and not _takes_digit(wording.text, stage.last_exact)):
            piece = " " + key
        else:
            spans, first = spans[:-1], spans[-1][0]
        spans = (*spans, (first, stage.count + 1))
        return Hypothesis(self._wordings.with_typed(wording, piece), before.fit + gap, spans, before.cut_words)

    def _origin(self, readings: Sequence[Hypothesis]) -> Origin:
        return Origin(readings, self._tree.expected(self._wordings.forecast(readings[0].wording)))

    def _tracer(self, stage: Stage) -> Tracer:
        return Tracer(self._tree, self._eyes, {number: origin.expected for number, origin in stage.origins.items()})

    def _open(self, stage: Stage) -> Trails:
        """The trails that may take another letter."""
        return stage.trails[stage.trails["origin"] == 0] if self._request.one_word else stage.trails

    def _spellings(self, stage: Stage, trails: Trails, key: str, letter: int) -> list[tuple[str, Trails]]:
        starts = trails[(trails["node"] == ROOT) & key.isalpha()]
        starts["first"] = stage.count
        runs = [*stage.spellings, *(("", starts[at : at + 1]) for at in range(len(starts)))]
        longer = [(letters + key, trail.spelled_on(run, letter)) for letters, run in runs]
        return heapq.nlargest(_MAX_SPELLINGS, longer, key=lambda run: (run[1]["base"] + run[1]["fit"]).item())

    def _spelled_words(self, stage: Stage, spellings: Iterable[tuple[str, Trails]]) -> Iterator[_Ended]:
        for letters, (run,) in spellings:
            for before in stage.origins[run["origin"]].readings[:3]:
                fit, spans = before.fit + float(run["fit"]), (*before.spans, (int(run["first"]), stage.count + 1))
                if letters in _AFTER_DIGIT and before.wording.text[-1:].isdecimal():
                    spans = (*before.spans[:-1], (before.spans[-1][0], stage.count + 1))
                    wordings = [self._wordings.with_typed(before.wording, letters)]
                else:
                    wordings = list(self._wordings.with_spelled(before.wording, letters))
                for wording in wordings:
                    yield _Ended(Hypothesis(wording, fit, spans, before.cut_words), int(run["letter"]), stage.aim)

    def _words(self, stage: Stage, matched: Trails, looks: Sequence[Look], best: float) -> list[_Ended]:
        """The likeliest readings in which this look ends a word, as the n-grams see them."""
        ends = trail.word_ends(self._tree, matched, cuts_short=self._request.habit.whole_words < 0.8)
        if stage.last_exact:
            ends = ends.only(self._keep_doubles(ends, looks[: stage.count + 1]))
        found: list[tuple[float, int, Hypothesis, Wording, float, float]] = []
        floor = best - _COUNTED_MARGIN
        for before, wording, columns, costs in self._pairings(stage, ends, floor):
            counted = np.log(self._wordings.forecast(wording)[ends.words[columns]] + 1e-30)
            scores = before.fit + wording.log_prob + ends.fits[columns] + costs + counted
            floor = max(floor, float(scores.max()) - _COUNTED_MARGIN)
            for at in np.flatnonzero(scores > floor).tolist():
                found.append((scores[at], columns[at], before, wording, float(costs[at]), float(counted[at])))
        ended = []
        for _, column, before, wording, cost, counted_ in heapq.nlargest(_MAX_CANDIDATES, found, key=lambda f: f[0]):
            last, is_cut = ends.trails[column], bool(ends.unseen[column])
            fit = before.fit + float(last["fit"]) + cost
            spans = (*before.spans, (int(last["first"]), stage.count + 1))
            if_last = max(0.0, _UNFINISHED_WORD - cost) * is_cut
            for longer in self._wordings.with_word(wording, int(ends.words[column]), counted_):
                hypothesis = Hypothesis(longer, fit, spans, before.cut_words + is_cut, if_last)
                ended.append(_Ended(hypothesis, int(last["letter"]), last["aim"]))
        return ended

    def _pairings(
        self, stage: Stage, ends: WordEnds, floor: float
    ) -> Iterator[tuple[Hypothesis, Wording, np.ndarray, Floats]]:
        """Each reading that some of these words could follow, its text with and without a comma, and those words."""
        hopes = ends.fits + np.minimum(ends.log_frequencies + _LIFT, 0)
        origins, hopeful = ends.trails["origin"], []
        costs_for = cache(ends.costs)
        for origin in dict.fromkeys(origins.tolist()):
            columns = np.flatnonzero(origins == origin)
            best = cache(lambda whole_words, at=columns: float((hopes[at] + costs_for(whole_words)[at]).max()))
            hopeful += [
                (each.score + best(self._whole_words(each)), each, columns) for each in stage.origins[origin].readings
            ]
        hopeful = heapq.nlargest(_MAX_PAIRINGS, hopeful, key=lambda each: each[0])
        for hope, before, columns in hopeful:
            if hope > floor:
                costs = costs_for(self._whole_words(before))[columns]
                yield before, before.wording, columns, costs
                if before.wording.text[-1:].isalpha():
                    comma = self._wordings.with_comma(before.wording)
                    if comma.own > _COMMA and hope + comma.own > hopeful[-1][0] - _LIFT:
                        yield before, comma, columns, costs

    def _whole_words(self, before: Hypothesis) -> float:
        words = len(before.spans)
        return (_HABIT_WORDS * self._request.habit.whole_words + words - before.cut_words) / (_HABIT_WORDS + words)

    def _keep_doubles(self, ends: WordEnds, looks: Sequence[Look]) -> list[bool]:
        """A letter that was typed exactly twice running is double in its word."""
        start = int(ends.trails["first"].min(initial=len(looks)))
        keys = [fold(exact_key(self._request.centres, look)) for look in looks[start:]]
        doubles = [(start + at, key * 2) for at, key in enumerate(keys[:-1]) if key.isalpha() and key == keys[at + 1]]
        return [
            all(at < first or double in self._wordings.lexicon.key(word) for at, double in doubles)
            for first, word in zip(ends.trails["first"].tolist(), ends.words.tolist(), strict=True)
        ]

    def _with(self, stage: Stage, trails: Trails, ended: list[_Ended], shares_look: bool) -> Stage:
        """Settle the readings that end at this look, and start a trail from each key that they end on."""
        best = float(trail.promise(trails).max(initial=-math.inf))
        ended.sort(key=lambda end: -end.hypothesis.score)
        floor = max([best, *(end.hypothesis.score for end in ended[:1])]) - _SETTLED_MARGIN
        self._wordings.settle((end.hypothesis.wording for end in ended if end.hypothesis.score > floor), _MAX_TOKENS)
        by_letter: dict[int, list[_Ended]] = {}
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


def finished_words(stage: Stage, n: int) -> list[tuple[Hypothesis, float]]:
    """The best readings that end in a whole word, each with the fit of the looks after it."""
    gaps = trail.since_last_letter(stage.waiting) + stage.waiting["fit"]
    found = [
        (hypothesis, gap)
        for origin, gap in zip(stage.waiting["origin"].tolist(), gaps.tolist(), strict=True)
        for hypothesis in stage.origins[origin].readings
    ]
    return heapq.nlargest(n, found, key=lambda each: each[0].score + each[0].if_last + each[1])


def _origins(stage: Stage) -> set[int]:
    return {*stage.trails["origin"].tolist(), *(run["origin"].item() for _, run in stage.spellings)}


def _takes_digit(text: str, last_exact: str) -> bool:
    """With no space: in a number, after a currency sign, or after one exact letter that is no word, as in B12."""
    return text[-1:].lower() == last_exact and _BEFORE_DIGIT.search(text[-2:]) is not None


def _distinct(ended: Iterable[_Ended]) -> list[_Ended]:
    """The best few, with one for all that have the same words, whatever their commas, capitals and spans."""
    best: dict[tuple[str, int], _Ended] = {}
    for end in sorted(ended, key=lambda end: -end.hypothesis.score):
        first = best.setdefault(name := (end.hypothesis.wording.words, end.letter), end)
        if first is not end:
            gain = math.log1p(math.exp(min(0, end.hypothesis.score - first.hypothesis.score)))
            best[name] = replace(first, hypothesis=replace(first.hypothesis, fit=first.hypothesis.fit + gain))
    kept = heapq.nlargest(_MAX_READINGS, best.values(), key=lambda end: end.hypothesis.score)
    return [end for end in kept if end.hypothesis.score > kept[0].hypothesis.score - _MARGIN]
