"""Finds predictors by entry point, and keeps a faulty one from stopping the others."""

import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from importlib.metadata import entry_points
from typing import Any, TypeVar

from predictors.protocols import Host
from predictors.requests import PredictorError

GROUP = "sayso.predictors"
LOAD_SECONDS = 30.0
ANSWER_SECONDS = 2.0

T = TypeVar("T")


def create(name: str, host: Host) -> Any:
    installed = entry_points(group=GROUP)
    if name not in installed.names:
        raise PredictorError(f"it is not installed. These are: {', '.join(sorted(installed.names))}")
    return installed[name].load()(host)


class Guard:
    """Runs one plug-in on a thread of its own. Once it raises or overruns, it is set aside for good."""

    def __init__(self, name: str) -> None:
        self.name, self.fault = name, ""
        self._jobs: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = queue.SimpleQueue()
        threading.Thread(target=self._work, daemon=True).start()

    def call(self, job: Callable[[], T], seconds: float) -> T | None:
        if self.fault:
            return None
        future: Future[T] = Future()
        self._jobs.put((job, future))
        try:
            error = future.exception(seconds)
        except TimeoutError:
            reason = f"it took over {seconds:g} seconds"
        else:
            if error is None:
                return future.result()
            # Another error's own words could quote what the user typed.
            reason = (
                str(error).rstrip(".") if isinstance(error, PredictorError) else f"it raised {type(error).__name__}"
            )
        self.fault = f"The predictor {self.name} was set aside: {reason}."
        return None

    def _work(self) -> None:
        while True:
            job, future = self._jobs.get()
            try:
                future.set_result(job())
            except BaseException as error:
                future.set_exception(error)
