"""Which of the typed keys gave which word of a sentence."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import accumulate, pairwise

import regex

from predictors.initials import PART, fold, initials, plain
from predictors.requests import Key, exact_keys, pressed

LEAST_SHARED = 0.5
"""A sentence with less than this share of the keys among its initials came from a shortcut, not from them."""
_WORD_WITH_MARKS = regex.compile(r"([^\p{L}\p{N}]*)(.*?)([^\p{L}\p{M}\p{N}]*)", regex.DOTALL)


def split_marks(word: str) -> tuple[str, str, str]:
    """The marks before a word, the word itself, and the marks after it."""
    found = _WORD_WITH_MARKS.fullmatch(word)
    assert found
    return found[1], found[2], found[3]


def keyed_parts(text: str) -> list[str]:
    """The parts that have a key each. Inside a sentence, final marks do too."""
    return PART.findall(plain(text))


def letters_of(keys: Sequence[Key]) -> str:
    return "".join(map(pressed, keys))


@dataclass(frozen=True)
class Word:
    opening: str = ""
    letters: str = ""
    closing: str = ""
    keys: tuple[Key, ...] = ()
    """What was typed for it, with any stray key just before. There are none if the predictor supplied the word."""
    is_fixed: bool = False
    is_partial: bool = False
    """Only its start has been spelled."""

    @property
    def text(self) -> str:
        return self.opening + self.letters + self.closing

    @property
    def was_spelled(self) -> bool:
        """Whether its keys are its letters, and not its initials."""
        return len(self.keys) > len(keyed_parts(self.text)) and fold(self.text).replace("'", "").startswith(
            fold(letters_of(self.keys))
        )


def bare_words(keys: Sequence[Key]) -> list[Word]:
    """Keys that have no word yet stand for themselves."""
    return [Word(*split_marks(pressed(key)), keys=(key,)) for key in keys]


def paired(words: Sequence[str], keys: Sequence[Key], ends: Sequence[int] = ()) -> tuple[Word, ...]:
    """Each word with its keys. `ends` says where each word's keys end, if the predictor did."""
    if not words:
        return ()
    if len(ends) != len(words):
        ends = _aligned(words, letters_of(keys))
    bounds = [min(end, len(keys)) for end in accumulate([0, *ends], max)]
    last_typed = bounds.index(bounds[-1])
    paired = []
    for number, (word, (start, end)) in enumerate(zip(words, pairwise(bounds), strict=True), 1):
        if number > last_typed:  # it was offered before its key was typed, and must outlast a correction
            own = exact_keys(initials(word))
        else:
            own = tuple(keys[start : end if number < last_typed else None])
        paired.append(Word(*split_marks(word), keys=own))
    return tuple(paired)


def _aligned(words: Sequence[str], typed: str) -> list[int]:
    """Where each word's keys end, judging by the letters alone."""
    firsts = [fold("".join(part[0] for part in keyed_parts(word))) for word in words[:-1]] + [fold(initials(words[-1]))]
    expected, typed, whole = "".join(firsts), fold(typed), fold(words[0]).replace("'", "")
    if len(expected) == len(typed) or expected.startswith(typed):
        return list(accumulate(map(len, firsts)))
    if len(typed) > len(expected) and typed.startswith(whole):
        firsts[0] = whole
        expected = "".join(firsts)
    matcher = SequenceMatcher(None, expected, typed, autojunk=False)
    if sum(block.size for block in matcher.get_matching_blocks()) < LEAST_SHARED * len(typed):
        return [0] * len(words)
    used = [0]
    for _, start, stop, first_key, last_key in matcher.get_opcodes():
        used += [min(first_key + count, last_key) for count in range(1, stop - start + 1)]
    return [used[count] for count in accumulate(map(len, firsts))]


def key_ends(option: str) -> list[int]:
    """A shortcut's sentence is a plain string, and a plug-in's has no spans."""
    return [end for _, end in getattr(option, "spans", ())]


def after_taking(letters: str, old: Word, rest: Sequence[Word]) -> list[Word]:
    """The later words, once `letters` have taken their keys: those that `old` gives up, and then the next ones."""
    wanted = [fold(part[0]) for part in keyed_parts(letters)]
    own = [] if old.was_spelled else [key for key in old.keys if pressed(key).isalnum()]
    later = list(rest)
    if own:
        own = own[max(0, letters_of(own).find(wanted[0])) + 1 :]
    elif not old.letters and later and _has_stray(later[0], wanted[0]):
        later[0] = replace(later[0], keys=later[0].keys[1:])
    later[:0] = bare_words(own)
    for count, initial in enumerate(wanted[1:]):  # "can't" for "can" takes a t, if one was typed
        if later and later[0].keys and (count < len(own) or initial in later[0].keys[0]):
            later[:1] = bare_words(later[0].keys[1:])
    return later


def _has_stray(word: Word, initial: str) -> bool:
    return len(word.keys) > len(keyed_parts(word.letters)) and initial in word.keys[0] and not word.was_spelled
