"""Qt's signals, for code that has no Qt."""

from collections.abc import Callable
from typing import Generic, ParamSpec

P = ParamSpec("P")


class Broadcast(Generic[P]):
    def __init__(self) -> None:
        self._listeners: list[Callable[P, object]] = []
        self.connect, self.disconnect = self._listeners.append, self._listeners.remove

    def emit(self, *args: P.args, **kwargs: P.kwargs) -> None:
        for listener in tuple(self._listeners):
            listener(*args, **kwargs)
