from PySide6.QtMultimedia import QAudioDevice, QAudioFormat
from pytest import approx

from aac_app.audio.messages import Play, Playback
from aac_app.audio.qt_audio import Audio
from aac_app.audio.sound import Sound
from tests.support.audio import RATE, pitch_of, sounding_seconds, tone
from tests.support.waiting import wait_until


class Messages(list):
    send = list.append


def test_a_speaker_that_names_no_format_is_still_heard(qapp, recorder, monkeypatch):
    """Qt on Windows gives an empty format when the driver is slow to answer."""
    monkeypatch.setattr(QAudioDevice, "preferredFormat", lambda _: QAudioFormat())
    audio = Audio(sent := Messages())
    audio.asked.emit(Play(1, Sound.from_samples(tone(440, 0.5), RATE), "", 1, 0))
    wait_until(lambda: Playback(1, "finished") in sent)
    heard = recorder.take()
    assert sounding_seconds(heard) > 0.4 and pitch_of(heard) == approx(440, abs=10)
