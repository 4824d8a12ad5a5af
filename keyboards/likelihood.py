"""Which key was meant, judged from where the gaze rested."""

import math
from collections.abc import Mapping

from keyboards.geometry import Point, Rect

SPREAD = 0.3
"""Standard deviation of the aiming error, in key widths."""
NEGLIGIBLE = 1e-3


def key_likelihoods(selected: str, gaze: Point, keys: Mapping[str, Rect], spread: float = SPREAD) -> dict[str, float]:
    """Likelihoods that sum to one. No neighbour outranks `selected`: the user watched that key fill, and let it.

    A digit is exact, and no other key is taken for one: the sentence around it cannot tell 10 mg from 20 mg.
    """
    if selected.isdecimal():
        return {selected: 1.0}
    unit = keys[selected]

    def distance_squared(rect: Rect) -> float:
        x, y = rect.centre
        return ((gaze[0] - x) / unit.width) ** 2 + ((gaze[1] - y) / unit.height) ** 2

    own = distance_squared(unit)
    weights = {key: math.exp(min(0, own - distance_squared(rect)) / (2 * spread**2)) for key, rect in keys.items()}
    near = {key: weight for key, weight in weights.items() if weight > NEGLIGIBLE and not key.isdecimal()}
    kept = {selected: 1.0} | near
    total = sum(kept.values())
    return {key: weight / total for key, weight in kept.items()}
