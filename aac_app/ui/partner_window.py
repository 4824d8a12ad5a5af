"""The window on the partner's monitor."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QScreen

from aac_app.ui.window import Window


class PartnerWindow(Window):
    """It never takes the focus, which the user's switch needs."""

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Sayso for the partner")
        self.setWindowFlags(Qt.WindowType.FramelessWindowHint | Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)

    def fill(self, monitor: QScreen) -> None:
        if not self.isVisible() or self.screen() is not monitor:
            self.setScreen(monitor)
            self.setGeometry(monitor.geometry())
            self.setWindowState(Qt.WindowState.WindowFullScreen)  # showFullScreen would ask for the focus
            self.show()
