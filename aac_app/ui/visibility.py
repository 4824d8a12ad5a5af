"""Whether a point of a window can be seen. Qt does not know what covers a window, so the system is asked."""

import ctypes
import sys
from functools import cache
from typing import Any, cast

from PySide6.QtCore import QPointF
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from keyboards.geometry import Point


def is_visible_at(window: QWidget, point: Point) -> bool:
    """`point` is in Qt's global coordinates. An overlay that lets clicks through, like a gaze cursor, hides nothing."""
    handle = window.windowHandle()
    if not handle:  # it is on no desktop yet, so there is nobody to ask
        return True
    if not window.isVisible() or window.isMinimized():
        return False
    pixel = (window.mapFromGlobal(QPointF(*point)) * window.devicePixelRatio()).toPoint()
    match QGuiApplication.platformName():
        case "xcb":
            return _on_top_in_x11(handle.winId(), pixel.x(), pixel.y())
        case "windows":
            return _on_top_in_windows(handle.winId(), pixel.x(), pixel.y())
        case "offscreen":
            return True
        case _:  # macOS and Wayland say only whether all of it is out of sight
            return handle.isExposed()


def _on_top_in_windows(window: int, x: int, y: int) -> bool:
    from ctypes import wintypes

    user32, point = _user32(), wintypes.POINT(x, y)
    user32.ClientToScreen(wintypes.HWND(window), ctypes.byref(point))
    return bool(user32.WindowFromPoint(point) == window)


@cache
def _user32() -> Any:
    if sys.platform == "win32":
        user32 = ctypes.WinDLL("user32")
        user32.WindowFromPoint.restype = ctypes.c_void_p
        return user32
    raise OSError("This is not Windows.")


def _on_top_in_x11(window: int, x: int, y: int) -> bool:
    """Goes down from the root through whatever is uppermost at the point, such as the window manager's frame."""
    under = _ask_x11("get_geometry", window)
    while under and under != window:
        under = _ask_x11("translate_coordinates", window, under, x, y)
    return under == window


def _ask_x11(request: str, *arguments: int) -> int:
    """The window that the reply names first (the root, or the child at the point); 0 if there is none."""
    xcb, connection = _xcb()
    receive = getattr(xcb, f"xcb_{request}_reply")
    receive.restype = ctypes.POINTER(ctypes.c_uint32)
    reply = receive(connection, getattr(xcb, f"xcb_{request}")(connection, *arguments), None)
    if not reply:  # the window closed meanwhile
        return 0
    window = int(reply[2])  # after the eight bytes that begin every reply
    xcb.free(reply)
    return window


@cache
def _xcb() -> tuple[ctypes.CDLL, ctypes.c_void_p]:
    """Qt's own library and connection, so nothing need be installed and the answers follow Qt's own requests."""
    application = cast(Any, QGuiApplication.instance())
    return ctypes.CDLL("libxcb.so.1"), ctypes.c_void_p(application.nativeInterface().connection())
