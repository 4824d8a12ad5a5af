"""The text that was to be read, word by word, in letters and in sounds."""

import re
from itertools import islice, product
from typing import NamedTuple

from aac_app.audio.sound import AudioError
from aac_app.speech.phones import Pronunciation, pronunciations, spoken_words
from predictors.initials import fold

MOST_WORDS = 10_000
MOST_VARIANTS = 4
LONGEST_WORD = 60
_SPELLED_OUT = {"mr": "mister", "mrs": "missus", "dr": "doctor", "etc": "etcetera", "ok": "okay", "tv": "t v"}


class Token(NamedTuple):
    text: str
    """As written, with its marks."""
    letters: str
    sounds: tuple[Pronunciation, ...]

    @property
    def ends_sentence(self) -> bool:
        return bool(re.search(r"[.?!…]\W*$", self.text))

    @property
    def syllables(self) -> int:
        return sum(sound[0] in "AEIOU" for sound in self.sounds[0])

    @property
    def ends_in_stop(self) -> bool:
        """In a t or d that a careful reader sounds. Hardly anyone sounds the d of "and"."""
        return self.letters != "and" and all(sound[-1] in ("T", "D") and sound[:-1] for sound in self.sounds)


def tokens(text: str) -> list[Token]:
    """One for each word between spaces. A lone dash or other mark is no word."""
    return [_token(word) for word in text.split() if any(sign.isalnum() for sign in word)]


def checked_tokens(text: str) -> list[Token]:
    words = text.split()
    if len(words) > MOST_WORDS or len(text) > MOST_WORDS * 10:
        raise AudioError(f"The text has more than {MOST_WORDS:,} words. Split it and the recording into parts.")
    if long := next((word for word in words if len(word) > LONGEST_WORD), None):
        raise AudioError(f"“{long[:LONGEST_WORD]}…” is too long to be a word.")
    if not (found := tokens(text)):
        raise AudioError("The text has no words.")
    return found


def _token(text: str) -> Token:
    parts = " ".join(_SPELLED_OUT.get(part, part) for part in spoken_words(text)).split() or ["a"]
    variants = islice(product(*map(pronunciations, parts)), MOST_VARIANTS)
    letters = re.sub("[^a-z]", "", fold("".join(parts))) or "a"
    return Token(text, letters, tuple(dict.fromkeys(sum(variant, ()) for variant in variants)))
