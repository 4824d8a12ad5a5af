"""What shows while the set-up window covers the lower part of the screen."""

from functools import partial

from aac_app.composer.page import Page
from aac_app.composer.pages import parts
from aac_app.composer.pages.rest import call_key
from aac_app.composer.screen import COLUMNS, ROWS, Screen, TextPanel
from aac_app.composer.set_phrases import set_phrases
from aac_app.setup_presence import COVERED_FROM
from keyboards.geometry import Rect
from keyboards.targets import Kind, Target


class SetupPage(Page):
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
