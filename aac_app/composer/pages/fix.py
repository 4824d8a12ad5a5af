"""Fix: choose the wrong word of a sentence, then take another, spell it, remove it, or add one beside it."""

from abc import abstractmethod
from copy import copy
from dataclasses import replace
from functools import partial
from itertools import islice

from aac_app.composer.composer import Composer
from aac_app.composer.draft import Draft
from aac_app.composer.names import is_name, keep_names, own_words
from aac_app.composer.pages import parts
from aac_app.composer.pages.base import BasePage
from aac_app.composer.pages.listing import ListPage
from aac_app.composer.repair import Repair
from aac_app.composer.screen import MessagePanel, Panel, Screen
from aac_app.composer.suggestions import Question
from assets.translation import tr
from keyboards.geometry import Rect
from keyboards.targets import Button, Kind, Target
from predictors.initials import initials
from predictors.punctuation import FINAL_MARKS
from predictors.requests import Key, ReplaceRequest, WordsRequest
from predictors.words.text import capitalised

OWN_WORDS, OWN_NAMES = 3, 2
"""Slots for words from the other readings and for the user's names, and how many of those the names may take."""


def best_repair(composer: Composer) -> Repair | None:
    """A dictated sentence's other words stay as they were heard: their initials alone would give worse ones."""
    suggestions, best = composer.suggestions, composer.suggestions.sentences.first
    if suggestions.are_dictated and best:
        heard = Repair.of_own_words(composer.draft.with_point_closed().stem, best.split())
        return replace(heard, heard=tuple(suggestions.readings))
    return Repair.of(composer.draft, best)


def repair_keys(composer: Composer, repair: Repair) -> list[Button]:
    """A key for each of its words."""

    def spell(index: int) -> None:
        composer.open(SpellPage(composer, repair, index, repair.items[index].letters[:1].lower()))

    words = enumerate(repair.items)
    return [Button(f"fix:{index}", word.text, partial(spell, index), active=word.is_fixed) for index, word in words]


class _RepairPage(BasePage):
    """The message changes only when a sentence is taken or Fix is left. Until then Undo steps back a page."""

    def __init__(self, composer: Composer, repair: Repair) -> None:
        super().__init__(composer)
        self.repair = repair

    def pick_sentence(self, sentence: str) -> None:
        self.composer.home()
        is_guess = self.repair.is_guess or self.repair.heard
        picked = sentence if is_guess or sentence != self.repair.sentence else ""
        self.composer.write(lambda draft: self.repair.written(sentence, draft.after), picked)
        self.keep_names()

    def keep_corrections(self) -> None:
        """Back to the keyboard, with what was put right so far in the message."""
        self.composer.home()
        if self.repair.is_corrected:
            self.composer.accept(" ".join(self.repair.words[: self.repair.kept]))
            self.composer.write(lambda draft: self.repair.written_so_far(draft.after))
            self.keep_names()

    def keep_names(self) -> None:
        written = self.composer.draft.text
        keep_names(self.composer, [name for name in self.repair.names if name in written])

    @abstractmethod
    def sentence(self) -> str:
        """The sentence as it reads now, if it is whole."""

    def speak(self) -> None:
        if (sentence := self.sentence()) and self.composer.has_read_guess():
            self.pick_sentence(sentence)
            self.composer.speak()

    def frame(self) -> list[Target]:
        composer = self.composer

        def rest() -> None:
            self.keep_corrections()
            composer.open(parts.RestPage(composer))

        return [
            replace(parts.rest_key(composer), action=rest),
            parts.call_key(composer),
            replace(parts.undo_key(composer), action=composer.back),
            replace(parts.keyboard_key(composer), action=self.keep_corrections),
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
        return repair_keys(self.composer, repair)

    def standing_keys(self) -> list[Target]:
        return self.frame()

    def top_keys(self) -> list[Target]:
        return parts.sentence_keys(self.composer)

    def panels(self) -> tuple[Panel, ...]:
        return parts.reading_area(self.composer, message=self._message)

    def type(self, character: str, press: Key | None = None) -> None:
        self.keep_corrections()
        super().type(character, press)

    def backspace(self) -> None:
        self.composer.back()

    def _message(self, composer: Composer, rect: Rect) -> MessagePanel:
        panel = parts.message_panel(composer, rect)
        return replace(panel, before="", pending="", after="", placeholder=tr("Choose a wrong word, or a sentence."))

    def _reading(self) -> Repair | None:
        """None until the last answer is in, so that no word changes after it has been read."""
        suggestions = self.composer.suggestions
        best = suggestions.sentences.first
        return self.repair.reading(best, suggestions.readings) if best else None


class SpellPage(_RepairPage):
    """Other words for one word of the sentence, and the keyboard to spell on from its first `letters`."""

    def __init__(self, composer: Composer, repair: Repair, index: int, letters: str) -> None:
        super().__init__(composer, repair)
        self._index, self._initial, self._letters = index, letters, letters
        self._readings = composer.suggestions.readings
        self._with_word = repair
        """The sentence in which `index` counts. For a word that is being added, it has a gap there."""
        self._known_names: dict[str, tuple[str, ...]] = {"": ()}

    def question(self) -> Question:
        repair, index, sentences = self._with_word, self._index, self._so_far().request()
        text, wrong = repair.text_before(index) + self._letters, repair.items[index].letters
        if self._letters != self._initial:
            names = self._names(self._letters) if len(self._letters) == 1 else ()
            return Question(WordsRequest(text=text), sentences, self._letters, own_words=names, wrong_word=wrong)
        if wrong and not repair.is_guess:  # the words that follow are the user's own, so a new word should suit them
            request = ReplaceRequest(text=repair.stem + repair.sentence, word=len(repair.stem.split()) + index)
            own_words = *repair.heard_instead(index)[:OWN_WORDS], *self._names(wrong[0])
            return Question(request, sentences, own_words=own_words, wrong_word=wrong)
        names = self._names(self._letters)
        others = repair.other_words(index, self._readings if repair.is_guess else ())[: OWN_WORDS - len(names)]
        return Question(WordsRequest(text=text, fresh=True), sentences, own_words=(*others, *names), wrong_word=wrong)

    def sentence(self) -> str:
        repair = self._so_far()
        return "" if self._letters in ("", self._initial) or repair.has_bare_keys else repair.sentence

    def screen(self) -> Screen:
        composer, row, index = self.composer, parts.WORD_ROW, self._index
        done = partial(self.pick_word, self._letters) if self._letters else None
        is_new = self._with_word is not self.repair
        additions = (
            parts.command("add-before", tr("Add before"), None if is_new else partial(self._add, index), "arrow-left"),
            parts.command(
                "add-after", tr("Add after"), None if is_new else partial(self._add, index + 1), "arrow-right"
            ),
        )
        places = parts.FIX, Rect(row.x, row.y)
        words = Rect(row.x + 1, row.y, row.width - 1)
        remove = self._remove if not is_new and len(self.repair.items) > 1 else None
        targets = (
            *self.frame(),
            Target("done", tr("Done"), Kind.COMMAND, parts.CORNER, done, "check"),
            *parts.placed(additions, places),
            Target("remove-word", tr("Remove word"), Kind.DESTRUCTIVE, parts.SIDE_BOTTOM, remove, "eraser"),
            *parts.sentence_keys(composer),
            *parts.word_keys(composer, words),
            *map(self._spelling_key, parts.layout_keys(composer)),
        )
        return Screen(
            targets, parts.reading_area(composer, parts.BESIDE_SIDE, hint=self._hint(), message=self._message)
        )

    def type(self, character: str, press: Key | None = None) -> None:
        if not (character.isspace() or character in FINAL_MARKS):
            self._letters += character
        elif self._letters:
            self.pick_word(self._letters)

    def backspace(self) -> None:
        self._letters = Draft(self._letters).backspace().text

    def pick_word(self, word: str) -> None:
        self.composer.accept(word)
        self.finish(self._with_word.spell(self._index, word, whole=True))

    def finish(self, corrected: Repair) -> None:
        self.composer.open(FixPage(self.composer, corrected))

    def _pick_name(self) -> None:
        name = capitalised(self._letters)
        self.composer.accept(name)
        corrected = self._with_word.spell(self._index, name, whole=True)
        self.finish(replace(corrected, names=(*corrected.names, name)))

    def _remove(self) -> None:
        self.finish(self.repair.without(self._index))

    def _add(self, index: int) -> None:
        page = copy(self)
        page._index, page._initial, page._letters = index, "", ""
        if index > self._index:
            page._with_word = self.repair.with_gap_after(self._index)
        else:
            page._with_word = self.repair.with_gap_before(index, partial(is_name, self.composer))
        self.composer.open(page)

    def _names(self, initial: str) -> tuple[str, ...]:
        """They are looked up once, as the question is asked again after every change."""
        if initial not in self._known_names:
            self._known_names[initial] = tuple(islice(own_words(self.composer, initial), OWN_NAMES))
        return self._known_names[initial]

    def _spelling_key(self, key: Target) -> Target:
        """No word needs a final mark. Name takes the place of one, and the other, under Delete, is left empty."""
        if key.id == "key:.":
            name = self._pick_name if self._letters else None
            return Target("done-name", tr("Name"), Kind.COMMAND, key.rect, name, "arrow-big-up")
        if key.id == "key:?":
            return replace(key, action=None)
        return replace(key, label=tr("Space")) if key.id == "key:space" else key

    def _so_far(self) -> Repair:
        if not initials(self._letters):
            return self.repair
        return self._with_word.spell(self._index, self._letters, whole=False)

    def _hint(self) -> str:
        old = self._with_word.items[self._index].letters
        return (
            tr("Choose or spell the word in place of “{old}”.", old=old) if old else tr("Choose or spell the new word.")
        )

    def _message(self, composer: Composer, rect: Rect) -> MessagePanel:
        repair, index = self._with_word, self._index
        following = (self._so_far() if initials(self._letters) else repair).words[index + 1 :]
        after = " ".join([repair.items[index].closing, *following])
        panel = parts.message_panel(composer, rect)
        return replace(panel, before=repair.text_before(index), pending=self._letters, after=after)
