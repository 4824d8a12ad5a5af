"""What initials stand for, asked when the message was about to be spoken, sent or kept with them in it."""

from collections.abc import Callable
from dataclasses import replace

from aac_app.composer.composer import Composer
from aac_app.composer.draft import Draft
from aac_app.composer.pages import parts
from aac_app.composer.pages.base import BasePage
from aac_app.composer.pages.listing import quoted
from aac_app.composer.pages.word_row import fix_key, urgent_key
from aac_app.composer.screen import Screen, SignPanel
from aac_app.composer.stray_initials import Run
from aac_app.composer.suggestions import Question
from assets.translation import tr
from keyboards.geometry import Rect
from keyboards.targets import Kind, Target
from predictors.punctuation import FINAL_MARKS
from predictors.requests import Key

# The sign is under Speak, where the eyes are, so that a gaze that reads low selects nothing.
AS_TYPED, SIGN = Rect(2, 2, 2, 1), Rect(4, 2, 7, 1)


class MeaningPage(BasePage):
    """The keyboard stays in its place, with the question where the words were."""

    def __init__(self, composer: Composer, run: Run, verb: str, carry_on: Callable[[], object]) -> None:
        """`carry_on` does what was asked for, which `verb` names."""
        super().__init__(composer)
        self._keys, self._verb, self._carry_on = run.keys, verb, carry_on
        draft = self._asked_about = composer.draft
        self._at_cursor = (run.start, run.end) == (len(draft.stem), len(draft.before))
        moved = Draft(draft.text[: run.start] + run.keys.replace(" ", ""), draft.text[run.end :])
        self._draft = draft if self._at_cursor else moved

    def question(self) -> Question:
        return super().question() if self._at_cursor else self.question_about(self._draft)

    def guess(self) -> str:
        """With no sentence to be had, there are only the letters."""
        suggestions = self.composer.suggestions
        return suggestions.sentences.first or ("" if suggestions.awaits_sentences else self._keys)

    def screen(self) -> Screen:
        composer = self.composer
        fix = fix_key(composer)
        targets = (
            *parts.standing_keys(composer, speak=self.guess()),
            parts.keyboard_key(composer),
            urgent_key(composer),
            fix if self._at_cursor else replace(fix, action=None),
            Target(
                "as-typed", tr("{verb} as typed", verb=self._verb), Kind.ENTRY, AS_TYPED, self._insist, hint=self._keys
            ),
            *parts.sentence_keys(composer),
            *parts.layout_keys(composer),
        )
        return Screen(targets, (*parts.reading_area(composer), SignPanel(SIGN, self._sign())))

    def is_outdated(self) -> bool:
        return self.composer.draft is not self._asked_about

    def speak(self) -> None:
        composer, guess = self.composer, self.guess()
        if guess and self.composer.has_read_guess():
            if guess != self._keys:
                composer.edit(lambda _: self._meaning(guess))
            composer.accept(guess)
            composer.speak()

    def pick_sentence(self, sentence: str) -> None:
        self.composer.back()
        self.composer.write(lambda _: self._meaning(sentence), picked=sentence)

    def type(self, character: str, press: Key | None = None) -> None:
        if character.isspace():  # in answer to the question, it says that the letters are a word
            self.composer.accept(self._keys)
        self.composer.home()
        super().type(character, press)

    def _insist(self) -> None:
        self.composer.back()
        self.composer.accept(self._keys)
        self.composer.once_meant(self._verb, self._carry_on)()

    def _meaning(self, sentence: str) -> Draft:
        """The message with this sentence for the initials. A final mark that was typed after them stands."""
        draft = self._draft
        if self._at_cursor:
            return draft.pick_sentence(sentence)
        if draft.after.startswith(tuple(FINAL_MARKS)):
            sentence = sentence.rstrip(FINAL_MARKS)
        if not draft.after.strip():
            return Draft(draft.before).pick_sentence(sentence)
        return draft.pick_sentence(sentence).to_end()

    def _sign(self) -> str:
        guess = self.guess()
        if not guess:
            return tr("Those look like first letters. Finding your sentence…")
        if guess == self._keys:
            return tr(
                "Those look like first letters, but no sentence was found.\nSpeak says {guess}.", guess=quoted(guess)
            )
        if self._verb == tr("Speak"):
            return tr("Speak again to say {guess}\nOr choose another by its number.", guess=quoted(guess))
        return tr("Those look like first letters. Choose your sentence, then {verb}.", verb=self._verb)
