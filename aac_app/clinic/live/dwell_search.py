"""The dwell assessment: which time to try next, and which to recommend.

A few phrases at one time say little, so all of them are used at once. Slips are taken to fall as the dwell lengthens,
along a curve whose place, steepness and floor are unknown. Each such curve is weighed by how well it fits.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product
from math import exp, log
from statistics import fmean
from typing import NamedTuple

from msgspec import structs

from aac_app.clinic import Condition
from aac_app.clinic.access import DWELL_TIMES, Access, Rating
from aac_app.clinic.live import Purpose, Task
from aac_app.clinic.live.plan import Plan, Step
from aac_app.clinic.live.results import Session, Trial
from aac_app.clinic.phrases import Phrase

PHRASE_SET = "short"
MOST_PHRASES, FEWEST_TRIALS = 20, 4
LONGEST_STEP, STRUGGLING = 3, 0.15
"""How far down `DWELL_TIMES` the next try may go; and the share of slips after which it goes no further."""
READING_S = 10
"""Allowed for reading each phrase and choosing Start."""
SEARCH_S, LAST_START_S = 330, 450
"""No phrase begins later than this: to try a rival time, and at all."""
LONGEST_TRIAL_S = 90
GENTLEST_START_MS = 600
SLIP_COST = 2.5
"""In selections. A slip takes two, itself and Delete; the rest leans the choice towards accuracy."""
NEARLY = 0.95
WORTH_TRYING = 0.01
"""The gain in speed, as a share, that another time must promise on average."""
ENOUGH_AT_BEST, GENTLER_TRIALS, MOST_RATINGS = 4, 2, 3
MOST_LEFT_WRONG = 3
"""Speak chosen too early is one slip, however much of the phrase is missing."""

_FLOORS = (0.002, 0.005, 0.012, 0.025, 0.05, 0.12)
_MIDDLES_MS = tuple(100 * 1.14**step for step in range(24))
_SPREADS = (0.08, 0.15, 0.28)
_RISES = (0.2, 0.35)
_CURVES = [
    {ms: floor + rise / (1 + (ms / middle) ** (1 / spread)) for ms in DWELL_TIMES}
    for floor, middle, spread, rise in product(_FLOORS, _MIDDLES_MS, _SPREADS, _RISES)
]
_USUAL_SLOPE, _SLOPE_WEIGHT = 1.15, 3.0
"""Seconds that a selection gains for each second of dwell, and how much evidence it takes to move that."""


class Attempt(NamedTuple):
    dwell_ms: int
    selections: int
    slips: float
    seconds: float

    @classmethod
    def of(cls, trial: Trial) -> "Attempt":
        """A slip was erased, or cost selections in some other way, or was left in."""
        counts, selections = trial.counts, max(trial.counts.selections, 1)
        mended = (counts.keystrokes - counts.characters - 1) / 2
        left = 0 if counts.right else min(counts.not_fixed or 0, MOST_LEFT_WRONG)
        slips = min(max(min(counts.fixed, selections / 2), mended) + left, selections)
        return cls(dwell_of(trial.step), selections, slips, counts.seconds)

    def fit(self, slip_rate: float) -> float:
        """The logarithm of its likelihood."""
        return self.slips * log(slip_rate) + (self.selections - self.slips) * log(1 - slip_rate)


def dwell_of(step: Step) -> int:
    return step.access.dwell_ms if step.access else 0


def first_plan(usual_ms: float, phrases: Iterator[Phrase]) -> Plan:
    """It starts with practice, at about the client's usual time."""
    start = min(DWELL_TIMES, key=lambda ms: abs(ms - max(usual_ms, GENTLEST_START_MS)))
    step = Step(Condition.LETTERS, True, next(phrases), Access(dwell_ms=start))
    return Plan(Task.COPY, (step,), Purpose.DWELL, PHRASE_SET, tuple(islice(phrases, MOST_PHRASES - 1)))


def extended(session: Session) -> Plan:
    """With one more step, if one is needed before the client is asked how it felt."""
    plan = session.plan
    dwell_ms = _gentler(session) if session.ratings else _searching(session)
    if not (dwell_ms and plan.spare):
        return plan
    step = Step(Condition.LETTERS, False, plan.spare[0], Access(dwell_ms=dwell_ms))
    return structs.replace(plan, steps=(*plan.steps, step), spare=plan.spare[1:])


def recommended(session: Session) -> int | None:
    """The best of the times that were tried. If that was a strain, the one that the client found easiest."""
    if not (attempts := list(map(Attempt.of, session.scored))):
        return None
    rated = _rated(session)
    tried = Counter(each.dwell_ms for each in attempts)
    repeated, first_rated = [ms for ms in tried if tried[ms] > 1], next(iter(rated), 0)
    best = _Outlook(attempts).best(repeated or tried, held=first_rated if first_rated in repeated else 0)
    if any(rating.is_too_much and dwell_ms >= best for dwell_ms, rating in rated.items()):
        return min(rated, key=lambda dwell_ms: (rated[dwell_ms].strain, dwell_ms))
    return best


class _Outlook:
    """The speed that each curve gives at each time, and how likely each curve is."""

    def __init__(self, attempts: Sequence[Attempt]) -> None:
        fits = [sum(each.fit(curve[each.dwell_ms]) for each in attempts) for curve in _CURVES]
        closest, seconds = max(fits), _selection_seconds(attempts)
        self._weights = [exp(fit - closest) for fit in fits]
        self._speeds = {ms: [(1 - SLIP_COST * curve[ms]) / seconds[ms] for curve in _CURVES] for ms in DWELL_TIMES}

    def speed(self, dwell_ms: int) -> float:
        return fmean(self._speeds[dwell_ms], self._weights)

    def promise(self, dwell_ms: int, over: int) -> float:
        """How much quicker it may prove, as a share. This is Bayesian optimisation's expected improvement."""
        gains = [max(new - old, 0) for new, old in zip(self._speeds[dwell_ms], self._speeds[over], strict=True)]
        return fmean(gains, self._weights) / max(self.speed(over), 1e-3)

    def best(self, times: Iterable[int], held: int = 0) -> int:
        """The `held` time keeps its place unless another is plainly better, so that the one rated is the one chosen."""
        best = max(times, key=self.speed)
        return held if held and self.speed(held) >= NEARLY * self.speed(best) else best


def _selection_seconds(attempts: Sequence[Attempt]) -> dict[int, float]:
    """A straight line through the trials. Until they cover several times, it has the usual slope."""
    count = sum(each.selections for each in attempts)
    dwell = sum(each.selections * each.dwell_ms / 1000 for each in attempts) / count
    mean = sum(each.seconds for each in attempts) / count
    together = sum((a.dwell_ms / 1000 - dwell) * (a.seconds - a.selections * mean) for a in attempts)
    spread = sum(a.selections * (a.dwell_ms / 1000 - dwell) ** 2 for a in attempts)
    slope = (together + _SLOPE_WEIGHT * _USUAL_SLOPE) / (spread + _SLOPE_WEIGHT)
    return {ms: max(mean + slope * (ms / 1000 - dwell), ms / 1000) for ms in DWELL_TIMES}


def _searching(session: Session) -> int | None:
    last, spent = dwell_of(session.plan.steps[-1]), _spent(session)
    if spent > LAST_START_S:
        return None
    if not session.trials:
        return last
    outlook = _Outlook(list(map(Attempt.of, session.scored or session.trials)))
    tried = Counter(dwell_of(trial.step) for trial in session.scored)
    times = _within_reach(list(map(Attempt.of, session.trials)))
    if spent >= SEARCH_S:  # too late to confirm a new one, unless all so far were too quick
        times = [ms for ms in times if tried[ms] or ms > max(tried, default=0)]
    best = outlook.best(times, held=last if spent >= SEARCH_S and tried[last] else 0)
    promises = {ms: outlook.promise(ms, over=best) / (1 + tried[ms]) for ms in times}
    rival = max(promises, key=promises.__getitem__)
    if spent < SEARCH_S and tried[best] > tried[rival] and promises[rival] > WORTH_TRYING:
        return rival
    return best if tried[best] < ENOUGH_AT_BEST or last != best or tried.total() < FEWEST_TRIALS else None


def _within_reach(attempts: Sequence[Attempt]) -> Sequence[int]:
    """Nobody is thrown at a time that is far too quick for them."""
    quickest = min(each.dwell_ms for each in attempts)
    there = [each for each in attempts if each.dwell_ms == quickest]
    struggled = sum(each.slips for each in there) > STRUGGLING * sum(each.selections for each in there)
    return DWELL_TIMES[max(DWELL_TIMES.index(quickest) - (0 if struggled else LONGEST_STEP), 0) :]


def _gentler(session: Session) -> int | None:
    """After a time that was a strain, the next longer one, for as long as that helps."""
    *earlier, (dwell_ms, rating) = _rated(session).items()
    helped = all(rating.strain < other.strain for _, other in earlier)
    since = len(session.plan.steps) - 1 - max(session.ratings)
    has_room = len(session.ratings) < MOST_RATINGS and since < GENTLER_TRIALS and _spent(session) < LAST_START_S
    if not (rating.is_too_much and helped and has_room):
        return None
    return min((ms for ms in DWELL_TIMES if ms > dwell_ms), default=None)


def _rated(session: Session) -> dict[int, Rating]:
    return {dwell_of(session.plan.steps[at]): rating for at, rating in session.ratings.items()}


def _spent(session: Session) -> float:
    pages = len(session.plan.steps) + 2 * len(session.ratings)
    return READING_S * pages + sum(trial.counts.seconds for trial in session.trials)
