"""The keys that listening and docking add to the main screen."""

from functools import partial

from aac_app.composer.composer import Composer
from aac_app.composer.pages.listing import Entry
from keyboards.targets import Kind


def listening_keys(composer: Composer) -> list[Entry]:
    ears, mode, conversation = composer.ears, composer.settings.listening.mode, composer.conversation
    if ears is None or mode == "off":
        return []
    # Bound to this line: another may arrive during the dwell.
    dismiss = partial(conversation.dismiss, line) if (line := conversation.partner_line) else None
    keys = [Entry("dismiss", "Misheard", dismiss, "message-square-x", kind=Kind.COMMAND)]
    if mode == "one_turn":
        on = ears.awaits_turn
        toggle = partial(ears.listen_once, not on)
        keys.append(Entry("listen", "Listening" if on else "Listen", toggle, "mic", active=on, kind=Kind.COMMAND))
    return keys


def docked_keys(composer: Composer) -> list[Entry]:
    elsewhere = composer.elsewhere
    if not elsewhere.dock:
        return []
    send = elsewhere.send if composer.draft.text.strip() and not elsewhere.under_way else None
    return [
        Entry("program", "Program", partial(_open_program, composer), "app-window", kind=Kind.COMMAND),
        Entry("send", "Send", send, "send", kind=Kind.SPEAK),
    ]


def _open_program(composer: Composer) -> None:
    from aac_app.composer.pages.program import ProgramPage  # not needed for the first screen

    composer.open(ProgramPage(composer))
