from pathlib import Path

import numpy as np
import pytest
import soundfile
from pytest import approx

from aac_app.audio.microphone import Microphone
from aac_app.audio.sound import AudioError, Sound
from aac_app.profile.recorded_words import phrase_key
from aac_app.voice import banking
from aac_app.voice.banking import Recorder, import_recording
from tests.support.audio import RATE, pitch_of, sounding_seconds, tone
from tests.support.waiting import emissions, wait_until


def test_a_phrase_is_found_however_it_is_typed_but_keeps_its_meaning():
    assert phrase_key(" I’m  fine, thanks. ") == phrase_key("i'm fine thanks")
    different = ["You're leaving.", "You're leaving?", "Take 1.5", "Take 1 5", "👍", "👎"]
    different += ["Give me .5 ml", "Give me 5 ml", "No, more.", "No more.", "No, he comido.", "No he comido."]
    assert phrase_key("No, thank you.") == phrase_key("no thank you")
    assert len(set(map(phrase_key, different))) == len(different)


@pytest.mark.parametrize(
    ("name", "rate"), [("a.wav", 8000), ("Él dijo.WAV", 96000), ("a.mp3", 44100), ("a.flac", 48000), ("a.ogg", 22050)]
)
def test_an_import_is_trimmed_and_levelled_whatever_its_format(tmp_path, name, rate):
    quiet = np.pad(0.1 * tone(440, 1, rate), rate)
    soundfile.write(tmp_path / name, np.column_stack([0 * quiet, quiet]), rate)
    sound = Sound.decode(import_recording(tmp_path / name).flac)
    assert sound.seconds == approx(1.4, abs=0.05)
    assert pitch_of(sound.samples(RATE)) == approx(440, abs=2)
    assert abs(sound.samples()).max() == approx(0.9, abs=0.01)


def test_a_voice_memo_from_a_phone_is_imported(qapp, tmp_path):
    sound = Sound.decode(import_recording(Path(__file__).with_name("tone.m4a")).flac)  # 1 s of 440 Hz, in stereo AAC
    assert (pitch_of(sound.samples(RATE)), sound.seconds) == (approx(440, abs=2), approx(1, abs=0.15))
    with pytest.raises(AudioError, match="Cannot read"):
        import_recording(tmp_path / "gone.m4a")
    (tmp_path / "cut.M4A").write_bytes(Path(__file__).with_name("tone.m4a").read_bytes()[:500])
    with pytest.raises(AudioError, match="damaged"):
        import_recording(tmp_path / "cut.M4A")


def test_bad_files_are_refused_with_their_cause(tmp_path, monkeypatch):
    monkeypatch.setattr(banking, "LONGEST_MINUTES", 2 / 60)
    (tmp_path / "notes.wav").write_text("not audio")
    soundfile.write(tmp_path / "silent.wav", np.zeros(RATE), RATE)
    soundfile.write(tmp_path / "empty.wav", np.zeros(0), RATE)
    soundfile.write(tmp_path / "long.wav", tone(440, 3), RATE)
    causes = {
        "notes": "not a WAV",
        "silent": "is silent",
        "empty": "is silent",
        "long": "too long",
        "gone": "Cannot read",
    }
    for name, cause in causes.items():
        with pytest.raises(AudioError, match=cause):
            import_recording(tmp_path / f"{name}.wav")


def test_a_recording_survives_its_microphone(qapp, pulse, tmp_path, monkeypatch):
    monkeypatch.setattr("aac_app.audio.microphone.STALL_MS", 1500)
    soundfile.write(tmp_path / "voice.wav", tone(330, 0.8), RATE)
    recording = Recorder(Microphone(None))
    levels, interruptions = emissions(recording.level_changed), emissions(recording.interrupted)
    with pulse.microphone("headset"):
        recording.start("headset")
        wait_until(lambda: levels)
        pulse.play(tmp_path / "voice.wav")
        wait_until(lambda: max(levels) > 0.4 and levels[-1] < 0.01)
        pulse.control("suspend-sink", "room", "1")
        try:
            wait_until(lambda: interruptions)
        finally:
            pulse.control("suspend-sink", "room", "0")
    assert interruptions == ["The microphone stopped working."]
    heard = Sound.decode(recording.stop().flac).samples(RATE)
    assert (pitch_of(heard), sounding_seconds(heard)) == (approx(330, abs=8), approx(0.8, abs=0.15))
