"""Catches the user's switch wherever the focus is, and keeps it from the program that has the focus."""

import os
import select
import sys
import threading
from collections.abc import Callable
from importlib import import_module
from typing import Any

from aac_app.desktop.messages import Switch
from assets.translation import later

HELD_POLL_S = 0.02


class CannotCatchError(Exception):
    """Its message is for the user."""


class Catcher:
    """`catch` replaces the switches that are caught. A switch that is held down counts once."""

    def __init__(self, pressed: Callable[[], None]) -> None:
        self.typing = False
        """Set while Sayso presses keys of its own, which are no switch."""
        self._pressed = pressed
        self._wanted: frozenset[Switch] = frozenset()
        self._held: set[Switch] = set()

    def catch(self, switches: frozenset[Switch]) -> None:
        self._wanted = switches
        self._held.clear()

    def takes(self, switch: Switch | None, *, down: bool, modified: bool = False, injected: bool = False) -> bool:
        """Whether an event is the user's switch. Injected ones count, as some switch interfaces are programs."""
        if switch is None or switch not in self._wanted:
            return False
        if switch is Switch.SPACE and injected and self.typing:
            return False
        was_held = switch in self._held
        if not down:
            self._held.discard(switch)
            return was_held
        if switch is Switch.SPACE and modified and not was_held:
            return False
        self._held.add(switch)
        if not was_held:
            self._pressed()
        return True


class X11Catcher(Catcher):
    """By grabs. Sayso sends its own spaces straight to a window, where no grab sees them."""

    def __init__(self, pressed: Callable[[], None]) -> None:
        super().__init__(pressed)
        if os.environ.get("WAYLAND_DISPLAY"):
            raise CannotCatchError(later("Wayland lets no program catch it."))
        import_module("Xlib.threaded")
        from Xlib import XK
        from Xlib.display import Display

        self._display = Display()
        self._keys = {
            self._display.keysym_to_keycode(XK.string_to_keysym(name)): switch
            for name, switch in (("F8", Switch.F8), ("space", Switch.SPACE))
        }
        self._lock = threading.Lock()
        threading.Thread(target=self._listen, daemon=True).start()

    def catch(self, switches: frozenset[Switch]) -> None:
        from Xlib import X
        from Xlib.error import CatchError

        root, refusal, free = self._display.screen().root, CatchError(), X.GrabModeAsync
        with self._lock:
            super().catch(switches)
            root.ungrab_key(X.AnyKey, X.AnyModifier)
            root.ungrab_button(X.AnyButton, X.AnyModifier)
            # Caps Lock and Num Lock count as modifiers. The other modifiers are left to the desktop's shortcuts.
            for locks in 0, X.LockMask, X.Mod2Mask, X.LockMask | X.Mod2Mask:
                for code, switch in self._keys.items():
                    if switch in switches:
                        root.grab_key(code, locks, False, free, free, onerror=refusal)
                if Switch.RIGHT_BUTTON in switches:
                    # A window manager may hold this one, and then it works only over Sayso's keys.
                    mask, ignored = X.ButtonPressMask, CatchError()
                    root.grab_button(X.Button3, locks, False, mask, free, free, X.NONE, X.NONE, onerror=ignored)
            self._display.sync()
        if refusal.get_error():
            raise CannotCatchError(later("Another program has taken F8 or Space."))

    def _listen(self) -> None:
        while True:
            # Even with no key held it wakes now and then, as `catch` may have read an event off the socket.
            select.select([self._display], [], [], HELD_POLL_S if self._held else 10 * HELD_POLL_S)
            with self._lock:
                self._read_events()
                if self._held:
                    self._note_releases()
                    self._read_events()

    def _read_events(self) -> None:
        from Xlib import X

        while self._display.pending_events():
            event = self._display.next_event()
            if event.type == X.KeyPress:
                # A grab takes the whole keyboard until the key is let go, and would take the keys that Sayso sends.
                self._display.ungrab_keyboard(X.CurrentTime)
                self._display.sync()
                self.takes(self._keys.get(event.detail), down=True)
            elif event.type == X.ButtonPress:
                self._pressed()

    def _note_releases(self) -> None:
        down = self._display.query_keymap()
        for code, switch in self._keys.items():
            if not down[code // 8] & 1 << code % 8:
                self.takes(switch, down=False)


class WindowsCatcher(Catcher):
    """By low-level hooks. They are in a process of their own, so a busy window never slows the pointer."""

    def __init__(self, pressed: Callable[[], None]) -> None:
        super().__init__(pressed)
        from pynput import keyboard, mouse

        self._keyboard = keyboard.Listener(win32_event_filter=self._filter_key)
        self._mouse = mouse.Listener(win32_event_filter=self._filter_button)
        for listener in self._keyboard, self._mouse:
            listener.start()
            listener.wait()

    def _filter_key(self, message: int, data: Any) -> bool:
        if sys.platform == "win32":
            from aac_app.desktop import win32

            switch = {win32.VK_F8: Switch.F8, win32.VK_SPACE: Switch.SPACE}.get(data.vkCode)
            down, injected = not data.flags & win32.LLKHF_UP, bool(data.flags & win32.LLKHF_INJECTED)
            if self.takes(switch, down=down, modified=win32.modifier_is_down(), injected=injected):
                self._keyboard.suppress_event()
        return False  # pynput need not work out what was typed

    def _filter_button(self, message: int, _data: Any) -> bool:
        if sys.platform == "win32":
            from aac_app.desktop import win32

            is_right = message in (win32.WM_RBUTTONDOWN, win32.WM_RBUTTONUP)
            if is_right and self.takes(Switch.RIGHT_BUTTON, down=message == win32.WM_RBUTTONDOWN):
                self._mouse.suppress_event()
        return False


class MacCatcher(Catcher):
    """By event taps, which need the same permission as pressing keys."""

    def __init__(self, pressed: Callable[[], None]) -> None:
        super().__init__(pressed)
        from pynput import keyboard, mouse

        self._quartz = import_module("Quartz")
        self._keys = {keyboard.Key.f8.value.vk: Switch.F8, keyboard.Key.space.value.vk: Switch.SPACE}
        for device in keyboard, mouse:
            device.Listener(darwin_intercept=self._intercept).start()

    def _intercept(self, kind: int, event: object) -> object:
        quartz, taken = self._quartz, False
        if kind in (quartz.kCGEventRightMouseDown, quartz.kCGEventRightMouseUp):
            taken = self.takes(Switch.RIGHT_BUTTON, down=kind == quartz.kCGEventRightMouseDown)
        elif kind in (quartz.kCGEventKeyDown, quartz.kCGEventKeyUp):
            modifiers = sum(
                getattr(quartz, f"kCGEventFlagMask{key}") for key in ("Shift", "Control", "Alternate", "Command")
            )
            taken = self.takes(
                self._keys.get(quartz.CGEventGetIntegerValueField(event, quartz.kCGKeyboardEventKeycode)),
                down=kind == quartz.kCGEventKeyDown,
                modified=bool(quartz.CGEventGetFlags(event) & modifiers),
                injected=quartz.CGEventGetIntegerValueField(event, quartz.kCGEventSourceUnixProcessID) == os.getpid(),
            )
        return None if taken else event


def make_catcher(pressed: Callable[[], None]) -> Catcher:
    catchers: dict[str, type[Catcher]] = {"win32": WindowsCatcher, "darwin": MacCatcher}
    return catchers.get(sys.platform, X11Catcher)(pressed)
