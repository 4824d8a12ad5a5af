"""Pages of things that take longer than a dwell to read, and the question before anything is erased."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace

from aac_app.composer.composer import Composer
from aac_app.composer.pages import parts
from aac_app.composer.pages.listing import AnswersPage, ListPage
from aac_app.composer.screen import CardPanel, Panel, Screen
from aac_app.profile.damaged import erasure_warning
from keyboards.geometry import Rect
from keyboards.targets import Entry, Kind, Target


class CardsPage(ListPage):
    """Each entry's label is inert text, beside a key that shows the entry's icon and hint."""

    columns, rows = 3, 4
    _loaded: tuple[int, Sequence[Entry]] | None = None

    @abstractmethod
    def load(self) -> Sequence[Entry]:
        """Read from the profile; called again only after it changes."""

    def tools(self) -> list[Entry]:
        """Up to two more keys beside Back."""
        return []

    def entries(self) -> Sequence[Entry]:
        profile = self.composer.profile
        if not self._loaded or self._loaded[0] != profile.revision:
            self._loaded = profile.revision, profile.read(self.load, ())
        if self.composer.settings.display.large_keys:  # keys move there, so each has to carry its own text
            return [replace(entry, icon="", hint="") for entry in self._loaded[1]]
        return self._loaded[1]

    def top_keys(self) -> list[Target]:
        return [
            *super().top_keys(),
            *(tool.at(rect) for tool, rect in zip(self.tools(), parts.PICKS[1:], strict=False)),
        ]

    def screen(self) -> Screen:
        if self.composer.settings.display.large_keys:
            return super().screen()
        cells = parts.BODY.cells(self.columns, self.rows)
        shown, turning = self.sheet(self.entries(), len(cells), *parts.PICKS[3:])
        keys, cards = [*self.standing_keys(), *self.top_keys(), *turning], []
        for entry, cell in zip(shown, cells, strict=False):
            cards.append(CardPanel(replace(cell, width=cell.width - 1), entry.label))
            keys.append(replace(entry, label=entry.hint, hint="").at(Rect(cell.x + cell.width - 1, cell.y)))
        return Screen(tuple(keys), (*self.panels(), *cards))


class ConfirmPage(AnswersPage):
    """For what Undo cannot bring back. The keys that lead here are on the right, so on the right is No."""

    title, hint = "Are you sure?", "This cannot be undone."

    def __init__(self, composer: Composer, question: str, verb: str, action: Callable[[], object]) -> None:
        super().__init__(composer)
        self.text, self._verb, self._action = question, verb, action

    def entries(self) -> list[Entry]:
        return [
            Entry("confirm", self._verb, self.composer.then_home(self._action), "trash-2", kind=Kind.DESTRUCTIVE),
            Entry("keep", "No, keep it", self.composer.back, "arrow-left"),
        ]


class ErasePage(ConfirmPage):
    """Before `Database.erase`, which may take more than was asked."""

    def panels(self) -> tuple[Panel, ...]:
        self.hint = f"{ConfirmPage.hint} {erasure_warning(self.composer.profile.stored.folder)}".rstrip()
        return super().panels()


def quoted(text: str, limit: int = 120) -> str:
    return f"“{text if len(text) <= limit else text[:limit] + '…'}”"
