"""Brings the keyboard back when another program covers it, since the user cannot close that program."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QWindow
from PySide6.QtWidgets import QWidget

PATIENCE = 8
"""Checks, a second apart: time for a helper to answer a prompt, or to press F11 and be left alone."""


class OnTop:
    def __init__(self, window: QWidget) -> None:
        self._window = window
        self._waited = 0

    def check(self) -> None:
        """Only a full-screen keyboard does this. No system says what covers a window, so focus stands in for it."""
        window = self._window
        ours_in_use = QGuiApplication.focusWindow() is not None and self._other_windows()
        self._waited = self._waited + 1 if window.isFullScreen() and window.isVisible() and not ours_in_use else 0
        if self._waited >= PATIENCE:
            self.come_forward()  # even with the focus, as a pop-up can cover it without taking that

    def come_forward(self) -> None:
        """Sayso's other windows stay above the keyboard."""
        self._waited = 0
        window, others = self._window, self._other_windows()
        if window.isMinimized():
            window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
        for handle in window.windowHandle(), *others:
            _lift(handle)

    def _other_windows(self) -> list[QWindow]:
        return [
            other
            for other in QGuiApplication.topLevelWindows()
            if other is not self._window.windowHandle()
            and other.visibility() not in (QWindow.Visibility.Hidden, QWindow.Visibility.Minimized)
        ]


def _lift(window: QWindow) -> None:
    flags = window.flags()
    if QGuiApplication.platformName() == "windows":  # there, a program in the background may rise only as topmost
        window.setFlags(flags | Qt.WindowType.WindowStaysOnTopHint)
        window.setFlags(flags)
    window.raise_()
    if not (flags & Qt.WindowType.WindowDoesNotAcceptFocus or window.isActive()):
        window.requestActivate()  # a switch is a key, and needs the focus
