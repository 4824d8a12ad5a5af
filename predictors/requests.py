"""What a predictor is asked, and what it may be told about its user."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, Self

from assets.libraries import ModelError
from predictors.initials import fold, plain
from predictors.punctuation import FINAL_MARKS

MAX_KEYS = 40
MAX_LOOKS = 600
EXACT_MS = 1000
"""A look this long, at a key's centre, is that very key."""

Key = Mapping[str, float]
"""One press: how likely each character is to have been meant."""
Look = tuple[float, float, float]
"""One fixation: x and y in key widths, and how many milliseconds it lasted."""
Span = tuple[int, int]


class Reading(str):
    """A sentence on offer, and what is known of how it came from the keys or looks."""

    spans: tuple[Span, ...]
    """For each word between spaces, the keys or looks `[start, end)` that gave it. Empty if that is not known.

    A word that had no key has an empty span, and a stray key between words is in none.
    """
    chance: float | None
    """Roughly how often a reading like this is what the user means."""

    def __new__(cls, text: str, spans: Iterable[Span] = (), chance: float | None = None) -> Self:
        reading = super().__new__(cls, text)
        reading.spans, reading.chance = tuple(spans), chance
        return reading


class PredictorError(ModelError):
    """A mistake or failure whose message a person can act on."""


@dataclass(frozen=True)
class Turn:
    speaker: Literal["me", "partner"]
    text: str


class Said(NamedTuple):
    """One time that the user said a message."""

    text: str
    at: float
    """In seconds since 1970."""
    to_this_partner: bool = False


@dataclass(frozen=True)
class Background:
    """What a profile knows. Predictors index it once, so reuse one object while it is unchanged."""

    vocabulary: tuple[str, ...] = ()
    phrases: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    hidden: frozenset[str] = frozenset()
    """The `word_digest` of each forgotten word. It is offered only if it is spelled in full or is in `vocabulary`."""
    past: tuple[Said, ...] = ()
    """When those of `phrases` that are earlier messages were said, oldest first."""
    chosen: frozenset[str] = frozenset()
    """The entries of `vocabulary` that were saved one by one. They keep their favour however many others there are."""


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
    """The rest of the sentence begun in `text`, from initials.

    With no keys it gives replies to the partner's last turn. If there is none, it only reads the context ahead.
    `spelled` maps a key's position to the first letters of its part, in the order in which the parts were spelled.
    A trailing space means the whole part.
    """

    keys: tuple[Key, ...] = ()
    spelled: Mapping[int, str] = field(default_factory=dict)
    rejected: tuple[str, ...] = ()
    """Sentences that were passed over or marked wrong. They are not offered."""
    allows: Callable[[str], bool] | None = None
    """Given when too many of the first answers were withheld. It says whether a text, or its start, may be shown."""

    @property
    def presses(self) -> list[tuple[Key, str]]:
        """Each key that stands for a part, with its spelled letters. A space, apostrophe or final mark does not."""
        return list(self._presses.values())

    @property
    def positions(self) -> list[int]:
        """Where each of `presses` is in `keys`."""
        return list(self._presses)

    @property
    def spelled_presses(self) -> dict[int, str]:
        """As `spelled`, by place in `presses`."""
        return {at: letters for at, (_, letters) in enumerate(self.presses) if letters}

    @cached_property
    def _presses(self) -> dict[int, tuple[Key, str]]:
        presses: dict[int, tuple[Key, str]] = {}
        for at, key in enumerate(self.keys):
            meant = {character: p for character, p in key.items() if p > 0 and character.strip().strip("'’")}
            letters = plain(self.spelled.get(at, "")).lstrip(" '")
            if pressed(key) in meant:
                presses[at] = meant, letters if fold(letters).strip() else ""
        for at, (key, letters) in reversed(list(presses.items())[1:]):
            if letters or not set(key) <= set(FINAL_MARKS):
                break
            del presses[at]
        return presses

    def spans_in_keys(self, spans: Iterable[Span]) -> list[Span]:
        """Spans that count `presses`, as spans that count `keys`."""
        starts, ends = self.positions, [0, *(at + 1 for at in self.positions)]
        return [(starts[start] if start < end else ends[end], ends[end]) for start, end in spans]

    @property
    def awaits_reply(self) -> bool:
        """Whether the partner spoke last, and nothing has been typed since."""
        is_blank = not (self.presses or self.text.strip())
        return is_blank and any(turn.speaker == "partner" and turn.text.strip() for turn in self.context[-1:])

    @property
    def typed_final_mark(self) -> str:
        return next((mark for mark in FINAL_MARKS if self.keys[1:] and self.keys[-1] == {mark: 1}), "")


@dataclass(frozen=True)
class GlanceHabit:
    """What has been learned of how one person looks at the keys. Distances are in key widths."""

    offset: tuple[float, float] = (0.0, 0.0)
    scatter: float = 0.2
    look_ms: float = 273.0
    whole_words: float = 0.99
    """The share of words that they look over to the end, and not only at the first letters."""


@dataclass(frozen=True, kw_only=True)
class GlanceRequest(Request):
    """The rest of the sentence begun in `text`, from looks at its letters with nothing between words."""

    centres: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    """Where each key is, in key widths."""
    looks: tuple[Look, ...] = ()
    habit: GlanceHabit = GlanceHabit()
    rejected: tuple[str, ...] = ()
    one_word: bool = False
    """The looks are one word, to follow `text`."""

    def nearest_key(self, look: Look) -> str:
        """An exact look is already at its key's centre, so the offset is not taken from it."""
        x, y, ms = look
        point = (x, y) if ms >= EXACT_MS else (x - self.habit.offset[0], y - self.habit.offset[1])
        return min(self.centres, key=lambda key: math.dist(self.centres[key], point), default="")


class Hearing(NamedTuple):
    """What a recogniser thinks may have been said."""

    text: str
    score: float
    """Higher is likelier, in nats. It allows for any initials typed."""
    confidences: tuple[float, ...] = ()
    """From 0 to 1, for each word between spaces."""


@dataclass(frozen=True, kw_only=True)
class DictateRequest(Request):
    """The rest of the sentence begun in `text`, from speech. A recogniser fills in `heard`, and predictors weigh it."""

    keys: str = ""
    """The initials of all that was said, or of its first words. Marks may be left out."""
    heard: tuple[Hearing, ...] = ()
    rejected: tuple[str, ...] = ()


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
    import hashlib  # it loads OpenSSL, and most profiles have no forgotten word

    return hashlib.blake2s(fold(word.strip()).encode(errors="replace"), digest_size=8).hexdigest()
