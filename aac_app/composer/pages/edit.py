"""Editing beyond the main keyboard: the cursor and deleting, the numbers and the accented letters."""

from functools import partial

from aac_app.composer.composer import Composer
from aac_app.composer.draft import Draft
from aac_app.composer.pages import parts
from aac_app.composer.pages.base import BasePage
from aac_app.composer.screen import Screen
from keyboards.geometry import Rect
from keyboards.targets import Kind, Target
from predictors.requests import Key

MOVES = (
    ("start", "Start", Draft.to_start, "chevron-first"),
    ("word-left", "Word left", Draft.word_left, "chevrons-left"),
    ("left", "Left", Draft.left, "chevron-left"),
    ("right", "Right", Draft.right, "chevron-right"),
    ("word-right", "Word right", Draft.word_right, "chevrons-right"),
    ("end", "End", Draft.to_end, "chevron-last"),
)


class EditPage(BasePage):
    def screen(self) -> Screen:
        composer, edit = self.composer, self.composer.edit
        moves = [
            Target(f"cursor:{name}", label, Kind.COMMAND, rect, partial(edit, move), icon)
            for (name, label, move, icon), rect in zip(MOVES, Rect(0, 3, 11, 1.5).cells(len(MOVES)), strict=True)
        ]
        clear, word, letter = Rect(0, 4.5, 11, 1.5).cells(3)
        targets = (
            *parts.standing_keys(composer),
            parts.keyboard_key(composer),
            *moves,
            Target("clear", "Clear", Kind.DESTRUCTIVE, clear, partial(edit, lambda _: Draft()), "trash-2"),
            Target("delete-word", "Delete word", Kind.DESTRUCTIVE, word, partial(edit, Draft.delete_word), "eraser"),
            parts.typing_key(composer, "backspace", letter),
        )
        return Screen(targets, (parts.message_panel(composer, Rect(2, 0, 8, 3)),))


class CharactersPage(BasePage):
    """Another layout. A letter goes back to the keyboard, where the rest of its word is; digits and marks stay."""

    def __init__(self, composer: Composer, layout: str) -> None:
        super().__init__(composer)
        self._layout = layout

    def screen(self) -> Screen:
        composer = self.composer
        shift = Target(
            "shift", "Shift", Kind.COMMAND, parts.CORNER, self._shift, "arrow-big-up", active=composer.draft.shift
        )
        targets = (
            *parts.standing_keys(composer),
            parts.keyboard_key(composer),
            shift,
            *parts.sentence_keys(composer),
            *parts.word_keys(composer),
            *parts.layout_keys(composer, self._layout),
        )
        return Screen(targets, parts.reading_area(composer))

    def type(self, character: str, press: Key | None = None) -> None:
        super().type(character, press)
        if character.isalpha() or character in " ¿¡":
            self.composer.home()

    def pick_word(self, word: str) -> None:
        super().pick_word(word)
        self.composer.home()

    def pick_sentence(self, sentence: str) -> None:
        super().pick_sentence(sentence)
        self.composer.home()

    def _shift(self) -> None:
        self.composer.edit(lambda draft: draft.toggle_shift())
