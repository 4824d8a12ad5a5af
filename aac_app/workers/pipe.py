"""A child process with a message pipe. It shares the parent's process group."""

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import IO, Any

from aac_app.workers.policy import Priority

_CLOSE = object()
_CONSOLE_TWINS = {"pythonw.exe": "python.exe", "sayso-window.exe": "sayso.exe"}
"""Windows's windowed programs have no standard streams, which a child needs."""


def python_command(module: str) -> list[str]:
    """The command that runs one of Sayso's modules; -P keeps the working folder's files from shadowing it.

    A bundle's program takes the same arguments: see packaging/launch.py.
    """
    folder, program = os.path.split(sys.executable)
    program = _CONSOLE_TWINS.get(program.lower(), program)
    return [os.path.join(folder, program), "-P", "-m", module]  # noqa: PTH118 (pathlib would slow every start)


def _messages(pipe: IO[bytes]) -> Iterator[Any]:
    # Both ends of the pipe are Sayso's own code, so pickle is safe here.
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            yield pickle.load(pipe)


class Pipe:
    """Messages to and from another process. Nothing here blocks; the callbacks run on a background thread."""

    def __init__(
        self, incoming: IO[bytes], outgoing: IO[bytes], on_message: Callable[[Any], None], on_exit: Callable[[], None]
    ) -> None:
        self._outbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        threading.Thread(target=self._write, args=(outgoing,), daemon=True).start()
        threading.Thread(target=self._read, args=(incoming, on_message, on_exit), daemon=True).start()

    def send(self, message: object) -> None:
        self._outbox.put(message)

    def _write(self, outgoing: IO[bytes]) -> None:
        with suppress(OSError), outgoing:
            while (message := self._outbox.get()) is not _CLOSE:
                pickle.dump(message, outgoing)
                outgoing.flush()

    def _read(self, incoming: IO[bytes], on_message: Callable[[Any], None], on_exit: Callable[[], None]) -> None:
        try:
            with incoming:
                for message in _messages(incoming):
                    on_message(message)
        finally:  # also for a message that names code that has been updated since the start
            self._outbox.put(_CLOSE)
            on_exit()


class Child(Pipe):
    """The parent's end."""

    def __init__(
        self,
        module: str,
        on_message: Callable[[Any], None],
        on_exit: Callable[[], None],
        priority: Priority = Priority.WINDOW,
    ) -> None:
        self._process = subprocess.Popen(
            python_command(module),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if sys.__stderr__ else subprocess.DEVNULL,  # with none to inherit, a child's writes would fail
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0) | priority.windows_class,
        )
        priority.give_to(self._process.pid)
        self._on_message, self._on_exit, self._killed = on_message, on_exit, False
        assert self._process.stdin and self._process.stdout
        super().__init__(self._process.stdout, self._process.stdin, self._receive, self._reap)

    @property
    def pid(self) -> int:
        return self._process.pid

    def kill(self) -> None:
        """End it at once. `on_exit` is only for an end that nobody asked for."""
        self._killed = True
        self._process.kill()

    def _receive(self, message: object) -> None:
        if not self._killed:
            self._on_message(message)

    def _reap(self) -> None:
        self._process.kill()
        self._process.wait()
        if not self._killed:
            self._on_exit()


def take_standard_streams() -> tuple[IO[bytes], IO[bytes]]:
    """A child's pipes from and to its parent, put where libraries that print or read cannot touch them."""
    from assets.libraries import prepare_libraries  # not at the top, which would hold up the window's start

    prepare_libraries()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the whole process group; the parent answers it
    streams = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "r+b") as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), 0)
        os.dup2(nothing.fileno(), 1)
    return streams


class Parent:
    """A worker's end. Messages arrive in `inbox`; the process exits as soon as the parent is gone."""

    def __init__(self) -> None:
        self.inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        incoming, self._pipe = take_standard_streams()
        self._sending = threading.Lock()
        threading.Thread(target=self._read, args=(incoming,), daemon=True).start()

    def send(self, message: object) -> None:
        with self._sending, suppress(OSError):
            pickle.dump(message, self._pipe)
            self._pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        try:
            for message in _messages(pipe):
                self.inbox.put(message)
        finally:
            os._exit(0)
