"""The places in which suggestions show."""

from collections.abc import Callable, Sequence

from predictors.initials import comparable


class Slots:
    """A row of suggestions in which an option, once shown, stays where it is until the user's next key."""

    def __init__(self, count: int) -> None:
        self.shown = [""] * count
        """An empty string is an empty slot."""
        self.answered = False
        """Until the question has an answer, what shows is left over from the last one."""
        self.held: frozenset[int] = frozenset()
        """A dwell is running on these slots, so even a leftover stays."""
        self._last_places = [""] * count

    @property
    def first(self) -> str:
        return next(filter(None, self.shown), "")

    def offer(self, options: Sequence[str], most: int | None = None) -> None:
        """Fill empty slots from these, best first, until `most` are full. A word that was just up gets its old slot."""
        waiting: dict[str, str] = {}
        for option in filter(None, options):
            waiting.setdefault(comparable(option), option)
        slots = [option if self.answered or slot in self.held else "" for slot, option in enumerate(self.shown)]
        staying = {comparable(option) for option in slots if option}
        room = max(0, min(most or len(slots), len(slots)) - len(staying))
        waiting = dict([entry for entry in waiting.items() if entry[0] not in staying][:room])
        slots = [option or waiting.pop(place, "") for option, place in zip(slots, self._last_places, strict=True)]
        newcomers = iter(waiting.values())
        self.shown = [option or next(newcomers, "") for option in slots]
        self._last_places = [comparable(option) for option in self.shown]
        self.answered = True

    def keep(self, still_fits: Callable[[str], bool]) -> None:
        """The question changed: until its answer comes, show only what answers it too."""
        self.held, self.answered = frozenset(), False
        self.shown = [option if option and still_fits(option) else "" for option in self.shown]
