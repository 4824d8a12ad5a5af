"""The pieces that pages are made of. Each takes its rectangle, so that any layout can use it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from aac_app.composer.composer import Composer
from aac_app.composer.draft import Draft, Ending
from aac_app.composer.other_program import DOCKED_ZOOM
from aac_app.composer.pages.base import BasePage
from aac_app.composer.partner_view import set_phrases
from aac_app.composer.screen import MessagePanel, NoticesPanel, Panel, Screen, SentencesPanel, TextPanel
from assets.translation import tr
from keyboards.geometry import Rect
from keyboards.layout import BACKSPACE, SPACE, load_layout
from keyboards.targets import Button, Kind, Press, Target

# The standard grid. A key that is on several pages is in the same place on each.
REST, CALL, UNDO, MENU = Rect(0, 0, 2, 2).cells(2, 2)
*PICKS, SPEAK = Rect(8, 0, 3, 2).cells(3, 2)
READING = Rect(2, 0, 6, 2)
SIDE_TOP, SIDE_BOTTOM = Rect(7.15, 0, 0.85, 2).cells(1, 2)
BESIDE_SIDE = replace(READING, width=SIDE_TOP.x - READING.x)
"""The reading area of a page that has the two side keys."""
CORNER, FIX, WORD_ROW = Rect(0, 2), Rect(1, 2), Rect(2, 2, 9, 1)
WORDS = WORD_ROW.cells(5)
LETTERS = Rect(0, 3, 11, 3)
BODY = Rect(0, 2, 11, 4)
LARGE_SIDE = 1.8
"""Of a key on a page that keeps its layout, when Large keys is on."""
MESSAGE_SHARE, HINT_SHARE = 0.36, 0.7
LONG_MESSAGE = 100
"""Characters. Such a message takes the whole reading area while no sentences need it."""


def command(key_id: str, label: str, action: Callable[[], object] | None, icon: str, *, active: bool = False) -> Button:
    """A small key that has no place yet."""
    return Button(key_id, label, action, icon, active=active, kind=Kind.COMMAND)


def placed(keys: Iterable[Button], places: Iterable[Rect]) -> list[Target]:
    return [key.at(place) for key, place in zip(keys, places, strict=False)]


def call_key(composer: Composer, rect: Rect = CALL) -> Target:
    sounds = composer.services.sounds
    if sounds.calling:
        return Target("call", tr("Stop call"), Kind.CALL, rect, sounds.stop_call, "bell-off", active=True)
    return Target("call", tr("Call"), Kind.CALL, rect, sounds.start_call, "bell")


def rest_key(composer: Composer) -> Target:
    return Target("rest", tr("Rest"), Kind.COMMAND, REST, lambda: composer.open(RestPage(composer)), "moon")


def undo_key(composer: Composer) -> Target:
    return Target("undo", tr("Undo"), Kind.COMMAND, UNDO, composer.undo if composer.can_undo else None, "undo-2")


def keyboard_key(composer: Composer, rect: Rect = MENU) -> Target:
    return Target("keyboard", tr("Keyboard"), Kind.COMMAND, rect, composer.home, "keyboard")


def back_key(composer: Composer, rect: Rect = PICKS[0]) -> Target:
    return Target("back", tr("Back"), Kind.COMMAND, rect, composer.back, "arrow-left")


def speak_key(composer: Composer, text: str | None = None) -> Target:
    """`text` is what the page would have it say, if that is not the message."""
    if composer.services.sounds.speaking:
        return Target("speak", tr("Stop"), Kind.SPEAK, SPEAK, composer.services.sounds.stop, "square", active=True)
    can_speak = (composer.draft.text if text is None else text).strip()
    return Target("speak", tr("Speak"), Kind.SPEAK, SPEAK, composer.page.speak if can_speak else None, "volume-2")


def standing_keys(composer: Composer, speak: str | None = None) -> list[Target]:
    """Rest, Call, Undo and Speak."""
    return [rest_key(composer), call_key(composer), undo_key(composer), speak_key(composer, text=speak)]


def word_keys(composer: Composer, row: Rect = WORD_ROW) -> list[Target]:
    return keys_for_words(composer, composer.suggestions.words.shown, row)


def keys_for_words(composer: Composer, words: Sequence[str], row: Rect = WORD_ROW) -> list[Target]:
    pick = composer.page.pick_word
    return [
        Target(f"word:{slot}", word, Kind.WORD, rect, partial(pick, word) if word else None, slot=slot)
        for slot, (word, rect) in enumerate(_filled(words, row.cells(len(WORDS))))
    ]


def sentence_keys(composer: Composer) -> list[Target]:
    pick, awaited = composer.page.pick_sentence, composer.suggestions.awaits_sentences
    keys = []
    for slot, (text, rect) in enumerate(_filled(composer.suggestions.sentences.shown, PICKS)):
        action = partial(pick, text) if text else None
        keys.append(Target(f"sentence:{slot}", text, Kind.SENTENCE, rect, action, slot=slot, awaited=awaited))
    return keys


def answer_keys(composer: Composer) -> list[Target]:
    """Wait, Yes and No, which speak at once and leave the message alone."""
    phrases = set_phrases(composer)
    yes, no = (composer.then_home(partial(composer.tell, text, learn=False)) for text in (phrases.yes, phrases.no))
    wait = composer.then_home(partial(composer.say, phrases.wait))
    return [
        Target("yes", phrases.yes, Kind.PHRASE, PICKS[0], yes, "check"),
        Target("no", phrases.no, Kind.PHRASE, PICKS[1], no, "x"),
        Target("wait", phrases.wait.partition(",")[0], Kind.PHRASE, SIDE_TOP, wait, "hand"),
    ]


def again_key(composer: Composer) -> Button:
    last_said = composer.conversation.last_said
    again = composer.then_home(partial(composer.say, last_said)) if last_said else None
    return Button("again", tr("Say again"), again, "repeat", kind=Kind.PHRASE)


def remark_key(composer: Composer) -> Button:
    switch = composer.then_home(partial(composer.set_remark, not composer.in_remark))
    if composer.in_remark:
        return Button("remark", tr("My message"), switch, "arrow-left", active=True)
    can_wait = composer.draft.text and not composer.exercise
    return Button("remark", tr("Remark"), switch if can_wait else None, "message-circle")


def clear_key(composer: Composer) -> Button:
    clear = composer.then_home(partial(composer.edit, lambda _: Draft()))
    return Button("clear", tr("Clear"), clear if composer.draft.text else None, "trash-2", kind=Kind.DESTRUCTIVE)


def delete_word_key(composer: Composer) -> Button:
    delete = partial(composer.edit, Draft.delete_word) if composer.draft.before else None
    return Button("delete-word", tr("Delete word"), delete, "eraser", kind=Kind.DESTRUCTIVE)


def turning_keys(
    sheet: int, sheets: int, turn_to: Callable[[int], None], previous: Rect, following: Rect
) -> list[Target]:
    """They have nothing to do when there is one sheet."""
    back, on = (partial(turn_to, (sheet + step) % sheets) if sheets > 1 else None for step in (-1, 1))
    place = tr("{number} of {count}", number=sheet + 1, count=sheets)
    return [
        Target("previous", tr("Previous"), Kind.COMMAND, previous, back, "chevron-left"),
        Target("next", tr("Next"), Kind.COMMAND, following, on, "chevron-right", place),
    ]


def typing_key(composer: Composer, name: str, rect: Rect) -> Target:
    """The key for one entry of a layout."""
    if name == BACKSPACE:
        return Target("backspace", tr("Delete"), Kind.BACKSPACE, rect, composer.page.backspace, "delete")
    if name == SPACE:
        label = tr("Carry on") if composer.draft.ending is Ending.PICKED_SENTENCE else tr("Space")
        return Target("key:space", label, Kind.LETTER, rect, Press(" "), "space")
    shown = name.upper() if composer.draft.shift and composer.draft.wants_capital and name != "ß" else name
    return Target(f"key:{name}", shown, Kind.LETTER, rect, Press(name))


def layout_keys(composer: Composer, layout: str = "") -> list[Target]:
    """The user's own layout, unless another is named."""
    places = load_layout(layout or composer.settings.layout_name).place(LETTERS)
    return [typing_key(composer, name, rect) for name, rect in places.items()]


def message_panel(composer: Composer, rect: Rect) -> MessagePanel:
    draft, typing, said = composer.draft, composer.conversation.partner_typing, composer.conversation.last_said
    heard = composer.copying.prompt if composer.copying else composer.conversation.partner_line
    return MessagePanel(
        rect,
        partner=heard if typing is None else typing,
        editing_partner=typing is not None,
        notices=tuple(notice for notice in composer.notices.all() if not notice.quiet),
        before=draft.stem,
        pending=draft.pending,
        after=draft.after,
        placeholder=tr("You said: {text}", text=said) if said else "",
        partner_name=partner.name if (partner := composer.profile.partner) else "",
    )


def reading_area(
    composer: Composer,
    rect: Rect = READING,
    *,
    sentences: bool = True,
    title: str = "",
    hint: str = "",
    teaching: bool = False,
    message: Callable[[Composer, Rect], MessagePanel] = message_panel,
) -> tuple[Panel, ...]:
    """The message and, under it, the first there is of: the sentence options, the notices in full, the page's words.

    A hint that is `teaching` shares the room unless there is a problem: a new user meets it during a download.
    """
    split = rect.height * MESSAGE_SHARE
    top = message(composer, Rect(rect.x, rect.y, rect.width, split))
    below = Rect(rect.x, rect.y + split, rect.width, rect.height - split)
    options = tuple(composer.suggestions.sentences.shown)
    if sentences and (any(options) or composer.suggestions.awaits_sentences):
        return top, SentencesPanel(below, options)
    size = rect.height * 0.09 * (DOCKED_ZOOM if composer.other_program.dock else 1)
    explained = tuple(notice for notice in top.notices if notice.detail)
    if explained and teaching and not any(notice.problem for notice in explained):
        height = below.height * HINT_SHARE
        notices = NoticesPanel(Rect(below.x, below.y + height, below.width, below.height - height), explained)
        return top, TextPanel(replace(below, height=height), hint, size), notices
    text = composer.draft.text
    if sentences and ("\n" in text or len(text) > LONG_MESSAGE) and not any(notice.problem for notice in explained):
        return (message(composer, rect),)
    if explained and (sentences or not hint):
        return top, NoticesPanel(below, explained)
    return top, TextPanel(below, hint, size, muted=True, title=title)


def _filled(shown: Sequence[str], rects: Sequence[Rect]) -> list[tuple[str, Rect]]:
    if len(shown) > len(rects):  # more suggestions than usual share the same room
        rects = [half for rect in rects for half in rect.cells(2)]
    return list(zip([*shown, *[""] * len(rects)], rects, strict=False))


class RestPage(BasePage):
    def screen(self) -> Screen:
        # Both keys are at the top edge, away from the middle of the screen where a resting gaze settles.
        side = LARGE_SIDE if self.composer.settings.display.large_keys else 1
        wake = Target("wake", tr("Wake"), Kind.COMMAND, Rect(10 - side, 0, side, side), self.composer.home, "sun")
        scanning = self.composer.settings.gaze.method == "scan"
        how = tr("choose Wake with your switch") if scanning else tr("take a long look at Wake")
        text = (
            tr("Calling for help")
            if self.composer.services.sounds.calling
            else tr("Resting.\nTo go on, {how}.", how=how)
        )
        problems = tuple(notice for notice in self.composer.notices.all() if notice.problem)
        return Screen(
            (call_key(self.composer, Rect(1, 0, side, side)), wake),
            (
                TextPanel(Rect(2.5, 2.4, 6, 1.2), text, size=0.3),
                NoticesPanel(Rect(2.5, 4, 6, 1.3), problems),
            ),
            resting=True,
        )
