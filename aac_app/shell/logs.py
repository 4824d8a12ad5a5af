"""The window's log. An exception's message may quote what was typed, so only its type and stack are written."""

import faulthandler
import logging
import os
import sys
import threading
import time
import traceback
from collections import deque
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import Any, TextIO

from aac_app.shell.messages import HUNG_S

LOG, STACKS = Path("logs", "sayso.log"), Path("logs", "stacks.log")
LARGEST = 500_000
ERRORS, WITHIN_S = 3, 30
"""A window that fails this often is as good as dead, and is better restarted."""
log = logging.getLogger(__name__)


class _WithoutText(logging.Formatter):
    def formatException(self, info: Any) -> str:
        kind, _, stack = info
        return "".join(traceback.format_tb(stack)) + getattr(kind, "__name__", "")


class Log:
    """Takes over this process's logging and uncaught exceptions."""

    def __init__(self, folder: Path) -> None:
        self._errors: deque[float] = deque(maxlen=ERRORS)
        self._stacks: TextIO | None = None
        terminal = logging.StreamHandler()
        terminal.setLevel(logging.WARNING)
        handlers: list[logging.Handler] = [terminal]
        with suppress(OSError):  # a full or read-only disk
            (folder / LOG).parent.mkdir(mode=0o700, exist_ok=True)
            for name in LOG, STACKS:
                (folder / name).touch(mode=0o600)
            handlers.append(RotatingFileHandler(folder / LOG, maxBytes=LARGEST, backupCount=1, encoding="utf-8"))
            self._stacks = (folder / STACKS).open("w" if (folder / STACKS).stat().st_size > LARGEST else "a")
            faulthandler.enable(self._stacks)
        for handler in handlers:
            handler.setFormatter(_WithoutText("%(asctime)s %(levelname)s %(name)s: %(message)s"))
        logging.raiseExceptions = False
        # Only Sayso's own loggers: nothing says what a library puts in its messages.
        for package in "aac_app", "predictors":
            logger = logging.getLogger(package)
            logger.handlers, logger.propagate = handlers, False
            logger.setLevel(logging.INFO)
        sys.excepthook = lambda _kind, error, _stack: self._uncaught(error)
        threading.excepthook = lambda failure: log.error("A thread failed", exc_info=failure.exc_value)

    def expect_another_beat(self) -> None:
        """If none comes, write down where the window is stuck before the supervisor ends it."""
        if self._stacks:
            faulthandler.dump_traceback_later(0.8 * HUNG_S, file=self._stacks)

    def _uncaught(self, error: BaseException) -> None:
        log.error("Uncaught exception", exc_info=error)
        self._errors.append(time.monotonic())
        if len(self._errors) == ERRORS and self._errors[-1] - self._errors[0] < WITHIN_S:
            os._exit(1)
