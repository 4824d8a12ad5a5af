"""How the set-up window, in its own process, tells the keyboard that someone is using it.

The keyboard then keeps its keys out from under that window, where a resting mouse would select them, and does
not push itself back on top. The sign is a file that goes stale by itself, so a set-up that dies holds nothing.
"""

import time
from contextlib import suppress
from pathlib import Path

RENEW_MS = 500
STALE_S = 4
COVERED_FROM = 1 / 3
"""Set-up opens below this share of the screen's height."""


class SetupPresence:
    def __init__(self, folder: Path) -> None:
        self._file = folder / "setup.active"

    def claim(self, screen: str) -> None:
        with suppress(OSError):
            self._file.touch(mode=0o600)
            if self._file.read_text(encoding="utf-8") != screen:
                self._file.write_text(screen, encoding="utf-8")

    def release(self) -> None:
        with suppress(OSError):
            self._file.unlink()

    def screen(self) -> str | None:
        """The name of the screen on which set-up is in use, which may be empty; None if it is not in use."""
        with suppress(OSError, ValueError):
            if abs(time.time() - self._file.stat().st_mtime) < STALE_S:
                return self._file.read_text(encoding="utf-8")
        return None
