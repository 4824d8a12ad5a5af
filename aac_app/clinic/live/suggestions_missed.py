"""Which suggestions would have helped, judged from where the message went next."""

from collections.abc import Sequence
from typing import NamedTuple

from predictors.initials import comparable, plain


class Moment(NamedTuple):
    """The screen just before a selection."""

    message: str
    offers: tuple[str, ...] = ()
    """The message as each suggestion would leave it."""


class Misses(NamedTuple):
    missed: int
    avoidable: int


def find_misses(moments: Sequence[Moment], final: str) -> Misses:
    """A suggestion was missed if the client then took several selections to reach the very message it offered."""
    reached = {_state(moment.message, final): at for at, moment in enumerate(moments)}
    missed, fewest = set(), list(range(len(moments)))
    for at, moment in enumerate(moments):
        if at:
            fewest[at] = min(fewest[at], fewest[at - 1] + 1)
        for offer in (_state(offer, final) for offer in moment.offers):
            arrival = _arrival(moments, offer, at, final) if reached.get(offer, 0) > at + 1 else 0
            if arrival > at + 1 and _begins(comparable(final), offer):
                missed.add(offer)
                fewest[arrival] = min(fewest[arrival], fewest[at] + 1)
    return Misses(len(missed), len(moments) - 1 - fewest[-1] if moments else 0)


def _state(message: str, final: str) -> str:
    return comparable(final) if comparable(message) == comparable(final) else " ".join(plain(message).split())


def _arrival(moments: Sequence[Moment], state: str, start: int, final: str) -> int:
    """When the message next is `state`, with the space that a pick would have added."""
    at = next(at for at in range(start, len(moments)) if _state(moments[at].message, final) == state)
    following = moments[at + 1].message if at + 1 < len(moments) else ""
    return at + (plain(following) == plain(moments[at].message) + " ")


def _begins(whole: str, start: str) -> bool:
    following = whole[len(start) :][:1]
    return whole.startswith(start) and not (following.isalnum() or following == "'")
