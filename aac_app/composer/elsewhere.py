"""Copying the message, and typing it into another program."""

from typing import TYPE_CHECKING, Protocol

from aac_app.composer.draft import Draft
from aac_app.composer.notices import Notice
from aac_app.composer.screen import Dock
from aac_app.sharing.messages import Keystrokes, Outcome, TakeBack, Write

if TYPE_CHECKING:
    from aac_app.composer.composer import Composer

DOCKED_ZOOM = 1.25
"""Docked keys are short but as wide as ever, so their labels need not shrink as much."""


class Desktop(Protocol):
    def copy(self, text: str) -> None: ...
    def press(self, keystrokes: Keystrokes) -> None:
        """It does not block, and is answered through `Elsewhere.finish`."""


class Elsewhere:
    """Text leaves only as a whole message, so Sayso never has to correct what it typed unless Undo asks."""

    def __init__(self, composer: "Composer") -> None:
        self._composer = composer
        self.desktop: Desktop | None = None
        self.under_way: Keystrokes | None = None
        self._wants_dock = False
        self._after_sending: Draft | None = None

    @property
    def dock(self) -> Dock | None:
        sharing = self._composer.settings.sharing
        return Dock(sharing.dock_edge == "top", sharing.dock_height) if self._wants_dock else None

    def set_docked(self, docked: bool) -> None:
        self._wants_dock = docked and self.desktop is not None

    def copy(self) -> None:
        if self.desktop:
            self.desktop.copy(text := self._composer.draft.finished())
            self._learn(text)
            self._composer.announce(Notice("Copied", "The message is on the clipboard."))

    def send(self) -> None:
        self.press(Write(self._composer.draft.finished()))

    def press(self, keystrokes: Keystrokes) -> None:
        if self.desktop and not self.under_way:
            self.under_way = keystrokes
            self.desktop.press(keystrokes)

    def undoing(self) -> None:
        """Undo is about to be carried out. If it brings back a message that was sent, that is taken back."""
        if self.dock and self._composer.draft is self._after_sending:
            self.press(TakeBack())

    def finish(self, outcome: Outcome) -> None:
        """The message is emptied only now, so that a failure loses nothing."""
        composer = self._composer
        with composer.updating():
            done, self.under_way, self._after_sending = self.under_way, None, None
            if outcome.trouble:
                title = "Not taken back" if isinstance(done, TakeBack) else "Not sent"
                composer.announce(Notice(title, outcome.trouble, problem=True))
            elif isinstance(done, Write):
                self._learn(done.text)
                if composer.draft.finished() == done.text:
                    composer.edit(lambda _: Draft())
                    self._after_sending = composer.draft

    def _learn(self, text: str) -> None:
        if self._composer.settings.sharing.learn:
            self._composer.memory.remember(text)
