"""How a child shares the processor with the window, and how soon anything that has failed is tried again."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum

_WINDOWS_CLASSES = {0: 0, 10: 0x4000, 19: 0x40}  # inherited, BELOW_NORMAL_PRIORITY_CLASS and IDLE_PRIORITY_CLASS


@contextmanager
def starting_up() -> Iterator[None]:
    """What a process loads at its start lasts for its life, so searching that for garbage only delays it."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


class Priority(Enum):
    """The less the user waits for a process, the lower it runs. The values are POSIX's niceness."""

    WINDOW = 0
    """What the user sees and hears."""
    SUGGESTIONS = 10
    BACKGROUND = 19

    @property
    def windows_class(self) -> int:
        return _WINDOWS_CLASSES[self.value] if sys.platform == "win32" else 0

    def adopt(self) -> None:
        """Go down to this priority from now on."""
        import psutil

        process = psutil.Process()
        if sys.platform == "win32":
            process.nice(self.windows_class)
        else:  # on Linux each thread has its own
            for number in [thread.id for thread in process.threads()] if sys.platform == "linux" else [process.pid]:
                self.give_to(number)

    def give_to(self, pid: int) -> None:
        """Not on Windows, where a child gets its class as it starts."""
        if self.value and sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, pid, self.value)


class Restarts:
    """The first failures in a row are tried again at once, and then the wait doubles. It never gives up."""

    def __init__(self, at_once: int = 1, first_wait_s: float = 2, longest_wait_s: float = 300) -> None:
        self.at_once, self.first_wait_s, self.longest_wait_s = at_once, first_wait_s, longest_wait_s
        self.failures = 0

    def failed(self) -> float:
        """Count a failure, and return the seconds to wait before the next try."""
        doublings, self.failures = self.failures - self.at_once, self.failures + 1
        return 0 if doublings < 0 else min(self.first_wait_s * 2.0 ** min(doublings, 30), self.longest_wait_s)

    def recovered(self) -> None:
        self.failures = 0
