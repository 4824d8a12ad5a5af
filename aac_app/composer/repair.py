"""A sentence option being corrected: its keys, what has been spelled out, and its best reading so far."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import regex

from aac_app.composer.draft import Draft
from predictors.initials import PART, comparable, fold, initials, plain
from predictors.punctuation import split_sentences
from predictors.requests import MAX_KEYS, ExpandRequest, Key, exact_keys

LONGEST_SENTENCE = 1000
"""Characters: far more than MAX_KEYS words, so that the cost does not grow with the message."""
_WORD_WITH_MARKS = regex.compile(r"([^\p{L}\p{N}]*)(.*?)([^\p{L}\p{M}\p{N}]*)", regex.DOTALL)
_BARE_KEY = regex.compile(r"(?![aeoy])\p{Ll}")
"""A lone small letter that is no word in English or Spanish."""


def split_marks(word: str) -> tuple[str, str, str]:
    """The marks before a word, the word itself, and the marks after it."""
    found = _WORD_WITH_MARKS.fullmatch(word)
    assert found
    return found[1], found[2], found[3]


def _likeliest(keys: Sequence[Key]) -> list[str]:
    return [max(key, key=key.__getitem__) for key in keys]


def _fitted(words: list[str], keys: Sequence[Key]) -> list[str]:
    """Words for exactly these keys, since a contraction that came or went took a key or left one over."""
    while len(initials(" ".join(words))) > len(keys):
        words = words[1:]
    return [*_likeliest(keys[: len(keys) - len(initials(" ".join(words)))]), *words]


@dataclass(frozen=True)
class Repair:
    stem: str
    """The message before the sentence."""
    sentence: str
    keys: tuple[Key, ...]
    spelled: Mapping[int, str] = field(default_factory=dict)
    is_guess: bool = False
    """Whether the words came from initials. Words that the user typed or picked are never worked out again."""
    kept: int = 0
    """How many words, up to the furthest one corrected, stay as they are."""

    @classmethod
    def of(cls, draft: Draft, best_option: str) -> "Repair | None":
        """Repair the best option for the pending keys or, with none pending, the last sentence before the cursor."""
        if draft.pending:
            keys = draft.initial_keys()
            sentence = best_option or " ".join(_likeliest(keys))
            repair = cls(draft.stem, sentence, keys, is_guess=True)
        else:
            text = draft.with_point_closed().before.rstrip()
            sentence = "".join(split_sentences(text[-LONGEST_SENTENCE:])[-1:])
            repair = cls(text.removesuffix(sentence), sentence, ())
        if len(initials(repair.sentence)) != len(repair.keys):
            repair = replace(repair, keys=exact_keys(initials(repair.sentence)))
        return repair if 0 < len(repair.keys) <= MAX_KEYS else None

    @property
    def words(self) -> list[str]:
        return self.sentence.split()

    @property
    def has_bare_keys(self) -> bool:
        """Whether some initials have no word yet."""
        return self.is_guess and any(_BARE_KEY.fullmatch(word) for word in self.words[self.kept :])

    @property
    def is_open(self) -> bool:
        """Whether the words after those kept are to be worked out again."""
        return self.is_guess and (0 < self.kept < len(self.words) or self.has_bare_keys)

    def request(self) -> ExpandRequest:
        """People correct from the left, so the words before a corrected one are taken to be right."""
        earlier = PART.findall(plain(" ".join(self.words[: max(0, self.kept - 1)])))
        keys = (*exact_keys("".join(part[0] for part in earlier)), *self.keys[len(earlier) :])
        spelled = {position: f"{part} " for position, part in enumerate(earlier)} | dict(self.spelled)
        return ExpandRequest(text=self.stem, keys=keys[:MAX_KEYS], spelled=spelled)

    def text_before(self, index: int) -> str:
        """The message up to the letters of word `index`."""
        return self.stem + " ".join([*self.words[:index], split_marks(self.words[index])[0]])

    def other_words(self, index: int, readings: Sequence[str]) -> list[str]:
        """What word `index` is in the other readings of these keys that agree up to it, likeliest first."""
        earlier, own = comparable(" ".join(self.words[:index])), comparable(split_marks(self.words[index])[1])
        others: dict[str, str] = {}
        for words in map(str.split, readings):
            if len(words) > index and comparable(" ".join(words[:index])) == earlier:
                word = split_marks(words[index])[1]
                others.setdefault(comparable(word), word)
        return [word for name, word in others.items() if name not in (own, "")]

    def is_settled(self, index: int) -> bool:
        return self.spelled.get(self._position(index), "").endswith(" ")

    def spell(self, index: int, letters: str, *, whole: bool) -> "Repair":
        """Word `index` starts with `letters`, or is exactly that. The other keys stay, for the rest to fit around."""
        opening, old, closing = split_marks(self.words[index])
        kept = max(self.kept, index + 1)
        before = self.text_before(index)
        word = Draft(before).pick_word(letters).text.removeprefix(before).strip()
        start, keys, spelled = self._position(index), list(self.keys), dict(self.spelled)
        old_end = start + len(PART.findall(plain(old)))
        spelled = {position: text for position, text in spelled.items() if not start <= position < old_end}
        pieces = PART.findall(plain(letters))
        for position, piece in enumerate(pieces, start):
            typed = keys[position] if position < len(keys) else {}
            if position < max(old_end, start + 1) or fold(piece[0]) in typed:
                keys[position : position + 1] = exact_keys(piece[0])
            else:  # "can't" for "can", with no key typed for its t
                keys[position:position] = exact_keys(piece[0])
                spelled = {at + (at >= position): text for at, text in spelled.items()}
            finished = whole or position < start + len(pieces) - 1 or not letters[-1].isalpha()
            spelled[position] = piece + " " * finished
        head, rest = [*self.words[:index], opening + word + closing], self.words[index + 1 :]
        if self.is_guess and kept == index + 1:
            rest = _fitted(rest, keys[len(initials(" ".join(head))) :])
        elif len(pieces) != old_end - start:
            # The later words are the user's own, so here the keys give way to them.
            keys = list(exact_keys(initials(" ".join([*head, *rest]))))
            end = start + len(pieces)
            spelled = {at: text for at, text in spelled.items() if at < end} | {
                at + end - old_end: text for at, text in self.spelled.items() if at >= old_end
            }
        kept += len(word.split()) - 1
        return replace(self, sentence=" ".join([*head, *rest]), keys=tuple(keys), spelled=spelled, kept=kept)

    def _position(self, index: int) -> int:
        return len(PART.findall(plain(self.text_before(index).removeprefix(self.stem))))
