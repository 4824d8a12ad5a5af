"""How likely a look is: as a look at each letter, as a stray between two letters, or as the eyes wandering.

Every figure is a log density over the look's place and the logarithm of its length.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from predictors.arrays import Floats, Ids
from predictors.glance.habit import DOWN_SCATTER, LETTER_VARIETY, STRAY_LENGTH, STRAY_VARIETY, Place
from predictors.glance.letter_tree import LETTERS
from predictors.initials import fold
from predictors.requests import GlanceHabit, Look

NO_LETTER = len(LETTERS)
"""Where the eyes come from before the first letter, and go to after the last."""
AIM = np.dtype(
    [
        ("offset", np.float32, 2),
        ("doubt", np.float32),  # that offset's variance
        ("variance", np.float32),  # of a look, across the keyboard
        ("falls_short", np.float32),  # the share of looks that do
        ("weight", np.float32),  # how many looks the last two rest on
    ]
)
"""What one reading makes of the tracker and the eyes. It starts from the habit, and each letter corrects it."""
Aims = NDArray[Any]

_OFFSET_DOUBT, _DRIFT = 0.25, 0.035  # standard deviations: at a sentence's start, and from one letter to the next
_SHAPE = np.array([1, DOWN_SCATTER**2], np.float32)
_FALLS_SHORT, _FALLS_SHORT_RANGE = 0.35, (0.1, 0.65)
_SHORTFALL, _SHORTFALL_VARIETY, _SHORT_SCATTER = 0.13, 0.75, 0.08
"""Such a look misses by this share of its jump, give or take most of that, and has this much more scatter."""
_TAILS = 6.0  # degrees of freedom: real looks go wide more often than a Gaussian allows
_FIRST_WEIGHT, _MAX_WEIGHT, _MIN_SCATTER = 4.0, 25.0, 0.11
_PACE_LOOKS = 10  # the habit's pace weighs as much as this many looks
_MEAN_LENGTH = 0.3 * STRAY_LENGTH
_ODD_LENGTHS = 0.04

_LETTER_SHARE, _WAY_SHARE, _AGAIN_SHARE, _MARK_SHARE, _ANYWHERE_SHARE = 0.68, 0.21, 0.07, 0.01, 0.03
"""A look is at the next letter, on the way there, at the last one again, at Space or a mark, or anywhere."""
_WAY, _WAY_WEIGHTS = np.array([0.3, 0.5, 0.68, 0.82, 0.93]), np.array([0.14, 0.16, 0.18, 0.38, 0.14])
"""How far along the way such a stray falls, and how often."""
_WAY_SCATTER, _WAY_LOOKS = np.array([0.52, 0.14]), np.array([3.0, 5.0])
"""Its own scatter, and how many times a look's variance is added to that."""
_AGAIN_SCATTER = 1.6
_WANDER_STEP = np.array([1.5, 0.9])
_WANDER_VARIETY = 0.6
_OFF_THE_KEYS = 1.4  # from the nearest letter's centre
_TOUCHING = 1.3
_NOWHERE = 1e3


@dataclass(frozen=True)
class Sighting:
    """One glance, weighed."""

    place: Floats
    shortfalls: Floats
    """Where a jump from the look before would land if it fell short, from each letter's centre."""
    as_letter: float
    """Before its place is weighed."""
    as_stray: Floats
    """After each letter and before each letter, with `NO_LETTER` last."""
    as_wandering: float


class _Landing(NamedTuple):
    errors: Floats
    variances: Floats
    distances: Floats
    """Squared, in standard deviations."""
    log_density: Floats


@dataclass(frozen=True)
class Pace:
    """The length of this sentence's looks so far, which soon outweighs the habit."""

    log_ms: float
    looks: int = _PACE_LOOKS

    def after(self, ms: float) -> "Pace":
        surprise = min(max(math.log(max(ms, 1)) - _MEAN_LENGTH - self.log_ms, -1), 1)
        return Pace(self.log_ms + surprise / (self.looks + 1), self.looks + 1)


class Eyes:
    def __init__(self, centres: Mapping[str, Place], habit: GlanceHabit) -> None:
        places = [centres.get(letter) or centres.get(fold(letter)) for letter in LETTERS]
        self._has_key = np.array([place is not None for place in places])
        self._centres = np.array([place or (_NOWHERE, _NOWHERE) for place in places], np.float32)
        self._marks = np.array([centres[key] for key in " ',.?" if key in centres]).reshape(-1, 2)
        keys = self._centres[self._has_key]
        self._area = float(np.prod(np.ptp(keys, axis=0) + 1.5)) if len(keys) else 1.0
        starts, ends = self._centres[:, None, None], self._centres[None, :, None]
        self._ways = starts + (ends - starts) * _WAY[:, None]
        self.first_aim = np.array((habit.offset, _OFFSET_DOUBT**2, habit.scatter**2, _FALLS_SHORT, _FIRST_WEIGHT), AIM)
        self.first_pace = Pace(math.log(habit.look_ms))

    @property
    def neighbours(self) -> NDArray[np.bool_]:
        """For each pair of letters, whether their keys touch."""
        return np.hypot(*(self._centres[:, None] - self._centres).T) < _TOUCHING  # type: ignore[no-any-return]

    def sight(self, look: Look, before: Look | None, aim: Aims, pace: Pace) -> Sighting | None:
        """Nothing for a look away from the keys, which says nothing about the sentence."""
        place = np.array(look[:2])
        meant = place - aim["offset"]
        if np.hypot(*(meant - self._centres).T).min() > _OFF_THE_KEYS:
            return None
        length = math.log(max(look[2], 1)) - pace.log_ms
        of_letter, of_stray = _of_length(length, LETTER_VARIETY), _of_length(length - STRAY_LENGTH, STRAY_VARIETY)
        of_any = _of_length(length, _WANDER_VARIETY)
        scatter = np.sqrt(aim["variance"] * _SHAPE * _AGAIN_SCATTER**2 + aim["doubt"])
        strays = np.empty((NO_LETTER + 1, NO_LETTER + 1))
        way_scatter = np.sqrt(_WAY_SCATTER**2 + _WAY_LOOKS * aim["variance"] * _SHAPE + aim["doubt"])
        strays[:-1, :-1] = _WAY_SHARE * _gaussian(meant - self._ways, way_scatter) @ _WAY_WEIGHTS
        strays[-1, :-1] = strays[:-1, :-1][self._has_key].mean(axis=0)
        strays[:, -1] = strays[:, :-1][:, self._has_key].mean(axis=1)
        strays[:-1] += _AGAIN_SHARE * _gaussian(meant - self._centres, scatter)[:, None]
        at_marks = _MARK_SHARE * _gaussian(meant - self._marks, scatter).sum()
        nearby = float(_gaussian(place - before[:2], _WANDER_STEP)) if before else 1 / self._area
        wandering = (nearby + 1 / self._area) / 2 * of_any
        strays = strays * of_stray + at_marks * of_letter + _ANYWHERE_SHARE * wandering
        return Sighting(
            place.astype(np.float32),
            (_SHORTFALL * ((before or look)[:2] - aim["offset"] - self._centres)).astype(np.float32),
            math.log(_LETTER_SHARE * of_letter),
            np.log(strays).astype(np.float32),
            math.log(wandering),
        )

    def near(self, place: Floats, aim: Aims, n: int) -> Ids:
        """The letters that a look is nearest to."""
        return np.argsort(np.hypot(*(place - aim["offset"] - self._centres).T), kind="stable")[:n]

    def fit(self, sighting: Sighting, aims: Aims, letters: Ids) -> Floats:
        """Of a look's place, for each aim and each letter."""
        close, wide = self._landings(sighting, aims[:, None], letters[None, :])
        return np.logaddexp(close.log_density, wide.log_density)

    def corrected(self, sighting: Sighting, aims: Aims, letters: Ids) -> Aims:
        """Each aim, once this look is taken to be at its letter: a Kalman filter that weighs both kinds of landing."""
        close, wide = self._landings(sighting, aims, letters)
        share = np.exp(close.log_density - np.logaddexp(close.log_density, wide.log_density))[:, None]
        gains = [part * aims["doubt"][:, None] / each.variances for part, each in ((share, close), (1 - share, wide))]
        distances = share[:, 0] * close.distances + (1 - share[:, 0]) * wide.distances
        new = np.empty(len(aims), AIM)
        new["offset"] = aims["offset"] + gains[0] * close.errors + gains[1] * wide.errors
        new["doubt"] = aims["doubt"] * (1 - (gains[0] + gains[1]).mean(axis=1)) + _DRIFT**2
        new["weight"] = np.minimum(aims["weight"] + 1, _MAX_WEIGHT)
        news = (1 - share[:, 0] - aims["falls_short"]) / new["weight"]
        new["falls_short"] = np.clip(aims["falls_short"] + news, *_FALLS_SHORT_RANGE)
        growth = 1 + (np.minimum(distances / 2, 4) - 1) / new["weight"]
        new["variance"] = np.maximum(aims["variance"] * growth, _MIN_SCATTER**2)
        return new

    def _landings(self, sighting: Sighting, aims: Aims, letters: Ids) -> tuple[_Landing, _Landing]:
        """Most looks land close. Others fall short of their key, the more so after a long jump."""
        errors = sighting.place - aims["offset"] - self._centres[letters]
        own, doubt = aims["variance"][..., None] * _SHAPE, aims["doubt"][..., None]
        short = sighting.shortfalls[letters]
        wide_variances = own + doubt + _SHORT_SCATTER**2 + (_SHORTFALL_VARIETY * short) ** 2
        share = aims["falls_short"]
        return _landing(errors, own + doubt, 1 - share), _landing(errors - short, wide_variances, share)


def _landing(errors: Floats, variances: Floats, share: Floats) -> _Landing:
    squares = errors**2 / variances
    distances = squares[..., 0] + squares[..., 1]
    peak = np.log(share / (2 * np.pi * np.sqrt(variances[..., 0] * variances[..., 1])))
    return _Landing(errors, variances, distances, peak - (_TAILS / 2 + 1) * np.log1p(distances / _TAILS))


def _gaussian(errors: NDArray[Any], scatter: NDArray[Any]) -> NDArray[Any]:
    squares = (errors / scatter) ** 2
    return np.exp(-(squares[..., 0] + squares[..., 1]) / 2) / (2 * np.pi * scatter.prod())  # type: ignore[no-any-return]


def _of_length(error: float, variety: float) -> float:
    """A few looks have any length, so that no length alone settles what a look was."""
    usual = math.exp(-((error / variety) ** 2) / 2) / variety
    return ((1 - _ODD_LENGTHS) * usual + _ODD_LENGTHS / (1 + error**2)) / math.sqrt(2 * math.pi)
