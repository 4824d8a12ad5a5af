"""Figures with their confidence intervals."""

from collections.abc import Iterable
from math import sqrt
from statistics import stdev

from msgspec import Struct

CONFIDENCE = 0.95
CHARACTERS_PER_WORD = 5


class Estimate(Struct, frozen=True):
    value: float
    low: float | None = None
    high: float | None = None
    """None when there was only one observation."""


def ratio(pairs: Iterable[tuple[float, float]], least: float = 0, most: float = float("inf")) -> Estimate | None:
    """The sum of the first values over that of the second, with the ratio estimator's t interval."""
    from scipy.special import stdtrit

    pairs = list(pairs)
    total = sum(below for _, below in pairs)
    if total <= 0:
        return None
    value = sum(above for above, _ in pairs) / total
    if len(pairs) < 2:
        return Estimate(value=round(value, 2))
    error = stdev(above - value * below for above, below in pairs) * sqrt(len(pairs)) / total
    margin = float(stdtrit(len(pairs) - 1, (1 + CONFIDENCE) / 2)) * error
    low, high = max(least, value - margin), min(most, value + margin)
    return Estimate(value=round(value, 2), low=round(low, 2), high=round(high, 2))


def words_a_minute(characters: int, seconds: float) -> tuple[float, float]:
    """A pair for `ratio`."""
    return characters / CHARACTERS_PER_WORD, seconds / 60
