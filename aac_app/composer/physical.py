"""What a physical keyboard does. It types the message or, after Tab, the partner's words."""

from enum import Enum, auto

from aac_app.composer.composer import Composer
from aac_app.composer.draft import MAX_LENGTH, Draft
from aac_app.composer.screen import MessagePanel


class Control(Enum):
    ENTER = auto()
    TAB = auto()
    ESCAPE = auto()
    BACKSPACE = auto()
    DELETE = auto()
    DELETE_WORD = auto()
    LEFT = auto()
    RIGHT = auto()
    HOME = auto()
    END = auto()
    UNDO = auto()
    SETUP = auto()


EDITS = {
    Control.DELETE: Draft.delete,
    Control.DELETE_WORD: Draft.delete_word,
    Control.LEFT: Draft.left,
    Control.RIGHT: Draft.right,
    Control.HOME: Draft.to_start,
    Control.END: Draft.to_end,
}


def press(composer: Composer, key: Control | str) -> None:
    if key is Control.SETUP:
        if composer.services.open_window:
            composer.services.open_window("set-up")
        return
    with composer.updating():
        composer.notices.announce(None)
        if not any(isinstance(panel, MessagePanel) for panel in composer.screen.panels):
            composer.home()  # whoever is at the keyboard needs to see what it does
        if composer.conversation.partner_typing is None:
            _type_message(composer, key)
        else:
            _type_for_partner(composer, composer.conversation.partner_typing, key)


def _type_message(composer: Composer, key: Control | str) -> None:
    match key:
        case str():
            for character in key:
                composer.page.type(character)
        case Control.ENTER:
            composer.page.speak()
        case Control.TAB:
            composer.conversation.partner_typing = ""
        case Control.ESCAPE:
            composer.services.sounds.stop()
            composer.services.sounds.stop_call()
            composer.home()
        case Control.BACKSPACE:
            composer.page.backspace()
        case Control.UNDO:
            composer.undo()
        case _:
            composer.edit(EDITS[key])


def _type_for_partner(composer: Composer, typed: str, key: Control | str) -> None:
    match key:
        case str():
            composer.conversation.partner_typing = (typed + key)[:MAX_LENGTH]
        case Control.ENTER | Control.TAB:
            composer.conversation.partner_typing = None
            composer.hear(typed)
        case Control.ESCAPE:
            composer.conversation.partner_typing = None
        case Control.BACKSPACE:
            composer.conversation.partner_typing = Draft(typed).backspace().text
        case Control.DELETE_WORD:
            composer.conversation.partner_typing = Draft(typed).delete_word().text
