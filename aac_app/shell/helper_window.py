"""The process of set-up or the Clinic window, and when such a window may stay in front of the keyboard."""

import signal
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from aac_app.composer.pages.other_windows import COVERED_FROM
from aac_app.composer.services import HelperWindow
from aac_app.profile.schema import ProfileError
from aac_app.profile.storage import backups
from aac_app.profile.store import Profile
from aac_app.shell.channel import Line
from aac_app.shell.channel_messages import CheckAccuracy, Claim, ComeForward, Dismiss, KeyboardIsOn, WindowMessage
from aac_app.shell.on_top import OnTop
from aac_app.ui.forms.window import TabbedWindow
from aac_app.ui.window import make_application
from aac_app.workers.pipe import Parent

TITLE_BAR = 32
RENEW_MS = 500
CLAIM_S, BUSY_S = 4, 60
"""How long a claim on the screen lasts, and how long before work that may leave no time to renew it."""
UNTOUCHED_S, IDLE_S = 30, 180
"""How long set-up keeps its place if nobody has touched it, as when a gaze opened it, and after the last touch."""
_INPUT = (QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress, QEvent.Type.Wheel, QEvent.Type.TouchBegin)


class Attendance(QObject):
    """Claims the screen while the window has the focus and someone is at it.

    The keyboard then keeps its keys out from under it, where a resting mouse would select them.
    """

    def __init__(self, window: TabbedWindow, folder: Path, name: HelperWindow) -> None:
        super().__init__(window)
        self._window, self._folder, self._name = window, folder, name
        self._until, self._claiming, self._keyboard_screen = 0.0, False, ""
        self._is_answered = False
        self._line = Line(parent=self)
        self._line.received.connect(self._receive)
        window.session.working.connect(lambda: self._claim(BUSY_S if self._claiming else 0))
        window.session.check_wanted.connect(lambda: self._line.send(CheckAccuracy()))
        self._timer = QTimer(self, interval=RENEW_MS)
        self._timer.timeout.connect(self._renew)
        self._timer.start()

    def come_forward(self) -> None:
        self._until = time.monotonic() + UNTOUCHED_S
        self._window.show()
        OnTop(self._window).come_forward()

    def close(self) -> None:
        self._timer.stop()
        self._line.socket.close()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # A user's switch is a key, which comes here while set-up has the focus. It must not keep set-up in front.
        key = event.key() if isinstance(event, QKeyEvent) else None
        if key == Qt.Key.Key_F8:
            self._give_way()
        elif event.type() in _INPUT and key != Qt.Key.Key_Space:
            self._until = time.monotonic() + IDLE_S
        elif event.type() == QEvent.Type.ApplicationActivate:
            self._until = max(self._until, time.monotonic() + UNTOUCHED_S)
        elif event.type() == QEvent.Type.ApplicationStateChange:
            QTimer.singleShot(0, self._renew)
        return False

    def _receive(self, message: WindowMessage) -> None:
        match message:
            case KeyboardIsOn(screen, tracker):
                self._keyboard_screen = screen
                self._window.session.tracker_seen.emit(tracker)
                if self._claiming and not self._is_answered:  # the keyboard may have risen just before it heard
                    OnTop(self._window).come_forward()
                self._is_answered = self._claiming
            case ComeForward(self._name):
                self.come_forward()
            case Dismiss() if self._claiming:
                self._give_way()

    def _give_way(self) -> None:
        self._until = 0
        self._renew()

    def _claim(self, seconds: float) -> None:
        if seconds or self._claiming:
            self._line.send(Claim(self._window.screen().name(), seconds))
        self._claiming = bool(seconds)

    def _renew(self) -> None:
        has_keyboard = self._line.reach(self._folder)
        has_focus = QGuiApplication.applicationState() == Qt.ApplicationState.ApplicationActive
        # The system's own file dialog takes the focus, and its input never comes here.
        attended = (has_focus or QApplication.activeModalWidget()) and time.monotonic() < self._until
        self._claim(CLAIM_S if attended else 0)
        if not attended:
            if has_focus:  # the keys under it are about to work again
                self._window.showMinimized()
        elif not has_keyboard:  # so it is in nobody's way
            self._until = max(self._until, time.monotonic() + UNTOUCHED_S)
        elif self._keyboard_screen == self._window.screen().name() and self._window.isMaximized():
            self._window.showNormal()
            self._window.session.report("This window stays below the user’s Call key.")


def run_window(name: HelperWindow, folder: Path, screen: str = "", first_folder: Path | None = None) -> int:
    application = make_application()
    application.setStyle("Fusion")
    for request in signal.SIGINT, signal.SIGTERM:
        signal.signal(request, lambda *_: application.quit())
    if name == "Clinic":
        from aac_app.shell.clinic_link import ClinicLink

        link, status = ClinicLink(folder, first_folder), 0
        while next_folder := link.take_next():
            status = _run(application, name, next_folder, screen, link.make_window)
        return status
    from aac_app.ui.setup.window import SetupWindow

    return _run(application, name, folder, screen, SetupWindow)


def _run(
    application: QApplication, name: HelperWindow, folder: Path, screen: str, make: Callable[[Profile], TabbedWindow]
) -> int:
    with closing(Profile.open(folder)) as profile:
        window = make(profile)
        _place(window, screen)
        with closing(Attendance(window, folder, name)) as attendance:
            application.installEventFilter(attendance)
            attendance.come_forward()
            status = application.exec()
            application.removeEventFilter(attendance)
    with suppress(ProfileError):
        backups.back_up(folder)
    return status


def _place(window: QWidget, screen_name: str) -> None:
    """Below the keyboard's top keys, so that the user can still call, answer and take the screen back."""
    screen = next((each for each in QGuiApplication.screens() if each.name() == screen_name), window.screen())
    whole, area = screen.geometry(), screen.availableGeometry()
    area.setTop(whole.top() + round(whole.height() * COVERED_FROM) + TITLE_BAR)
    spare = max(8, (area.width() - 1400) // 2)
    window.setGeometry(area.adjusted(spare, 0, -spare, -8))


if __name__ == "__main__":
    keyboard = Parent()
    try:
        run_window(*keyboard.inbox.get())
    except ProfileError as error:
        keyboard.send(str(error))
