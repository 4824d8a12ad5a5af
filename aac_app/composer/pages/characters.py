"""The other two layouts: digits and marks, and accented letters."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from aac_app.composer.composer import Composer
from aac_app.composer.draft import Draft
from aac_app.composer.pages import parts
from aac_app.composer.pages.base import BasePage
from aac_app.composer.screen import Screen
from assets.translation import tr
from keyboards.targets import Button
from predictors.requests import Key

Layout = Literal["symbols", "accents"]


def characters_key(composer: Composer, layout: Layout) -> Button:
    show = composer.then_home(lambda: composer.open(CharactersPage(composer, layout)))
    if layout == "symbols":
        return parts.command("numbers", tr("Numbers"), show, "hash")
    return parts.command("accents", tr("Accents"), show, "languages")


class CharactersPage(BasePage):
    """A letter goes back to the keyboard, where the rest of its word is. Digits and marks stay."""

    def __init__(self, composer: Composer, layout: Layout) -> None:
        super().__init__(composer)
        self._layout = layout

    def screen(self) -> Screen:
        composer = self.composer
        shift: Callable[[], None] = partial(composer.edit, Draft.toggle_shift)
        if self._layout == "symbols":  # it is for a letter, and there are none here
            shift = composer.then_home(shift)
        targets = (
            *parts.standing_keys(composer),
            parts.keyboard_key(composer),
            parts.command("shift", tr("Shift"), shift, "arrow-big-up", active=composer.draft.shift).at(parts.CORNER),
            characters_key(composer, "accents" if self._layout == "symbols" else "symbols").at(parts.FIX),
            *parts.sentence_keys(composer),
            *parts.word_keys(composer),
            *parts.layout_keys(composer, self._layout),
        )
        return Screen(targets, parts.reading_area(composer))

    def type(self, character: str, press: Key | None = None) -> None:
        if character == ".":
            self.composer.write(Draft.type_point)
        else:
            super().type(character, press)
        if character.isalpha() or character in " ¿¡":
            self.composer.home()

    def pick_word(self, word: str) -> None:
        super().pick_word(word)
        self.composer.home()

    def pick_sentence(self, sentence: str) -> None:
        super().pick_sentence(sentence)
        self.composer.home()
