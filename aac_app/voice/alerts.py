"""The Call alarm and the selection click. Neither needs a voice, a child process or a file."""

from contextlib import suppress
from functools import cache, cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from aac_app.voice.settings import VoiceSettings
from aac_app.voice.sound import AudioError, Sound

if TYPE_CHECKING:
    from aac_app.voice.playback import Player

RATE = 48_000
RETRY_MS = 1000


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
        self._use_default_device = False

    def configure(self, settings: VoiceSettings) -> None:
        self._settings = settings

    def start_call(self) -> None:
        if not self.calling:
            self.calling = True
            self._use_default_device = False
            self._ring()

    def stop_call(self) -> None:
        if self.calling:
            self.calling = False
            self._retry.stop()
            self._alarm.stop()

    def click(self) -> None:
        if self._settings.click_volume:
            with suppress(AudioError):  # Speaker.notice already reports a missing device
                self._clicker.play(click_sound(), self._settings.device, self._settings.click_volume)

    def _ring(self) -> None:
        device = "" if self._use_default_device else self._settings.call_device
        try:
            self._alarm.play(alarm_sound(), device, self._settings.call_volume)
        except AudioError as error:
            self._try_again(str(error))
        else:
            self.call_sounded.emit()

    def _try_again(self, reason: str) -> None:
        # A device can be listed and still be broken, so take turns with the default one.
        self._use_default_device = not self._use_default_device
        if self._use_default_device:
            self._ring()
        else:
            self._retry.start()
            self.call_failed.emit(reason)

    @cached_property
    def _alarm(self) -> "Player":
        from aac_app.voice.playback import Player

        player = Player(self)
        player.finished.connect(self._ring)
        player.failed.connect(self._try_again)
        return player

    @cached_property
    def _clicker(self) -> "Player":
        from aac_app.voice.playback import Player

        return Player(self)
