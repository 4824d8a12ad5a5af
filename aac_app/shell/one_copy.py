"""One keyboard to a profile. Two would both follow the eyes, type twice and overwrite each other's message."""

import os
import sys
import time
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path

from filelock import FileLock, Timeout
from PySide6.QtCore import QCoreApplication

from aac_app.profile.storage.files import KEYBOARD_LOCK
from aac_app.shell.channel_messages import Knock

ANSWER_S = 4


class Ownership(Enum):
    OWNED = auto()
    HANDED_OVER = auto()
    """The copy that has the profile came to the front, so this one is not needed."""
    BORROWED = auto()
    """That copy did not answer, or is on another desktop: this one must open, and leave the files alone."""


def this_desktop() -> str:
    if sys.platform == "win32":  # not SESSIONNAME, which a scheduled task or an elevated program lacks
        from aac_app.desktop.win32 import session_id

        return str(session_id())
    return repr([os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY")])


class OneCopy:
    """A lock decides, since on Windows two servers can listen under one name. A second copy knocks on the channel."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._lock = folder, FileLock(folder / KEYBOARD_LOCK, mode=0o600)
        self.ownership = Ownership.OWNED
        self.answered = False
        """The first copy has come forward. If it was starting or hung, that may be long after the knock."""
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock.acquire(blocking=False)
        except Timeout:
            self.ownership = self._ask()
        except (OSError, NotImplementedError):
            pass  # a disk that cannot hold a lock is no reason to stay shut

    def knock(self) -> None:
        """Once it gets through: the first copy may not be listening yet."""
        if not self._line.is_open and self._line.reach(self._folder):
            self._line.send(Knock(this_desktop()))

    def close(self) -> None:
        self._lock.release()

    def _ask(self) -> Ownership:
        from aac_app.shell.channel import Line

        self._line, deadline = Line(), time.monotonic() + ANSWER_S
        self._line.received.connect(self._receive)
        while time.monotonic() < deadline and not self.answered:
            self.knock()
            with suppress(Timeout):  # the other copy may have been on its way out
                self._lock.acquire(timeout=0.1)
                return Ownership.OWNED
            QCoreApplication.processEvents()
        return Ownership.HANDED_OVER if self.answered else Ownership.BORROWED

    def _receive(self, message: object) -> None:
        self.answered |= isinstance(message, Knock)
