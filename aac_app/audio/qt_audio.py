"""Qt's speakers and microphones, as the child process drives them."""

import os
import sys

import numpy as np
import soxr
from PySide6.QtCore import QBuffer, QObject, QTimer, Signal
from PySide6.QtMultimedia import QAudioDevice, QAudioFormat, QAudioSink, QAudioSource, QMediaDevices, QtAudio

from aac_app.audio.messages import NO_SPEAKER, SPEAKER_FAILED, Capture, Devices, Play, Playback, Stop
from aac_app.audio.sound import AudioError, Sound
from aac_app.workers.messages import Trouble
from aac_app.workers.pipe import Parent
from assets.translation import later

BUFFER_MICROSECONDS = 1_000_000  # sound plays on while the language model has the processor
TAIL_SECONDS = 0.08  # Qt reports the end while the device still holds the last samples
# Some Bluetooth speakers sleep through digital silence, so the lead-in is a hiss at -66 dB.
LEAD_IN_LEVEL = 0.0005
CAPTURE_MICROSECONDS = 4_000_000
"""Sound that does not fit while the computer is busy is lost, which would make speech seem faster than it was."""
READ_EVERY_MS, CHECK_EVERY_MS = 100, 1000
USUAL_RATE, USUAL_CHANNELS = 48_000, 2


def _named(name: str, devices: list[QAudioDevice]) -> QAudioDevice | None:
    return next((device for device in devices if device.description() == name), None)


def _format_for(device: QAudioDevice) -> QAudioFormat:
    audio_format = device.preferredFormat()
    if not audio_format.isValid():  # Windows took too long to say, and no channels would play as silence
        audio_format.setSampleRate(USUAL_RATE)
        audio_format.setChannelCount(USUAL_CHANNELS)
    audio_format.setSampleFormat(QAudioFormat.SampleFormat.Int16)
    return audio_format


def _opened(stream: QAudioSink | QAudioSource) -> bool:
    return stream.error().value == QtAudio.Error.NoError.value


class Audio(QObject):
    asked = Signal(object)

    def __init__(self, app: Parent) -> None:
        super().__init__()
        self._app = app
        self._sink: QAudioSink | None = None
        self._buffer = QBuffer(self)
        self._ticket = 0
        self._devices = QMediaDevices(self)
        self._devices.audioOutputsChanged.connect(self._report_devices)
        self._devices.audioInputsChanged.connect(self._report_devices)
        self.asked.connect(self._obey)
        QMediaDevices.defaultAudioOutput().preferredFormat()  # on Windows the first call can take seconds
        self._report_devices()

    def _report_devices(self) -> None:
        kinds = QMediaDevices.audioOutputs(), QMediaDevices.audioInputs()
        self._app.send(Devices(*(tuple(device.description() for device in kind) for kind in kinds)))

    def _obey(self, message: object) -> None:
        try:
            match message:
                case Play():
                    self._play(message)
                case Stop():
                    self._stop()
                case Capture(device, rate):
                    self._capture(device, rate)
        except AudioError as error:
            self._app.send(Trouble(str(error)))

    def _play(self, order: Play) -> None:
        self._stop()
        self._ticket = order.ticket
        device = _named(order.device, QMediaDevices.audioOutputs()) or QMediaDevices.defaultAudioOutput()
        if device.isNull():
            raise AudioError(NO_SPEAKER)
        audio_format = _format_for(device)
        rate = audio_format.sampleRate()
        lead_in = np.random.default_rng(0).uniform(-LEAD_IN_LEVEL, LEAD_IN_LEVEL, rate * order.lead_in_ms // 1000)
        # Squaring makes equal steps of the setting sound about equal.
        parts = [lead_in, order.sound.samples(rate) * order.volume**2, np.zeros(int(rate * TAIL_SECONDS))]
        pcm = Sound.from_samples(np.concatenate(parts, dtype=np.float32), rate).pcm
        self._buffer.setData(np.frombuffer(pcm, "<i2").repeat(audio_format.channelCount()).tobytes())
        self._buffer.open(QBuffer.OpenModeFlag.ReadOnly)
        self._sink = QAudioSink(device, audio_format, self)
        self._sink.setBufferSize(audio_format.bytesForDuration(BUFFER_MICROSECONDS))
        self._sink.start(self._buffer)
        if not _opened(self._sink):
            raise AudioError(SPEAKER_FAILED)
        self._sink.stateChanged.connect(self._check_state)
        self._app.send(Playback(self._ticket, "started"))

    def _stop(self) -> None:
        sink, self._sink = self._sink, None
        if sink:
            sink.blockSignals(True)
            sink.reset()
            sink.stop()
            sink.deleteLater()
        self._buffer.close()

    def _check_state(self) -> None:
        state = self._sink.state() if self._sink else None
        if state == QtAudio.State.IdleState and self._buffer.atEnd():
            self._stop()
            self._app.send(Playback(self._ticket, "finished"))
        elif state == QtAudio.State.StoppedState:
            self._app.send(Trouble(SPEAKER_FAILED))

    def _capture(self, name: str, rate: int) -> None:
        # Unlike a speaker, a named microphone has no stand-in: another one could be in another room.
        device = _named(name, QMediaDevices.audioInputs()) if name else QMediaDevices.defaultAudioInput()
        if device is None:
            raise AudioError(later("The microphone “{name}” is missing.", name=name))
        if device.isNull():
            raise AudioError(later("No microphone was found. Check that one is plugged in."))
        audio_format = _format_for(device)
        # Qt lets PulseAudio queue only 23 ms, and the rest is dropped. This makes libpulse lift that limit.
        os.environ.setdefault("PULSE_LATENCY_MSEC", "30")
        source = QAudioSource(device, audio_format, self)
        source.setBufferSize(audio_format.bytesForDuration(CAPTURE_MICROSECONDS))
        stream = source.start()
        if not stream or not _opened(source):
            raise AudioError(later("The microphone would not open. Check that Sayso is allowed to use it."))
        resampler = soxr.ResampleStream(audio_format.sampleRate(), rate, 1)

        def read() -> None:
            if source.state() != QtAudio.State.StoppedState and (pcm := bytes(stream.readAll().data())):
                frames = Sound(pcm, audio_format.sampleRate()).samples().reshape(-1, audio_format.channelCount())
                self._app.send(Sound.from_samples(resampler.resample_chunk(frames.mean(axis=1)), rate))

        timer = QTimer(self)
        timer.timeout.connect(read)
        timer.start(READ_EVERY_MS)
        if name and sys.platform == "linux":
            watch = QTimer(self)
            watch.timeout.connect(lambda: self._check_plugged_in(device))
            watch.start(CHECK_EVERY_MS)

    def _check_plugged_in(self, device: QAudioDevice) -> None:
        """PulseAudio moves a stream to another microphone when its own is unplugged, and Qt says nothing of it."""
        trial = QAudioSource(device, _format_for(device))
        opened = trial.start() and _opened(trial)
        trial.reset()
        if not opened:
            self._app.send(Trouble(later("The microphone “{name}” is missing.", name=device.description())))
