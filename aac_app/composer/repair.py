"""A sentence being corrected: its words, the keys that gave each, and which of them the user has settled."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

import regex

from aac_app.composer.draft import LONGEST_SENTENCE, Draft
from aac_app.composer.pairing import (
    Word,
    after_taking,
    bare_words,
    key_ends,
    keyed_parts,
    letters_of,
    paired,
    split_marks,
)
from predictors.initials import comparable, parts, plain
from predictors.punctuation import split_sentences, starts_sentence
from predictors.requests import MAX_KEYS, ExpandRequest, Key, exact_keys
from predictors.words.text import capitalised

_BARE_KEY = regex.compile(r"(?![aeoy])\p{Ll}")
"""A lone small letter that is no word in English or Spanish."""


@dataclass(frozen=True)
class Repair:
    stem: str
    """The message before the sentence."""
    items: tuple[Word, ...]
    is_guess: bool = False
    """Whether the words came from initials. Words that the user typed or picked are never worked out again."""
    line_ends: int = 0
    """How many new lines lie between the sentence and the cursor."""
    kept: int = 0
    """How many words, up to the furthest one corrected, stay as they are."""
    rejected: tuple[str, ...] = ()
    """How the sentence read before each correction."""
    names: tuple[str, ...] = ()
    """The words that the user has said are names."""
    heard: tuple[str, ...] = ()
    """For a dictated sentence, all that it may have been, likeliest first."""

    @classmethod
    def of(cls, draft: Draft, best_option: str) -> "Repair | None":
        """Repair the best option for the pending keys or, with none pending, the last sentence before the cursor."""
        if not draft.pending:
            before = draft.with_point_closed().before
            text = before.rstrip()
            sentence = "".join(split_sentences(text[-LONGEST_SENTENCE:])[-1:])
            repair = cls.of_own_words(text.removesuffix(sentence), sentence.split())
            return replace(repair, line_ends=before.count("\n", len(text))) if repair.keys else None
        if not 0 < len(keys := draft.initial_keys()) <= MAX_KEYS:
            return None
        items = paired(best_option.split(), keys, key_ends(best_option)) or tuple(bare_words(keys))
        return cls(draft.stem, items, is_guess=True)

    @classmethod
    def of_own_words(cls, stem: str, words: Sequence[str]) -> "Repair":
        return cls(stem, tuple(Word(*split_marks(word)) for word in words))

    @property
    def words(self) -> list[str]:
        return [word.text for word in self.items]

    @property
    def sentence(self) -> str:
        return " ".join(filter(None, self.words))

    @property
    def keys(self) -> tuple[Key, ...]:
        """The initials of the words that stay, and then what was typed for the others."""
        settled = self.kept if self.is_guess else len(self.items)
        return (*exact_keys("".join(part[0] for part in self._parts_before(settled))), *self._keys_from(settled))

    @property
    def spelled(self) -> dict[int, str]:
        """The corrected words' parts, by the position of their keys."""
        spelled: dict[int, str] = {}
        for index, word in enumerate(self.items):
            if word.is_fixed:
                start, own = len(self._parts_before(index)) + len(keyed_parts(word.opening)), keyed_parts(word.letters)
                spelled |= {position: f"{part} " for position, part in enumerate(own, start)}
                if word.is_partial and own:
                    spelled[start + len(own) - 1] = own[-1]
        return spelled

    @property
    def has_bare_keys(self) -> bool:
        """Whether some initials have no word yet."""
        return self.is_guess and any(_BARE_KEY.fullmatch(word) for word in self.words[self.kept :])

    @property
    def is_corrected(self) -> bool:
        return bool(self.kept or self.rejected)

    @property
    def is_open(self) -> bool:
        """Whether the words after those kept are to be worked out again."""
        has_rest = self.is_corrected and self.kept < len(self.items)
        return self.is_guess and (has_rest or self.has_bare_keys) and self.request() is not None

    def request(self) -> ExpandRequest | None:
        """People correct from the left, so the words before a corrected one are taken to be right."""
        if not 0 < len(keys := self.keys) <= MAX_KEYS:
            return None
        spelled = {position: f"{part} " for position, part in enumerate(self._parts_before(self.kept))} | self.spelled
        return ExpandRequest(text=self.stem, keys=keys, spelled=spelled, rejected=self.rejected)

    def reading(self, sentence: str, options: Sequence[str]) -> "Repair":
        """With the ending of `sentence`, which one of the `options` that answered `request` gave."""
        if sentence == self.sentence:
            return self
        option = next((option for option in options if comparable(option) == comparable(sentence)), "")
        start = len(self._parts_before(self.kept))
        ends = [end - start for end in key_ends(option)[self.kept :]]
        ending = paired(sentence.split()[self.kept :], self._keys_from(self.kept), ends)
        return replace(self, items=self.items[: self.kept] + ending)

    def text_before(self, index: int) -> str:
        """The message up to the letters of word `index`."""
        return self.stem + " ".join([*self.words[:index], self.items[index].opening])

    def other_words(self, index: int, readings: Sequence[str]) -> list[str]:
        """What word `index` is in the other readings of these keys that agree up to it, likeliest first."""
        earlier, own = comparable(" ".join(self.words[:index])), comparable(self.items[index].letters)
        others: dict[str, str] = {}
        for words in map(str.split, readings):
            if len(words) > index and comparable(" ".join(words[:index])) == earlier:
                word = split_marks(words[index])[1]
                others.setdefault(comparable(word), word)
        return [word for name, word in others.items() if name not in (own, "")]

    def heard_instead(self, index: int) -> list[str]:
        """What the other hearings have in the place of word `index`, likeliest first."""
        own, others = [comparable(word.letters) for word in self.items], []
        for sentence in self.heard:
            words = [split_marks(word)[1] for word in sentence.split()]
            matcher = SequenceMatcher(None, own, list(map(comparable, words)), autojunk=False)
            for change, start, stop, first, last in matcher.get_opcodes():
                if change == "replace" and start <= index < stop:
                    instead = words[first:last] if stop - start == 1 else words[first:last][index - start :][:1]
                    others.append(" ".join(instead))
        return list(dict.fromkeys(filter(None, others)))

    def spell(self, index: int, letters: str, *, whole: bool) -> "Repair":
        """Word `index` starts with `letters`, or is exactly that. The other keys stay, for the rest to fit around."""
        old, rest, before = self.items[index], self.items[index + 1 :], self.text_before(index)
        *first, last = Draft(before).pick_word(letters).text[len(before) :].split()
        new = [Word(letters=word, is_fixed=True) for word in first]
        new.append(Word("", last, old.closing, is_fixed=True, is_partial=not whole and last[-1].isalpha()))
        new[0] = replace(new[0], opening=old.opening)
        if self.is_guess and index + 1 >= self.kept and keyed_parts(letters):
            rest = tuple(after_taking(letters, old, rest))
        kept = max(self.kept, index + 1) + len(first)
        return self._corrected((*self.items[:index], *new, *rest), kept)

    def without(self, index: int) -> "Repair":
        """The word's neighbours take over its capital and its marks."""
        head, old, rest = list(self.items[:index]), self.items[index], list(self.items[index + 1 :])
        opens, closes = starts_sentence(self.text_before(index)), self._ends_sentence(index)
        if rest and not closes:
            letters = capitalised(rest[0].letters) if opens else rest[0].letters
            opening = "" if old.closing else old.opening
            rest[0] = replace(rest[0], opening=opening + rest[0].opening, letters=letters)
        if head and not opens and (closes or not head[-1].closing):
            head[-1] = replace(head[-1], closing=self._closing_left_by(index, head[-1]))
        return self._corrected((*head, *rest), max(self.kept - 1, index))

    def with_gap_before(self, index: int, is_name: Callable[[str], bool]) -> "Repair":
        """Room for a new word, to be spelled as word `index`. It takes over a sentence's capital and opening marks.

        The user pointed to the word that will follow it, so that one stays too.
        """
        word, gap = self.items[index], Word()
        if starts_sentence(self.text_before(index)):
            letters = word.letters if word.letters in self.names or is_name(word.letters) else word.letters.lower()
            word, gap = replace(word, opening="", letters=letters), Word(word.opening)
        items = (*self.items[:index], gap, word, *self.items[index + 1 :])
        return replace(self, items=items, kept=max(self.kept, index + 1) + 1)

    def with_gap_after(self, index: int) -> "Repair":
        """Room for a new word, to be spelled as word `index + 1`. It takes over a sentence's final mark."""
        word, gap = self.items[index], Word()
        if self._ends_sentence(index):
            word, gap = replace(word, closing=""), Word(closing=word.closing)
        items = (*self.items[:index], word, gap, *self.items[index + 1 :])
        return replace(self, items=items, kept=self.kept + (index + 1 < self.kept))

    def written(self, sentence: str, after: str) -> Draft:
        """The message with `sentence` for this one. Corrected words keep the capitals that the user gave them."""
        words = sentence.split()
        for index, (word, shown) in enumerate(zip(self.items, words, strict=False)):
            opening, letters, closing = split_marks(shown)
            if word.is_fixed and plain(letters) == plain(word.letters):
                words[index] = opening + word.letters + closing
        draft = Draft(self.stem, after).pick_sentence(" ".join(words))
        for _ in range(self.line_ends):
            draft = draft.new_line()
        return draft

    def written_so_far(self, after: str) -> Draft:
        """The message with the words that stay. The keys of any that are still guesses are pending again."""
        if not (self.is_guess and (keys := self._keys_from(self.kept))):
            return self.written(self.sentence, after)
        before = self.stem + "".join(f"{word} " for word in self.words[: self.kept])
        pending = capitalised(letters_of(keys)) if starts_sentence(before) else letters_of(keys)
        return Draft(before + pending, after, keys)

    def _corrected(self, items: tuple[Word, ...], kept: int) -> "Repair":
        corrected = replace(self, items=items, kept=kept)
        earlier = (*self.rejected, self.sentence)
        rejected = tuple(each for each in earlier if comparable(each) != comparable(corrected.sentence))
        return replace(corrected, rejected=rejected)

    def _ends_sentence(self, index: int) -> bool:
        word = self.items[index]
        return starts_sentence(self.text_before(index) + word.letters + word.closing + " ")

    def _closing_left_by(self, index: int, previous: Word) -> str:
        """A title's full stop, and a bracket that word `index` both opens and closes, go with it."""
        word = self.items[index]
        closing = word.closing if self._ends_sentence(index) else word.closing.lstrip(".")
        closing = closing.lstrip("\"'’”)]") if word.opening else closing
        return previous.closing.rstrip(",;:.") + closing if closing else previous.closing

    def _parts_before(self, count: int) -> list[str]:
        text = " ".join(self.words[:count])
        return keyed_parts(text) if count < len(self.items) else parts(text)

    def _keys_from(self, index: int) -> tuple[Key, ...]:
        return tuple(key for word in self.items[index:] for key in word.keys)
