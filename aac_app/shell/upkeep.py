"""Keeps the keyboard in step with what others write to the profile, and makes the automatic backups."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from aac_app.clinic.live.requests import SessionRequests
from aac_app.composer.composer import Composer
from aac_app.composer.notices import Notice
from aac_app.profile.schema import DamagedError, ProfileError
from aac_app.profile.storage import backups
from aac_app.profile.storage.database import UnfinishedErasureError
from assets.translation import later

POLL_MS = 250
FIRST_WORDS_POLLS = 12
FIRST_BACKUP_S, BACKUP_S, FLUSH_S = 3, 60, 1
CLOSING_S = 2
log = logging.getLogger(__name__)


class Upkeep(QObject):
    session_requested = Signal()
    """A clinician has asked for a typing session."""
    _erasure_failed = Signal(str)
    _backup_ended = Signal(str)
    """With why it failed, if it did."""

    def __init__(self, composer: Composer, parent: QObject) -> None:
        super().__init__(parent)
        self._composer, self._profile, self._sessions = composer, composer.profile.stored, SessionRequests(composer)
        self._closing = threading.Event()
        self._upkeep = threading.Thread(target=self._keep_up, args=(self._profile.folder,), daemon=True)
        self._polls_to_wait = FIRST_WORDS_POLLS
        self._poll_timer = QTimer(self, interval=POLL_MS)
        self._poll_timer.timeout.connect(self._poll)
        self._erasure_failed.connect(self._report_erasure)
        self._backup_ended.connect(self._report_backup)
        self._profile.in_background = self._in_background

    def start(self) -> None:
        """History is learned once the first words show, and the backup is made later, so neither delays them."""
        self._poll_timer.start()
        if self._profile.folder:
            self._upkeep.start()

    def close(self) -> None:
        self._poll_timer.stop()
        self._closing.set()
        if self._upkeep.is_alive():
            self._upkeep.join(CLOSING_S)

    def _poll(self) -> None:
        composer = self._composer
        self._polls_to_wait = 0 if any(composer.suggestions.words.shown) else max(0, self._polls_to_wait - 1)
        if not self._polls_to_wait:
            composer.catch_up()
        if self._sessions.catch_up():
            self.session_requested.emit()

    def _in_background(self, work: Callable[[], None]) -> None:
        """On a thread of its own, so that an erasure waits for no backup, and quitting lets it finish."""

        def attempt() -> None:
            try:
                work()
            except UnfinishedErasureError as error:
                with suppress(RuntimeError):  # the window has closed
                    self._erasure_failed.emit(str(error))

        threading.Thread(target=attempt).start()

    def _report_erasure(self, reason: str) -> None:
        self._composer.notices.announce(Notice(later("Not all erased yet"), reason, problem=True))

    def _report_backup(self, reason: str) -> None:
        self._composer.notices.set(Upkeep, Notice(later("No backup"), reason) if reason else None)

    def _keep_up(self, folder: Path) -> None:
        """Flushing and backups wait for the disk, so they have this thread."""
        due, is_checked = time.monotonic() + FIRST_BACKUP_S, False
        while not self._closing.wait(FLUSH_S):
            backups.flush_latest(folder)
            if time.monotonic() >= due:
                self._back_up(folder, check=not is_checked)
                due, is_checked = time.monotonic() + BACKUP_S, True
        self._back_up(folder, check=False)

    def _back_up(self, folder: Path, *, check: bool) -> None:
        reason = ""
        try:
            if check:
                backups.check(folder)
            backups.back_up(folder, self._closing.is_set)
        except DamagedError:
            self._profile.damaged = True  # the composer recovers at its next poll
        except ProfileError as error:
            log.warning("%s", error)
            reason = str(error)
        except Exception:  # flushing and later backups must go on
            log.exception("A backup failed")
        if not self._closing.is_set():
            self._backup_ended.emit(reason)
