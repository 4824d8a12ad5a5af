"""Message banking: recordings of the person's own voice, as they were given and as they will play."""

import time
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from aac_app.audio.microphone import Consumer, Microphone
from aac_app.audio.sound import AudioError, Sound
from aac_app.audio.sound_files import read_whole
from aac_app.profile.recordings import Original

RATE = 44_100
LONGEST_MINUTES = 10
LONGEST_BYTES = LONGEST_MINUTES * 60 * RATE * 2
SILENT_PEAK = 0.003
TARGET_PEAK = 0.9
# Only what is far below the voice is trimmed: the soft start of a weak voice must stay.
TRIM_BELOW = 0.02
MARGIN_SECONDS = 0.2


class Recording(NamedTuple):
    flac: bytes
    """The copy that plays."""
    original: Original


def import_recording(path: Path) -> Recording:
    """Its date is the file's."""
    sound = read_whole(path, RATE, LONGEST_MINUTES * 60)
    return Recording(_tidy(sound), Original(path, path.suffix, path.stat().st_mtime, sound.seconds))


def _tidy(sound: Sound) -> bytes:
    """Trim the silence around it, and make it as loud as the synthetic voices."""
    samples, peak = sound.samples(), sound.peak
    if peak < SILENT_PEAK:
        raise AudioError("The recording is silent.")
    (loud,) = (abs(samples) > TRIM_BELOW * peak).nonzero()
    margin = int(MARGIN_SECONDS * sound.rate)
    kept = samples[max(0, loud[0] - margin) : loud[-1] + margin]
    return Sound.from_samples(kept * (TARGET_PEAK / peak), sound.rate).encode()


class Recorder(QObject):
    level_changed = Signal(float)
    """From 0 to 1, for a meter."""
    interrupted = Signal(str)
    """Recording could not begin or ended by itself, and why. `stop` still gives what was recorded."""

    def __init__(self, microphone: Microphone, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._microphone, self._consumer = microphone, Consumer(self._add, self.interrupted.emit)
        self._pcm = bytearray()

    def start(self, device: str = "") -> None:
        """The first `level_changed` means that the person can begin."""
        self._pcm.clear()
        self._microphone.open(self._consumer, device, RATE)

    def stop(self) -> Recording:
        """The recording. Raises AudioError if it is silent."""
        sound = Sound(bytes(self._pcm), RATE)
        self.cancel()
        return Recording(_tidy(sound), Original(sound.encode(), ".flac", time.time() - sound.seconds, sound.seconds))

    def cancel(self) -> None:
        self._microphone.close(self._consumer)
        self._pcm.clear()

    def _add(self, sound: Sound) -> None:
        self._pcm += sound.pcm
        self.level_changed.emit(sound.peak)
        if len(self._pcm) >= LONGEST_BYTES:
            self._microphone.close(self._consumer)
            self.interrupted.emit(f"A recording can last {LONGEST_MINUTES} minutes at most.")
