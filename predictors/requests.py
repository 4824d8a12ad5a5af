"""What a predictor is asked, and what it may be told about its user."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from assets.libraries import ModelError
from predictors.initials import fold, plain
from predictors.punctuation import FINAL_MARKS

MAX_KEYS = 40

Key = Mapping[str, float]
"""One press: how likely each character is to have been meant."""


class PredictorError(ModelError):
    """A mistake or failure whose message a person can act on."""


@dataclass(frozen=True)
class Turn:
    speaker: Literal["me", "partner"]
    text: str


@dataclass(frozen=True)
class Background:
    """What a profile knows. Predictors index it once, so reuse one object while it is unchanged."""

    vocabulary: tuple[str, ...] = ()
    phrases: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    hidden: frozenset[str] = frozenset()
    """The `word_digest` of each forgotten word. It is offered only if it is spelled in full or is in `vocabulary`."""


@dataclass(frozen=True)
class Lesson:
    """Text of the user's own to learn from. Lessons with one `topic` form one conversation or document."""

    text: str
    topic: str = ""


@dataclass(frozen=True, kw_only=True)
class Request:
    context: tuple[Turn, ...] = ()
    text: str = ""
    background: Background = Background()
    n: int = 5


@dataclass(frozen=True, kw_only=True)
class WordsRequest(Request):
    """Whole words for the end of `text`. `keys`, if given, has one press for each letter typed of that word."""

    keys: tuple[Key, ...] = ()
    fresh: bool = False
    """No words were shown for the earlier letters, so none has been passed over."""


@dataclass(frozen=True, kw_only=True)
class ExpandRequest(Request):
    """The rest of the sentence begun in `text`, from initials. With no keys it only reads the context ahead.

    `spelled` maps a key's position to the first letters of its part; a trailing space means the whole part.
    """

    keys: tuple[Key, ...] = ()
    spelled: Mapping[int, str] = field(default_factory=dict)
    allows: Callable[[str], bool] | None = None
    """Given when too many of the first answers were withheld. It says whether a text, or its start, may be shown."""

    @property
    def presses(self) -> list[tuple[Key, str]]:
        """Each key that stands for a part, with its spelled letters. A space, apostrophe or final mark does not."""
        presses: list[tuple[Key, str]] = []
        for at, key in enumerate(self.keys):
            meant = {character: p for character, p in key.items() if p > 0 and character.strip().strip("'’")}
            letters = plain(self.spelled.get(at, "")).lstrip(" '")
            if pressed(key) in meant:
                presses.append((meant, letters if fold(letters).strip() else ""))
        while len(presses) > 1 and not presses[-1][1] and set(presses[-1][0]) <= set(FINAL_MARKS):
            presses.pop()
        return presses

    @property
    def typed_final_mark(self) -> str:
        return next((mark for mark in FINAL_MARKS if self.keys[1:] and self.keys[-1] == {mark: 1}), "")


@dataclass(frozen=True, kw_only=True)
class ReplaceRequest(Request):
    """Other words with the same initial for word number `word` of `text`, split at spaces."""

    word: int


def exact_keys(typed: str) -> tuple[Key, ...]:
    """Presses with no doubt about them."""
    return tuple({character: 1.0} for character in typed.lower())


def pressed(key: Key) -> str:
    """The key that was hit, which is the likeliest to have been meant."""
    return max(key, key=key.__getitem__, default="")


def word_digest(word: str) -> str:
    """Stands for a word, whatever its case and accents, where its text must not be kept. A guess can confirm it."""
    return hashlib.blake2s(fold(word.strip()).encode(errors="replace"), digest_size=8).hexdigest()
