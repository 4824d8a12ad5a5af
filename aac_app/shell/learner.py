"""The composer's `Learning`: trains dictation at the lowest priority, and stands still while the user is at work."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer

from aac_app.composer.composer import Composer
from aac_app.composer.notices import Notice
from aac_app.profile.storage.database import ERASURE
from aac_app.speech.own import learning
from aac_app.workers.messages import Progress, Trouble
from aac_app.workers.policy import Priority
from aac_app.workers.worker import Worker
from assets.translation import later

POLL_MS = 500
STILL_S = 1.5
"""After a key. Low priority alone would leave it the memory and the cores' other threads."""
LEARNING = Notice(later("Learning your speech"), quiet=True)
STOPPED = later("It ended before it was done.")


class Learner(QObject):
    def __init__(self, composer: Composer, is_user_waiting: Callable[[], bool], parent: QObject) -> None:
        super().__init__(parent)
        self.progress: float | None = None
        self.problem = ""
        """Until the user asks, or Sayso is opened again, it is not tried again."""
        self.process = Worker("aac_app.speech.own.learning_worker", self, Priority.BACKGROUND)
        self.process.received.connect(self._receive)
        self.process.lost.connect(partial(self._end, STOPPED))
        self._composer, self._is_user_waiting = composer, is_user_waiting
        self._is_stopping = self._may_be_due = False
        self._revision, self._erasure = -1, ""
        self._timer = QTimer(self, interval=POLL_MS)
        self._timer.timeout.connect(self._poll)
        composer.selected.connect(lambda _: self._give_way())
        composer.live_settings.follow(lambda settings: settings.dictation.on, lambda _: self._follow_setting())
        self._follow_setting()

    def start(self) -> None:
        self.allow()
        self._launch()

    def allow(self) -> None:
        self._note_stopped("")
        self.problem, self._may_be_due = "", True

    def stop(self) -> None:
        self._note_stopped("yes")
        if self.process.pid:
            self._is_stopping = True
            self.process.send(learning.Stop())
        self._show(None)

    def close(self) -> None:
        self._timer.stop()
        self.process.kill()

    def _follow_setting(self) -> None:
        if self._composer.settings.dictation.on:
            self._timer.start()
        else:
            self._timer.stop()
            self._end("")

    def _poll(self) -> None:
        profile = self._composer.profile
        if self._revision != profile.revision:
            self._revision, self._may_be_due = profile.revision, True
            if (erasure := profile.read(partial(profile.stored.state, ERASURE), "")) != self._erasure:
                self._erasure = erasure
                self._end("")  # what it has in memory may be among what was erased
        if profile.private:
            if self.process.pid:
                self._end("")
        elif self.process.pid:
            if self._is_user_waiting():
                self._give_way()
        elif self._may_be_due and not self.problem:
            self._may_be_due = False
            if profile.read(partial(learning.is_due, profile.stored), False):
                self._launch()

    def _launch(self) -> None:
        profile = self._composer.profile
        if profile.stored.folder and not profile.private:
            self._end("")
            self.process.send(profile.stored.folder)
            self.process.expect_loading()
            self._show(0)

    def _give_way(self) -> None:
        if self.process.pid and not self._is_stopping:
            self.process.send(learning.StandStill(STILL_S))
            self.process.expect_loading(downloading=True)  # standing still is not hanging

    def _receive(self, message: object) -> None:
        if isinstance(message, Progress):
            self.process.expect_loading(downloading=True)
            self._show(None if self._is_stopping else message.fraction)
        else:
            self._end(message.reason if isinstance(message, Trouble) else "")
            self._composer.catch_up()

    def _end(self, problem: str) -> None:
        self.process.kill()
        self.problem, self._is_stopping, self._may_be_due = problem, False, True
        self._show(None)

    def _show(self, progress: float | None) -> None:
        with self._composer.updating():
            self.progress = progress
            failed = Notice(later("Learning stopped"), self.problem, quiet=True) if self.problem else None
            self._composer.notices.set(Learner, failed if progress is None else LEARNING)

    def _note_stopped(self, value: str) -> None:
        profile = self._composer.profile
        profile.keep(partial(profile.stored.set_state, learning.STOPPED, value))
