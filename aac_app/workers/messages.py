"""What any worker may answer, and what passes between `PredictionService` and its own."""

from collections.abc import Sequence

from msgspec import Struct

from predictors.requests import Lesson, Request


class Progress(Struct, frozen=True):
    fraction: float


class Ready(Struct, frozen=True):
    pass


class Trouble(Struct, frozen=True):
    reason: str


class Ask(Struct, frozen=True):
    ticket: int
    index: int
    request: Request


class Answered(Struct, frozen=True):
    ticket: int
    index: int
    options: list[str]


class Learn(Struct, frozen=True):
    lessons: Sequence[Lesson]
    replacing: bool
