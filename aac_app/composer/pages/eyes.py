"""The tracker and the way of selecting: settings, the nine-point check, calibration and head position."""

from collections.abc import Callable
from functools import partial

from aac_app.composer.composer import Composer
from aac_app.composer.page import Page
from aac_app.composer.pages import parts
from aac_app.composer.pages.base import BasePage
from aac_app.composer.pages.choosing import choice_entries, lesson_key, settings_page_key
from aac_app.composer.pages.listing import TEXT, AnswersPage, GroupsPage, ListPage
from aac_app.composer.screen import COLUMNS, ROWS, DotPanel, HeadPanel, Panel, Screen, TextPanel
from aac_app.gaze.gaze_input import GazeInput
from aac_app.gaze.procedures import DOTS, Outcome
from aac_app.gaze.sources import HeadPosition
from assets.translation import later, retold, tr
from keyboards.geometry import Point, Rect
from keyboards.targets import Button, Kind, Target

INSTRUCTION_S = 3


class EyesPage(GroupsPage):
    title, rows = later("Eyes and switch"), 4
    _done = ""

    def groups(self) -> dict[str, list[Button]]:
        composer, gaze = self.composer, self.composer.services.gaze
        return {
            tr("Accuracy"): [*(self._accuracy_keys(gaze) if gaze else ()), *choice_entries(composer, "accuracy")],
            tr("Selecting"): [
                *choice_entries(composer, "method"),
                settings_page_key(composer, "times", later("Times"), "history"),
                lesson_key(composer, tr("Glance lesson")),
            ],
            tr("Tracker"): choice_entries(composer, "tracker"),
            "Tobii": self._tobii_keys(gaze) if gaze and gaze.can_calibrate else [],
        }

    def _accuracy_keys(self, gaze: GazeInput) -> list[Button]:
        check = self.opening(partial(DotsPage, gaze=gaze, start=gaze.start_check))
        forget = partial(self._reset, gaze.reset_correction, tr("Gaze is no longer corrected."))
        reset = partial(self._reset, gaze.reset_drift, tr("Drift is reset."))
        return [
            Button("check", tr("Check accuracy"), check, "crosshair"),
            Button("reset-check", tr("Forget the check"), forget, "eraser", kind=Kind.DESTRUCTIVE),
            Button("reset-drift", tr("Reset drift"), reset, "undo-2"),
        ]

    def _tobii_keys(self, gaze: GazeInput) -> list[Button]:
        calibrate = self.opening(partial(DotsPage, gaze=gaze, start=gaze.start_calibration))
        return [
            Button("calibrate", tr("Calibrate Tobii"), calibrate, "eye"),
            Button("head", tr("Head position"), self.opening(partial(HeadPage, gaze=gaze)), "scan-face"),
        ]

    def panels(self) -> tuple[Panel, ...]:
        trouble = self.composer.services.gaze.status.message if self.composer.services.gaze else ""
        hint = self._done or trouble or tr("If keys are hard to hit, start with Check accuracy.")
        return parts.reading_area(self.composer, sentences=False, title=tr(self.title), hint=retold(hint))

    def _reset(self, reset: Callable[[], None], done: str) -> None:
        reset()
        self._done = done


class DotsPage(BasePage):
    """The user follows a dot. It ends by itself, whatever the eyes do."""

    def __init__(self, composer: Composer, gaze: GazeInput, start: Callable[[], None]) -> None:
        super().__init__(composer)
        self._gaze, self._start = gaze, start
        self._start_at: float | None = None
        self._dot: Point | None = None

    def screen(self) -> Screen:
        x, y = self._dot or DOTS[0]
        dot = DotPanel(Rect(x * COLUMNS - 0.5, y * ROWS - 0.5))
        text = "" if self._dot else tr("Keep your head still.\nFollow the dot with your eyes.")
        # Between the columns of dots, as far from them as can be.
        stop = Target("back", tr("Stop"), Kind.COMMAND, Rect(7.2, 1.3), self.composer.back, "x")
        keys = parts.call_key(self.composer, Rect(2.8, 1.3)), stop
        return Screen(keys, (dot, TextPanel(Rect(2, 3.7, 7, 1), text, 0.3)), whole_monitor=True)

    def advance(self, now: float) -> None:
        self._start_at = self._start_at or now + INSTRUCTION_S
        if now < self._start_at:
            return
        if self._dot is None:
            self._start()
        running, outcome = self._gaze.procedure, self._gaze.outcome
        if running and running.dot != self._dot:
            with self.composer.updating():
                self._dot = running.dot
        elif outcome:
            with self.composer.updating():
                self.composer.back()
                again = DotsPage(self.composer, self._gaze, self._start)
                self.composer.open(OutcomePage(self.composer, outcome, again))

    def leave(self) -> None:
        self._gaze.cancel_procedure()


class OutcomePage(AnswersPage):
    def __init__(self, composer: Composer, outcome: Outcome, again: Page) -> None:
        super().__init__(composer)
        self._outcome, self._again = outcome, again

    def entries(self) -> list[Button]:
        if not (found := self._outcome.accuracy):
            label = tr("Do it again") if self._outcome.succeeded else tr("Try again")
            return [Button("try-again", label, self._try_again, "repeat")]
        return [
            Button(
                f"layout:{name}",
                label,
                partial(self._use, large_keys=name == "two-step"),
                hint=tr("Recommended") if name == found.layout else "",
                active=name == found.layout,
            )
            for name, label in (("full", tr("Full keyboard")), ("two-step", tr("Large keys")))
        ]

    def panels(self) -> tuple[Panel, ...]:
        return (TextPanel(parts.READING if self._outcome.accuracy else TEXT, retold(self._outcome.message), 0.28),)

    def body_keys(self) -> list[Target]:
        if not self._outcome.accuracy:
            return super().body_keys()
        # Whoever needs the large keys could not be sure of hitting a small one to ask for them.
        return parts.placed(self.entries(), parts.BODY.cells(2))

    def _try_again(self) -> None:
        self.composer.back()
        self.composer.open(self._again)

    def _use(self, *, large_keys: bool) -> None:
        self.composer.change_settings(display={"large_keys": large_keys})
        self.composer.home()


class HeadPage(ListPage):
    def __init__(self, composer: Composer, gaze: GazeInput) -> None:
        super().__init__(composer)
        self._gaze = gaze
        self._head: HeadPosition | None = None

    def entries(self) -> list[Button]:
        return []

    def panels(self) -> tuple[Panel, ...]:
        advice = tr(self._head.advice) if self._head else tr("The tracker sees no eyes. Point it at the face.")
        return TextPanel(parts.READING, advice, 0.3), HeadPanel(Rect(2.5, 2.2, 6, 3.6), self._head)

    def advance(self, now: float) -> None:
        seen = self._gaze.head
        head = seen and HeadPosition(*(round(axis, 2) for axis in seen))
        if head != self._head:
            with self.composer.updating():
                self._head = head
