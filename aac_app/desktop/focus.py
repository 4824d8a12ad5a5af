"""Which window would receive a key."""

import sys
from collections.abc import Callable

Focus = tuple[int, ...]
"""Equal while keys go to the same place, and empty if they would go nowhere."""
_WINDOWS_SHELL = ("Progman", "WorkerW", "Shell_TrayWnd", "Shell_SecondaryTrayWnd")
"""The desktop and the task bar, which hold the focus when no program does."""


def focus_reader() -> Callable[[], Focus | None]:
    """The reader gives None on a system that does not say."""
    return {"win32": _on_windows, "linux": _on_x11}.get(sys.platform, _unknown)()


def _unknown() -> Callable[[], Focus | None]:
    return lambda: None


def _on_x11() -> Callable[[], Focus]:
    from Xlib import X
    from Xlib.display import Display

    display = Display()
    root, active = display.screen().root, display.intern_atom("_NET_ACTIVE_WINDOW")

    def read() -> Focus:
        window, managed = display.get_input_focus().focus, root.get_full_property(active, X.AnyPropertyType)
        # With no program in use, a window manager parks the focus on a window of its own.
        nowhere = isinstance(window, int) or window.id == root.id or (managed and not managed.value[0])
        return () if nowhere else (window.id,)

    return read


def _on_windows() -> Callable[[], Focus]:
    import ctypes
    from ctypes import wintypes

    class ThreadInfo(ctypes.Structure):
        _fields_ = (
            ("size", wintypes.DWORD),
            ("flags", wintypes.DWORD),
            ("active", wintypes.HWND),
            ("focus", wintypes.HWND),
            ("other_windows", wintypes.HWND * 4),
            ("caret", wintypes.RECT),
        )

    def read() -> Focus:
        info, kind = ThreadInfo(size=ctypes.sizeof(ThreadInfo)), ctypes.create_unicode_buffer(64)
        if sys.platform == "win32":
            ctypes.windll.user32.GetGUIThreadInfo(0, ctypes.byref(info))  # 0 is the foreground thread
            ctypes.windll.user32.GetClassNameW(wintypes.HWND(info.active), kind, len(kind))
        return (info.active, info.focus or 0) if info.active and kind.value not in _WINDOWS_SHELL else ()

    return read
