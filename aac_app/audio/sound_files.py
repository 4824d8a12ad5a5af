"""Reads the sound files that people bring."""

from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEventLoop, QLoggingCategory, QTimer, QUrl

from aac_app.audio.sound import AudioError, Sound

BLOCK_FRAMES = 1 << 16
WAKE_MS = 50
PHONE_SUFFIXES = (".m4a", ".aac", ".mp4", ".3gp")
SUFFIXES = (".wav", ".mp3", ".flac", ".ogg", ".opus", ".aif", ".aiff", *PHONE_SUFFIXES)


def read_sound_file(path: Path, rate: int) -> Iterator[Sound]:
    """In short blocks, so that a file's length does not matter. Channels are mixed."""
    import numpy as np
    import soundfile
    import soxr

    try:
        if path.suffix.lower() in PHONE_SUFFIXES:
            path.open("rb").close()  # Qt would call a missing file damaged
            yield from _read_phone_recording(path, rate)
            return
        with path.open("rb") as content, soundfile.SoundFile(content) as file:
            resampler = soxr.ResampleStream(file.samplerate, rate, 1)
            more = True
            while more:
                block = np.nan_to_num(file.read(BLOCK_FRAMES, dtype="float32", always_2d=True))
                more = len(block) == BLOCK_FRAMES
                yield Sound.from_samples(resampler.resample_chunk(block.mean(axis=1), last=not more), rate)
    except OSError as error:
        raise AudioError(f"Cannot read {path}: {error.strerror}.") from error
    except soundfile.LibsndfileError as error:
        raise AudioError(f"{path} is damaged, or is not a WAV, MP3, M4A, FLAC, Ogg or AIFF file.") from error


def read_whole(path: Path, rate: int, longest_s: float) -> Sound:
    """A longer file is refused without being read to its end."""
    pcm = bytearray()
    for block in read_sound_file(path, rate):
        pcm += block.pcm
        if len(pcm) > 2 * rate * longest_s:
            limit = f"{longest_s / 60:g} minutes" if longest_s >= 120 else f"{longest_s:g} seconds"
            raise AudioError(f"{path} is too long: the limit is {limit}.")
    return Sound(bytes(pcm), rate)


def _read_phone_recording(path: Path, rate: int) -> Iterator[Sound]:
    QLoggingCategory.setFilterRules("qt.multimedia*=false")  # before the import, at which Qt starts to chatter
    from PySide6.QtMultimedia import QAudioDecoder, QAudioFormat

    _application = QCoreApplication.instance() or QCoreApplication([])
    wanted = QAudioFormat()
    wanted.setSampleRate(rate)
    wanted.setChannelCount(1)
    wanted.setSampleFormat(QAudioFormat.SampleFormat.Int16)
    decoder, loop, wake = QAudioDecoder(), QEventLoop(), QTimer(interval=WAKE_MS)
    for news in decoder.bufferReady, decoder.finished, wake.timeout:
        news.connect(loop.quit)
    decoder.setAudioFormat(wanted)
    decoder.setSource(QUrl.fromLocalFile(path.resolve()))
    decoder.start()
    wake.start()
    try:
        while not decoder.errorString():
            if decoder.bufferAvailable():
                yield Sound(bytes(decoder.read().constData()), rate)
            elif decoder.isDecoding():
                loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
            else:
                return
        raise AudioError(f"{path} is damaged, or holds no sound.")
    finally:
        decoder.stop()
