"""Sharing the screen with another window: docking beside a program, stepping aside, and making way for set-up."""

import sys
from functools import partial

from aac_app.composer.composer import Composer
from aac_app.composer.pages import parts
from aac_app.composer.pages.base import BasePage
from aac_app.composer.pages.choosing import choice_entries
from aac_app.composer.pages.listing import ListPage
from aac_app.composer.partner_view import set_phrases
from aac_app.composer.screen import COLUMNS, ROWS, Panel, Screen, TextPanel
from aac_app.desktop.messages import Chord, Launch
from aac_app.profile.programs import Program, listed_programs
from assets.translation import later, tr
from keyboards.geometry import Rect
from keyboards.targets import Button, Kind, Press, Target

# Calibration dots lie near the corners and on the middle lines, and some grids add four at three tenths of each side.
LEFT_KEY, RIGHT_KEY = 0.3 * COLUMNS, 0.7 * COLUMNS
LARGE_HEIGHT = 1.5
COVERED_FROM = 1 / 3
"""Set-up opens below this share of the screen's height."""
UNSEEN_S, WARNING_S = 15 * 60, 60
"""After a bad calibration the keys may be out of reach, so Sayso comes back if the gaze never touches them."""


def aside_key(composer: Composer) -> Button:
    step_aside = composer.then_home(lambda: composer.open(AsidePage(composer)))
    return Button("aside", tr("Step aside"), step_aside if composer.services.desktop else None, "minimize")


class AsidePage(BasePage):
    """It is a kind of rest, so each key needs one long look, and the eyes may go where they like."""

    def __init__(self, composer: Composer) -> None:
        super().__init__(composer)
        self._looked_at: float | None = None
        self._leaving_soon = False

    def screen(self) -> Screen:
        composer = self.composer
        width, height = (parts.LARGE_SIDE, LARGE_HEIGHT) if composer.settings.display.large_keys else (1, 1)
        place = Rect(LEFT_KEY - width / 2, 0, RIGHT_KEY - LEFT_KEY + width, height)
        back = Target(
            "wake",
            "Sayso",
            Kind.COMMAND,
            Rect(RIGHT_KEY - LEFT_KEY, 0, width, height),
            composer.home,
            "keyboard",
            hint=tr("Back soon") if self._leaving_soon else "",
        )
        keys = parts.call_key(composer, Rect(0, 0, width, height)), back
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
        phrases = set_phrases(composer)
        targets = (
            parts.call_key(composer, call),
            Target("yes", phrases.yes, Kind.COMMAND, yes_at, partial(composer.say, phrases.yes), "check"),
            Target("no", phrases.no, Kind.COMMAND, no_at, partial(composer.say, phrases.no), "x"),
            parts.keyboard_key(composer, keyboard),
        )
        hint = TextPanel(text, tr("A helper's window is open. Keyboard gives you the screen back."), muted=True)
        return Screen(targets, (hint,), pinned=True)


KEYS = (
    (later("Enter"), ("enter",), "corner-down-left"),
    (later("Tab"), ("tab",), "arrow-right-to-line"),
    (later("Space"), ("space",), "space"),
    (later("Backspace"), ("backspace",), "delete"),
    (later("Esc"), ("esc",), "x"),
    (later("Left"), ("left",), "arrow-left"),
    (later("Right"), ("right",), "arrow-right"),
    (later("Up"), ("up",), "arrow-up"),
    (later("Down"), ("down",), "arrow-down"),
    (later("Switch"), ("alt", "tab"), "arrow-left-right"),
    (later("Page up"), ("page_up",), "arrow-up"),
    (later("Page down"), ("page_down",), "arrow-down"),
    (later("Home"), ("home",), "chevron-first"),
    (later("End"), ("end",), "chevron-last"),
    (later("Paste"), ("ctrl", "v"), "copy"),
)
SHORTCUTS = (
    (later("Select all"), ("ctrl", "a")),
    (later("Select word"), ("ctrl", "shift", "left")),
    (later("Copy"), ("ctrl", "c")),
    (later("Cut"), ("ctrl", "x")),
    (later("Paste"), ("ctrl", "v")),
    (later("Undo there"), ("ctrl", "z")),
    (later("Redo there"), ("ctrl", "y")),
    (later("Save"), ("ctrl", "s")),
    (later("Find"), ("ctrl", "f")),
    (later("New"), ("ctrl", "n")),
    (later("Word left"), ("ctrl", "left")),
    (later("Word right"), ("ctrl", "right")),
    (later("Top"), ("ctrl", "home")),
    (later("Bottom"), ("ctrl", "end")),
    (later("Delete word"), ("ctrl", "backspace")),
    (later("Previous field"), ("shift", "tab")),
    (later("New line"), ("shift", "enter")),
    (later("Next tab"), ("ctrl", "tab")),
    (later("Address bar"), ("ctrl", "l")),
    (later("Go back"), ("alt", "left")),
)
CONTROL = "Cmd" if sys.platform == "darwin" else "Ctrl"


def dock_key(composer: Composer) -> Button:
    other_program = composer.other_program
    switch = composer.then_home(partial(other_program.set_docked, not other_program.dock))
    if other_program.dock:
        return Button("dock", tr("Undock"), switch, "maximize")
    return Button("dock", tr("Other program"), switch if composer.services.desktop else None, "app-window")


def _pressing(composer: Composer, label: str, keys: tuple[str, ...], icon: str = "") -> Button:
    other_program = composer.other_program
    press = partial(other_program.press, Chord(keys)) if other_program.dock else None
    return Button(f"press:{label.lower().replace(' ', '-')}", tr(label), press, icon)


class _OtherProgramPage(ListPage):
    def panels(self) -> tuple[Panel, ...]:
        """What went wrong in the other program takes the place of the hint."""
        has_problem = any(notice.problem for notice in self.composer.notices.all())
        return parts.reading_area(self.composer, sentences=False) if has_problem else super().panels()


class ProgramPage(_OtherProgramPage):
    title = later("Other program")
    hint = later("These keys are pressed in it.\nSwitch goes to the program that was used before it.")

    def top_keys(self) -> list[Target]:
        composer = self.composer
        pages = (
            parts.command("shortcuts", tr("Shortcuts"), lambda: composer.open(ShortcutsPage(composer)), "layout-grid"),
            parts.command("control", f"{CONTROL} +", lambda: composer.open(ControlPage(composer)), "keyboard"),
            parts.command("open-program", tr("Open"), lambda: composer.open(OpenProgramPage(composer)), "app-window"),
        )
        return [*super().top_keys(), *parts.placed(pages, parts.PICKS[1:])]

    def entries(self) -> list[Button]:
        return [
            *(_pressing(self.composer, *key) for key in KEYS),
            *choice_entries(self.composer, "program"),
            dock_key(self.composer),
            aside_key(self.composer),
        ]


class ShortcutsPage(_OtherProgramPage):
    title, hint = later("Shortcuts"), later("These act in the other program, not on your message.")

    def entries(self) -> list[Button]:
        return [_pressing(self.composer, *shortcut) for shortcut in SHORTCUTS]


class ControlPage(_OtherProgramPage):
    """It closes after one letter, so that nobody goes on typing shortcuts."""

    title = later("Cmd and a letter") if sys.platform == "darwin" else later("Ctrl and a letter")
    hint = later("Choose the letter. It is pressed in the other program.")

    def entries(self) -> list[Button]:
        return []

    def body_keys(self) -> list[Target]:
        """As commands they take a longer look than letters, and are never glanced over."""
        keys = parts.layout_keys(self.composer)
        letters = ((key.action.character, key.rect) for key in keys if isinstance(key.action, Press))
        return [
            Target(f"control:{letter}", letter.upper(), Kind.ENTRY, rect, partial(self._press, letter))
            for letter, rect in letters
            if letter.isascii() and letter.isalpha()
        ]

    def _press(self, letter: str) -> None:
        self.composer.back()
        self.composer.other_program.press(Chord(("ctrl", letter)))


class OpenProgramPage(ListPage):
    title, hint = later("Open a program"), later("It opens beside this keyboard.")
    when_empty = later("No programs are listed yet. A helper can add them in set-up, under Programs.")
    columns = 4

    def entries(self) -> list[Button]:
        profile = self.composer.profile
        programs: list[Program] = profile.read(lambda: listed_programs(profile.stored), [])
        return [
            Button(f"launch:{number}", program.name, partial(self._open, Launch(program.file, program.opens)))
            for number, program in enumerate(programs)
        ]

    def _open(self, launch: Launch) -> None:
        self.composer.back()
        self.composer.other_program.press(launch)
