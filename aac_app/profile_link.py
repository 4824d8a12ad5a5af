"""Joins the profile's life outside the keyboard to the composer: set-up, clinic, commands and automatic backups."""

import logging
import threading
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from aac_app.clinic.live.requests import SessionRequests
from aac_app.composer.composer import Composer
from aac_app.composer.notices import Notice
from aac_app.composer.pages.setup import SetupPage
from aac_app.lifeline.on_top import OnTop
from aac_app.profile import backups
from aac_app.profile.schema import DamagedError, ProfileError
from aac_app.setup_presence import claimed_screen, dismiss
from aac_app.ui.window import Window
from predictors.child import Child

SETUP, CLINIC = "aac_app.ui.setup.process", "aac_app.ui.clinic.process"
NAMES = {SETUP: "set-up", CLINIC: "Clinic"}
POLL_MS = 250
FIRST_WORDS_POLLS = 12
FIRST_BACKUP_S, BACKUP_S, FLUSH_S = 3, 60, 1
CLOSING_S = 2
log = logging.getLogger(__name__)


class ProfileLink(QObject):
    _window_failed = Signal(str, str)

    def __init__(self, composer: Composer, window: Window) -> None:
        super().__init__(window)
        self._composer, self._window, self._profile = composer, window, composer.profile
        self._windows: dict[str, Child] = {}
        self._sessions = SessionRequests(composer)
        self._closing = threading.Event()
        self._upkeep = threading.Thread(target=self._keep_up, args=(self._profile.folder,), daemon=True)
        self.setup_in_use = self._covered = self._yielded = False
        self._polls_to_wait = FIRST_WORDS_POLLS
        self._poll_timer = QTimer(self, interval=POLL_MS)
        self._poll_timer.timeout.connect(self._poll)
        self._window_failed.connect(self._report, Qt.ConnectionType.QueuedConnection)
        composer.changed.connect(self._take_screen_back)
        if self._profile.folder:
            composer.open_setup, composer.open_clinic = partial(self._open, SETUP), partial(self._open, CLINIC)

    def start(self) -> None:
        """History is learned once the first words show, and the backup is made later, so neither delays them."""
        self._poll_timer.start()
        if self._profile.folder:
            self._upkeep.start()

    def close(self) -> None:
        self._poll_timer.stop()
        self._closing.set()
        for child in tuple(self._windows.values()):
            child.kill()
        if self._upkeep.is_alive():
            self._upkeep.join(CLOSING_S)

    def _poll(self) -> None:
        composer = self._composer
        self._polls_to_wait = 0 if any(composer.suggestions.words.shown) else max(0, self._polls_to_wait - 1)
        if not self._polls_to_wait:
            composer.memory.catch_up()
        if self._sessions.catch_up() and isinstance(composer.page, SetupPage):
            composer.back()  # the client needs the whole screen for a session
        own_screen = self._window.screen().name()
        screen = claimed_screen(self._profile.folder, own_screen) if self._profile.folder else None
        self.setup_in_use = screen is not None
        was_covered, self._covered = self._covered, screen in ("", own_screen)
        if self._covered and not was_covered:
            with composer.updating():
                composer.announce(None)
                if not composer.screen.resting:  # its keys are at the top already
                    composer.open(SetupPage(composer))
                self._yielded = True
        elif was_covered and not self._covered:
            self._yielded = False
            if isinstance(composer.page, SetupPage):
                composer.back()

    def _take_screen_back(self) -> None:
        if self._yielded and not (self._composer.screen.pinned or self._composer.screen.resting):
            self._yielded = self._covered = False
            if self._profile.folder:
                dismiss(self._profile.folder)
            OnTop(self._window).come_forward()

    def _open(self, module: str) -> None:
        self._composer.announce(Notice(f"Opening {NAMES[module]}"))
        failed, ended = partial(self._note_failure, module), partial(self._note_exit, module)
        try:
            child = self._windows[module] = self._windows.get(module) or Child(module, failed, ended)
        except OSError as error:
            self._report(module, f"The window cannot be opened: {error.strerror}.")
        else:
            child.send((self._profile.folder, self._window.screen().name()))

    def _note_failure(self, module: str, reason: str) -> None:
        with suppress(RuntimeError):  # Qt has already deleted this object
            self._window_failed.emit(module, reason)

    def _note_exit(self, module: str) -> None:
        self._windows.pop(module, None)

    def _report(self, module: str, reason: str) -> None:
        self._composer.announce(Notice(f"No {NAMES[module]}", reason, problem=True))

    def _keep_up(self, folder: Path) -> None:
        """All that waits for the disk is done on this thread."""
        due, is_checked = time.monotonic() + FIRST_BACKUP_S, False
        while not self._closing.wait(FLUSH_S):
            backups.flush_latest(folder)
            if time.monotonic() >= due:
                self._back_up(folder, check=not is_checked)
                due, is_checked = time.monotonic() + BACKUP_S, True
        self._back_up(folder, check=False)

    def _back_up(self, folder: Path, *, check: bool) -> None:
        try:
            if check:
                backups.check(folder)
            backups.back_up(folder, self._closing.is_set)
        except DamagedError:
            self._profile.damaged = True  # the composer's memory recovers at its next poll
        except ProfileError as error:
            log.warning("%s", error)
