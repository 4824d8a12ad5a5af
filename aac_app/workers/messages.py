"""What any worker may answer, and what passes between `PredictionService` and its own."""

from collections.abc import Sequence
from dataclasses import dataclass

from predictors.requests import Lesson, Request


@dataclass(frozen=True)
class Progress:
    fraction: float


@dataclass(frozen=True)
class Ready:
    pass


@dataclass(frozen=True)
class Trouble:
    reason: str


@dataclass(frozen=True)
class Ask:
    ticket: int
    index: int
    request: Request


@dataclass(frozen=True)
class Answered:
    ticket: int
    index: int
    options: list[str]


@dataclass(frozen=True)
class Learn:
    lessons: Sequence[Lesson]
    replacing: bool
