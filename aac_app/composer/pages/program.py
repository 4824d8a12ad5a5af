"""Working another program from the docked keyboard."""

from functools import partial

from aac_app.composer.composer import Composer
from aac_app.composer.pages.aside import aside_key
from aac_app.composer.pages.choosing import choice_entries
from aac_app.composer.pages.listing import Entry, ListPage
from aac_app.sharing.messages import Chord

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
    elsewhere = composer.elsewhere
    switch = composer.page.then_home(partial(elsewhere.set_docked, not elsewhere.dock))
    if elsewhere.dock:
        return Entry("dock", "Undock", switch, "maximize")
    return Entry("dock", "Other program", switch if elsewhere.desktop else None, "app-window")


class ProgramPage(ListPage):
    title = "Other program"
    hint = "These keys are pressed in it.\nSwitch goes to the program that was used before it."

    def entries(self) -> list[Entry]:
        elsewhere = self.composer.elsewhere
        return [
            *(
                Entry(
                    f"press:{label.lower()}",
                    label,
                    partial(elsewhere.press, Chord(keys)) if elsewhere.dock else None,
                    icon,
                )
                for label, keys, icon in KEYS
            ),
            *choice_entries(self.composer, "program"),
            dock_key(self.composer),
            aside_key(self.composer),
        ]
