"""A typist who glances over each sentence's letters, as the recorded person did, and puts right what is misread."""

import random
import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from aac_app.clinic.simulation.typist import CLOSING, ROW_WORDS, Typist, find, tokens
from aac_app.composer.pairing import split_marks
from predictors.initials import plain

TRIES = 2
"""At a sentence. After that it is spelled with long looks."""
MOST_FIXES = 3
"""With more wrong words than this, the sentence is glanced again."""
_GLANCEABLE = re.compile(rf"[a-z]+('[a-z]+)*[{CLOSING}]*")


class GlancingTypist(Typist):
    """Commas get no look, so those that Sayso puts in or leaves out are let go."""

    def say(self, message: str) -> None:
        self._random = random.Random(message)
        super().say(message)

    def _stands_alone(self, word: str) -> bool:
        return not _GLANCEABLE.fullmatch(plain(word))

    def _write(self, piece: str, *, is_last: bool) -> None:
        screen, words = self._screen, piece.split()
        for _ in range(0 if self._stands_alone(words[0]) else TRIES):
            screen.to_keyboard()
            earlier = screen.message
            screen.glance(piece, self._random)
            if self._take_or_mend(piece, is_last=is_last):
                return
            screen.take_back_glances(earlier)
            if len(words) > ROW_WORDS:  # each half's words have room for their keys
                half = " ".join(words[: len(words) // 2])
                self._write(half, is_last=False)
                self._close(half, is_last=False)
                self._write(" ".join(words[len(words) // 2 :]), is_last=is_last)
                return
        self._spell(piece.rstrip(CLOSING + " "))

    def _take_or_mend(self, piece: str, *, is_last: bool) -> bool:
        screen, wanted = self._screen, _words(piece)
        options = screen.read_sentences()
        if found := next((key for key, option in options.items() if _words(option) == wanted), None):
            self._take(found, options[found], piece, is_last=is_last)
            return True
        fixes = list(_fixes(_words(screen.sentence_in_repair), wanted))
        if not (options and len(fixes) <= MOST_FIXES and all(index >= 0 for index, _ in fixes)):
            return False
        for index, word in reversed(fixes):  # a word that is removed then moves none that is still to do
            if not screen.find_word_key(index):
                return False
            screen.select(f"fix:{index}")
            self._replace(word)
        screen.check_sentence()
        if _words(screen.sentence_in_repair) != wanted:
            return False
        self._take("sentence:0", screen.sentence_in_repair, piece, is_last=is_last)
        return True

    def _replace(self, word: str) -> None:
        """From its other readings, or else by glancing it again, or else by spelling it."""
        screen = self._screen
        if not word:
            screen.select("remove-word")
            return
        if not (key := find(screen.scan_words(), word)):
            screen.glance(word, self._random)
            key = find(screen.scan_words(), word)
        if key:
            screen.select(key)
        elif not self._word(word, 0, 1, needs_space=True):
            screen.select("done")


def _words(sentence: str) -> list[str]:
    return ["".join(tokens(split_marks(word)[1])) for word in sentence.split()]


def _fixes(shown: list[str], wanted: list[str]) -> Iterator[tuple[int, str]]:
    """Each wrong word's number and what it should be, which is nothing if it is extra. A missing word has -1."""
    for tag, start, end, first, last in SequenceMatcher(None, shown, wanted, autojunk=False).get_opcodes():
        for at in range(0 if tag == "equal" else max(end - start, last - first)):
            yield (start + at if start + at < end else -1), (wanted[first + at] if first + at < last else "")
