"""Audio from a microphone, through Qt. Import it late: loading Qt's audio takes a while."""

import numpy as np
import soxr
from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtMultimedia import QAudioSource, QMediaDevices, QtAudio

from aac_app.voice.playback import BUFFER_MICROSECONDS, device_format, find_device
from aac_app.voice.sound import AudioError, Sound

READ_EVERY_MS = 100
STALLED_READS = 30


def input_names() -> list[str]:
    return [device.description() for device in QMediaDevices.audioInputs()]


class Microphone(QObject):
    """Open from when it is made until `close`. Raises AudioError if it cannot open."""

    captured = Signal(object)
    """A short Sound."""
    lost = Signal()

    def __init__(self, name: str, rate: int, parent: QObject) -> None:
        device = find_device(name, QMediaDevices.audioInputs(), QMediaDevices.defaultAudioInput())
        if device.isNull():
            raise AudioError("No microphone was found. Check that one is plugged in.")
        # Unlike a speaker, a named microphone has no stand-in: another one could be in another room.
        if name and device.description() != name:
            raise AudioError(f"The microphone “{name}” is missing.")
        super().__init__(parent)
        self._name = device.description()
        self._rate = rate
        self._format = device_format(device)
        self._resampler = soxr.ResampleStream(self._format.sampleRate(), rate, 1)
        self._source = QAudioSource(device, self._format, self)
        self._source.setBufferSize(self._format.bytesForDuration(BUFFER_MICROSECONDS))
        self._stream = self._source.start()
        self._empty_reads = 0
        self._timer = QTimer(self, interval=READ_EVERY_MS)
        self._timer.timeout.connect(self._read)
        if not self._stream or self._source.error().value != QtAudio.Error.NoError.value:
            self.close()
            raise AudioError("The microphone would not open. Check that Sayso is allowed to use it.")
        self._timer.start()

    def close(self) -> None:
        self._timer.stop()
        self._source.stop()
        self.deleteLater()

    def _read(self) -> None:
        gone = self._source.state() == QtAudio.State.StoppedState or self._name not in input_names()
        if gone or self._empty_reads > STALLED_READS:
            self._timer.stop()
            self.lost.emit()
        elif pcm := bytes(self._stream.readAll().data()):
            self._empty_reads = 0
            frames = Sound(pcm, self._format.sampleRate()).samples().reshape(-1, self._format.channelCount())
            mono = self._resampler.resample_chunk(frames.mean(axis=1, dtype=np.float32))
            self.captured.emit(Sound.from_samples(mono, self._rate))
        else:
            self._empty_reads += 1
