"""The measuring process, for a helper's window. It runs only while there is work."""

from PySide6.QtCore import QObject, Signal

from aac_app.speech.measures.messages import WORKER, Cut, Measure
from aac_app.ui.forms.workspace import Workspace
from aac_app.workers.messages import Progress, Trouble
from aac_app.workers.policy import Priority
from aac_app.workers.worker import Worker


class Measuring(QObject):
    answered = Signal(object)
    ended = Signal()
    """With an answer or without."""

    def __init__(self, session: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.is_busy = False
        self._session, self._line = session, ""
        self._worker = Worker(WORKER, self, Priority.SUGGESTIONS)
        self._worker.received.connect(self._receive)
        self._worker.lost.connect(lambda: self._receive(Trouble("It stopped unexpectedly, and nothing was changed.")))
        session.closing.connect(self.stop)

    def start(self, request: Measure | Cut, line: str) -> str:
        """Returns `line`, which says what is happening."""
        self.is_busy, self._line = True, line
        self._worker.send(request)
        self._worker.expect_loading()
        return line

    def stop(self) -> None:
        self._worker.kill()  # which gives back the model's memory
        self.is_busy = False

    def _receive(self, message: object) -> None:
        if isinstance(message, Progress):
            is_done = message.fraction >= 1
            self._session.report(self._line if is_done else f"Downloading the speech model: {message.fraction:.0%}")
            self._worker.expect_loading(downloading=not is_done)
            return
        self.stop()
        if isinstance(message, Trouble):
            self._session.report_problem(message.reason)
        else:
            self.answered.emit(message)
        self.ended.emit()
