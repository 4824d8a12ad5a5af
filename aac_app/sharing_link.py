"""Joins the clipboard, other programs and the partner's monitor to the composer."""

from typing import cast

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication

from aac_app.composer.composer import Composer
from aac_app.composer.notices import Notice
from aac_app.composer.partner_view import partner_screen
from aac_app.sharing.messages import Keystrokes, Outcome
from aac_app.ui.partner_window import PartnerWindow
from aac_app.ui.window import Window
from aac_app.voice.process import WatchedProcess

LONGEST_TYPING_S = 180
NO_MONITOR = Notice("No second screen", "Plug one in and set it to extend the desktop, or use More, Show large.")


class SharingLink(QObject):
    """The composer's `Desktop`, for real."""

    _monitors_changed = Signal()

    def __init__(self, composer: Composer, window: Window) -> None:
        super().__init__(window)
        self._composer, self._window = composer, window
        self.partner_window: PartnerWindow | None = None
        self._keys = WatchedProcess("aac_app.sharing.worker", self)
        self._keys.received.connect(lambda outcome: composer.elsewhere.finish(outcome))
        self._keys.lost.connect(lambda: composer.elsewhere.finish(Outcome("Typing stopped working. Try again.")))
        composer.elsewhere.desktop = self
        composer.changed.connect(self._follow)
        application = cast(QGuiApplication, QGuiApplication.instance())
        for change in application.screenAdded, application.screenRemoved, window.placed:
            change.connect(self._monitors_changed)
        self._monitors_changed.connect(self._follow, Qt.ConnectionType.QueuedConnection)

    def copy(self, text: str) -> None:
        QGuiApplication.clipboard().setText(text)

    def press(self, keystrokes: Keystrokes) -> None:
        self._keys.ask(keystrokes, LONGEST_TYPING_S)

    def close(self) -> None:
        self._composer.changed.disconnect(self._follow)
        self._keys.kill()
        if self.partner_window:
            self.partner_window.close()

    def _follow(self) -> None:
        composer, own = self._composer, self._window.screen()
        if not (composer.elsewhere.dock or composer.elsewhere.under_way):
            self._keys.kill()
        wanted = composer.settings.sharing.partner_screen != "off" and self._window.isVisible()
        # A mirrored monitor has the keyboard's own place, and a window there would cover the keys.
        free = (each for each in QGuiApplication.screens() if not each.geometry().intersects(own.geometry()))
        if monitor := next(free, None) if wanted else None:
            self.partner_window = self.partner_window or PartnerWindow()
            self.partner_window.show_screen(partner_screen(composer), composer.settings.display.theme)
            self.partner_window.fill(monitor)
        elif self.partner_window:
            self.partner_window.hide()
        composer.notices.set(PartnerWindow, NO_MONITOR if wanted and not monitor else None)
