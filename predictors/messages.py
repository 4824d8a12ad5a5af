"""What passes between `PredictionService` and its workers."""

from collections.abc import Sequence
from dataclasses import dataclass

from predictors.requests import Lesson, Request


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
