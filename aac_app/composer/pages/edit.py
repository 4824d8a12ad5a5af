"""Moving the cursor and deleting, with the whole message in view."""

from functools import partial

from aac_app.composer.draft import Draft
from aac_app.composer.page import Page
from aac_app.composer.pages import parts
from aac_app.composer.screen import Screen
from keyboards.geometry import Rect
from keyboards.targets import Kind, Target

MOVES = (
    ("start", "Start", Draft.to_start, "chevron-first"),
    ("word-left", "Word left", Draft.word_left, "chevrons-left"),
    ("left", "Left", Draft.left, "chevron-left"),
    ("right", "Right", Draft.right, "chevron-right"),
    ("word-right", "Word right", Draft.word_right, "chevrons-right"),
    ("end", "End", Draft.to_end, "chevron-last"),
)


class EditPage(Page):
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
