"""A microphone, which is open exactly as long as its process lives."""

from PySide6.QtCore import QObject, QTimer, Signal

from aac_app.voice.devices.messages import MICROPHONE_FAILED, START_SECONDS, WORKER, Capture
from aac_app.voice.messages import Trouble
from aac_app.voice.process import WatchedProcess
from aac_app.voice.sound import Sound

STALL_MS = 3000


class Microphone(QObject):
    captured = Signal(object)
    """A short Sound."""
    lost = Signal(str)
    """It would not open or stopped working, and why. It is now closed."""

    def __init__(self, rate: int, parent: QObject) -> None:
        super().__init__(parent)
        self.live = False
        """Sound has begun to arrive."""
        self._rate = rate
        self._process = WatchedProcess(WORKER, self)
        self._process.received.connect(self._receive)
        self._process.lost.connect(self._lose)
        self._stall = QTimer(self, singleShot=True)
        self._stall.timeout.connect(self._lose)

    @property
    def is_open(self) -> bool:
        return self._process.pid is not None

    def open(self, device: str) -> None:
        self.close()
        self._process.send(Capture(device, self._rate))
        self._stall.start(int(1000 * START_SECONDS))

    def close(self) -> None:
        self.live = False
        self._stall.stop()
        self._process.kill()

    def _receive(self, message: object) -> None:
        match message:
            case Sound():
                self.live = True
                self._stall.start(STALL_MS)
                self.captured.emit(message)
            case Trouble(reason):
                self._lose(reason)

    def _lose(self, reason: str = MICROPHONE_FAILED) -> None:
        self.close()
        self.lost.emit(reason)
