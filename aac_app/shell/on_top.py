"""Brings the keyboard back when another program covers it, since the user cannot close that program."""

import sys
from contextlib import closing, suppress

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QGuiApplication, QWindow
from PySide6.QtWidgets import QWidget

from aac_app.ui.placement import PlacedWidget

PATIENCE = 8
"""Checks, a second apart: time for a helper to answer a prompt, or to press F11 and be left alone."""


class OnTop:
    def __init__(self, window: QWidget) -> None:
        self._window = window
        self._waited = 0
        self._place = False, False
        self._program: int | None = None
        self._made_way = False

    def check(self) -> None:
        """Only a full-screen keyboard does this. No system says what covers a window, so focus stands in for it."""
        window = self._window
        if isinstance(window, PlacedWidget):
            self._make_way(window)
        ours_in_use = QGuiApplication.focusWindow() is not None and self._other_windows()
        self._waited = self._waited + 1 if window.isFullScreen() and window.isVisible() and not ours_in_use else 0
        if self._waited >= PATIENCE:
            self.come_forward()  # even with the focus, as a pop-up can cover it without taking that

    def _make_way(self, window: PlacedWidget) -> None:
        """A full-screen program may be a calibration, which the keyboard would ruin. Two keys stay over it instead."""
        earlier_place, self._place = self._place, (window.is_docked, window.is_aside)
        self._made_way &= window.is_aside
        watching = window.isFullScreen() or window.is_docked or self._made_way
        earlier_program = self._program
        self._program = _full_screen_program(window) if watching and not window.isActiveWindow() else None
        if window.is_aside:
            if self._made_way and not self._program:
                self.come_forward()
                self._place = window.is_docked, window.is_aside
        elif self._place != earlier_place:  # the user has just chosen this place, whatever program is there
            if window.isFullScreen():
                self.come_forward()
        elif self._program and not (window.is_docked and self._program == earlier_program):
            window.asked_aside.emit(True)
            self._made_way = window.is_aside
            self._place = window.is_docked, window.is_aside

    def come_forward(self) -> None:
        """Sayso's other windows stay above the keyboard."""
        self._waited = 0
        window, others = self._window, self._other_windows()
        if isinstance(window, PlacedWidget) and window.is_aside:
            window.asked_aside.emit(False)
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


def _full_screen_program(window: QWidget) -> int | None:
    """The window in use, if it is another program's and fills this one's monitor. Wayland and macOS do not say."""
    if sys.platform == "win32" and QGuiApplication.platformName() == "windows":
        from aac_app.desktop import win32

        return win32.full_screen_program(window.winId())
    if QGuiApplication.platformName() == "xcb":
        with suppress(ImportError):
            return _full_screen_on_x11(window)
    return None


def _full_screen_on_x11(window: QWidget) -> int | None:
    from Xlib import X, error
    from Xlib.display import Display

    with suppress(error.XError, error.DisplayError), closing(Display()) as display:  # the window may have just closed

        def values(window_id: int, name: str) -> list[int]:
            owner = display.create_resource_object("window", window_id)
            found = owner.get_full_property(display.intern_atom(name), X.AnyPropertyType)
            return list(found.value) if found else []

        root = display.screen().root
        active = next(iter(values(root.id, "_NET_ACTIVE_WINDOW")), 0)
        if active in (0, window.winId()):
            return None
        traits = {*values(active, "_NET_WM_STATE"), *values(active, "_NET_WM_WINDOW_TYPE")}
        names = {display.get_atom_name(atom).removeprefix("_NET_WM_") for atom in traits}
        if names & {"WINDOW_TYPE_DESKTOP", "STATE_MAXIMIZED_VERT"} and "STATE_FULLSCREEN" not in names:
            return None
        front = display.create_resource_object("window", active)
        corner, size = root.translate_coords(front, 0, 0), front.get_geometry()
        monitor = window.screen().geometry()
        # Qt scales a monitor about its corner. The margin is for its rounding.
        pixels = QRect(monitor.topLeft(), monitor.size() * window.devicePixelRatio()).adjusted(2, 2, -2, -2)
        return active if QRect(corner.x, corner.y, size.width, size.height).contains(pixels) else None
    return None


def _lift(window: QWindow) -> None:
    # A switch is a key, and needs the focus.
    wants_focus = not (window.flags() & Qt.WindowType.WindowDoesNotAcceptFocus or window.isActive())
    if sys.platform == "win32" and QGuiApplication.platformName() == "windows":
        from aac_app.desktop import win32

        if not window.flags() & Qt.WindowType.WindowStaysOnTopHint:  # a docked keyboard must stay topmost
            win32.lift(window.winId())
        if wants_focus:
            win32.take_focus(window.winId())
        return
    window.raise_()
    if wants_focus:
        window.requestActivate()
