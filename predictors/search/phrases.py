"""Finds the user's own sentences that fit some initials."""

import math
from collections.abc import Mapping, Sequence
from itertools import chain

from predictors.initials import PART, fold, plain
from predictors.punctuation import FINAL_MARKS, sentence_so_far, split_sentences
from predictors.requests import Key
from predictors.search.pieces import fits
from predictors.words.text import normalise


class Phrases:
    def __init__(self) -> None:
        self._sentences: dict[str, list[tuple[str, str]]] = {}
        self.update(())

    def update(self, phrases: Sequence[str]) -> None:
        """Most phrases are the same as last time, and those are not read again."""
        self._sentences = {phrase: self._sentences.get(phrase) or _with_initials(phrase) for phrase in phrases}
        self._by_initials: dict[str, dict[str, None]] = {}
        for sentence, letters in chain.from_iterable(self._sentences.values()):
            self._by_initials.setdefault(letters, {})[sentence] = None
        self._by_length: dict[int, list[str]] = {}
        for letters in self._by_initials:
            self._by_length.setdefault(len(letters), []).append(letters)
        self.size = sum(map(len, self._by_initials.values()))

    def matching(self, text: str, keys: Sequence[Key], spelled: Mapping[int, str]) -> list[tuple[str, float]]:
        """The rest of each phrase that goes on from `text` with these keys, and the keys' log likelihood."""
        begun = [plain(part) for part in PART.findall(_tidied(sentence_so_far(text)))]
        presses = [*({_key_for(part): 1.0} for part in begun), *map(_folded, keys)]
        for at, letters in spelled.items():
            presses[len(begun) + at] = {_key_for(letters): 1.0}
        candidates = self._by_length.get(len(presses), [])
        for at, press in enumerate(presses):
            candidates = [letters for letters in candidates if press.get(letters[at])]
        found = []
        for letters in candidates:
            fit = sum(math.log(p[letter] / sum(p.values())) for p, letter in zip(presses, letters, strict=True))
            for sentence in self._by_initials[letters]:
                if rest := _rest(" " + sentence, begun, spelled):
                    found.append((rest, fit))
        return sorted(found, key=lambda match: -match[1])


def _tidied(text: str) -> str:
    return " ".join(normalise(text).split())


def _key_for(part: str) -> str:
    """Exactly one character, though folding may lengthen a letter, as in Korean, or leave nothing of it."""
    return (fold(part) or part)[0]


def _folded(key: Key) -> Key:
    folded: dict[str, float] = {}
    for character, likelihood in key.items():
        folded[_key_for(character)] = folded.get(_key_for(character), 0.0) + likelihood
    return folded


def _rest(sentence: str, begun: list[str], spelled: Mapping[int, str]) -> str:
    """What follows the parts begun, if the sentence starts with them and has the words spelled."""
    found = list(PART.finditer(sentence))
    head, tail = found[: len(begun)], found[len(begun) :]
    if not tail or [plain(part[0]) for part in head] != begun:
        return ""
    if not all(fits(tail[at][0], spelled[at]) for at in spelled):
        return ""
    gap = sentence[head[-1].end() if head else 0 : tail[0].start()]  # it may hold signs that take no key
    rest = " " * (" " in gap) + sentence[tail[0].start() :]
    return rest if rest.startswith((" ", ",")) and rest.strip(FINAL_MARKS + " ") else ""


def _with_initials(phrase: str) -> list[tuple[str, str]]:
    phrase = _tidied(phrase)
    sentences = dict.fromkeys([phrase, *split_sentences(phrase)])
    return [(each, "".join(map(_key_for, PART.findall(each.rstrip(FINAL_MARKS + " "))))) for each in sentences]
