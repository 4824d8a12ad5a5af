"""Joins gaze to the composer: the screen's targets go out, and selections come back."""

import time
from collections.abc import Callable

from PySide6.QtCore import QObject, QPointF, QRectF, Qt, QTimer

from aac_app import gaze
from aac_app.composer.composer import Composer
from aac_app.composer.notices import Notice
from aac_app.composer.page import Page
from aac_app.composer.screen import Kind, Screen
from aac_app.gaze import GazeInput, GazeSettings, KeyKind, SourceState
from aac_app.gaze.qt_pointer import system_pointer
from aac_app.profile.settings import Settings
from aac_app.ui.window import Window
from keyboards.geometry import Rect

POLL_MS = 16
DWELL_KINDS = {
    Kind.LETTER: KeyKind.LETTER,
    Kind.BACKSPACE: KeyKind.LETTER,
    Kind.WORD: KeyKind.SUGGESTION,
    Kind.SENTENCE: KeyKind.LETTER,  # the sentence was read elsewhere; its key is only a number
    Kind.ENTRY: KeyKind.SUGGESTION,
    Kind.DESTRUCTIVE: KeyKind.DESTRUCTIVE,
}


def gaze_targets(screen: Screen, locate: Callable[[Rect], gaze.Rect]) -> list[gaze.Target]:
    """Whatever is not a live key is inert, so that reading never selects."""
    targets = [gaze.Target("", locate(Rect(0, 0, screen.columns, screen.rows)), KeyKind.INERT)]
    for target in screen.targets:
        if target.action:
            kind = KeyKind.RESTING if screen.resting else DWELL_KINDS.get(target.kind, KeyKind.COMMAND)
            targets.append(
                gaze.Target(target.id, locate(target.rect), kind, target.kind is Kind.BACKSPACE, target.label)
            )
    return targets


def _gaze_rect(rect: QRectF) -> gaze.Rect:
    return gaze.Rect(rect.x(), rect.y(), rect.width(), rect.height())


class GazeLink(QObject):
    def __init__(
        self,
        composer: Composer,
        window: Window,
        dwell_ms: int | None = None,
        pointer: Callable[[], gaze.Point] = system_pointer,
    ) -> None:
        """`dwell_ms` fixes the dwell time for this run, without touching the saved settings."""
        super().__init__(window)
        self._composer, self._window, self._dwell_ms = composer, window, dwell_ms
        self.input = GazeInput(self._settings(composer.settings), pointer, self._monitor(), composer.profile.folder)
        self._page: Page | None = None
        self.timer = QTimer(self, interval=POLL_MS, timerType=Qt.TimerType.PreciseTimer)
        self.timer.timeout.connect(lambda: self.poll(time.monotonic()))
        composer.changed.connect(self._send_targets)
        composer.settings_changed.connect(lambda settings: self.input.configure(self._settings(settings)))
        window.placed.connect(self._send_targets)
        window.clicked.connect(lambda _: self.input.interrupt())
        self._send_targets()

    def poll(self, now: float) -> None:
        for selection in self.input.poll(now):
            point = selection.point
            self._composer.select(selection.target.id, self._window.on_grid(QPointF(*point)) if point else None)
        self._composer.attend(self.input.held)
        self._window.show_progress(self.input.progress)
        status = self.input.status
        notice = Notice(f"Tracker: {status.state.value}", status.message, status.state is not SourceState.TRACKING)
        self._composer.notices.set(GazeInput, notice if status.message else None)

    def close(self) -> None:
        self.timer.stop()
        self.input.close()

    def _settings(self, settings: Settings) -> GazeSettings:
        if self._dwell_ms is None:
            return settings.gaze
        return settings.changed(gaze={"dwell_ms": self._dwell_ms, "adaptive_dwell": False}).gaze

    def _monitor(self) -> gaze.Rect:
        return _gaze_rect(QRectF(self._window.screen().geometry()))

    def _send_targets(self) -> None:
        earlier, self._page = self._page, self._composer.page
        self.input.screen = self._monitor()
        targets = gaze_targets(self._composer.screen, lambda rect: _gaze_rect(self._window.on_desktop(rect)))
        self.input.set_targets(targets, new_page=earlier is not self._page)
