"""What a rule is, and what it can see of the sentence."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from aac_app.voice.spoken.language import Wordings

LETTER = r"[^\W\d_]"
WORD = rf"{LETTER}+(?:'{LETTER}+)*"
WORD_END = r"(?![^\W_])"
_NEARBY = 40
_LAST_WORD = re.compile(rf"\b({WORD})[.:]? ?\Z")
_NEXT_WORD = re.compile(rf" ?({WORD})")


@dataclass(frozen=True)
class Place:
    """A stretch of a sentence."""

    sentence: str
    start: int
    end: int
    language: Wordings

    @property
    def text(self) -> str:
        return self.sentence[self.start : self.end]

    @property
    def before(self) -> str:
        return self.sentence[max(0, self.start - _NEARBY) : self.start]

    @property
    def after(self) -> str:
        return self.sentence[self.end : self.end + _NEARBY]

    @property
    def last_word(self) -> str:
        """The word just before, or nothing if a number or a comma is there."""
        return found[1] if (found := _LAST_WORD.search(self.before)) else ""

    @property
    def next_word(self) -> str:
        return found[1] if (found := _NEXT_WORD.match(self.after)) else ""

    @property
    def is_shouted(self) -> bool:
        """Whether its capitals are only loudness: it stands among others, or is stressed, as in "Stop IT"."""
        if self.text.isupper() and len(self.text) > 1 and self.follows("before_stress"):
            return True
        neighbours = (word for word in (self.last_word, self.next_word) if len(word) > 1 and word.isupper())
        return self.sentence.isupper() or any(map(self.language.is_ordinary, neighbours))

    def follows(self, words: str) -> bool:
        """Whether the word before is in the language's list of that name."""
        return self.last_word.lower() in self.language.words[words]

    def precedes(self, words: str) -> bool:
        return self.next_word.lower() in self.language.words[words]


Reading = Callable[[re.Match[str], Place], str | None]
"""Gives the words for a match, or None to leave it to the later rules."""
Rule = tuple[str, Reading]


def any_of(choices: Iterable[str]) -> str:
    """A pattern for one of them, the longest first."""
    return "|".join(map(re.escape, sorted(choices, key=len, reverse=True)))


def spelt(letters: str, language: Wordings) -> str:
    """Letter by letter. Between spaces, English voices take an A for the article, but not beside a stop or a comma."""
    letters = letters.upper()
    if language.code == "en" and "A" in letters:
        return "A," if letters == "A" else ".".join(letters) + "."
    return " ".join(letters)
