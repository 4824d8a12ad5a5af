"""A child process as a Qt object: its messages are signals, and it is replaced when it dies or hangs."""

from contextlib import suppress

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from aac_app.workers.pipe import Child
from aac_app.workers.policy import Priority, Restarts

LOADING_IDLE_S = 30
"""Loading may take minutes on a slow tablet, so it has hung only if it has not used the processor for this long."""
LOADING_EXTENSIONS = 30
DOWNLOAD_STALL_S = 300


class Worker(QObject):
    received = Signal(object)
    lost = Signal()
    """It died or missed its deadline, and is gone."""
    restart_due = Signal()
    """The wait that `restart_later` began is over."""
    _arrived = Signal(int, object)

    def __init__(self, module: str, parent: QObject | None, priority: Priority = Priority.WINDOW) -> None:
        """`module` is run as the process, once something is sent to it."""
        super().__init__(parent)
        self.restarts = Restarts()
        self._module, self._priority = module, priority
        self._child: Child | None = None
        self._generation = 0
        """Tells a late message of a process that was killed from those of its successor."""
        self._extensions, self._processor_s = 0, 0.0
        self._deadline, self._restart = QTimer(self, singleShot=True), QTimer(self, singleShot=True)
        self._deadline.timeout.connect(self._miss_deadline)
        self._restart.timeout.connect(self.restart_due)
        self._arrived.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def pid(self) -> int | None:
        return self._child.pid if self._child else None

    def send(self, message: object) -> None:
        """Send a message, starting the process if need be."""
        generation = self._generation

        def forward(answer: object = None) -> None:
            with suppress(RuntimeError):  # Qt has already deleted this object
                self._arrived.emit(generation, answer)

        try:
            self._child = self._child or Child(self._module, forward, forward, self._priority)
        except OSError:
            forward()
            return
        self._child.send(message)

    def ask(self, message: object, seconds: float) -> None:
        """Send a message that must be answered in time."""
        self.send(message)
        if not self._deadline.isActive():  # asking again must not excuse a process that has hung
            self.expect(seconds)

    def expect(self, seconds: float) -> None:
        """It is lost unless it sends something in this time."""
        self._extensions = 0
        self._deadline.start(int(1000 * seconds))

    def expect_loading(self, *, downloading: bool = False) -> None:
        """It is lost if it stands still before it next sends something."""
        self.expect(DOWNLOAD_STALL_S if downloading else LOADING_IDLE_S)
        self._extensions = 0 if downloading else LOADING_EXTENSIONS

    def kill(self) -> None:
        self._deadline.stop()
        self._restart.stop()
        self._generation, self._processor_s = self._generation + 1, 0.0
        if self._child:
            self._child.kill()
            self._child = None

    def restart_later(self, seconds: float | None = None) -> None:
        """Kill it. Unless a wait is given, this counts as a failure, and the wait grows with those in a row."""
        self.kill()
        self._restart.start(int(1000 * (self.restarts.failed() if seconds is None else seconds)))

    def _deliver(self, generation: int, answer: object) -> None:
        if generation != self._generation:
            return
        self._deadline.stop()
        if answer is None:
            self._lose()
        else:
            self.received.emit(answer)

    def _miss_deadline(self) -> None:
        if self._extensions and self._has_worked():
            self._extensions -= 1
            self._deadline.start()
        else:
            self._lose()

    def _has_worked(self) -> bool:
        import psutil

        earlier = self._processor_s
        with suppress(psutil.Error):
            process = psutil.Process(self.pid)
            family = process, *process.children(recursive=True)  # on Windows the process is a launcher's child
            self._processor_s = sum(sum(each.cpu_times()[:2]) for each in family)
        return self._processor_s > earlier

    def _lose(self) -> None:
        self.kill()
        self.lost.emit()
