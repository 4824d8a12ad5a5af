"""Editing beyond the main keyboard: the message's words as keys, new lines, and the whole message to read."""

import textwrap
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import regex

from aac_app.composer.composer import Composer
from aac_app.composer.draft import Draft
from aac_app.composer.pages import parts
from aac_app.composer.pages.base import BasePage
from aac_app.composer.pages.fix import SpellPage
from aac_app.composer.pages.listing import ListPage
from aac_app.composer.pages.texts import park
from aac_app.composer.pages.word_row import NARROWEST_KEY
from aac_app.composer.repair import Repair
from aac_app.composer.screen import COLUMNS, CardPanel, MessagePanel, Panel, Screen
from aac_app.composer.suggestions import Question
from assets.translation import later, tr
from keyboards.geometry import Rect
from keyboards.targets import Button, Target

MOVES = (
    ("start", later("Start"), Draft.to_start, "chevron-first"),
    ("word-left", later("Word left"), Draft.word_left, "chevrons-left"),
    ("left", later("Left"), Draft.left, "chevron-left"),
    ("right", later("Right"), Draft.right, "chevron-right"),
    ("word-right", later("Word right"), Draft.word_right, "chevrons-right"),
    ("end", later("End"), Draft.to_end, "chevron-last"),
)
WHOLE_MESSAGE, WORD_ROWS, TOOLS = Rect(2, 0, 6, 2), Rect(0, 2, 11, 3), Rect(0, 5, 11, 1)
KEY_MARGIN, LETTER_WIDTH, WIDEST_KEY = 0.3, 0.125, 3.5
FOLLOWING_WORDS = 3
"""These help to choose a word's replacements."""
_WORD = regex.compile(r"(\S+)(?: *(\n))?")


class _PlacedWord(NamedTuple):
    number: int
    label: str
    start: int
    end: int
    rect: Rect


def _sheets(text: str) -> Iterator[list[_PlacedWord]]:
    """The words in reading order. A line's end is only marked, so that a letter's short lines cost no more sheets."""
    sheet: list[_PlacedWord] = []
    x, row = 0.0, 0
    for number, found in enumerate(_WORD.finditer(text)):
        label = found[1] + "¶" * bool(found[2])
        width = min(max(NARROWEST_KEY, KEY_MARGIN + LETTER_WIDTH * len(label)), WIDEST_KEY)
        if x + width > COLUMNS:
            x, row = 0, row + 1
        if row == WORD_ROWS.height:
            yield sheet
            sheet, row = [], 0
        sheet.append(_PlacedWord(number, label, *found.span(1), Rect(x, WORD_ROWS.y + row, width)))
        x += width
    yield sheet


class EditPage(BasePage):
    """The only page on which a look at a word of the message selects it: the cursor goes to its end."""

    def __init__(self, composer: Composer) -> None:
        super().__init__(composer)
        self._turned_to: int | None = None
        """Until a sheet is chosen, the one with the cursor shows."""
        self._was_at_end = not composer.draft.after.strip()

    def screen(self) -> Screen:
        composer, draft = self.composer, self.composer.draft
        sheets = list(_sheets(draft.text))
        begun = [
            (at, word) for at, sheet in enumerate(sheets) for word in sheet if word.start < max(len(draft.before), 1)
        ]
        with_cursor, current = begun[-1] if begun else (0, None)
        shown = with_cursor if self._turned_to is None else min(self._turned_to, len(sheets) - 1)
        change = partial(self._change, current) if current and shown == with_cursor else None
        top = (
            parts.command("new-line", tr("New line"), self._adding(Draft.new_line), "corner-down-left"),
            parts.command("paragraph", tr("New paragraph"), self._adding(Draft.new_paragraph), "pilcrow"),
            parts.command("change-word", tr("Change word"), change, "pencil"),
        )
        words = (
            Button(f"place:{word.number}", word.label, partial(self._place, word), active=word is current).at(word.rect)
            for word in sheets[shown]
        )
        targets = (
            *parts.standing_keys(composer),
            parts.keyboard_key(composer),
            *parts.placed(top, parts.PICKS),
            *parts.turning_keys(shown, len(sheets), self._turn_to, *parts.PICKS[3:]),
            *self._tools(),
            *words,
        )
        return Screen(targets, (parts.message_panel(composer, WHOLE_MESSAGE),))

    def _tools(self) -> list[Target]:
        composer, has_text = self.composer, bool(self.composer.draft.text.strip())
        read = partial(composer.open, WholeMessagePage(composer)) if has_text else None
        commands = (
            parts.command("park", tr("Park"), park(composer), "save"),
            parts.command("read-all", tr("Read all"), read, "book-open"),
            *(
                parts.command(f"cursor:{name}", tr(label), partial(self._edit, move), icon)
                for name, label, move, icon in MOVES
            ),
        )
        *cells, letter, word, clear = TOOLS.cells(len(commands) + 3)
        return [
            *parts.placed(commands, cells),
            parts.typing_key(composer, "backspace", letter),
            replace(parts.delete_word_key(composer), action=partial(self._edit, Draft.delete_word)).at(word),
            replace(parts.clear_key(composer), action=partial(self._edit, lambda _: Draft())).at(clear),
        ]

    def _adding(self, line: Callable[[Draft], Draft]) -> Callable[[], None]:
        return self.composer.then_home(partial(self.composer.write, line))

    def _edit(self, change: Callable[[Draft], Draft]) -> None:
        self._turned_to = None
        self.composer.edit(change)

    def _place(self, word: _PlacedWord) -> None:
        self._edit(lambda draft: draft.cursor_at(word.end))

    def _turn_to(self, sheet: int) -> None:
        self._turned_to = sheet

    def _change(self, word: _PlacedWord) -> None:
        self.composer.open(ChangeWordPage(self.composer, word.start, back_to_end=self._was_at_end))


class ChangeWordPage(SpellPage):
    """Fix for one word anywhere in the message. It ends at the keyboard, ready to go on writing."""

    def __init__(self, composer: Composer, start: int, *, back_to_end: bool) -> None:
        """The word begins at `start`. Its neighbours on the line come along, as they may take over its marks."""
        text = composer.draft.text
        previous = regex.match(r"(?r)(?:\S+ +)?\Z", text[:start])
        following = regex.match(rf"\S+(?: +\S+){{0,{FOLLOWING_WORDS}}}", text[start:])
        assert previous and following
        repair = Repair.of_own_words(text[: previous.start()], (previous[0] + following[0]).split())
        super().__init__(composer, repair, len(previous[0].split()), "")
        self._tail, self._back_to_end = text[start + following.end() :], back_to_end
        self._opened_on = composer.draft

    def question(self) -> Question:
        return replace(super().question(), sentences=None)

    def sentence(self) -> str:
        return ""

    def is_outdated(self) -> bool:
        return self.composer.draft is not self._opened_on

    def finish(self, corrected: Repair) -> None:
        self.repair = corrected
        changed = Draft(corrected.stem + corrected.sentence + self._tail)
        if not self._back_to_end:
            changed = changed.cursor_at(len(corrected.stem + " ".join(corrected.words[: corrected.kept])))
        elif not self._tail:
            changed = changed.type(" ")
        self.composer.home()
        self.composer.edit(lambda _: changed)
        self.keep_names()

    def _message(self, composer: Composer, rect: Rect) -> MessagePanel:
        """The old word shows until a letter takes its place."""
        panel, old = super()._message(composer, rect), self._with_word.items[self._index].letters
        return replace(panel, pending=panel.pending or old, after=panel.after + self._tail)


class WholeMessagePage(ListPage):
    """Nothing in it is a key, so a letter can be read through before it goes."""

    LINE, LINES, LINES_OVER_LARGE_KEYS = 85, 11, 5
    title = later("Your message")

    def entries(self) -> list[Button]:
        return []

    def top_keys(self) -> list[Target]:
        sheets = self._sheets()
        return [
            *super().top_keys(),
            *parts.turning_keys(self._sheet % len(sheets), len(sheets), self._turn_to, *parts.PICKS[3:]),
        ]

    def panels(self) -> tuple[Panel, ...]:
        sheets = self._sheets()
        card = CardPanel(parts.BODY, sheets[self._sheet % len(sheets)])
        return (card,) if self.composer.settings.display.large_keys else (*super().panels(), card)

    def _sheets(self) -> list[str]:
        size = self.LINES_OVER_LARGE_KEYS if self.composer.settings.display.large_keys else self.LINES
        written = self.composer.draft.finished().split("\n")
        lines = [line for whole in written for line in textwrap.wrap(whole, self.LINE) or [""]]
        return ["\n".join(lines[start : start + size]) for start in range(0, len(lines), size)]
