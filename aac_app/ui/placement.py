"""Where the window lies: on the whole monitor, docked along an edge, stepped aside, or where it was before."""

from PySide6.QtCore import QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QRegion
from PySide6.QtWidgets import QWidget

from aac_app.composer.screen import Dock, Screen
from aac_app.ui.canvas import to_pixels

FLOATING = (
    Qt.WindowType.Tool
    | Qt.WindowType.FramelessWindowHint
    | Qt.WindowType.WindowStaysOnTopHint
    | Qt.WindowType.WindowDoesNotAcceptFocus
    | Qt.WindowType.X11BypassWindowManagerHint  # or a full-screen program with the focus would cover it
)
SMALLEST = QSize(660, 360)
RISE_MS = 500


class PlacedWidget(QWidget):
    asked_aside = Signal(bool)
    """Another program needs the whole screen, or the keyboard is wanted back."""

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(SMALLEST)
        self.is_docked = self.is_aside = False
        self._windowed_at: QRect | None = None
        self._undocked_at: QRect | None = None
        """None if the window filled the monitor."""
        self._rising = QTimer(self, interval=RISE_MS)  # a calibration may ask to stay on top too
        self._rising.timeout.connect(self.raise_)

    def fill_monitor(self) -> None:
        # The geometry is for desktops with no window manager to carry out the request.
        self.setGeometry(self.screen().geometry())
        self.showFullScreen()

    def place_for(self, screen: Screen, earlier: Screen) -> None:
        if self._windowed_at and not screen.whole_monitor:
            place, self._windowed_at = self._windowed_at, None
            self.showNormal()
            self.setGeometry(place)
        if screen.floats and not earlier.floats:
            self._undocked_at = None if self.isFullScreen() else self.geometry()
        if (screen.dock, screen.aside) != (earlier.dock, earlier.aside):
            self._reopen(screen)
        if screen.whole_monitor and self.isVisible() and not self.isFullScreen():
            self._windowed_at = self.geometry()
            self.fill_monitor()

    def _reopen(self, screen: Screen) -> None:
        monitor = self.screen()
        self.is_docked, self.is_aside = screen.dock is not None, screen.aside is not None
        self._rising.stop()
        self.hide()  # which gives the focus to the program behind
        self.destroy()  # window managers read the flags only from a new window
        self.clearMask()
        self.setMinimumSize(QSize(0, 0) if screen.aside else SMALLEST)
        self.setWindowState(Qt.WindowState.WindowNoState)
        self.setWindowFlags(FLOATING if screen.floats else Qt.WindowType.Window)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating, screen.floats)
        if screen.aside:
            self._step_aside(screen, monitor.geometry())
        elif screen.dock:
            self._dock(screen.dock, monitor.availableGeometry())
        else:
            self._come_back()

    def _step_aside(self, screen: Screen, monitor: QRect) -> None:
        """Only the keys are left of the window: the other program shows, and takes clicks, between them."""
        assert screen.aside
        place = to_pixels(screen.aside, Screen(()), monitor.size()).toRect()
        self.setGeometry(place.translated(monitor.topLeft()))
        keys = QRegion()
        for key in screen.targets:
            keys += to_pixels(key.rect, screen, place.size()).toRect()
        self.setMask(keys)
        self.show()
        self._rising.start()

    def _dock(self, dock: Dock, area: QRect) -> None:
        height = max(self.minimumHeight(), round(area.height() * dock.share))
        self.setGeometry(area.x(), area.y() + (0 if dock.at_top else area.height() - height), area.width(), height)
        self.show()

    def _come_back(self) -> None:
        if self._undocked_at:
            self.setGeometry(self._undocked_at)
            self.show()
        else:
            self.fill_monitor()
        self.activateWindow()
