"""The kinds of page that offer choices: lists in sheets, named groups, cards to read, answers, and confirmations."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from math import ceil

from aac_app.composer.composer import Composer
from aac_app.composer.page import Page
from aac_app.composer.pages import parts
from aac_app.composer.pages.base import BasePage
from aac_app.composer.screen import CardPanel, Panel, Screen, TextPanel
from aac_app.profile.storage.damaged import erasure_warning
from assets.translation import later, tr
from keyboards.geometry import Rect
from keyboards.targets import Button, Kind, Target

NOTHING_HERE = Rect(1, 2.6, 9, 1.4)
# A gap lies between them, so that a gaze that reads low does not answer.
TEXT, ANSWERS = Rect(0.5, 2.05, 10, 2), Rect(0, 4.5, 11, 1.5)
GUTTER = 0.24
"""Between one card's key and the next card."""
GROUP_NAME = 2
"""Its width. Eyes that have just selected More rest here, on no key."""


class ListPage(BasePage):
    """Give it `entries`, a `title` and a `hint`. The standing keys, the message and the paging come with it."""

    columns, rows = 5, 4
    title = hint = ""
    reading = parts.READING
    when_empty = ""
    """Shown in place of the entries, if there are none."""
    showing: int | None = None
    """The number of an entry whose sheet is shown, for a picture of the page."""
    _sheet = 0

    @abstractmethod
    def entries(self) -> Sequence[Button]: ...

    def top_keys(self) -> list[Target]:
        """The five keys beside Speak."""
        return [parts.back_key(self.composer)]

    def standing_keys(self) -> list[Target]:
        return [*parts.standing_keys(self.composer), parts.keyboard_key(self.composer)]

    def panels(self) -> tuple[Panel, ...]:
        title, hint = tr(self.title), tr(self.hint)
        panels = parts.reading_area(self.composer, self.reading, sentences=False, title=title, hint=hint)
        if self.when_empty and not self.entries():
            return *panels, TextPanel(NOTHING_HERE, tr(self.when_empty), 0.26, muted=True)
        return panels

    def screen(self) -> Screen:
        return Screen((*self.standing_keys(), *self.top_keys(), *self.body_keys()), self.panels())

    def body_keys(self) -> list[Target]:
        entries = self.entries()
        rows = min(self.rows, max(2, ceil(len(entries) / self.columns)))  # few keys are taller keys
        cells = parts.BODY.cells(self.columns, rows)
        if len(entries) <= len(cells):
            return parts.placed(entries, cells)
        *cells, previous, following = cells
        shown, turning = self.sheet(entries, len(cells), previous, following)
        return [*parts.placed(shown, cells), *turning]

    def sheet(
        self, entries: Sequence[Button], size: int, previous: Rect, following: Rect
    ) -> tuple[Sequence[Button], list[Target]]:
        """The entries that show now, and the keys that turn to the others."""
        sheets = ceil(len(entries) / size)
        if sheets <= 1:
            return entries, []
        sheet = min(self._sheet if self.showing is None else self.showing // size, sheets - 1)
        return entries[sheet * size :][:size], parts.turning_keys(sheet, sheets, self._turn_to, previous, following)

    def _turn_to(self, sheet: int) -> None:
        self._sheet = sheet


class GroupsPage(ListPage):
    """A row for each group of entries, with its name on the left. A key with nothing to do leaves its place empty."""

    columns, rows = 4, 3

    @abstractmethod
    def groups(self) -> Mapping[str, Sequence[Button]]: ...

    def entries(self) -> list[Button]:
        return [entry for group in self.groups().values() for entry in group]

    def screen(self) -> Screen:
        keys, names = [*self.standing_keys(), *self.top_keys()], []
        for (name, group), row in zip(self.groups().items(), parts.BODY.cells(1, self.rows), strict=False):
            cells = replace(row, x=GROUP_NAME, width=row.width - GROUP_NAME).cells(self.columns)
            for key in parts.placed(group, cells):  # an idle entry would be greyed, but an idle command is not drawn
                keys.append(replace(key, kind=key.kind if key.action else Kind.COMMAND, in_menu=True))
            if any(key.action for key in group) and not self.composer.settings.display.large_keys:
                names.append(TextPanel(replace(row, width=GROUP_NAME), name, muted=True))
        return Screen(tuple(keys), (*self.panels(), *names))

    def opening(self, page: Callable[[Composer], Page]) -> Callable[[], None]:
        return lambda: self.composer.open(page(self.composer))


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


class CardsPage(ListPage):
    """Each entry's label is inert text, beside a key that shows the entry's icon and hint."""

    columns, rows = 3, 4
    tool_places: Sequence[Rect] = parts.PICKS[1:3]
    _loaded: tuple[int, Sequence[Button]] | None = None

    @abstractmethod
    def load(self) -> Sequence[Button]:
        """Read from the profile; called again only after it changes."""

    def tools(self) -> list[Button]:
        """More keys, one for each of the `tool_places`."""
        return []

    def entries(self) -> Sequence[Button]:
        profile = self.composer.profile
        if not self._loaded or self._loaded[0] != profile.revision:
            self._loaded = profile.revision, profile.read(self.load, ())
        if self.composer.settings.display.large_keys:  # keys move there, so each has to carry its own text
            return [replace(entry, icon="", hint="") for entry in self._loaded[1]]
        return self._loaded[1]

    def top_keys(self) -> list[Target]:
        return [*super().top_keys(), *parts.placed(self.tools(), self.tool_places)]

    def screen(self) -> Screen:
        if self.composer.settings.display.large_keys:
            return super().screen()
        cells = parts.BODY.cells(self.columns, self.rows)
        shown, turning = self.sheet(self.entries(), len(cells), *parts.PICKS[3:])
        keys, cards = [*self.standing_keys(), *self.top_keys(), *turning], []
        for entry, cell in zip(shown, cells, strict=False):
            text = Rect(cell.x + GUTTER / 2, cell.y, cell.width - GUTTER - 1, cell.height)
            cards.append(CardPanel(text, entry.label))
            keys.append(replace(entry, label=entry.hint, hint="").at(Rect(text.x + text.width, cell.y)))
        return Screen(tuple(keys), (*self.panels(), *cards))


class ConfirmPage(AnswersPage):
    """For what Undo cannot bring back. The keys that lead here are on the right, so on the right is No."""

    title, hint = later("Are you sure?"), later("This cannot be undone.")

    def __init__(self, composer: Composer, question: str, verb: str, action: Callable[[], object]) -> None:
        super().__init__(composer)
        self.text, self._verb, self._action = question, verb, action

    def entries(self) -> list[Button]:
        return [
            Button("confirm", self._verb, self.composer.then_home(self._action), "trash-2", kind=Kind.DESTRUCTIVE),
            Button("keep", tr("No, keep it"), self.composer.back, "arrow-left"),
        ]


class ErasePage(ConfirmPage):
    """Before `Database.erase`, which may take more than was asked."""

    def panels(self) -> tuple[Panel, ...]:
        self.hint = f"{tr(ConfirmPage.hint)} {tr(erasure_warning(self.composer.profile.stored.folder))}".rstrip()
        return super().panels()


def quoted(text: str, limit: int = 120) -> str:
    return f"“{text if len(text) <= limit else text[:limit] + '…'}”"
