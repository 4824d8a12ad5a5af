"""What measuring one recording gives. The profile keeps it as JSON, so a new field needs a default."""

from typing import Literal, Self

import msgspec

LONGEST_SECONDS = 30 * 60

Task = Literal["passage", "sentence", "vowel", "syllables"]
READINGS: tuple[Task, ...] = ("passage", "sentence")
ProblemKind = Literal["silent", "clipping", "noise", "other_voice", "other_task", "skipped", "misread", "added"]
Figure = Literal[
    "words_per_minute",
    "articulation_rate",
    "pause_count",
    "pause_percent",
    "understood_percent",
    "intelligibility",
    "dropped_percent",
    "vowel_seconds",
    "pitch_hz",
    "jitter_percent",
    "shimmer_percent",
    "harmonics_db",
    "syllables_per_second",
]


class Problem(msgspec.Struct, frozen=True):
    kind: ProblemKind
    message: str
    """A sentence for the speaker and the family."""
    span: tuple[float, float] | None = None
    """The stretch that was left out of the figures. With none, the whole recording was."""


class Word(msgspec.Struct, frozen=True):
    text: str
    start: float
    end: float
    fault: ProblemKind | None = None
    """Why it is left out of the figures."""
    understood: bool = True
    percentile: float | None = None
    """Of its length, among typical readers'."""
    dropped: bool | None = None
    """Whether its final t or d went unheard, if it has one."""


class Measurement(msgspec.Struct, frozen=True):
    task: Task
    seconds: float
    figures: dict[Figure, float] = {}
    """Empty when a problem spoils the whole recording."""
    problems: tuple[Problem, ...] = ()
    words: tuple[Word, ...] = ()
    pauses: tuple[tuple[float, float], ...] = ()
    heard: str = ""
    """What the recogniser made of it, without knowing the text."""

    @property
    def is_usable(self) -> bool:
        return bool(self.figures)

    def to_json(self) -> str:
        return msgspec.json.encode(self).decode()

    @classmethod
    def from_json(cls, text: str) -> Self:
        return msgspec.json.decode(text, type=cls)
