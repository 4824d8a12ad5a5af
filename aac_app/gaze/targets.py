"""Which target a gaze is on, and what a selection carries."""

from collections.abc import Iterable
from statistics import median

from msgspec import Struct

from keyboards.geometry import Point
from keyboards.targets import Kind, Target

_REACH = 0.6  # of a key: how far beyond the outermost keys a gaze still counts as on them
_RESTING_REACH = -0.02  # a look past the screen leaves the pointer on its edge, and that must not wake


class Selection(Struct, frozen=True):
    target: Target
    t: float
    point: Point | None
    """Where the gaze rested, for telling which neighbours may have been meant. None when scanning."""


class TargetMap:
    """One screenful of targets."""

    def __init__(self, targets: Iterable[Target] = ()) -> None:
        self.by_id = {target.id: target for target in targets}
        self.keys = [target for target in self.by_id.values() if target.is_key]
        self._texts = [target.rect for target in self.by_id.values() if target.kind is Kind.TEXT]
        sides = [min(key.rect.width, key.rect.height) for key in self.keys]
        self.key_size = median(sides) if sides else 100.0
        """Tolerances are shares of this, so they hold at every resolution and scaling."""

    def at(self, point: Point) -> Target | None:
        """The target under the point. Gaps and the screen's rim go to the nearest; keys lie on top of inert areas."""
        under = [target for target in self.by_id.values() if target.rect.contains(point)]
        nearest = min(under or self.by_id.values(), key=lambda target: _rank(target, point), default=None)
        if nearest is None:
            return None
        reach = _RESTING_REACH if nearest.long_look else _REACH
        return nearest if nearest.rect.outside_by(point) <= reach * self.key_size else None

    def below_text(self, point: Point) -> float | None:
        """How many keys the point is below the last line of a text: negative above that, and None beside it."""
        for text in self._texts:
            if text.x <= point.x < text.x + text.width:
                return (point.y - text.y - text.height) / self.key_size
        return None


def _rank(target: Target, point: Point) -> tuple[float, bool, float]:
    beyond = target.rect.outside_by(point)
    return round(max(beyond, 0), 3), not target.is_key, beyond
