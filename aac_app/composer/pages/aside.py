"""Stepping aside for the tracker's own software: only Call and the key that brings Sayso back are left."""

from aac_app.composer.composer import Composer
from aac_app.composer.page import Page
from aac_app.composer.pages.listing import Entry
from aac_app.composer.pages.rest import LARGE_SIDE, call_key
from aac_app.composer.screen import COLUMNS, Screen
from keyboards.geometry import Rect
from keyboards.targets import Kind, Target

# Calibration dots lie near the corners and on the middle lines, and some grids add four at three tenths of each side.
LEFT_KEY, RIGHT_KEY = 0.3 * COLUMNS, 0.7 * COLUMNS
LARGE_HEIGHT = 1.5
UNSEEN_S, WARNING_S = 15 * 60, 60
"""After a bad calibration the keys may be out of reach, so Sayso comes back if the gaze never touches them."""


def aside_key(composer: Composer) -> Entry:
    step_aside = composer.page.then_home(lambda: composer.open(AsidePage(composer)))
    return Entry("aside", "Step aside", step_aside if composer.elsewhere.desktop else None, "minimize")


class AsidePage(Page):
    """It is a kind of rest, so each key needs one long look, and the eyes may go where they like."""

    def __init__(self, composer: Composer) -> None:
        super().__init__(composer)
        self._looked_at: float | None = None
        self._leaving_soon = False

    def screen(self) -> Screen:
        composer = self.composer
        width, height = (LARGE_SIDE, LARGE_HEIGHT) if composer.settings.display.large_keys else (1, 1)
        place = Rect(LEFT_KEY - width / 2, 0, RIGHT_KEY - LEFT_KEY + width, height)
        back = Target(
            "wake",
            "Sayso",
            Kind.COMMAND,
            Rect(RIGHT_KEY - LEFT_KEY, 0, width, height),
            composer.home,
            "keyboard",
            hint="Back soon" if self._leaving_soon else "",
        )
        keys = call_key(composer, Rect(0, 0, width, height)), back
        return Screen(keys, columns=place.width, rows=place.height, resting=True, aside=place)

    def advance(self, now: float) -> None:
        gaze = self.composer.gaze
        if self._looked_at is None or (gaze and gaze.progress):
            self._looked_at = now
        left = UNSEEN_S - (now - self._looked_at)
        if left <= 0:
            self.composer.back()
        elif self._leaving_soon != (left <= WARNING_S):
            with self.composer.updating():
                self._leaving_soon = left <= WARNING_S

    def leave(self) -> None:
        self._looked_at = None
