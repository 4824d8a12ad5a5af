"""Joins the clipboard, other programs and the partner's monitor to the composer."""

from typing import cast

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication

from aac_app.composer.composer import Composer
from aac_app.composer.notices import Notice
from aac_app.composer.pages.other_windows import AsidePage
from aac_app.composer.partner_view import partner_screen
from aac_app.desktop.messages import Catch, KeysSent, Keystrokes, NotCaught, Pressed, Switch
from aac_app.ui.window import PartnerWindow, Window
from aac_app.workers.worker import Worker
from assets.translation import later, tr

LONGEST_TYPING_S = 180
NO_MONITOR = Notice(
    later("No second screen"), later("Plug one in and set it to extend the desktop, or use More, Be heard, Show large.")
)


class DesktopLink(QObject):
    """The composer's `Desktop`, for real."""

    _monitors_changed = Signal()

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        self.partner_window: PartnerWindow | None = None
        self._keys = Worker("aac_app.desktop.worker", self)
        self._keys.received.connect(self._receive)
        self._keys.lost.connect(self._lose_keys)
        self._catching = Catch()
        self._switch_failed = False

    def serve(self, composer: Composer) -> None:
        self._composer, window = composer, self._window
        window.asked_aside.connect(self._step_aside)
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

    def _receive(self, message: KeysSent | Pressed | NotCaught) -> None:
        if isinstance(message, KeysSent):
            with self._composer.updating():
                self._composer.attend()  # the message may be emptied under a dwell
                self._composer.other_program.finish(message)
            return
        if self._composer.other_program.under_way:
            self._keys.expect(LONGEST_TYPING_S)  # this was not the answer that is awaited
        if isinstance(message, Pressed):
            self._switch_failed = False
            self._window.switched.emit()
        else:
            self._return_to_switch(message.trouble)

    def _lose_keys(self) -> None:
        with self._composer.updating():
            if self._composer.other_program.under_way:
                self._composer.other_program.finish(KeysSent(tr("Typing stopped working. Try again.")))
            self._return_to_switch(tr("Catching it stopped working. Try again."))
        self._catching = Catch()  # so the next change starts another process, but this one did not

    @property
    def _needs_switch(self) -> bool:
        return self._composer.settings.gaze.method in ("switch", "scan")

    def _return_to_switch(self, trouble: str) -> None:
        """The whole keyboard takes the focus, and so hears the switch itself."""
        composer = self._composer
        if self._needs_switch and composer.screen.floats:
            self._switch_failed = True
            with composer.updating():
                composer.other_program.set_docked(False)
                self._step_aside(False)
                detail = tr("Sayso came back, as your switch would not reach it from another program.") + f" {trouble}"
                composer.notices.announce(Notice(tr("Switch not heard"), detail, problem=True))

    def _step_aside(self, wanted: bool) -> None:
        composer = self._composer
        if isinstance(composer.page, AsidePage):
            if not wanted:
                composer.back()
        elif wanted and not (self._switch_failed and self._needs_switch):
            composer.open(AsidePage(composer))

    def _follow(self) -> None:
        self._follow_switches()
        self._follow_partner()

    def _follow_switches(self) -> None:
        """Space and the right button have other uses, so they are taken only from someone who selects by switch."""
        composer = self._composer
        switches = frozenset(Switch if self._needs_switch else [Switch.F8])
        wanted = Catch(switches) if composer.screen.floats else Catch()
        if not (composer.screen.floats or composer.other_program.dock or composer.other_program.under_way):
            self._keys.kill()
        elif wanted != self._catching:
            self._keys.send(wanted)
        self._catching = wanted

    def _follow_partner(self) -> None:
        composer, own = self._composer, self._window.screen()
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
