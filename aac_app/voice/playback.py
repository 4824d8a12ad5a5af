"""Plays one sound at a time through Qt. Import it late: loading Qt's audio takes a while."""

import numpy as np
from PySide6.QtCore import QBuffer, QObject, QTimer, Signal
from PySide6.QtMultimedia import QAudioDevice, QAudioFormat, QAudioSink, QMediaDevices, QtAudio

from aac_app.voice.sound import AudioError, Sound

NO_SPEAKER = "No speaker was found. Check that one is plugged in and switched on."
SPEAKER_FAILED = "The speaker stopped working. Check that it is plugged in and switched on."
BUFFER_MICROSECONDS = 1_000_000  # speech plays on through a busy moment in the window
TAIL_SECONDS = 0.08  # Qt reports the end while the device still holds the last samples
STALL_SECONDS = 3
# Some Bluetooth speakers sleep through digital silence, so the lead-in is a hiss at -66 dB.
LEAD_IN_LEVEL = 0.0005


def output_names() -> list[str]:
    return [device.description() for device in QMediaDevices.audioOutputs()]


def find_device(name: str, devices: list[QAudioDevice], default: QAudioDevice) -> QAudioDevice:
    return next((device for device in devices if device.description() == name), default)


def device_format(device: QAudioDevice) -> QAudioFormat:
    audio_format = device.preferredFormat()
    audio_format.setSampleFormat(QAudioFormat.SampleFormat.Int16)
    return audio_format


class Player(QObject):
    finished = Signal()
    failed = Signal(str)
    devices_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._sink: QAudioSink | None = None
        self._buffer = QBuffer(self)
        self._stall = QTimer(self, singleShot=True)
        self._stall.timeout.connect(self._fail)
        self._devices = QMediaDevices(self)
        self._devices.audioOutputsChanged.connect(self._check_device)
        self._device = QAudioDevice()
        # With PulseAudio, Qt goes on listing a device that was unplugged. Only trying it tells.
        self._failed_name = self._requested = ""

    def problem(self, device_name: str) -> str:
        """What is wrong with the named output, or an empty string."""
        names = output_names()
        if not names:
            return NO_SPEAKER
        if device_name and (device_name not in names or device_name == self._failed_name):
            return f"The speaker “{device_name}” is missing, so the default one is used."
        return ""

    def play(self, sound: Sound, device_name: str, volume: float, lead_in_ms: int = 0) -> None:
        """Replace whatever is playing. Raises AudioError if no sound can be made."""
        self.stop()
        self._requested = device_name
        self._device = find_device(device_name, QMediaDevices.audioOutputs(), QMediaDevices.defaultAudioOutput())
        if self._device.isNull():
            raise AudioError(NO_SPEAKER)
        audio_format = device_format(self._device)
        rate = audio_format.sampleRate()
        lead_in = np.random.default_rng(0).uniform(-LEAD_IN_LEVEL, LEAD_IN_LEVEL, rate * lead_in_ms // 1000)
        # Squaring makes equal steps of the setting sound about equal.
        samples = np.concatenate([lead_in, sound.samples(rate) * volume**2, np.zeros(int(rate * TAIL_SECONDS))])
        self._buffer.setData(Sound.from_samples(samples.repeat(audio_format.channelCount()), rate).pcm)
        self._buffer.open(QBuffer.OpenModeFlag.ReadOnly)
        self._sink = QAudioSink(self._device, audio_format, self)
        self._sink.setBufferSize(audio_format.bytesForDuration(BUFFER_MICROSECONDS))
        self._sink.start(self._buffer)
        if self._sink.error().value != QtAudio.Error.NoError.value:
            self.stop()
            self._note_failed(self._device.description())
            raise AudioError(SPEAKER_FAILED)
        if self._failed_name == self._device.description():
            self._note_failed("")
        self._sink.stateChanged.connect(self._check_state)
        self._stall.start(int(1000 * (len(samples) / rate + STALL_SECONDS)))

    def stop(self) -> None:
        self._stall.stop()
        sink, self._sink = self._sink, None
        if sink:
            sink.blockSignals(True)
            sink.reset()
            sink.stop()
            sink.deleteLater()
        self._buffer.close()

    def _check_state(self) -> None:
        if not self._sink:
            return
        state = self._sink.state()
        if state == QtAudio.State.IdleState and self._buffer.atEnd():
            self.stop()
            self.finished.emit()
        elif state == QtAudio.State.StoppedState:
            self._fail()

    def _check_device(self) -> None:
        if self._sink and self._device.id() not in [device.id() for device in QMediaDevices.audioOutputs()]:
            self._fail()
        self._note_failed("")

    def _note_failed(self, name: str) -> None:
        if name in ("", self._requested):
            self._failed_name = name
            self.devices_changed.emit()

    def _fail(self) -> None:
        self.stop()
        self.failed.emit(SPEAKER_FAILED)
