"""Pages of large keys: a list, in as many sheets as it takes, and a row of answers under a text."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import ceil

from aac_app.composer.pages import parts
from aac_app.composer.pages.base import BasePage
from aac_app.composer.screen import Panel, Screen, TextPanel
from keyboards.geometry import Rect
from keyboards.targets import Entry, Kind, Target

NOTHING_HERE = Rect(1, 2.6, 9, 1.4)
# A gap lies between them, so that a gaze that reads low does not answer.
TEXT, ANSWERS = Rect(0.5, 2.05, 10, 2), Rect(0, 4.5, 11, 1.5)


class ListPage(BasePage):
    """Give it `entries`, a `title` and a `hint`. The standing keys, the message and the paging come with it."""

    columns, rows = 5, 4
    title = hint = ""
    when_empty = ""
    """Shown in place of the entries, if there are none."""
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
        panels = parts.reading_area(self.composer, sentences=False, title=self.title, hint=self.hint)
        if self.when_empty and not self.entries():
            return *panels, TextPanel(NOTHING_HERE, self.when_empty, 0.26, muted=True)
        return panels

    def screen(self) -> Screen:
        return Screen((*self.standing_keys(), *self.top_keys(), *self.body_keys()), self.panels())

    def body_keys(self) -> list[Target]:
        entries = self.entries()
        rows = min(self.rows, max(2, ceil(len(entries) / self.columns)))  # few keys are taller keys
        cells = parts.BODY.cells(self.columns, rows)
        if len(entries) <= len(cells):
            return [entry.at(cell) for entry, cell in zip(entries, cells, strict=False)]
        *cells, previous, following = cells
        shown, turning = self.sheet(entries, len(cells), previous, following)
        return [*(entry.at(cell) for entry, cell in zip(shown, cells, strict=False)), *turning]

    def sheet(
        self, entries: Sequence[Entry], size: int, previous: Rect, following: Rect
    ) -> tuple[Sequence[Entry], list[Target]]:
        """The entries that show now, and the keys that turn to the others."""
        sheets = ceil(len(entries) / size)
        if sheets <= 1:
            return entries, []
        sheet = min(self._sheet, sheets - 1)
        back, on = (partial(self._turn_to, (sheet + step) % sheets) for step in (-1, 1))
        return entries[sheet * size :][:size], [
            Target("previous", "Previous", Kind.COMMAND, previous, back, "chevron-left"),
            Target("next", "Next", Kind.COMMAND, following, on, "chevron-right", f"{sheet + 1} of {sheets}"),
        ]

    def _turn_to(self, sheet: int) -> None:
        self._sheet = sheet


class AnswersPage(ListPage):
    """A `text` to read, and under it one row of entries, in the middle."""

    columns = 4
    text = ""

    def panels(self) -> tuple[Panel, ...]:
        return *super().panels(), TextPanel(TEXT, self.text, 0.32)

    def body_keys(self) -> list[Target]:
        entries, width = self.entries(), ANSWERS.width / self.columns
        left = (ANSWERS.width - width * len(entries)) / 2
        return [entry.at(replace(ANSWERS, x=left + at * width, width=width)) for at, entry in enumerate(entries)]
