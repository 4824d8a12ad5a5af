"""Voices and recordings, from set-up to what the speaker really played."""

from contextlib import closing

import pytest
import soundfile
from PySide6.QtWidgets import QComboBox, QTableView
from pytest import approx

from aac_app.composer.draft import Draft
from aac_app.composer.pages.keyboard import KeyboardPage
from tests.support.audio import RATE, pitch_of, sounding_seconds, tone
from tests.support.caregiver import Caregiver
from tests.support.waiting import emissions, wait_until


@pytest.fixture
def helper(qapp, folder):
    with closing(Caregiver(folder)) as helper:
        yield helper


def select(app, *ids):
    for target_id in ids:
        assert app.composer.screen.target(target_id).action, f"{target_id} cannot be selected"
        app.composer.select(target_id)


def change(app, **sections):
    app.composer.change_settings(**sections)


def heard(app, recorder, *ids):
    select(app, *ids)
    wait_until(lambda: not app.loudspeaker.speaker.speaking)
    return recorder.take()


def choose(helper, name, label):
    menu = helper.find(name, QComboBox)
    wait_until(lambda: menu.findText(label) >= 0)
    menu.activated.emit(menu.findText(label))


def test_a_voice_is_previewed_and_chosen_with_its_speaker_and_a_lead_in(open_app, helper, pulse, recorder):
    with pulse.speaker("chair"), pulse.record("chair") as chair:
        app = open_app()
        helper.open_tab("Voice")
        voices = helper.find("Voices", QTableView)
        wait_until(lambda: len(voices.items) > 1)
        voices.selectRow([voice.name for voice in voices.items].index("Spanish (Spain)"))
        helper.press("Hear it")
        wait_until(lambda: recorder.audible_seconds > 0.3)
        assert app.profile.settings().voice.voice == ""
        helper.press("Use this voice")
        choose(helper, "Speaker", "chair")
        choose(helper, "Pause for Bluetooth", "0.6 s")
        wait_until(lambda: app.composer.settings.voice.lead_in_ms)
        assert app.composer.settings.voice.voice == "system:Spanish (Spain)"
        select(app, "more", "no")
        wait_until(lambda: chair.audible_seconds > 0.1)
        level = abs(chair.samples)
        assert ((level > 0.01).argmax() - (level > 0).argmax()) / RATE > 0.55


def test_another_voice_takes_over_from_a_missing_one_while_typing_goes_on(open_app, recorder):
    app = open_app()
    change(app, voice={"voice": "system:Uninstalled"})
    select(app, "key:h", "key:i", "speak", "key:o", "key:k")
    assert (app.composer.draft.text, app.loudspeaker.speaking) == ("Ok", True)
    assert sounding_seconds(heard(app, recorder)) > 0.15
    assert any("Another voice speaks instead" in notice.detail for notice in app.composer.notices.all())


def test_phrases_recorded_or_imported_in_set_up_play_when_they_are_spoken(open_app, helper, pulse, recorder, tmp_path):
    for name, pitch in ("Good_night", 550), ("live", 330):
        soundfile.write(tmp_path / f"{name}.wav", tone(pitch, 0.5), RATE)
    app = open_app()
    helper.open_tab("Recordings")
    helper.choose_file("Use a sound file…", tmp_path / "Good_night.wav")
    helper.fill({"What is said": "good night!"})
    helper.choose_file("Use a sound file…", tmp_path / "Good_night.wav")
    assert "has this recording already" in helper.status
    with pulse.microphone("headset"):
        helper.fill({"What is said": "I love you."})
        helper.press("Record")
        wait_until(lambda: "Speak now" in helper.status)
        levels = emissions(helper.find("Sound level").valueChanged)
        pulse.play(tmp_path / "live.wav")
        wait_until(lambda: levels and max(levels) > 50 > levels[-1])
        helper.press("Stop and keep")
    recorder.take()
    app.composer.edit(lambda _: Draft("I love you!"))
    assert pitch_of(heard(app, recorder, "speak")) == approx(330, abs=10)
    assert pitch_of(heard(app, recorder, "more", "phrases", "page:My own voice", "phrase:0")) == approx(550, abs=10)


def test_a_text_from_set_up_is_heard_with_no_sentence_cutting_off_the_last(open_app, helper, recorder):
    helper.open_tab("Long texts")
    helper.fill({"Title": "Toast", "Text": "Good evening.\nCheers!"})
    helper.press("Add")
    app = open_app()
    started = emissions(app.loudspeaker.speaker.started)
    assert sounding_seconds(heard(app, recorder, "more", "texts", "text:0", "say-sentence", "say-sentence")) > 0.7
    assert started == ["Good evening.", "Cheers!"]


def test_words_are_heard_as_they_are_typed_and_speak_stays_speak(open_app, recorder):
    app = open_app()
    change(app, voice={"echo": "word"})
    started = emissions(app.loudspeaker.speaker.started)
    select(app, "key:g", "key:o", "key:space", "key:o", "key:n", "key:space")
    assert app.composer.screen.target("speak").label == "Speak"
    assert sounding_seconds(heard(app, recorder)) > 0.25
    assert started == ["Go", "on"]


def test_a_word_that_cannot_be_spoken_does_not_interrupt_typing(pulse, open_app, monkeypatch, tmp_path):
    monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path}/no-server")
    app = open_app()
    change(app, voice={"echo": "word"})
    failures = emissions(app.loudspeaker.speaker.failed)
    select(app, "key:a", "key:space")
    wait_until(lambda: failures)
    assert isinstance(app.composer.page, KeyboardPage)


def test_speech_is_prepared_while_the_eyes_rest_on_speak(open_app):
    app = open_app()
    app.gaze.timer.stop()
    voice = app.loudspeaker.speaker.voices.chosen
    wait_until(lambda: voice.ready)
    sounds = emissions(voice.process.received)
    select(app, "key:h", "key:i")
    app.composer.attend({"speak"})
    assert wait_until(lambda: sounds)[0].seconds > 0.1
    select(app, "speak")
    wait_until(lambda: not app.loudspeaker.speaking)
    assert len(sounds) == 1
