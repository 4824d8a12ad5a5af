"""Reads the formats that phones record in, which libsndfile cannot, with the FFmpeg that comes with Qt."""

from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEventLoop, QLoggingCategory, QTimer, QUrl

from aac_app.audio.sound import AudioError, Sound

WAKE_MS = 50


def read_phone_recording(path: Path, rate: int) -> Iterator[Sound]:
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
