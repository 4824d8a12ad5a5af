"""The keyboard's side of the channel: it opens set-up and the Clinic window, and makes way while someone is at one."""

import time
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from aac_app.composer.composer import Composer
from aac_app.composer.notices import Notice
from aac_app.composer.pages.other_windows import SetupPage
from aac_app.composer.services import HelperWindow
from aac_app.shell.channel_messages import (
    CheckAccuracy,
    Claim,
    ComeForward,
    Dismiss,
    KeyboardIsOn,
    Knock,
    OpenClient,
    WindowMessage,
)
from aac_app.shell.messages import ChangeProfile
from aac_app.shell.on_top import OnTop
from aac_app.shell.one_copy import this_desktop
from aac_app.ui.window import Window
from aac_app.workers.worker import Worker
from assets.translation import tr

if TYPE_CHECKING:
    from aac_app.shell.channel import Channel, Line

CHECK_MS = 250


class OtherWindows(QObject):
    profile_wanted = Signal(ChangeProfile)

    def __init__(self, folder: Path, window: Window, first_folder: Path | None = None) -> None:
        super().__init__(window)
        self._folder, self._window, self._first_folder = folder, window, first_folder
        self._channel: Channel | None = None
        self._processes: dict[HelperWindow, Worker] = {}
        self._opening: set[HelperWindow] = set()
        self._claims: dict[Line, tuple[str, float]] = {}
        """Each one's screen, and when it lapses."""
        self._dismissed: set[Line] = set()
        self._covered = False
        self._check_soon = QTimer(self, singleShot=True, interval=CHECK_MS)
        self._check_soon.timeout.connect(self._check)

    @property
    def in_use(self) -> bool:
        return bool(self._claims)

    def serve(self, composer: Composer) -> None:
        self._composer = composer
        composer.changed.connect(self._take_screen_back)

    def listen(self) -> None:
        from aac_app.shell.channel import Channel  # Qt's sockets would delay the first screen

        self._channel = Channel(self._folder, self)
        self._channel.received.connect(self._receive)

    def open(self, name: HelperWindow) -> None:
        self._composer.notices.announce(Notice(tr("Opening {window}", window=tr(name))))
        if name not in self._processes:
            self._processes[name] = Worker("aac_app.shell.helper_window", self)
            self._processes[name].received.connect(partial(self._report, name))
            self._processes[name].lost.connect(partial(self._note_ended, name))
        if not self._processes[name].pid:
            self._opening.add(name)
            self._processes[name].send((name, self._folder, self._window.screen().name(), self._first_folder))
        elif self._channel:
            self._channel.send(ComeForward(name))

    def give_screen_back(self) -> None:
        if isinstance(self._composer.page, SetupPage):
            self._composer.back()

    def close(self) -> None:
        self._check_soon.stop()
        for process in self._processes.values():
            process.kill()
        if self._channel:
            self._channel.close()
            self._channel = None

    def _report(self, name: HelperWindow, reason: str) -> None:
        self._opening.discard(name)
        self._composer.notices.announce(Notice(tr("No {window}", window=tr(name)), reason, problem=True))

    def _note_ended(self, name: HelperWindow) -> None:
        if name in self._opening:
            self._report(name, tr("It closed before it was ready. Try again, or run: sayso doctor"))

    def _receive(self, line: "Line", message: WindowMessage) -> None:
        match message:
            case Knock(desktop) if desktop == this_desktop():
                OnTop(self._window).come_forward()
                line.send(message)
            case OpenClient(folder) if Path(folder).resolve() != self._folder.resolve():
                clinic = self._processes.get("Clinic")
                self.profile_wanted.emit(ChangeProfile(self._folder, Path(folder), bool(clinic and clinic.pid)))
            case Claim(screen, seconds):
                self._opening.clear()
                self._claims[line] = screen, time.monotonic() + seconds
                gaze = self._composer.services.gaze
                line.send(KeyboardIsOn(self._window.screen().name(), gaze.status if gaze else None))
                self._check()
            case CheckAccuracy():
                self._check_accuracy()

    def _check_accuracy(self) -> None:
        from aac_app.composer.pages.eyes import DotsPage  # the first screen does without it

        if gaze := self._composer.services.gaze:
            with self._composer.updating():
                self._composer.home()
                self._composer.open(DotsPage(self._composer, gaze, gaze.start_check))

    def _check(self) -> None:
        lines, now = self._channel.lines if self._channel else (), time.monotonic()
        self._claims = {line: claim for line, claim in self._claims.items() if line in lines and claim[1] > now}
        self._dismissed.intersection_update(self._claims)
        if self._claims:
            self._check_soon.start()
        screens = {screen for line, (screen, _) in self._claims.items() if line not in self._dismissed}
        covered = bool(screens & {"", self._window.screen().name()})
        if covered and not self._covered:
            with self._composer.updating():
                self._composer.notices.announce(None)
                has_keys_at_top = self._composer.screen.resting or isinstance(self._composer.page, SetupPage)
                if not has_keys_at_top:
                    self._composer.open(SetupPage(self._composer))
                self._covered = True
        elif self._covered and not covered:
            self._covered = False
            # A tap on Close has only just moved the pointer. A key that appeared before the gaze got there would fire.
            QTimer.singleShot(CHECK_MS, self, self._uncover)

    def _uncover(self) -> None:
        if not self._covered and self._channel:
            self.give_screen_back()

    def _take_screen_back(self) -> None:
        """The user has left the page that made way."""
        if self._covered and not (self._composer.screen.pinned or self._composer.screen.resting):
            self._covered, self._dismissed = False, set(self._claims)
            if self._channel:
                self._channel.send(Dismiss())
            OnTop(self._window).come_forward()
