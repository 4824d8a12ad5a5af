"""The window's process and its supervisor, as each sees the other. Either may have started the other."""

import os
import queue
import signal
from contextlib import suppress
from typing import TYPE_CHECKING

from aac_app.workers.pipe import Child, Pipe, take_standard_streams

if TYPE_CHECKING:  # the window's process is started before anything else is imported
    from aac_app.shell.messages import Launch

WINDOW, SUPERVISOR = "aac_app.shell.window_process", "aac_app.shell.supervisor"


class Peer:
    def __init__(self, module: str | None = None) -> None:
        """Starts `module`, which waits for a `Launch`. With none, it is the process that started this one."""
        self.inbox: queue.SimpleQueue[object] = queue.SimpleQueue()
        """Its messages, and None when it has ended."""
        self._parent_pid: int | None = None
        self._has_ended = False
        callbacks = self.inbox.put, self._end
        self._pipe = Child(module, *callbacks) if module else Pipe(*take_standard_streams(), *callbacks)

    def first_message(self) -> "Launch":
        """From the parent. This process ends if the parent does so first."""
        message = self.inbox.get()
        if not isinstance(message, tuple):
            os._exit(0)
        launch: Launch = message[0]
        self._parent_pid = message[1]
        return launch

    def launch(self, launch: "Launch") -> None:
        self.send((launch, os.getpid()))  # on Windows a launcher, not this, is the child's parent

    def send(self, message: object) -> None:
        self._pipe.send(message)

    def kill(self) -> None:
        if isinstance(self._pipe, Child):
            self._pipe.kill()
        elif self._parent_pid and not self._has_ended:  # or its number may be another program's by now
            with suppress(OSError):
                os.kill(self._parent_pid, getattr(signal, "SIGKILL", signal.SIGTERM))

    def _end(self) -> None:
        self._has_ended = True
        self.inbox.put(None)
