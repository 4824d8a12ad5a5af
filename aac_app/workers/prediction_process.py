"""The child process behind `PredictionService`: it runs one engine, and always works on the newest request."""

import logging
from collections import deque
from dataclasses import replace

from aac_app.workers.messages import Answered, Ask, Learn
from aac_app.workers.pipe import Parent
from aac_app.workers.policy import starting_up
from assets.libraries import ModelError
from predictors.engine import Engine
from predictors.options import PredictorOptions
from predictors.protocols import ModelStatus, Superseded
from predictors.requests import Background

log = logging.getLogger(__name__)


def main() -> None:
    parent = Parent()
    options: PredictorOptions = parent.inbox.get()
    try:
        with starting_up():
            engine = Engine(options, parent.send, lambda: not parent.inbox.empty())
    except ModelError as error:
        parent.send(ModelStatus("failed", str(error)))
        return
    background, faults = Background(), None
    pending: deque[Ask] = deque()
    while True:
        if faults != engine.faults and parent.inbox.empty():
            faults = engine.faults
            parent.send(ModelStatus("ready", " ".join(faults)))
        if pending and parent.inbox.empty():
            _answer_next(parent, engine, pending, background)
            continue
        match parent.inbox.get():
            case Background() as background:
                pass
            case Learn(lessons, replacing):
                try:
                    (engine.relearn if replacing else engine.learn)(lessons)
                except Exception as error:  # every new process would be sent the same lesson
                    log.error("A lesson raised %s", type(error).__name__)
            case [*asks]:
                pending = deque(asks)


def _answer_next(parent: Parent, engine: Engine, pending: deque[Ask], background: Background) -> None:
    ask = pending[0]
    try:
        options = engine.answer(replace(ask.request, background=background))
    except Superseded:
        return
    except ModelError:
        options = []
    except Exception as error:  # one odd request must not take prediction away
        log.error("A request raised %s", type(error).__name__)
        options = []
    pending.popleft()
    parent.send(Answered(ask.ticket, ask.index, options))


if __name__ == "__main__":
    main()
