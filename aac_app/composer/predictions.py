"""The predictors, as the composer sees them."""

from collections.abc import Sequence
from typing import Protocol

from predictors.options import PredictorOptions
from predictors.protocols import ModelStatus
from predictors.requests import Lesson, Request
from predictors.service import Answer


class Predictions(Protocol):
    """`predictors.service.PredictionService` in the window; `ImmediatePredictions` elsewhere."""

    @property
    def busy(self) -> bool: ...
    @property
    def status(self) -> ModelStatus: ...
    def ask(self, *requests: Request) -> int: ...
    def poll(self) -> list[Answer]: ...
    def learn(self, lessons: Sequence[Lesson]) -> None: ...
    def relearn(self, lessons: Sequence[Lesson]) -> None: ...
    def configure(self, options: PredictorOptions) -> None: ...


class Answerer(Protocol):
    """`predictors.engine.Engine`, or anything else that answers at once."""

    def answer(self, request: Request) -> list[str]: ...
    def learn(self, lessons: Sequence[Lesson]) -> None: ...
    def relearn(self, lessons: Sequence[Lesson]) -> None: ...


class ImmediatePredictions:
    """Has the final answers on screen by the time a selection returns. For simulations and tests."""

    busy = False
    status = ModelStatus("off")

    def __init__(self, answerer: Answerer) -> None:
        self._answerer = answerer
        self._ticket = 0
        self._asked: tuple[Request, ...] = ()

    def ask(self, *requests: Request) -> int:
        self._ticket += 1
        self._asked = requests
        return self._ticket

    def poll(self) -> list[Answer]:
        asked, self._asked = self._asked, ()
        return [Answer(self._ticket, request, self._answerer.answer(request), True) for request in asked]

    def learn(self, lessons: Sequence[Lesson]) -> None:
        self._answerer.learn(lessons)

    def relearn(self, lessons: Sequence[Lesson]) -> None:
        self._answerer.relearn(lessons)

    def configure(self, options: PredictorOptions) -> None:
        """The answerer keeps the options that it was made with."""
