"""The looks of one glanced sentence or word, and what is known of how this user glances."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from math import dist
from typing import NamedTuple

from msgspec import DecodeError, json

from aac_app.composer.active_profile import ActiveProfile
from keyboards.geometry import Rect
from keyboards.layout import load_layout
from predictors.glance.habit import learn_habit
from predictors.requests import EXACT_MS, GlanceHabit

HABIT = "glance_habit"
"""Its name in the profile's state."""
# Multiples of this user's usual look at a letter.
THINKING, DOUBTFUL, LONG_LOOK = 3.0, 0.75, 4.5
DELIBERATE, LONGEST_SEARCH = 0.95, 4.5
LONG_LOOK_DWELLS, LONGEST_LONG_LOOK_S = 1.5, 3.0


class Look(NamedTuple):
    """A fixation, on the grid."""

    x: float
    y: float
    ms: float

    @property
    def is_exact(self) -> bool:
        return self.ms >= EXACT_MS


Centres = dict[str, tuple[float, float]]


def letter_centres(layout: str, area: Rect) -> Centres:
    placed = load_layout(layout).place(area).items()
    return {key: (rect.centre.x, rect.centre.y) for key, rect in placed if len(key) == 1 and key.isalpha()}


class Habit:
    """This user's offset, scatter and pace. They are numbers, from which no text can be read."""

    def __init__(self, profile: ActiveProfile) -> None:
        self._profile = profile
        self.reload()

    def reload(self) -> None:
        self.known, profile = GlanceHabit(), self._profile
        with suppress(DecodeError):  # there is none yet
            self.known = json.decode(profile.read(partial(profile.stored.state, HABIT), ""), type=GlanceHabit)

    def long_look_s(self, dwell_ms: int) -> float:
        """Far longer than any look that is only a glance."""
        usual = min(LONG_LOOK * self.known.look_ms / 1000, LONGEST_LONG_LOOK_S)
        return max(usual, LONG_LOOK_DWELLS * dwell_ms / 1000)

    def weight(self, looks: Iterable[Look]) -> float:
        """How many letters' worth of time they took."""
        return sum(look.ms for look in looks) / self.known.look_ms

    def is_search(self, looks: Sequence[Look]) -> bool:
        """Whether they may all have been on the way to one key. Eyes that hunt do not linger."""
        lingering = sum(look.ms >= DELIBERATE * self.known.look_ms for look in looks)
        return lingering < 2 and self.weight(looks) < LONGEST_SEARCH

    def glanced(self, look: Look) -> Look:
        """The decoder takes a longer look for a surer letter, but a very long one may have been thought."""
        return self.doubtful(look) if look.ms > THINKING * self.known.look_ms or look.is_exact else look

    def doubtful(self, look: Look) -> Look:
        """As likely a stray as a letter."""
        return look._replace(ms=round(DOUBTFUL * self.known.look_ms))

    def learn(self, centres: Centres, looks: Sequence[Look], sentence: str) -> None:
        if looks and not self._profile.private:
            self.known = learn_habit(self.known, centres, tuple(looks), sentence)
            self._profile.keep(partial(self._profile.stored.set_state, HABIT, json.encode(self.known).decode()))


class Trail:
    """Glances, with the letters that long looks typed among them."""

    def __init__(self, habit: Habit, centres: Centres) -> None:
        self.habit, self.centres = habit, centres
        self.looks: tuple[Look, ...] = ()

    @property
    def glances(self) -> tuple[Look, ...]:
        return tuple(look for look in self.looks if not look.is_exact)

    def add(self, looks: Iterable[Look]) -> None:
        self.looks = (*self.looks, *looks)

    def add_exact(self, letter: str) -> None:
        while self.looks and not self.looks[-1].is_exact and dist(self.looks[-1][:2], self.centres[letter]) < 0.5:
            self.looks = self.looks[:-1]  # the start of this very look
        exact = [at for at, look in enumerate(self.looks) if look.is_exact]
        if exact and self.habit.is_search(self.looks[exact[-1] + 1 :]):
            self.looks = self.looks[: exact[-1] + 1]
        self.add([Look(*self.centres[letter], EXACT_MS)])

    def doubt_last(self) -> None:
        """The long look went on and on, so the user was thinking."""
        if self.looks and self.looks[-1].is_exact:
            self.looks = (*self.looks[:-1], self.habit.doubtful(self.looks[-1]))
