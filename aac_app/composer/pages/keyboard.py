"""The main screen."""

from functools import partial

from aac_app.composer.composer import Composer, OwnPages
from aac_app.composer.draft import Ending
from aac_app.composer.pages import parts
from aac_app.composer.pages.base import BasePage
from aac_app.composer.pages.fix import fix_key, word_row
from aac_app.composer.pages.meaning import MeaningPage
from aac_app.composer.pages.other_windows import ProgramPage
from aac_app.composer.screen import Screen
from keyboards.geometry import Rect
from keyboards.targets import Button, Kind, Target

INITIALS_HINT = (
    "Type the first letter of each word: “ty” gives “Thank you.”\nThen pick your sentence by its number.\n"
    "Helpers: add names and phrases under More, Set-up, or press F2."
)
DOCKED_HINT = "Send types your message into the other program. Program has Enter, the arrows and Undock."
PICKED_HINT = "Speak it, Fix a word, or Carry on to make the sentence longer."


class KeyboardPage(BasePage):
    def screen(self) -> Screen:
        composer = self.composer
        more = Target("more", "More", Kind.COMMAND, parts.MENU, self._open_more, "layout-grid")
        # They stand beside Fix, far from Delete, and the words share what is left of the row.
        extras, row = [*listening_keys(composer), *docked_keys(composer)], parts.WORD_ROW
        words = Rect(row.x + len(extras), row.y, row.width - len(extras))
        targets = (
            *parts.standing_keys(composer),
            more,
            fix_key(composer, parts.CORNER),
            *(key.at(Rect(row.x + at, row.y)) for at, key in enumerate(extras)),
            *parts.sentence_keys(composer),
            *word_row(composer, words),
            *parts.layout_keys(composer, composer.settings.layout_name),
        )
        hint = self._hint()
        return Screen(targets, parts.reading_area(composer, hint=hint, teaching=hint == INITIALS_HINT))

    def _open_more(self) -> None:
        from aac_app.composer.pages.more import MorePage  # it brings in every other page, which would delay the start

        self.composer.open(MorePage(self.composer))

    def _hint(self) -> str:
        composer = self.composer
        if composer.draft.ending is Ending.PICKED_SENTENCE:
            return PICKED_HINT
        if composer.other_program.dock:
            return DOCKED_HINT
        is_new = composer.profile.is_new and not (composer.draft.text or composer.exercise)
        return INITIALS_HINT if is_new and composer.offering.sentences else ""


def listening_keys(composer: Composer) -> list[Button]:
    listening, mode, conversation = composer.services.listening, composer.settings.listening.mode, composer.conversation
    if listening is None or mode == "off":
        return []
    # Bound to this line: another may arrive during the dwell.
    dismiss = partial(conversation.dismiss, line) if (line := conversation.partner_line) else None
    keys = [Button("dismiss", "Misheard", dismiss, "message-square-x", kind=Kind.COMMAND)]
    if mode == "one_turn":
        on = listening.awaits_turn
        toggle = partial(listening.listen_once, not on)
        keys.append(Button("listen", "Listening" if on else "Listen", toggle, "mic", active=on, kind=Kind.COMMAND))
    return keys


def docked_keys(composer: Composer) -> list[Button]:
    other_program = composer.other_program
    if not other_program.dock:
        return []
    send = (
        composer.once_meant("Send", other_program.send)
        if composer.draft.text.strip() and not other_program.under_way
        else None
    )
    return [
        Button("program", "Program", lambda: composer.open(ProgramPage(composer)), "app-window", kind=Kind.COMMAND),
        Button("send", "Send", send, "send", kind=Kind.SPEAK),
    ]


OWN_PAGES = OwnPages(KeyboardPage, MeaningPage)
