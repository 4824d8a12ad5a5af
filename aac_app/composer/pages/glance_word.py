"""The words of a glanced sentence, and putting one of them right."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from aac_app.composer.composer import Composer
from aac_app.composer.draft import Draft
from aac_app.composer.looks import Habit, Look
from aac_app.composer.names import keep_names
from aac_app.composer.page import Page
from aac_app.composer.pages import parts
from aac_app.composer.pages.glance_base import LooksPage
from aac_app.composer.pairing import split_marks
from aac_app.composer.screen import MessagePanel, Screen, TextPanel
from aac_app.composer.suggestions import Question
from assets.translation import later, tr
from keyboards.geometry import Rect
from keyboards.targets import Button, Kind, Target
from predictors.initials import comparable
from predictors.requests import Key, Reading, WordsRequest
from predictors.words.text import capitalised

FROM_OTHER_READINGS = 3


class GlancedWord(NamedTuple):
    text: str
    span: tuple[int, int] = (0, 0)
    """The looks that gave it."""


def read_words(reading: str) -> list[GlancedWord]:
    texts, spans = reading.split(), reading.spans if isinstance(reading, Reading) else ()
    return list(map(GlancedWord, texts, spans)) if len(spans) == len(texts) else list(map(GlancedWord, texts))


def joined(words: Sequence[GlancedWord]) -> str:
    return " ".join(word.text for word in words)


def other_readings(word: GlancedWord, readings: Sequence[str]) -> list[str]:
    """What the same looks are in the other sentences, likeliest first."""
    start, end = word.span
    others: dict[str, str] = {}
    for reading in readings:
        same = [other for other in read_words(reading) if start <= sum(other.span) / 2 < end]
        if same and abs(same[0].span[0] - start) <= 1 and abs(same[-1].span[1] - end) <= 1:
            text = split_marks(joined(same))[1]
            others.setdefault(comparable(text), text)
    return [text for name, text in others.items() if name != comparable(split_marks(word.text)[1])]


class GlancedWordPage(LooksPage):
    """Take another reading of one word, glance it again, or spell it with long looks."""

    HINT = later(
        "Choose the right word, or glance over its letters and look up.\nTo spell it, look long at each letter."
    )

    def __init__(
        self, composer: Composer, habit: Habit, before: str, wrong: str, after: str, done: Callable[[str], object]
    ) -> None:
        """`done` is given the new word, or nothing to remove the old one. It closes this page."""
        super().__init__(composer, habit)
        self._before, self._wrong, self._after, self._done = before, wrong, after, done
        self._others: Sequence[str] = ()
        self._letters = ""

    @property
    def has_looks(self) -> bool:
        return False  # each visit to the letters is a new try

    def offer(self, others: Sequence[str], looks: Sequence[Look]) -> None:
        """What the word's first looks may have been instead."""
        self._others, self.trail.looks = others[:FROM_OTHER_READINGS], tuple(looks)

    def take(self, looks: Sequence[Look]) -> None:
        if not self.eyes_down:
            self._others, self.trail.looks = (), ()
            for letter in filter(self.trail.centres.__contains__, self._letters):
                self.trail.add_exact(letter)
        super().take(looks)

    @property
    def is_spelling(self) -> bool:
        return bool(self._letters)

    def question(self) -> Question:
        if self.trail.looks:
            return Question(sentences=replace(self.request(self._before), one_word=True, rejected=(self._wrong,)))
        return Question(WordsRequest(text=self._before + self._letters), typed=self._letters, wrong_word=self._wrong)

    def screen(self) -> Screen:
        composer = self.composer
        done = partial(self.pick_word, self._letters) if self._letters else None
        targets = (
            parts.rest_key(composer),
            parts.call_key(composer),
            replace(parts.undo_key(composer), action=composer.back),
            parts.back_key(composer, parts.MENU),
            *parts.placed(self.tools(), parts.PICKS),
            parts.speak_key(composer, text=""),
            Target("done", tr("Done"), Kind.COMMAND, parts.CORNER, done, "check"),
            *self._word_keys(),
            *parts.layout_keys(composer),
        )
        panels = parts.reading_area(composer, sentences=False, hint=tr(self.HINT), message=self._message)
        return Screen(targets, tuple(replace(p, muted=False) if isinstance(p, TextPanel) else p for p in panels))

    def tools(self) -> list[Button]:
        name = partial(self._pick_name, capitalised(self._letters or self._wrong))
        return [
            parts.command("remove-word", tr("Remove"), partial(self._done, ""), "eraser"),
            parts.command("done-name", tr("Name"), name, "arrow-big-up"),
        ]

    def speak(self) -> None:
        self.composer.back()

    def type(self, character: str, press: Key | None = None) -> None:
        if not character.isspace():
            self._spell(self._letters + character)
        elif self._letters:
            self.pick_word(self._letters)

    def backspace(self) -> None:
        self._spell(Draft(self._letters).backspace().text)

    def pick_word(self, word: str) -> None:
        self.composer.accept(word)
        self._done(word)

    def _pick_name(self, name: str) -> None:
        self.pick_word(name)
        keep_names(self.composer, [name])

    def _spell(self, letters: str) -> None:
        self._letters, self._others, self.trail.looks, self.eyes_down = letters, (), (), False

    def _word_keys(self) -> list[Target]:
        if not self.trail.looks:
            return parts.word_keys(self.composer)
        offers = {comparable(self._wrong): ""}
        for word in () if self.eyes_down else (*self._others, *self.composer.suggestions.readings):
            offers.setdefault(comparable(word), str(word))
        return parts.keys_for_words(self.composer, list(filter(None, offers.values()))[: len(parts.WORDS)])

    def _message(self, composer: Composer, rect: Rect) -> MessagePanel:
        panel = parts.message_panel(composer, rect)
        return replace(panel, before=self._before, pending=self._letters or self._wrong, after=f" {self._after}")


class GlancedSpelling(GlancedWordPage):
    """Glances on Fix's page for one word. The word goes to that page, and so does a long look."""

    def __init__(self, composer: Composer, habit: Habit, spelling: Page) -> None:
        shown = next(panel for panel in composer.screen.panels if isinstance(panel, MessagePanel))
        wrong = spelling.question().wrong_word
        super().__init__(composer, habit, shown.before, wrong, shown.after.lstrip(), self._pick)
        self._spelling = spelling

    def tools(self) -> list[Button]:
        return []

    def type(self, character: str, press: Key | None = None) -> None:
        self.composer.back()
        self._spelling.type(character, press)

    def backspace(self) -> None:
        self.composer.back()

    def _pick(self, word: str) -> None:
        self.composer.back()
        self._spelling.pick_word(word)
