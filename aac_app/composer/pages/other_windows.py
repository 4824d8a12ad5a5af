"""Sharing the screen with another window: docking beside a program, stepping aside, and making way for set-up."""

from functools import partial

from aac_app.composer.composer import Composer
from aac_app.composer.pages import parts
from aac_app.composer.pages.base import BasePage
from aac_app.composer.pages.choosing import choice_entries
from aac_app.composer.pages.listing import ListPage
from aac_app.composer.pages.parts import LARGE_SIDE, call_key
from aac_app.composer.partner_view import set_phrases
from aac_app.composer.screen import COLUMNS, ROWS, Screen, TextPanel
from aac_app.desktop.messages import Chord
from keyboards.geometry import Rect
from keyboards.targets import Button, Kind, Target

# Calibration dots lie near the corners and on the middle lines, and some grids add four at three tenths of each side.
LEFT_KEY, RIGHT_KEY = 0.3 * COLUMNS, 0.7 * COLUMNS
LARGE_HEIGHT = 1.5
COVERED_FROM = 1 / 3
"""Set-up opens below this share of the screen's height."""
UNSEEN_S, WARNING_S = 15 * 60, 60
"""After a bad calibration the keys may be out of reach, so Sayso comes back if the gaze never touches them."""


def aside_key(composer: Composer) -> Button:
    step_aside = composer.then_home(lambda: composer.open(AsidePage(composer)))
    return Button("aside", "Step aside", step_aside if composer.services.desktop else None, "minimize")


class AsidePage(BasePage):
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
        gaze = self.composer.services.gaze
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


class SetupPage(BasePage):
    """No key lies under that window, where the caregiver's mouse would select it."""

    def screen(self) -> Screen:
        composer = self.composer
        call, yes_at, no_at, text, keyboard = Rect(0, 0, COLUMNS, ROWS * COVERED_FROM).cells(5)
        phrases = set_phrases(composer.settings)
        targets = (
            call_key(composer, call),
            Target("yes", phrases.yes, Kind.COMMAND, yes_at, partial(composer.say, phrases.yes), "check"),
            Target("no", phrases.no, Kind.COMMAND, no_at, partial(composer.say, phrases.no), "x"),
            parts.keyboard_key(composer, keyboard),
        )
        hint = TextPanel(text, "A helper's window is open. Keyboard gives you the screen back.", muted=True)
        return Screen(targets, (hint,), pinned=True)


KEYS = (
    ("Enter", ("enter",), "corner-down-left"),
    ("Tab", ("tab",), "arrow-right-to-line"),
    ("Space", ("space",), "space"),
    ("Backspace", ("backspace",), "delete"),
    ("Esc", ("esc",), "x"),
    ("Left", ("left",), "arrow-left"),
    ("Right", ("right",), "arrow-right"),
    ("Up", ("up",), "arrow-up"),
    ("Down", ("down",), "arrow-down"),
    ("Switch", ("alt", "tab"), "arrow-left-right"),
)


def dock_key(composer: Composer) -> Button:
    other_program = composer.other_program
    switch = composer.then_home(partial(other_program.set_docked, not other_program.dock))
    if other_program.dock:
        return Button("dock", "Undock", switch, "maximize")
    return Button("dock", "Other program", switch if composer.services.desktop else None, "app-window")


class ProgramPage(ListPage):
    title = "Other program"
    hint = "These keys are pressed in it.\nSwitch goes to the program that was used before it."

    def entries(self) -> list[Button]:
        other_program = self.composer.other_program
        return [
            *(
                Button(
                    f"press:{label.lower()}",
                    label,
                    partial(other_program.press, Chord(keys)) if other_program.dock else None,
                    icon,
                )
                for label, keys, icon in KEYS
            ),
            *choice_entries(self.composer, "program"),
            dock_key(self.composer),
            aside_key(self.composer),
        ]
