"""A row of suggestions in which nothing moves that can stay."""

from collections.abc import Callable, Sequence

from predictors.initials import comparable


class Slots:
    def __init__(self, count: int) -> None:
        self.shown = [""] * count
        """An empty string is an empty slot."""
        self._ranked: list[str] = []
        self._last_places: list[str] = []
        self._held: frozenset[int] = frozenset()

    @property
    def best(self) -> str:
        return self._ranked[0] if self._ranked else ""

    @property
    def settled(self) -> bool:
        """False while a held slot keeps an option out."""
        return set(self._ranked) <= set(self.shown)

    def offer(self, options: Sequence[str]) -> None:
        """Show these, best first. One that was already showing keeps its slot."""
        unique: dict[str, str] = {}
        for option in filter(None, options):
            unique.setdefault(comparable(option), option)
        self._ranked = list(unique.values())[: len(self.shown)]
        self._arrange()

    def keep(self, still_fits: Callable[[str], bool]) -> None:
        """The question changed: until its answer comes, show only what answers it too."""
        self._held = frozenset()
        self._ranked = [option for option in self._ranked if still_fits(option)]
        self.shown = [option if option in self._ranked else "" for option in self.shown]

    def hold(self, slots: frozenset[int]) -> None:
        """A dwell is running on these slots, so they must not change."""
        if slots != self._held:
            self._held = slots
            if not self.settled or set(self.shown) - {"", *self._ranked}:
                self._arrange()

    def _arrange(self) -> None:
        waiting = {comparable(option): option for option in self._ranked}
        slots = [""] * len(self.shown)
        for index in self._held:
            slots[index] = self.shown[index]
            waiting.pop(comparable(slots[index]), None)
        for index, place in enumerate(self._last_places):
            slots[index] = slots[index] or waiting.pop(place, "")
        newcomers = iter(waiting.values())
        self.shown = [option or next(newcomers, "") for option in slots]
        self._last_places = [comparable(option) for option in self.shown]
