"""What Qt and Python do not offer on Windows. Import it only there."""

import ctypes
import os
import sys
from ctypes import wintypes

assert sys.platform == "win32"

_TOPMOST, _NOT_TOPMOST = -1, -2
_ORDER_ONLY = 0x0001 | 0x0002 | 0x0010  # SWP_NOSIZE, SWP_NOMOVE and SWP_NOACTIVATE
VK_SPACE, VK_F8 = 0x20, 0x77
WM_RBUTTONDOWN, WM_RBUTTONUP = 0x204, 0x205
LLKHF_INJECTED, LLKHF_UP = 0x10, 0x80
_MODIFIERS = (0x10, 0x11, 0x12, 0x5B, 0x5C)  # Shift, Ctrl, Alt and the Windows keys
_GWL_STYLE, _WS_CAPTION, _NEAREST_MONITOR = -16, 0xC00000, 2
_SHELL = ("Progman", "WorkerW", "MultitaskingViewFrame", "XamlExplorerHostIslandWindow", "ForegroundStaging")
"""The desktop and the window switchers, which fill the screen but are no program."""
_user32, _kernel32 = ctypes.WinDLL("user32"), ctypes.WinDLL("kernel32")
_user32.GetForegroundWindow.restype = wintypes.HWND
_user32.MonitorFromWindow.restype = wintypes.HMONITOR


class _MonitorInfo(ctypes.Structure):
    _fields_ = (("size", wintypes.DWORD), ("whole", wintypes.RECT), ("work", wintypes.RECT), ("flags", wintypes.DWORD))


def lift(window: int) -> None:
    """A program in the background may rise only as topmost. Qt's flag for that gives a full screen its frame back."""
    for place in _TOPMOST, _NOT_TOPMOST:
        _user32.SetWindowPos(wintypes.HWND(window), wintypes.HWND(place), 0, 0, 0, 0, _ORDER_ONLY)


def take_focus(window: int) -> None:
    """Only the thread with the focus may give it away, so this one shares that thread's input for a moment."""
    front = wintypes.HWND(_user32.GetForegroundWindow())
    threads = _kernel32.GetCurrentThreadId(), _user32.GetWindowThreadProcessId(front, None)
    shared = not _user32.IsHungAppWindow(front) and _user32.AttachThreadInput(*threads, True)
    _user32.SetForegroundWindow(wintypes.HWND(window))
    if shared:
        _user32.AttachThreadInput(*threads, False)


def full_screen_program(window: int) -> int | None:
    """The window in front, if it is another's and fills the monitor that `window` is on."""
    front, kind = wintypes.HWND(_user32.GetForegroundWindow()), ctypes.create_unicode_buffer(64)
    _user32.GetClassNameW(front, kind, len(kind))
    has_title_bar = _user32.GetWindowLongW(front, _GWL_STYLE) & _WS_CAPTION == _WS_CAPTION
    if front.value in (None, window) or kind.value in _SHELL or has_title_bar:
        return None
    place, info = wintypes.RECT(), _MonitorInfo(size=ctypes.sizeof(_MonitorInfo))
    _user32.GetWindowRect(front, ctypes.byref(place))
    monitor = wintypes.HMONITOR(_user32.MonitorFromWindow(wintypes.HWND(window), _NEAREST_MONITOR))
    _user32.GetMonitorInfoW(monitor, ctypes.byref(info))
    whole = info.whole
    gaps = place.left - whole.left, place.top - whole.top, whole.right - place.right, whole.bottom - place.bottom
    return front.value if max(gaps) <= 0 else None


def modifier_is_down() -> bool:
    return any(_user32.GetAsyncKeyState(key) & 0x8000 for key in _MODIFIERS)


def session_id() -> int:
    """Each account that is signed in has its own."""
    session = wintypes.DWORD()
    _kernel32.ProcessIdToSessionId(os.getpid(), ctypes.byref(session))
    return session.value
