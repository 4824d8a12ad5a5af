"""The keyboard while a sentence is glanced."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile

from aac_app.composer.composer import UNREAD, Composer
from aac_app.composer.draft import Draft
from aac_app.composer.looks import Habit, Look
from aac_app.composer.notices import Notice
from aac_app.composer.page import Page
from aac_app.composer.pages import parts
from aac_app.composer.pages.glance_base import LooksPage
from aac_app.composer.pages.glance_word import GlancedWord, GlancedWordPage, joined, other_readings, read_words
from aac_app.composer.pages.word_row import fix_row
from aac_app.composer.pairing import split_marks
from aac_app.composer.screen import MessagePanel, Panel, Screen
from aac_app.composer.suggestions import Question, total_chance
from assets.translation import later, tr
from keyboards.geometry import Rect
from keyboards.targets import Button, Kind, Target
from predictors.punctuation import without_final_marks
from predictors.requests import Key
from predictors.words.text import capitalised

SLIGHT = 2.0
"""Letters' worth of looks. Less than this, and never read, was the eyes passing by."""
NO_SENTENCE, MOST_WANDERING = 0.2, 24
"""Up to so many looks, whose readings have less chance than this between them, were the eyes wandering."""
NO_WORDS = later("No words fit those glances. Glance over the letters again.")


class GlancePage(LooksPage):
    """The keyboard, with looks that are not yet a sentence.

    Their best reading stands in the message, as one step for Undo. So it is saved as any draft is, and every other
    page can work on it. Any edit from elsewhere ends the glancing and leaves the words.
    """

    def __init__(self, composer: Composer, habit: Habit, keyboard: Page) -> None:
        super().__init__(composer, habit)
        self._keyboard = keyboard
        if not all(map(self.trail.centres.__contains__, composer.draft.pending.lower())):
            keyboard.type(" ")  # a number, which the glanced words follow
        self.start = self.draft = composer.draft
        """The message before the looks, and with their reading."""
        self._was_picked = False
        self._unread_at_start = composer.before_unread
        self._shown = ""
        self._best = self._earlier_best = ""
        self._answered: tuple[Look, ...] = ()
        self._corrections: list[list[GlancedWord]] = []
        """The sentence after each."""
        self._readings: Sequence[str] = ()
        for letter in self.start.pending.lower():
            self.trail.add_exact(letter)

    @property
    def has_looks(self) -> bool:
        return bool(self.trail.glances) and not self.is_corrected

    @property
    def is_corrected(self) -> bool:
        """Then the looks are never read again, as that would undo the corrections."""
        return bool(self._corrections)

    @property
    def is_slight(self) -> bool:
        unread = self.composer.before_unread is not None or not self._shown
        has_spelled = len(self.trail.looks) - len(self.trail.glances) > len(self.start.pending)
        return (
            unread and not (self.is_corrected or has_spelled) and self.trail.habit.weight(self.trail.glances) < SLIGHT
        )

    @property
    def is_wandering(self) -> bool:
        """More looks may be a hard sentence, which is worth putting right."""
        looks = self.trail.looks
        if self.is_corrected or self._answered != looks or self.trail.glances != looks:
            return False
        chance = total_chance(self._readings)
        return not self._best or (len(looks) <= MOST_WANDERING and chance is not None and chance < NO_SENTENCE)

    def is_outdated(self) -> bool:
        return self.composer.draft is not self.draft or not self.trail.looks

    def question(self) -> Question:
        if self.is_corrected:
            return Question(own_sentence=joined(self._words()))
        return Question(sentences=self.request(self.start.with_point_closed().stem))

    def screen(self) -> Screen:
        """The keyboard's own, but for the words and, until there are sentences to read, the keys that pick them."""
        screen = self._keyboard.screen()
        keys, panels = screen.targets, screen.panels
        row = [key.rect for key in keys if key.kind is Kind.WORD or key.id.startswith("fix:")]
        if not self._first:
            top = (*parts.PICKS, parts.SIDE_TOP, parts.SIDE_BOTTOM)
            keys = (*(key for key in keys if key.rect not in top), *self.picks())
            hint = tr(NO_WORDS) if self._found_nothing else ""
            panels = parts.reading_area(self.composer, parts.BESIDE_SIDE, sentences=False, hint=hint)
        left, right = min(rect.x for rect in row), max(rect.x + rect.width for rect in row)
        words = self._word_keys(replace(row[0], x=left, width=right - left))
        kept = (self._steadied(key) for key in keys if key.rect not in row)
        return replace(screen, targets=(*kept, *words), panels=tuple(map(self._marked, panels)))

    def take(self, looks: Sequence[Look]) -> None:
        if self._found_nothing:
            self.trail.looks = tuple(takewhile(lambda look: look.is_exact, self.trail.looks))
        super().take(looks)

    def follow(self) -> None:
        suggestions, first = self.composer.suggestions, self.composer.suggestions.sentences.first
        if self.is_corrected or self.is_outdated() or (suggestions.awaits_sentences and not first):
            return
        if first or not self._best:
            if self._answered != self.trail.looks:
                self._answered, self._earlier_best = self.trail.looks, self._best
            self._best, self._readings = first, suggestions.readings
        elif not self.eyes_down and self._answered != self.trail.looks:
            with self.composer.updating():  # the later looks fit nothing, and must not take the sentence with them
                self.trail.looks = self._answered
            self.follow()
        if not self.eyes_down:
            self._show(self._best)
        elif (steady := self._steady_words()) and not f"{self._shown} ".startswith(f"{steady} "):
            self._show(steady)

    def guess(self) -> str:
        return "" if self.is_corrected else self._first

    def likely_speech(self) -> str:
        return self.start.pick_sentence(self._first).finished() if self._first else ""

    def speak(self) -> None:
        composer = self.composer
        if self.is_slight and self.start.text.strip():
            self.drop()
        elif sentence := composer.suggestions.sentences.first:
            if composer.before_unread is not None or self.eyes_down:
                self.eyes_down, composer.before_unread = False, None
                composer.notices.announce(UNREAD)
                return
            self.pick_sentence(sentence)
        elif composer.suggestions.awaits_sentences:
            composer.notices.announce(Notice(tr("One moment"), tr("The sentence is on its way.")))
            return
        composer.speak()

    def pick_sentence(self, sentence: str) -> None:
        """It is picked on the keyboard, in the message as it was before the looks."""
        if self.composer.before_unread is None:
            self.trail.habit.learn(self.trail.centres, self.trail.looks, sentence)
        self._show("")
        self._was_picked = True
        self.composer.home()
        self._keyboard.pick_sentence(sentence)

    def type(self, character: str, press: Key | None = None) -> None:
        if self.is_slight and self.trail.habit.is_search(self.trail.glances):  # the way to this key
            self.drop()
        elif character in self.trail.centres and not self.is_corrected:
            self.trail.add_exact(character)
            return
        elif character in "'’":  # the reading supplies it
            return
        else:
            self.composer.home()
        self._keyboard.type(character, press)

    def backspace(self) -> None:
        """Glances come a word at a time, so they go a word at a time."""
        self._correct(self._words()[:-1])

    def leave(self) -> None:
        if self.is_outdated() or self._was_picked or self.is_corrected:
            return
        self.eyes_down = False
        self._show(self._best)

    def drop(self) -> None:
        """As if the looks had never been."""
        with self.composer.updating():
            self._show("")
            self.trail.looks = ()
            self.composer.before_unread = self._unread_at_start
            self.composer.home()

    def reopen(self) -> None:
        """Undo has taken back the pick, or the user has come back from another page."""
        with self.composer.updating():
            self._was_picked = False
            self.composer.open(self)
            self._show(joined(self._words()))

    @property
    def _first(self) -> str:
        """The first sentence on the screen. Five that changed with every look would pull the eyes up."""
        return "" if self.eyes_down else self.composer.suggestions.sentences.first

    @property
    def _found_nothing(self) -> bool:
        return not (self.eyes_down or self.is_corrected or self._best) and self._answered == self.trail.looks

    def _steady_words(self) -> str:
        """Those on which the last two readings agree. The newest word changes with every look."""
        if self.is_wandering:
            return ""
        pairs = zip(self._best.split()[:-1], self._earlier_best.split(), strict=False)
        return " ".join(new for new, _ in takewhile(lambda pair: pair[0] == pair[1], pairs))

    def _words(self) -> list[GlancedWord]:
        return self._corrections[-1] if self._corrections else read_words(self._best)

    def _show(self, sentence: str) -> None:
        """With no final mark, so that a number or more words can follow."""
        composer, sentence = self.composer, without_final_marks(sentence)
        if sentence == self._shown:
            return
        with composer.updating():
            is_a_step = self.draft.text != self.start.text
            self._shown, self.draft = sentence, self.start.pick_sentence(sentence) if sentence else self.start
            if is_a_step:
                composer.amend(self.draft)
            else:
                composer.edit(lambda _: self.draft)
            composer.accept(sentence)
            if sentence and not self.is_corrected:
                composer.before_unread = composer.before_unread or self.start

    def _correct(self, words: list[GlancedWord]) -> None:
        if not words:
            self.drop()
            return
        self._corrections.append(words)
        self.eyes_down = False
        self._show(joined(words))

    def _take_back_correction(self) -> None:
        self._corrections.pop()
        self._show(joined(self._words()))

    def _replace_word(self, index: int, new: str) -> None:
        words = self._words()
        opening, _, closing = split_marks(words[index].text)
        text = self._text_before(index) + opening
        written = Draft(text).pick_word(new).text.removeprefix(text).strip()
        span = words[index].span
        pieces = [GlancedWord(piece, span) for piece in f"{opening}{written}{closing}".split()] if new else []
        rest = words[index + 1 :]
        if not new and index == 0 and rest and words[0].text[:1].isupper():
            rest = [rest[0]._replace(text=capitalised(rest[0].text)), *rest[1:]]
        self.composer.back()
        self._correct([*words[:index], *pieces, *rest])

    def _text_before(self, index: int) -> str:
        return self.start.with_point_closed().stem + "".join(f"{word.text} " for word in self._words()[:index])

    def _choose_word(self, index: int) -> None:
        words = self._words()
        word = words[index]
        around = self._text_before(index), split_marks(word.text)[1], joined(words[index + 1 :])
        page = GlancedWordPage(self.composer, self.trail.habit, *around, partial(self._replace_word, index))
        page.offer(other_readings(word, self._readings), self.trail.looks[slice(*word.span)])
        self.composer.open(page)

    def _word_keys(self, row: Rect) -> list[Target]:
        """The first sentence's words. If they are too many, Fix has room for them."""
        words = self._first.split() if self._first == joined(self._words()) else []
        keys = [Button(f"fix:{index}", word, partial(self._choose_word, index)) for index, word in enumerate(words)]
        return fix_row(self.composer, keys, row) or parts.keys_for_words(self.composer, [], row)

    def _steadied(self, key: Target) -> Target:
        """Undo is first for the corrections, and for looks that have given no words. With none, Fix has no job."""
        if key.id == "undo" and self.is_corrected:
            return replace(key, action=self._take_back_correction)
        if key.id == "undo" and not self._shown:
            return replace(key, action=self.drop)
        if key.rect == parts.FIX and not self._first:
            return replace(key, action=None)
        return key

    def _marked(self, panel: Panel) -> Panel:
        """The guess is in colour, as pending keys are."""
        sure, before = self.start.with_point_closed().stem, self.draft.before
        if not (isinstance(panel, MessagePanel) and before.startswith(sure)):
            return panel
        return replace(panel, before=sure, pending=before.removeprefix(sure), placeholder="")
