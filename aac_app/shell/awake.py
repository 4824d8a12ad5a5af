"""Keeps the computer from sleeping, and its screen from blanking and locking. A gaze does not count as activity."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

RETRY_S = 60  # at log-in, the desktop's services may start after Sayso
log = logging.getLogger(__name__)


@contextmanager
def kept_awake() -> Iterator[bool]:
    """Yields whether the system agreed. It lets go by itself if this process dies."""
    from wakepy import keep

    with keep.presenting(on_fail="pass") as mode:
        yield bool(mode.active)


class KeepAwake:
    """Asks on a thread, since the desktop may be slow to answer."""

    def __init__(self) -> None:
        self._release: threading.Event | None = None
        self._refused = False

    @property
    def refused(self) -> bool:
        return self._refused and self._release is not None

    def want(self, awake: bool) -> None:
        if awake and not self._release:
            self._release = threading.Event()
            threading.Thread(target=self._hold, args=(self._release,), daemon=True).start()
        elif self._release and not awake:
            self._release.set()
            self._release = None

    def _hold(self, release: threading.Event) -> None:
        while not release.is_set():
            with kept_awake() as agreed:
                if not (agreed or self._refused):
                    log.info("The desktop would not be kept awake")
                self._refused = not agreed
                release.wait(None if agreed else RETRY_S)
