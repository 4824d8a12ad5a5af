"""The Call alarm, the chime and the click. None needs a voice or a file, and they have a player of their own."""

from functools import cache

from PySide6.QtCore import QDeadlineTimer, QObject, QTimer, Signal

from aac_app.audio.player import Player
from aac_app.audio.sound import Sound
from aac_app.settings.schema import VoiceSettings

RATE = 48_000
CHIME_S = 1.3
RETRY_MS = 1000
CLICK_RETRY_MS = 30_000  # each failure restarts the player, which is too much work for every key


@cache
def alarm_sound() -> Sound:
    """Two alternating notes. A low fundamental with strong harmonics carries to sleepers and the hard of hearing."""
    import numpy as np

    time = np.arange(int(0.3 * RATE)) / RATE
    fade = np.minimum(1, np.minimum(time, time[::-1]) / 0.01)
    notes = [fade * sum(np.sin(2 * np.pi * pitch * n * time) / n for n in (1, 3, 5, 7)) for pitch in (520, 780)]
    ring = np.concatenate([*notes * 3, np.zeros(int(0.4 * RATE))])
    return Sound.from_samples(0.98 * ring / ring.max(), RATE)


@cache
def chime_sound() -> Sound:
    """Two soft rising notes that ring out, to be told from the alarm at once."""
    import numpy as np

    def note(pitch: float, start: float) -> "np.ndarray":
        time = np.maximum(np.arange(int(CHIME_S * RATE)) / RATE - start, 0)
        return np.asarray(np.sin(2 * np.pi * pitch * time) * np.minimum(1, time / 0.01) * np.exp(-time / 0.2))

    return Sound.from_samples(0.6 * (note(660, 0) + note(880, 0.25)), RATE)


@cache
def click_sound() -> Sound:
    import numpy as np

    time = np.arange(int(0.03 * RATE)) / RATE
    return Sound.from_samples(np.sin(2 * np.pi * 1200 * time) * np.exp(-time / 0.006), RATE)


class Alerts(QObject):
    call_failed = Signal(str)
    """Call cannot be heard, and why. It keeps trying until it is stopped."""
    call_sounded = Signal()
    """A round of the alarm began to play."""

    def __init__(self, settings: VoiceSettings, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._settings = settings
        self.calling = False
        self._retry = QTimer(self, singleShot=True, interval=RETRY_MS)
        self._retry.timeout.connect(self._ring)
        self._failures = 0
        self._clicks_resume = QDeadlineTimer(0)
        self.player = Player(self)
        self.player.started.connect(self._started)
        self.player.finished.connect(self._ring)
        self.player.failed.connect(self._failed)

    def configure(self, settings: VoiceSettings) -> None:
        self._settings = settings

    def start_call(self) -> None:
        if not self.calling:
            self.calling, self._failures = True, 0
            self._ring()

    def stop_call(self) -> None:
        if self.calling:
            self.calling = False
            self._retry.stop()
            self.player.stop()

    def chime(self) -> None:
        """At the volume of speech, since it is for the same ears."""
        if not self.calling:
            self._clicks_resume = QDeadlineTimer(int(1000 * CHIME_S))  # a click would cut it short
            self.player.play(chime_sound(), self._settings.device, self._settings.volume)

    def click(self) -> None:
        if self._settings.click_volume and not self.calling and self._clicks_resume.hasExpired():
            self.player.play(click_sound(), self._settings.device, self._settings.click_volume)

    def close(self) -> None:
        self.stop_call()
        self.player.close()

    def _ring(self) -> None:
        if self.calling:
            # A device can be listed and still be broken, so every third try is on the default one.
            device = "" if self._failures % 3 == 2 else self._settings.call_device
            self.player.play(alarm_sound(), device, self._settings.call_volume)

    def _started(self) -> None:
        if self.calling:
            self.call_sounded.emit()

    def _failed(self, reason: str) -> None:
        if not self.calling:
            self._clicks_resume = QDeadlineTimer(CLICK_RETRY_MS)
            return
        self._failures += 1
        if self._failures < (3 if self._settings.call_device else 2):
            self._ring()
        else:
            self._retry.start()
            self.call_failed.emit(reason)
