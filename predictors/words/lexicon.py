"""Numbers every word that any model or the user knows, and finds them by their first letters."""

from bisect import bisect_left
from collections.abc import Iterable

import numpy as np

from predictors.arrays import Ids
from predictors.initials import fold
from predictors.words.text import SPECIAL, UNKNOWN_ID, is_word

COMPARED_LETTERS = 12


def search_key(word: str) -> str:
    """What the user must type: "thats" finds "that's", and "munoz" finds "Muñoz"."""
    return fold(word).replace("'", "")


class Lexicon:
    """Only ever grows. Being listed gives a word no probability, so a forgotten word is never offered."""

    def __init__(self) -> None:
        self.words: list[str] = list(SPECIAL)
        self._ids = {token: index for index, token in enumerate(SPECIAL)}
        self._keys = [""] * len(SPECIAL)
        self._sorted: list[int] = list(range(len(SPECIAL)))
        self._order: Ids = np.arange(len(SPECIAL))
        self._letters = np.zeros((COMPARED_LETTERS, len(SPECIAL)), np.uint32)

    def __len__(self) -> int:
        return len(self.words)

    def id_of(self, token: str) -> int:
        return self._ids.get(token.lower(), UNKNOWN_ID)

    def add(self, tokens: Iterable[str]) -> list[int]:
        """The number of each token, listing the words that are new."""
        ids = []
        for token in tokens:
            lower = token if token.islower() else token.lower()  # most words then need one string, not three
            index = self._ids.get(lower)
            if index is None and is_word(token):
                index = self._ids[lower] = len(self.words)
                self.words.append(token)
                self._keys.append(lower if lower.isascii() and "'" not in lower else search_key(token))
            ids.append(index or UNKNOWN_ID)
        return ids

    def starting_with(self, key: str) -> Ids:
        self._index_new_words()
        low = bisect_left(self._sorted, key, len(SPECIAL), key=self._keys.__getitem__)
        return self._order[low : bisect_left(self._sorted, key + "\U0010ffff", low, key=self._keys.__getitem__)]

    def one_letter_from(self, key: str) -> Ids:
        """Words that would start with `key` if one of its letters were another."""
        self._index_new_words()
        key = key[:COMPARED_LETTERS]
        wrong = np.zeros(len(self), np.uint8)
        for letters, letter in zip(self._letters, key, strict=False):
            wrong += (letters != ord(letter)).view(np.uint8)
        ids = np.flatnonzero(wrong == 1)
        return ids.compress(self._letters[len(key) - 1, ids] != 0)

    def key(self, index: int) -> str:
        return self._keys[index]

    def _index_new_words(self) -> None:
        new = range(len(self._sorted), len(self))
        if not new:
            return
        if len(new) > 200:
            self._sorted = sorted(range(len(self)), key=self._keys.__getitem__)
            self._order = np.array(self._sorted)
        else:
            for index in new:
                at = bisect_left(self._sorted, self._keys[index], len(SPECIAL), key=self._keys.__getitem__)
                self._sorted.insert(at, index)
                self._order = np.insert(self._order, at, index)
        letters = np.array(self._keys[new.start :], f"U{COMPARED_LETTERS}").view(np.uint32)
        self._letters = np.hstack([self._letters, letters.reshape(len(new), -1).T.copy()])
