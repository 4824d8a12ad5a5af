"""Fix: choose the wrong word of a sentence, then take another word or spell more of it."""

from abc import abstractmethod
from dataclasses import replace
from functools import partial

from aac_app.composer.composer import Composer
from aac_app.composer.draft import Draft
from aac_app.composer.pages import parts
from aac_app.composer.pages.base import BasePage
from aac_app.composer.pages.listing import ListPage
from aac_app.composer.pages.parts import call_key
from aac_app.composer.repair import Repair, split_marks
from aac_app.composer.screen import MessagePanel, Panel, Screen
from aac_app.composer.suggestions import Question
from keyboards.geometry import Rect
from keyboards.targets import Button, Kind, Target
from predictors.initials import initials
from predictors.punctuation import FINAL_MARKS
from predictors.requests import Key, ReplaceRequest, WordsRequest
from predictors.words.text import capitalised

FROM_OTHER_READINGS = 3
NARROWEST_KEY = 0.8
"""1.9 cm on a 12-inch screen."""


def fix_key(composer: Composer, rect: Rect) -> Target:
    def best() -> Repair | None:
        return Repair.of(composer.draft, composer.suggestions.sentences.first)

    def open_fix() -> None:  # the sentences may come while the eyes are on the key
        if repair := best():
            composer.open(FixPage(composer, repair))

    is_allowed = not composer.exercise or composer.exercise.sentences
    return Target("fix", "Fix", Kind.COMMAND, rect, open_fix if is_allowed and best() else None, "wrench")


def word_row(composer: Composer, row: Rect) -> list[Target]:
    """The words on offer or, when the pending keys start none, the best sentence's words, which saves opening Fix."""
    suggestions, words = composer.suggestions, parts.word_keys(composer, row.cells(len(parts.WORDS)))
    if any(suggestions.words.shown) or not suggestions.sentences.first or composer.settings.display.large_keys:
        return words
    # The last key stays an empty word: it is next to Delete, where a slip must not leave the page.
    room = words[-1].rect.x - row.x
    repair = Repair.of(composer.draft, suggestions.sentences.first)
    if not repair or (spare := room - NARROWEST_KEY * len(repair.words)) < 0:
        return words
    x, keys = row.x, []
    for index, word in enumerate(repair.words):
        width = NARROWEST_KEY + spare * len(word) / len("".join(repair.words))
        keys.append(replace(_word_key(composer, repair, index), hint="fix").at(Rect(x, row.y, width)))
        x += width
    return [*keys, words[-1]]


def _word_key(composer: Composer, repair: Repair, index: int) -> Button:
    letters = split_marks(repair.words[index])[1]
    action = partial(composer.open, SpellPage(composer, repair, index, letters[:1].lower())) if letters else None
    return Button(f"fix:{index}", repair.words[index], action, active=repair.is_settled(index))


class _RepairPage(BasePage):
    """The message itself changes only when a sentence is taken. Until then Undo steps back through the pages."""

    def __init__(self, composer: Composer, repair: Repair) -> None:
        super().__init__(composer)
        self.repair = repair

    def pick_sentence(self, sentence: str) -> None:
        self.composer.home()
        picked = sentence if self.repair.is_guess or sentence != self.repair.sentence else ""
        self.composer.write(lambda draft: Draft(self.repair.stem, draft.after).pick_sentence(sentence), picked)

    @abstractmethod
    def sentence(self) -> str:
        """The sentence as it reads now, if it is whole."""

    def speak(self) -> None:
        if (sentence := self.sentence()) and self.composer.has_read_guess():
            self.pick_sentence(sentence)
            self.composer.speak()

    def frame(self) -> list[Target]:
        composer = self.composer
        return [
            parts.rest_key(composer),
            call_key(composer, parts.CALL),
            replace(parts.undo_key(composer), action=composer.back),
            parts.keyboard_key(composer),
            parts.speak_key(composer, text=self.sentence()),
        ]


class FixPage(_RepairPage, ListPage):
    """The sentence's words as large keys. After a correction to a guess, the later words are worked out again."""

    def question(self) -> Question:
        repair = self.repair
        kept = repair.kept if repair.is_open else None
        return Question(sentences=repair.request(), own_sentence=repair.sentence, kept_words=kept)

    def sentence(self) -> str:
        repair = self._reading()
        is_only_keys = repair == self.repair and self.repair.has_bare_keys
        return repair.sentence if repair and not is_only_keys else ""

    def guess(self) -> str:
        return "" if self.sentence() == self.repair.sentence else self.sentence()

    def entries(self) -> list[Button]:
        repair = self._reading()
        if not repair:
            return [
                Button(f"fix:{index}", word if index < self.repair.kept else "…", None)
                for index, word in enumerate(self.repair.words)
            ]
        return [_word_key(self.composer, repair, index) for index in range(len(repair.words))]

    def standing_keys(self) -> list[Target]:
        return self.frame()

    def top_keys(self) -> list[Target]:
        return parts.sentence_keys(self.composer)

    def panels(self) -> tuple[Panel, ...]:
        return parts.reading_area(self.composer, message=self._message)

    def type(self, character: str, press: Key | None = None) -> None:
        self.composer.home()
        super().type(character, press)

    def backspace(self) -> None:
        self.composer.back()

    def _message(self, composer: Composer, rect: Rect) -> MessagePanel:
        panel = parts.message_panel(composer, rect)
        return replace(panel, before="", pending="", after="", placeholder="Choose a wrong word, or a sentence.")

    def _reading(self) -> Repair | None:
        """None until the last answer is in, so that no word changes after it has been read."""
        best = self.composer.suggestions.sentences.first
        return replace(self.repair, sentence=best) if best else None


class SpellPage(_RepairPage):
    """Other words for one word of the sentence, and the keyboard to spell on from its initial."""

    def __init__(self, composer: Composer, repair: Repair, index: int, letters: str) -> None:
        super().__init__(composer, repair)
        self._index, self._initial, self._letters = index, letters, letters
        self._readings = composer.suggestions.readings

    def question(self) -> Question:
        repair, index, sentences = self.repair, self._index, self._so_far().request()
        text, wrong = repair.text_before(index) + self._letters, split_marks(repair.words[index])[1]
        if self._letters != self._initial:
            return Question(WordsRequest(text=text), sentences, self._letters, wrong_word=wrong)
        if not repair.is_guess:  # the words that follow are the user's own, so a new word should suit them
            return Question(
                ReplaceRequest(text=repair.stem + repair.sentence, word=len(repair.stem.split()) + index), sentences
            )
        others = tuple(repair.other_words(index, self._readings)[:FROM_OTHER_READINGS])
        return Question(WordsRequest(text=text, fresh=True), sentences, own_words=others, wrong_word=wrong)

    def sentence(self) -> str:
        repair = self._so_far()
        return "" if self._letters in ("", self._initial) or repair.has_bare_keys else repair.sentence

    def screen(self) -> Screen:
        composer = self.composer
        done = partial(self.pick_word, self._letters) if self._letters else None
        targets = (
            *self.frame(),
            Target("done", "Done", Kind.COMMAND, parts.CORNER, done, "check"),
            *parts.sentence_keys(composer),
            *parts.word_keys(composer),
            *map(self._spelling_key, parts.layout_keys(composer, composer.settings.layout_name)),
        )
        return Screen(targets, parts.reading_area(composer, message=self._message))

    def type(self, character: str, press: Key | None = None) -> None:
        if not (character.isspace() or character in FINAL_MARKS):
            self._letters += character
        elif self._letters:
            self.pick_word(self._letters)

    def backspace(self) -> None:
        self._letters = Draft(self._letters).backspace().text

    def pick_word(self, word: str) -> None:
        self.composer.accept(word)
        self.composer.open(FixPage(self.composer, self.repair.spell(self._index, word, whole=True)))

    def _spelling_key(self, key: Target) -> Target:
        if key.id == "key:.":  # no word needs it, and there is no other room for a capital
            name = partial(self.pick_word, capitalised(self._letters)) if self._letters else None
            return Target("done-name", "Name", Kind.COMMAND, key.rect, name, "arrow-big-up")
        return replace(key, label="Space") if key.id == "key:space" else key

    def _so_far(self) -> Repair:
        return self.repair.spell(self._index, self._letters, whole=False) if initials(self._letters) else self.repair

    def _message(self, composer: Composer, rect: Rect) -> MessagePanel:
        closing = split_marks(self.repair.words[self._index])[2]
        after = " ".join([closing, *self._so_far().words[self._index + 1 :]])
        before = self.repair.text_before(self._index)
        return replace(parts.message_panel(composer, rect), before=before, pending=self._letters, after=after)
