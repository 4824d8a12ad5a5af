"""Joins gaze to the composer: the screen's targets go out, and selections come back."""

import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QCursor, QInputDevice, QMouseEvent

from aac_app.composer.composer import Composer
from aac_app.composer.draft import Draft
from aac_app.composer.notices import Notice
from aac_app.composer.page import Page
from aac_app.composer.screen import Screen, SentencesPanel
from aac_app.gaze.feed import POINTER
from aac_app.gaze.fixations import Fixation
from aac_app.gaze.gaze_input import GazeInput
from aac_app.gaze.pace import PACE, Pace
from aac_app.gaze.sources import SourceState, SourceStatus
from aac_app.gaze.targets import Selection
from aac_app.settings.live import LiveSettings
from aac_app.settings.schema import GazeSettings, Settings
from aac_app.ui.visibility import is_visible_at
from aac_app.ui.window import Window
from assets.translation import tr
from keyboards.geometry import Point, Rect
from keyboards.targets import Kind, Press, Target
from predictors.initials import fold

if TYPE_CHECKING:
    from aac_app.composer.pages.glancing import Glancing

POLL_MS, RESTING_POLL_MS = 16, 33
UNSEEN_MS = 35
"""The start of a fixation, which passes before it can be told from a stray sample."""
QUIET_SHARE = 0.5
"""Of a long look at a glanced key. No ring shows until then, so that glances leave no trail."""


def system_pointer() -> Point:
    """In Qt's global coordinates, which are those of the targets."""
    position = QCursor.pos()
    return Point(position.x(), position.y())


def gaze_targets(
    screen: Screen, locate: Callable[[Rect], Rect], likely: Mapping[str, float], glanced_s: float = 0
) -> list[Target]:
    """The live keys, placed on the desktop. All else is blank or text, so that reading never selects."""
    targets = [Target("", "", Kind.BLANK, locate(Rect(0, 0, screen.columns, screen.rows)))]
    texts = (panel for panel in screen.panels if isinstance(panel, SentencesPanel))
    targets += [Target("sentences", "", Kind.TEXT, locate(panel.rect)) for panel in texts]
    for key in screen.targets:
        if key.action:
            rect, long_look = locate(key.rect), screen.resting or key.long_look
            if isinstance(key.action, Press):
                likelihood = likely.get(key.action.character, 0)
                targets.append(replace(key, rect=rect, long_look=long_look, likelihood=likelihood, glanced_s=glanced_s))
            else:
                targets.append(replace(key, rect=rect, long_look=long_look))
    return targets


def next_letters(composer: Composer) -> dict[str, float]:
    """For each letter, the share of the offered words that go on with it."""
    typed, words = fold(composer.draft.word), [fold(word) for word in composer.suggestions.words.shown]
    letters = [word[len(typed) :][:1] for word in words if word.startswith(typed)]
    return {letter: letters.count(letter) / len(words) for letter in letters}


def status_notice(status: SourceStatus) -> Notice:
    problem = bool(status.message) and status.state is not SourceState.TRACKING
    quiet = not status.message and (status.state is SourceState.TRACKING or status.source == POINTER)
    return Notice(f"{tr(status.source.capitalize())}: {tr(status.state.value)}", status.message, problem, quiet=quiet)


def _gaze_rect(rect: QRectF) -> Rect:
    return Rect(rect.x(), rect.y(), rect.width(), rect.height())


class GazeLink(QObject):
    blink_long_enough = Signal()
    """The eyes are shut, so only a sound can tell the user to open them."""

    def __init__(
        self, window: Window, settings: LiveSettings, folder: Path | None, pointer: Callable[[], Point]
    ) -> None:
        super().__init__(window)
        self._window = window
        self.input = GazeInput(settings.current.gaze, pointer, self._monitor(), folder, partial(is_visible_at, window))
        settings.follow(lambda settings: settings.gaze, self.input.configure)
        self._now, self._blink_ready, self._touching = 0.0, False, False
        self._noticed: tuple[SourceStatus, Settings] | None = None
        self._page: Page | None = None
        self._glancing: Glancing | None = None
        self._glanced_keys: frozenset[str] = frozenset()
        self._is_feeding_looks = False
        self.timer = QTimer(self, interval=POLL_MS, timerType=Qt.TimerType.PreciseTimer)
        self.timer.timeout.connect(lambda: self.poll(time.perf_counter()))  # monotonic() is coarse on Windows

    def serve(self, composer: Composer) -> None:
        self._composer, window = composer, self._window
        saved = composer.profile.read(partial(composer.profile.stored.state, PACE), "")
        self.input.times.learned = self._kept_pace = Pace.read(saved)
        composer.changed.connect(self._send_targets)
        window.switched.connect(lambda: self._select(self.input.press(self._now)))
        window.placed.connect(self._send_targets)
        window.clicked.connect(self._click)
        window.installEventFilter(self)
        if composer.settings.gaze.method == "glance" and composer.draft.text:
            composer.before_unread = Draft()  # the last run may have ended in the middle of a guess
        self._send_targets()

    def poll(self, now: float) -> None:
        composer, self._now = self._composer, now
        selections, seen = self.input.poll(now), self.input.seen_at(now)
        composer.gazed(now, self._window.on_grid(QPointF(*seen)) if seen else None)
        self._feed_looks(now)
        self._select(selections)
        composer.page.advance(now)
        composer.attend(self.input.held - self._glanced_keys)
        self._window.show_progress(self._shown_progress())
        self._window.show_highlight(self.input.highlighted)
        self._give_notices()
        was_ready, self._blink_ready = self._blink_ready, self.input.blink_ready
        if self._blink_ready and not was_ready:
            self.blink_long_enough.emit()

    def close(self) -> None:
        self.timer.stop()
        self.input.close()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent):
            by_finger = event.deviceType() == QInputDevice.DeviceType.TouchScreen
            self._touching = by_finger and event.type() != QEvent.Type.MouseButtonRelease
        return False

    def _give_notices(self) -> None:
        composer = self._composer
        if (noticed := (self.input.status, composer.settings)) != self._noticed:
            self._noticed = noticed
            composer.notices.set(GazeInput, status_notice(self.input.status))
            composer.notices.set(GazeSettings, Notice(tr("Recording gaze")) if composer.settings.gaze.record else None)

    def _feed_looks(self, now: float) -> None:
        if not self._glancing:
            return
        fixations, self._is_feeding_looks = self.input.fixations, True
        try:
            for fixation in fixations.take_ended():
                self._glancing.look(*self._on_grid(fixation))
            if fixations.current and self.input.seen_at(now):
                self._glancing.watch(now, *self._on_grid(fixations.current))
            else:
                self._glancing.watch(now, None)
        finally:
            self._is_feeding_looks = False

    def _on_grid(self, fixation: Fixation) -> tuple[Point, float]:
        return self._window.on_grid(QPointF(*fixation.place)), 1000 * fixation.length + UNSEEN_MS

    def _shown_progress(self) -> dict[str, float]:
        return {
            name: max(share - QUIET_SHARE, 0) / (1 - QUIET_SHARE) if name in self._glanced_keys else share
            for name, share in self.input.progress.items()
        }

    def _glanced_s(self) -> float:
        """How long a look types a letter that is glanced; 0 where none are."""
        if not self._glancing and self._composer.settings.gaze.method == "glance":
            from aac_app.composer.pages.glancing import Glancing  # those who never glance need not load it

            self._glancing = Glancing(self._composer)
            self.input.fixations.take_ended()
        return self._glancing.exact_s if self._glancing and self._glancing.is_on else 0

    def _click(self, target_id: str) -> None:
        if self._touching:  # always a helper's, who must be able to stop a Call that the user is staring at
            self.input.interrupt()
            self._composer.select(target_id)
        else:
            self._select(self.input.poll(self._now) or self.input.click(target_id, self._now))

    def _select(self, selections: list[Selection]) -> None:
        for selection in selections:
            point = selection.point
            self._composer.select(selection.target.id, self._window.on_grid(QPointF(*point)) if point else None)
            self._keep_pace()

    def _keep_pace(self) -> None:
        profile, pace = self._composer.profile, self.input.times.learned
        if not (profile.private or pace.is_close_to(self._kept_pace)):
            self._kept_pace = pace
            profile.keep(partial(profile.stored.set_state, PACE, pace.as_text()))

    def _monitor(self) -> Rect:
        return _gaze_rect(QRectF(self._window.screen().geometry()))

    def _send_targets(self) -> None:
        composer, window = self._composer, self._window
        self.input.private = composer.profile.private
        earlier, self._page = self._page, composer.page
        if (interval := RESTING_POLL_MS if composer.screen.resting else POLL_MS) != self.timer.interval():
            self.timer.setInterval(interval)  # a night's rest should spare the battery
        settings = composer.settings.gaze
        window.space_is_switch = settings.method in ("switch", "scan") and composer.conversation.partner_typing is None
        self.input.set_monitor(self._monitor(), window.screen().physicalSize().width(), window.devicePixelRatio())
        likely = next_letters(composer) if settings.adapts else {}
        targets = gaze_targets(
            composer.screen, lambda rect: _gaze_rect(window.on_desktop(rect)), likely, self._glanced_s()
        )
        self._glanced_keys = frozenset(key.id for key in targets if key.glanced_s)
        # Looks turn the page under the eyes with no key moved, and the look that is going on may be a long one.
        self.input.set_targets(targets, new_page=earlier is not self._page and not self._is_feeding_looks)
