"""Finds the user's own sentences that fit some initials."""

import math
from collections.abc import Mapping, Sequence
from itertools import chain

from predictors.initials import FINAL_MARKS, fold, initials, parts
from predictors.requests import Key
from predictors.search.pieces import fits, split_pieces
from predictors.words.text import normalise, split_sentences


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
        begun = parts(split_sentences(text + " _")[-1][:-1])
        presses = [*({fold(part)[0]: 1.0} for part in begun), *({fold(c): p for c, p in key.items()} for key in keys)]
        for at, letters in spelled.items():
            presses[len(begun) + at] = {fold(letters)[0]: 1.0}
        candidates = self._by_length.get(len(presses), [])
        for at, press in enumerate(presses):
            candidates = [letters for letters in candidates if press.get(letters[at])]
        found = []
        for letters in candidates:
            fit = sum(math.log(p[letter] / sum(p.values())) for p, letter in zip(presses, letters, strict=True))
            for sentence in self._by_initials[letters]:
                pieces = split_pieces(" " + sentence)
                rest = pieces[len(begun) :]
                if parts(sentence)[: len(begun)] == begun and all(fits(rest[at], s) for at, s in spelled.items()):
                    found.append(("".join(rest), fit))
        whole = [(rest, fit) for rest, fit in found if rest[0] in " ," and rest.strip(FINAL_MARKS)]
        return sorted(whole, key=lambda match: -match[1])


def _with_initials(phrase: str) -> list[tuple[str, str]]:
    phrase = " ".join(normalise(phrase).split())
    return [(sentence, fold(initials(sentence))) for sentence in dict.fromkeys([phrase, *split_sentences(phrase)])]
