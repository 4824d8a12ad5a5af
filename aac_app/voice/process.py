"""A child process as a Qt object, with a deadline for its answers."""

from contextlib import suppress

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from predictors.child import Child


class WatchedProcess(QObject):
    received = Signal(object)
    lost = Signal()
    """It died or missed its deadline, and is gone."""
    _arrived = Signal(int, object)

    def __init__(self, module: str, parent: QObject) -> None:
        super().__init__(parent)
        self._module = module
        self._child: Child | None = None
        self._generation = 0
        self._deadline = QTimer(self, singleShot=True)
        self._deadline.timeout.connect(self._lose)
        self._arrived.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def pid(self) -> int | None:
        return self._child.pid if self._child else None

    def ask(self, message: object, seconds: float) -> None:
        """Send a message that must be answered in time."""
        self.send(message)
        if not self._deadline.isActive():  # asking again must not excuse a process that has hung
            self.expect(seconds)

    def send(self, message: object) -> None:
        """Send a message, starting the process if need be."""
        generation = self._generation

        def forward(answer: object = None) -> None:
            with suppress(RuntimeError):  # Qt has already deleted this object
                self._arrived.emit(generation, answer)

        try:
            self._child = self._child or Child(self._module, forward, forward)
        except OSError:
            forward()
            return
        self._child.send(message)

    def expect(self, seconds: float) -> None:
        self._deadline.start(int(1000 * seconds))

    def kill(self) -> None:
        self._deadline.stop()
        self._generation += 1
        if self._child:
            self._child.kill()
            self._child = None

    def _deliver(self, generation: int, answer: object) -> None:
        if generation != self._generation:
            return
        self._deadline.stop()
        if answer is None:
            self._lose()
        else:
            self.received.emit(answer)

    def _lose(self) -> None:
        self.kill()
        self.lost.emit()
