"""A page of large keys, in as many sheets as it takes."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil

from aac_app.composer.page import Page
from aac_app.composer.pages import parts
from aac_app.composer.screen import Kind, Panel, Screen, Target
from keyboards.geometry import Rect


@dataclass(frozen=True)
class Entry:
    """A key that has no place yet. The fields are those of Target."""

    id: str
    label: str
    action: Callable[[], object] | None
    icon: str = ""
    hint: str = ""
    active: bool = False
    kind: Kind = Kind.ENTRY

    def at(self, rect: Rect) -> Target:
        return Target(self.id, self.label, self.kind, rect, self.action, self.icon, self.hint, active=self.active)


class ListPage(Page):
    """Give it `entries` and a `hint`. The standing keys, the message and the paging come with it."""

    columns, rows = 5, 4
    hint = ""
    _sheet = 0

    @abstractmethod
    def entries(self) -> Sequence[Entry]: ...

    def top_keys(self) -> list[Target]:
        """The five keys beside Speak."""
        back = Target("back", "Back", Kind.COMMAND, parts.PICKS[0], self.composer.back, "arrow-left")
        return [back]

    def standing_keys(self) -> list[Target]:
        return [*parts.standing_keys(self.composer), parts.keyboard_key(self.composer)]

    def panels(self) -> tuple[Panel, ...]:
        return parts.reading_area(self.composer, sentences=False, hint=self.hint)

    def screen(self) -> Screen:
        return Screen((*self.standing_keys(), *self.top_keys(), *self._sheet_keys()), self.panels())

    def _sheet_keys(self) -> list[Target]:
        entries = self.entries()
        rows = min(self.rows, max(2, ceil(len(entries) / self.columns)))  # few keys are taller keys
        cells = parts.BODY.cells(self.columns, rows)
        if len(entries) <= len(cells):
            return [entry.at(cell) for entry, cell in zip(entries, cells, strict=False)]
        *cells, previous, following = cells
        sheets = ceil(len(entries) / len(cells))
        sheet = min(self._sheet, sheets - 1)
        place = f"{sheet + 1} of {sheets}"
        turn = [partial(self._turn_to, (sheet + step) % sheets) for step in (-1, 1)]
        return [
            *(entry.at(cell) for entry, cell in zip(entries[sheet * len(cells) :], cells, strict=False)),
            Target("previous", "Previous", Kind.COMMAND, previous, turn[0], "chevron-left"),
            Target("next", "Next", Kind.COMMAND, following, turn[1], "chevron-right", place),
        ]

    def _turn_to(self, sheet: int) -> None:
        self._sheet = sheet
