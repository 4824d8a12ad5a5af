"""Working another program from the docked keyboard."""

from functools import partial

from aac_app.composer.composer import Composer
from aac_app.composer.pages.aside import aside_key
from aac_app.composer.pages.choosing import choice_entries
from aac_app.composer.pages.listing import ListPage
from aac_app.desktop.messages import Chord
from keyboards.targets import Entry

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


def dock_key(composer: Composer) -> Entry:
    other_program = composer.other_program
    switch = composer.then_home(partial(other_program.set_docked, not other_program.dock))
    if other_program.dock:
        return Entry("dock", "Undock", switch, "maximize")
    return Entry("dock", "Other program", switch if composer.services.desktop else None, "app-window")


class ProgramPage(ListPage):
    title = "Other program"
    hint = "These keys are pressed in it.\nSwitch goes to the program that was used before it."

    def entries(self) -> list[Entry]:
        other_program = self.composer.other_program
        return [
            *(
                Entry(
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
