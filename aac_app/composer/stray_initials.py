"""Finds initials that were left in a message, where they would be taken for a word."""

from collections.abc import Collection, Iterator, Set
from typing import NamedTuple

import regex

from predictors.initials import fold, initials
from predictors.punctuation import starts_sentence
from predictors.spelling import spelling

# A run of keys, even if Space has since parted it at a comma. An address or a number with a point inside is none.
_RUN = regex.compile(r"""(?<![^\s"“(])(?:(?<=\A|\n|[.?!]\ )\p{L},\ )?\p{L}[\p{L}\p{N},;:'’-]*+(?=[.?!"”)]*(?:\s|\Z))""")
_WORD = regex.compile(r"[\p{L}']+")
_SENTENCE_END = regex.compile(r"\s*(?:[.?!\n]|\Z)")
LEAST_ODDS = -0.75
"""For an unknown word to be doubted, in natural logs. Gibberish costs more than a question does."""
MID_SENTENCE, AFTER_SPACE, CAPITAL = 2.25, 2.25, 4.5
"""How much more evidence is needed. Names follow other words, and get a Space or a chosen capital."""


class Run(NamedTuple):
    start: int
    end: int
    keys: str


def words_of(text: str) -> set[str]:
    return {word.replace("'", "") for word in _WORD.findall(fold(text))}


class Wording(NamedTuple):
    """What tells a user's words from their initials."""

    language: str
    accepted: Set[str]
    """Words that they picked or insisted on in this message, as `words_of` gives them."""
    familiar: Collection[str]
    """Texts whose words are words: their vocabulary, and the conversation."""
    phrases: Collection[str]
    shortcuts: Collection[str]

    def stray_initials(self, text: str) -> Iterator[Run]:
        familiar: set[str] | None = None
        for found in _RUN.finditer(text):
            keys = found[0].rstrip(",;:-")
            end = found.start() + len(keys)
            if words_of(keys) <= self.accepted or not keys.replace("’", "").isascii():
                continue
            if self._look_like_initials(keys, text[: found.start()], text[end:]):
                # A message of one word proves nothing: it may have been initials too.
                familiar = familiar or words_of(" ".join([*self.familiar, *(p for p in self.phrases if " " in p)]))
                if not words_of(keys) <= familiar:
                    yield Run(found.start(), end, keys)

    def _look_like_initials(self, keys: str, before: str, after: str) -> bool:
        opens = starts_sentence(before)
        _, *others = pieces = [regex.sub(r"[^a-z]", "", piece) for piece in regex.split("[,;-]", keys.lower())]
        known = spelling(self.language)
        if others and keys[1] == ",":  # "y,p" for "Yes, please"
            return not any(len(piece) > 2 and known.knows(piece) for piece in others)
        is_alone = opens and not others and _SENTENCE_END.match(after)
        for letters in (piece for piece in pieces if len(piece) > 1):
            if known.knows(letters):
                is_likely = len(letters) == 2 or known.is_usual(letters)
                if is_alone and known.is_obscure(letters) and (is_likely or self._are_saved(letters)):
                    return True
            elif self._are_saved(letters):
                return True
            else:
                has_capital = keys[opens:] != keys[opens:].lower()
                doubt = MID_SENTENCE * (not opens) + AFTER_SPACE * after.startswith(" ") + CAPITAL * has_capital
                if known.initials_odds(letters) > LEAST_ODDS + doubt:
                    return True
        return False

    def _are_saved(self, letters: str) -> bool:
        fitting = (phrase for phrase in self.phrases if phrase[:1].lower() == letters[0])
        return letters in self.shortcuts or any(initials(phrase) == letters for phrase in fitting)
