"""Two minutes of practice at glancing, on the real keyboard. Nothing of it is spoken, kept or put in the message."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from aac_app.composer.composer import Composer
from aac_app.composer.looks import Habit, Look
from aac_app.composer.pages import parts
from aac_app.composer.pages.glance_base import LooksPage
from aac_app.composer.screen import MessagePanel, Panel, Screen, TextPanel
from aac_app.composer.suggestions import Question
from assets.translation import later, tr
from keyboards.geometry import Rect
from keyboards.targets import Kind, Target
from predictors.initials import fold
from predictors.requests import Key

IDLE_S = 60
"""With no step done for this long, glancing does not work for this user, and things go back as they were."""


class Step(NamedTuple):
    advice: str
    english: str
    spanish: str
    is_spelled: bool = False


STEPS = (
    Step(later("Glance at each letter in turn, without stopping. Then look back up here."), "Hello", "Hola"),
    Step(later("Go straight on to the next word. There is no Space, and no capital."), "Thank you", "Muchas gracias"),
    Step(later("One glance does for a double letter."), "Good morning", "Está lloviendo"),
    Step(later("Look up whenever you like. Looking back down carries on."), "Open the window", "Abre la ventana"),
    Step(later("A missed letter or a stray look does no harm."), "I would like some water", "Quiero un poco de agua"),
    Step(later("For a name, keep looking at each letter until its ring fills."), "Zoe", "Zoe", is_spelled=True),
)


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, fold(text)))


class LessonPage(LooksPage):
    def __init__(self, composer: Composer, finish: Callable[[str], object]) -> None:
        """`finish` is given a few words on how it went, after the page has closed."""
        super().__init__(composer, Habit(composer.profile))
        self._finish = finish
        self._step = self._came_first = 0
        self._typed = self._remark = ""
        self._deadline: float | None = None
        self._is_over = False

    def start(self) -> None:
        self.composer.open(self)
        self.composer.live_settings.try_out({"gaze": {"method": "glance"}})

    def leave(self) -> None:
        self._is_over = True
        self.composer.live_settings.try_out({})

    def is_outdated(self) -> bool:
        return self._is_over

    def advance(self, now: float) -> None:
        self._deadline = self._deadline or now + IDLE_S
        if now > self._deadline:
            self.composer.back()

    @property
    def has_looks(self) -> bool:
        return bool(self.trail.looks)

    @property
    def phrase(self) -> str:
        step = STEPS[self._step]
        return step.spanish if self.composer.settings.prediction.language == "es" else step.english

    def take(self, looks: Sequence[Look]) -> None:
        if not STEPS[self._step].is_spelled:
            super().take(looks)

    def question(self) -> Question:
        return Question(sentences=self.request("") if self.trail.looks else None)

    def screen(self) -> Screen:
        composer = self.composer
        again = self._try_again if self.trail.looks or self._typed else None
        targets = (
            parts.rest_key(composer),
            parts.call_key(composer),
            Target("undo", tr("Again"), Kind.COMMAND, parts.UNDO, again, "undo-2"),
            Target("back", tr("Stop"), Kind.COMMAND, parts.MENU, composer.back, "x"),
            Target("skip", tr("Skip"), Kind.COMMAND, parts.SPEAK, self._skip, "chevron-right"),
            *self.picks(),
            *parts.layout_keys(composer),
        )
        return Screen(targets, self._panels())

    def likely_speech(self) -> str:
        return ""

    def speak(self) -> None:
        self._skip()

    def type(self, character: str, press: Key | None = None) -> None:
        if not STEPS[self._step].is_spelled:
            if character in self.trail.centres:
                self.trail.add_exact(character)
        elif _letters(self.phrase).startswith(self._typed + character):
            self._typed += character
            if self._typed == _letters(self.phrase):
                self._next()

    def backspace(self) -> None:
        self._try_again()

    def pick_sentence(self, sentence: str) -> None:
        if _letters(sentence) != _letters(self.phrase):
            self._try_again()
            self._remark = tr("That was another sentence. Try once more.")
            return
        self._came_first += sentence == self.composer.suggestions.sentences.first
        self._skip()

    def _skip(self) -> None:
        """The phrase is known, so even looks that were misread show where this tracker puts them."""
        self.trail.habit.learn(self.trail.centres, self.trail.looks, self.phrase)
        self._next()

    def _try_again(self) -> None:
        self.trail.looks, self.eyes_down, self._typed, self._remark = (), False, "", ""

    def _next(self) -> None:
        self._try_again()
        self._deadline = None
        if self._step + 1 < len(STEPS):
            self._step += 1
            return
        self.composer.back()
        glanced = sum(not step.is_spelled for step in STEPS)
        self._finish(tr("{number} of your {count} sentences came first.", number=self._came_first, count=glanced))

    def _panels(self) -> tuple[Panel, ...]:
        message, *below = parts.reading_area(self.composer, message=self._message)
        advice = f"{self._remark}\n{tr(STEPS[self._step].advice)}".strip()
        if self.eyes_down or not any(self.composer.suggestions.sentences.shown):
            top = message.rect.y + message.rect.height
            return message, TextPanel(replace(message.rect, y=top, height=parts.READING.height - top), advice, 0.24)
        how = tr("Pick it by its number, on the right. If it is not there, choose Again or Skip.")
        return message, *below, TextPanel(replace(parts.WORD_ROW, x=0.5, height=0.5), how, 0.2, muted=True)

    def _message(self, composer: Composer, rect: Rect) -> MessagePanel:
        phrase, typed = self.phrase, len(self._typed)
        where = tr("{number} of {count}. Nothing is spoken.", number=self._step + 1, count=len(STEPS))
        panel = replace(parts.message_panel(composer, rect), partner_name=tr("Lesson"), partner=where)
        return replace(panel, before="", pending=phrase[:typed], after=phrase[typed:])
