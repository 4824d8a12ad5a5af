"""The main screen."""

from dataclasses import replace
from functools import partial

from aac_app.composer.composer import Composer, OwnPages
from aac_app.composer.draft import Ending
from aac_app.composer.notices import Notice
from aac_app.composer.pages import at_hand, parts
from aac_app.composer.pages.base import BasePage
from aac_app.composer.pages.characters import characters_key
from aac_app.composer.pages.meaning import MeaningPage
from aac_app.composer.pages.other_windows import ProgramPage
from aac_app.composer.pages.word_row import fix_key, is_spelling, urgent_key, word_row
from aac_app.composer.screen import MessagePanel, Screen
from aac_app.composer.suggestions import Question
from assets.translation import later, tr
from keyboards.geometry import Rect
from keyboards.targets import Button, Kind, Target

INITIALS_HINT = later(
    "Type the first letter of each word: “ty” gives “Thank you.”\nThen choose Say 1, or another number and Speak.\n"
    "Helpers: press F2 to add names and phrases."
)
GLANCE_HINT = later(
    "Glance over your sentence’s letters without stopping, then look up here.\n"
    "Then choose Say 1, or another number and Speak.\nA long look types an exact letter."
)
DOCKED_HINT = later("Send types your message into the other program. Program has Enter, the arrows and Undock.")
PICKED_HINT = later("Speak it, Fix a word, or Carry on to make the sentence longer.")
UNSURE = Notice(later("Unsure: Fix the first wrong word"), leading=True)
NARROW = parts.SIDE_TOP.width


class KeyboardPage(BasePage):
    @property
    def takes_glances(self) -> bool:
        return True

    def question(self) -> Question:
        return self.question_about(self.composer.draft)

    def screen(self) -> Screen:
        composer, is_idle = self.composer, self._is_idle()
        top = at_hand.keys(composer) if is_idle else self._writing_keys()
        invitation = at_hand.invitation_key(composer) if is_idle else None
        fix = replace(fix_key(composer), hint=tr("Try this") if self._is_unsure() else "")
        targets = (
            *parts.standing_keys(composer),
            Target("more", tr("More"), Kind.COMMAND, parts.MENU, self._open_more, "layout-grid"),
            urgent_key(composer),
            invitation or fix,
            *_with_places_taken(top, by=self._mode_keys()),
            *self._lower_keys(),
        )
        english = at_hand.INVITATION if invitation else self._hint()
        hint, teaching = tr(english), english in (INITIALS_HINT, GLANCE_HINT)
        if is_idle and (panels := at_hand.panels(composer, top, "" if teaching else hint)):
            return Screen(targets, panels)
        panels = parts.reading_area(composer, parts.BESIDE_SIDE, hint=hint, teaching=teaching, message=self._message)
        return Screen(targets, panels)

    def likely_speech(self) -> str:
        composer = self.composer
        for key in composer.screen.targets:
            if key.id.startswith("say:") and composer.is_attending(key.id):
                return composer.draft.pick_sentence(key.label).finished()
        return super().likely_speech()

    def _is_idle(self) -> bool:
        composer = self.composer
        return not (composer.draft.text or composer.exercise or any(composer.suggestions.sentences.shown))

    def _expects_sentences(self) -> bool:
        """Then eyes may be waiting where Say 1 will be, so no other key may stand there."""
        composer = self.composer
        return any(composer.suggestions.sentences.shown) or bool(composer.draft.pending and composer.offering.sentences)

    def _microphone_keys(self) -> list[Button]:
        return listening_keys(self.composer)

    def _writing_keys(self) -> list[Target]:
        """The numbers, and the side keys: for the sentences on offer or, with none, for the message as a whole."""
        composer, suggestions = self.composer, self.composer.suggestions
        picks = parts.sentence_keys(composer)
        if not self._expects_sentences():
            delete_word = parts.delete_word_key(composer)
            if self._is_docked:  # Send has the upper place
                return [*picks, delete_word.at(parts.SIDE_BOTTOM)]
            return [*picks, parts.clear_key(composer).at(parts.SIDE_BOTTOM), delete_word.at(parts.SIDE_TOP)]
        says = [self._saying(key) for key in picks]
        numbers_speak = composer.settings.voice.numbers_speak and not self._is_docked
        numbers, first = (says, picks[0]) if numbers_speak else (picks, says[0])
        pass_over = suggestions.pass_over if suggestions.has_others else None
        others = Target("others", tr("Others"), Kind.COMMAND, parts.SIDE_BOTTOM, pass_over, "list-restart")
        return [
            *numbers,
            replace(first, rect=parts.SIDE_TOP, icon="volume-2" if first.kind is Kind.SAY else "pencil"),
            replace(others, awaited=first.awaited),
        ]

    def _saying(self, pick: Target) -> Target:
        say = partial(self.composer.say_option, pick.label) if pick.action else None
        return replace(pick, id=f"say:{pick.slot}", kind=Kind.SAY, action=say)

    def _mode_keys(self) -> list[Target]:
        """They take the places of side keys. Send is up here, where no slip from a letter can reach it."""
        composer, other_program = self.composer, self.composer.other_program
        if composer.in_remark and not composer.draft.text:
            return [parts.remark_key(composer).at(parts.SIDE_BOTTOM)]
        if not self._is_docked:
            return []
        can_send = composer.draft.text.strip() and not other_program.under_way
        send = composer.once_meant(tr("Send"), other_program.send) if can_send else None
        return [Target("send", tr("Send"), Kind.SPEAK, parts.SIDE_TOP, send, "send")]

    def _lower_keys(self) -> list[Target]:
        """The keys of what has been turned on stand beside Fix, and the words share what is left of the row."""
        composer = self.composer
        numbers = characters_key(composer, "symbols")
        commands = self._microphone_keys()
        if composer.settings.prediction.language != "en":
            commands.append(characters_key(composer, "accents"))
        if composer.other_program.dock:
            commands.append(parts.command("program", tr("Program"), self._open_program, "app-window"))
        letters = parts.layout_keys(composer)
        *others, last = letters
        if last.id == "key:space" and last.rect.width > 1.5:
            left, right = last.rect.cells(2)
            letters = [*others, numbers.at(left), replace(last, rect=right)]
        else:
            commands.append(numbers)
        row, taken = parts.WORD_ROW, NARROW * len(commands)
        return [
            *(key.at(Rect(row.x + NARROW * at, row.y, NARROW)) for at, key in enumerate(commands)),
            *word_row(composer, Rect(row.x + taken, row.y, row.width - taken)),
            *letters,
        ]

    @property
    def _is_docked(self) -> bool:
        """A remark is for the room, even while the message is for another program."""
        return bool(self.composer.other_program.dock) and not self.composer.in_remark

    def _is_unsure(self) -> bool:
        """Said only once the user has stopped to read, and not while they may be spelling a word."""
        composer, suggestions = self.composer, self.composer.suggestions
        has_read = composer.lines_read.settled(suggestions.sentences.first)
        return suggestions.is_doubtful and has_read and not is_spelling(composer)

    def _message(self, composer: Composer, rect: Rect) -> MessagePanel:
        panel = parts.message_panel(composer, rect)
        return replace(panel, notices=(UNSURE.translated(), *panel.notices)) if self._is_unsure() else panel

    def _open_more(self) -> None:
        from aac_app.composer.pages.more import MorePage  # it brings in every other page, which would delay the start

        self.composer.open(MorePage(self.composer))

    def _open_program(self) -> None:
        self.composer.open(ProgramPage(self.composer))

    def _hint(self) -> str:
        composer = self.composer
        if composer.draft.ending is Ending.PICKED_SENTENCE:
            return PICKED_HINT
        if composer.other_program.dock:
            return DOCKED_HINT
        is_new = composer.profile.is_new and not (composer.draft.text or composer.exercise)
        if is_new and composer.settings.gaze.method == "glance" and not composer.settings.display.large_keys:
            return GLANCE_HINT
        return INITIALS_HINT if is_new and composer.offering.sentences else ""


def _with_places_taken(keys: list[Target], by: list[Target]) -> list[Target]:
    """A key that takes another's place also takes its turn in the order, so that no large key moves."""
    taking = {key.rect: key for key in by}
    kept = [taking.pop(key.rect, key) for key in keys]
    return [*kept, *taking.values()]


def listening_keys(composer: Composer) -> list[Button]:
    listening, mode, conversation = composer.services.listening, composer.settings.listening.mode, composer.conversation
    if listening is None or mode == "off":
        return []
    # Bound to this line: another may arrive during the dwell.
    dismiss = partial(conversation.dismiss, line) if (line := conversation.partner_line) else None
    keys = [parts.command("dismiss", tr("Misheard"), dismiss, "message-square-x")]
    if mode == "one_turn":
        on = listening.awaits_turn
        toggle = partial(listening.listen_once, not on)
        keys.append(parts.command("listen", tr("Listening") if on else tr("Listen"), toggle, "mic", active=on))
    return keys


OWN_PAGES = OwnPages(KeyboardPage, MeaningPage)
