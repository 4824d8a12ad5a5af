"""Every voice path, checked in what a real sound server played."""

import os
import signal

import pytest
from pytest import approx

from aac_app.audio.sound import Sound
from aac_app.settings.schema import VoiceSettings
from aac_app.voice import synthesiser
from tests.support.audio import RATE, energy, pitch_of, sound_server, sounding_seconds, tone
from tests.support.speech import speech
from tests.support.waiting import emissions, wait_until

LONG = "This is a long message, which goes on for much more time than anybody would care to wait. " * 20
PIPER = "piper:en_US-ljspeech-medium"
BANKED = Sound.from_samples(tone(440, 0.5), RATE).encode()


def loaded(speaker):
    wait_until(lambda: speaker.voices.chosen.ready or speaker.voices.chosen.trouble, timeout=280)
    assert speaker.voices.chosen.trouble == ""
    return speaker


def test_the_tenth_sentence_sounds_like_the_first(make_speaker, hear):
    speaker = make_speaker(rate=2)
    started, finished = emissions(speaker.started), emissions(speaker.finished)
    first = hear(speaker, "More water.")
    between = [f"{number}." for number in range(2, 10)]
    for text in between:
        speaker.say(text, interrupt=False)
    speaker.say("Done", interrupt=False)
    wait_until(lambda: not speaker.speaking)
    assert sounding_seconds(hear(speaker, "")) > 0.8
    last = hear(speaker, "More water")  # spelled differently, so that it is synthesised afresh
    assert started == finished == ["More water.", *between, "Done", "More water"]
    assert sounding_seconds(first) > 0.25
    assert sounding_seconds(last) == approx(sounding_seconds(first), abs=0.1)
    assert energy(last) == approx(energy(first), rel=0.25)


def test_stop_silences_a_long_message_and_the_next_is_heard(make_speaker, recorder, hear):
    speaker = make_speaker()
    finished = emissions(speaker.finished)
    speaker.say(LONG)
    wait_until(lambda: recorder.audible_seconds > 0.2)
    speaker.stop()
    assert (speaker.speaking, finished) == (False, [LONG])
    recorder.take()
    assert len(recorder.take()) == 0
    assert 0.1 < sounding_seconds(hear(speaker, "Yes")) < 1


def test_rate_volume_and_voice_change_at_once(make_speaker, hear):
    speaker = make_speaker(volume=1)
    normal = hear(speaker, "Hello")
    speaker.configure(VoiceSettings(volume=1, rate=2))
    assert sounding_seconds(hear(speaker, "Hello")) < 0.75 * sounding_seconds(normal)
    speaker.configure(VoiceSettings(volume=0.5))
    assert abs(hear(speaker, "Hello")).max() == approx(abs(normal).max() / 4, rel=0.1)
    speaker.configure(VoiceSettings(volume=1, voice="system:Spanish (Spain)"))
    assert energy(hear(loaded(speaker), "Hello")) != approx(energy(normal), rel=0.05)


@pytest.mark.model
def test_voices_are_listed_and_a_preview_uses_no_other(make_speaker, recorder):
    speaker = make_speaker()
    lists = emissions(speaker.voices_listed)
    speaker.list_voices()
    assert {"system:English (America)", PIPER} <= {voice.id for voice in wait_until(lambda: lists)[0]}
    speaker.preview("system:Nobody", "Hello")
    wait_until(lambda: not speaker.speaking)
    assert speaker.failures == [("Hello", "The voice “Nobody” is not installed.")]
    assert len(recorder.take()) == 0
    speaker.preview("system:Spanish (Spain)", "Hola")
    wait_until(lambda: not speaker.speaking)
    assert sounding_seconds(recorder.take()) > 0.15


def test_another_voice_takes_over_from_a_missing_piper_file(make_speaker, hear):
    speaker = make_speaker(voice="piper:/nowhere/mine.onnx")
    assert sounding_seconds(hear(speaker, "Hello")) > 0.2
    wait_until(lambda: "Another voice speaks instead" in speaker.notice)


@pytest.mark.parametrize("fault", ["SIGKILL", "SIGSTOP"])
def test_a_voice_that_dies_or_hangs_loses_no_message_and_comes_back(make_speaker, hear, monkeypatch, fault):
    speaker = loaded(make_speaker())
    old = speaker.voices.chosen.process.pid
    os.kill(old, getattr(signal, fault))
    monkeypatch.setattr(synthesiser, "HANG_SECONDS", 1.5)
    assert sounding_seconds(hear(speaker, "Hello")) > 0.2
    wait_until(lambda: speaker.voices.chosen.ready and not speaker.notice)
    assert speaker.voices.chosen.process.pid != old


def test_with_no_voice_at_all_the_message_is_handed_back(pulse, make_speaker, monkeypatch, tmp_path):
    (tmp_path / "espeak-ng-data").mkdir()
    monkeypatch.setenv("ESPEAK_DATA_PATH", str(tmp_path))
    monkeypatch.setenv("SAYSO_CACHE", str(tmp_path))
    speaker = make_speaker()
    speaker.say("Help me")
    wait_until(lambda: not speaker.speaking)
    assert speaker.failures == [("Help me", "No voice is installed. Install the package espeak-ng.")]


def test_text_that_makes_no_sound_is_not_reported_as_spoken(make_speaker):
    speaker = make_speaker()
    started = emissions(speaker.started)
    speaker.say("...")
    wait_until(lambda: not speaker.speaking)
    assert (started, speaker.failures) == ([], [("...", "The voice has no sound for this text.")])


def test_an_embedded_command_does_not_mute_the_voice(make_speaker, hear):
    assert sounding_seconds(hear(make_speaker(), "\x010A hello")) > 0.3


def test_a_name_is_said_as_it_is_respelled(make_speaker, hear):
    speaker = make_speaker(rate=2)
    plain = hear(speaker, "Jo")
    speaker.pronunciations = {"jo": "Josephine Baker"}
    assert sounding_seconds(hear(speaker, "Jo")) > 2 * sounding_seconds(plain)


def test_a_banked_phrase_plays_its_recording_alone_or_among_other_sentences(make_speaker, hear):
    speaker = make_speaker({"I love you.": BANKED, "Damaged": b"junk"}.get)
    alone = hear(speaker, "I love you.")
    assert (pitch_of(alone), sounding_seconds(alone)) == (approx(440, abs=5), approx(0.5, abs=0.06))
    mixed = hear(speaker, "I love you. Good night.")
    assert pitch_of(mixed[: RATE // 4]) == approx(440, abs=8)
    assert sounding_seconds(mixed) > 0.8
    assert sounding_seconds(hear(speaker, "Damaged")) > 0.2


def test_a_missing_speaker_is_reported_and_used_again_when_it_returns(make_speaker, pulse, hear):
    speaker = make_speaker(lambda _: BANKED, device="bedside")
    wait_until(lambda: "“bedside” is missing" in speaker.notice)
    assert sounding_seconds(hear(speaker, "Hello")) > 0.4
    with pulse.speaker("bedside"), pulse.record("bedside") as bedside:
        wait_until(lambda: not speaker.notice)
        assert len(hear(speaker, "Hello")) == 0
        assert sounding_seconds(bedside.take()) > 0.4


def test_speech_moves_to_the_default_speaker_when_its_own_is_unplugged(make_speaker, pulse, recorder, hear):
    long_tone = Sound.from_samples(tone(440, 1.5), RATE).encode()
    speaker = make_speaker(lambda _: long_tone, device="chair")
    with pulse.speaker("chair"), pulse.record("chair") as chair:
        wait_until(lambda: "chair" in speaker.devices.speakers)
        speaker.say("Hello")
        wait_until(lambda: chair.audible_seconds)
    wait_until(lambda: not speaker.speaking)
    assert sounding_seconds(recorder.take()) > 0
    assert sounding_seconds(hear(speaker, "Hello")) > 1.3
    assert "“chair” is missing" in speaker.notice


def test_speech_survives_a_sound_server_that_dies_and_comes_back(make_speaker, monkeypatch):
    with sound_server() as server, server.record() as recorder:
        monkeypatch.setenv("PULSE_SERVER", server.address)
        speaker = make_speaker()
        speaker.say("Hello there")
        wait_until(lambda: recorder.audible_seconds)
    speaker.say("Are you there?")
    wait_until(lambda: not speaker.speaking)
    assert [text for text, _ in speaker.failures] == ["Are you there?"]
    assert "No speaker" in speaker.notice
    with sound_server() as server, server.record() as recorder:
        monkeypatch.setenv("PULSE_SERVER", server.address)
        speaker.say("I am back")
        wait_until(lambda: not speaker.speaking)
        assert (len(speaker.failures), speaker.notice) == (1, "")
        assert sounding_seconds(recorder.take()) > 0.3


@pytest.mark.model
def test_piper_speaks_and_prepared_speech_needs_no_synthesis(make_speaker, hear):
    pytest.importorskip("piper")
    speaker = loaded(make_speaker(voice=PIPER))
    assert sounding_seconds(hear(speaker, "Good morning.")) > 0.4
    answers = emissions(speaker.voices.chosen.process.received)
    speaker.prepare("Thank you.")
    wait_until(lambda: answers)
    os.kill(speaker.voices.chosen.process.pid, signal.SIGSTOP)
    heard = hear(speaker, "Thank you.")
    assert energy(heard) == approx(energy(answers[0].samples(RATE) * 0.8**2), rel=0.1)
    assert speaker.notice == ""


@pytest.mark.model
def test_a_downloaded_piper_voice_takes_over_offline_when_the_system_has_none(
    make_speaker, hear, monkeypatch, tmp_path
):
    pytest.importorskip("piper")
    speech("Hello.")  # which downloads the voice
    (tmp_path / "espeak-ng-data").mkdir()
    monkeypatch.setenv("ESPEAK_DATA_PATH", str(tmp_path))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    assert sounding_seconds(hear(loaded(make_speaker()), "Good morning.")) > 0.4
