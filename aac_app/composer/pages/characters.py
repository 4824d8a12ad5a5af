"""The numbers and the accented letters."""

from aac_app.composer.composer import Composer
from aac_app.composer.page import Page
from aac_app.composer.pages import parts
from aac_app.composer.screen import Screen
from keyboards.targets import Kind, Target
from predictors.requests import Key


class CharactersPage(Page):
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
