"""The user's speech is played into a real sound server's microphone, and the real models hear it and learn it."""

import os
import signal
from contextlib import closing

import numpy as np
import pytest
import soundfile

from aac_app.audio.sound import Sound
from aac_app.composer.pages.reading_aloud import HOLES
from aac_app.profile.storage.audio import AudioStore
from aac_app.speech.adapter import Adapter
from aac_app.speech.measures.results import Measurement
from aac_app.speech.own.learning import latest_try
from aac_app.speech.whisper import Transcriber
from aac_app.voice.messages import PIPER
from predictors.initials import comparable
from tests.support.audio import RATE
from tests.support.caregiver import Caregiver
from tests.support.gazing import Gazer
from tests.support.speech import MAN, speech, speech_file
from tests.support.talker import page_text
from tests.support.waiting import emissions, wait_until

SLOW = 280  # a model may have to download


class Room:
    """The whole app, someone who selects by gaze, and a microphone that hears Sayso's speaker too."""

    def __init__(self, app, pulse, folder):
        self.app, self.composer, self._pulse, self._file = app, app.composer, pulse, folder / "said.wav"
        app.gaze.timer.stop()
        self.eyes = Gazer(app.composer)
        self.composer.change_settings(listening={"device": "lapel"})
        self.select = self.eyes.select

    def close(self):
        self.eyes.link.close()
        self.eyes.window.close()

    def notices(self):
        return {notice.title: notice.detail for notice in self.composer.notices.all()}

    def until(self, condition):
        def poll():
            self.eyes.sample(self.eyes.at(4, 1.1))
            return condition()

        try:
            return wait_until(poll, SLOW)
        except AssertionError as error:
            error.add_note(f"It shows {self.notices()} and {self.composer.suggestions.sentences.shown}")
            raise

    def say(self, text, *voice):
        self._pulse.play(speech_file(self._file, text, *voice))

    def play(self, samples):
        soundfile.write(self._file, samples, RATE)
        self._pulse.play(self._file)

    def talk(self):
        self.select("talk")
        self.until(lambda: "Speak now" in self.notices())

    def offered(self):
        return self.until(lambda: not self.composer.busy and self.composer.suggestions.sentences.first)

    def record(self, make_sound, tries=3):
        self.select("record")
        self.until(lambda: "Speak now" in page_text(self.composer))
        make_sound()
        self.play(np.zeros(RATE // 2))
        self.select("record")
        self.until(lambda: "Checking" not in page_text(self.composer))
        is_spoiled_by_load = HOLES in page_text(self.composer) and tries > 1
        return self.record(make_sound, tries - 1) if is_spoiled_by_load else page_text(self.composer)


@pytest.fixture
def room(open_app, pulse, tmp_path):
    with closing(Room(open_app(), pulse, tmp_path)) as room:
        yield room


def seed_file(folder):
    """It changes nothing, and names a Whisper that is quick to test."""
    shapes = Adapter.shapes("out", 512, 8)
    weights = {f"5.out.{part}": np.zeros(shape, np.float32) for part, shape in shapes.items()}
    (folder / "seed.safetensors").write_bytes(Adapter("base", weights).to_bytes())
    return folder / "seed.safetensors"


def test_a_missing_microphone_or_model_is_named_and_typing_goes_on(room, pulse):
    room.select("more", "tools", "dictation", "turn-on", "keyboard", "talk")
    assert "“lapel” is missing" in room.until(lambda: room.notices().get("Not heard"))
    with pulse.microphone("lapel"):
        room.talk()
        room.play(0.3 * np.sin(np.arange(RATE) / 10))
        assert "download" in room.until(lambda: room.notices().get("Not heard"))
    assert not room.composer.screen.microphone_open
    room.select("key:t", "key:y")
    assert room.offered() == "Thank you."


@pytest.mark.model
@pytest.mark.timeout(1500)
def test_a_sentence_is_said_chosen_and_heard_and_then_sayso_learns_the_voice(room, folder, pulse, tmp_path):
    """One test, since loading the models takes most of its time."""
    composer, profile = room.composer, room.app.profile
    with closing(Caregiver(folder)) as helper:
        helper.open_tab("Dictation")
        helper.choose_file("Use a seed model…", seed_file(tmp_path))
        helper.find("Put the Talk key on the keyboard").click()
    composer.change_settings(voice={"voice": PIPER + MAN}, listening={"mode": "always"})
    room.until(lambda: composer.screen.target("talk"))
    link, partner_said = room.app.own_speech(), emissions(room.app.listener.heard)
    with pulse.microphone("lapel"):
        room.until(lambda: link.hearing.is_ready and room.app.listener.state == "listening")
        early = speech("I have started to talk a little too early").samples(RATE)
        soundfile.write(tmp_path / "early.wav", np.tile(early, 4), RATE)
        with pulse.record() as sound, pulse.playing(tmp_path / "early.wav"):
            room.until(lambda: sound.audible_seconds > 1.5 and room.app.listener.state == "hearing")
            room.talk()
        room.select("talk", "talk")
        room.until(lambda: "Speak now" in room.notices())
        room.say("Please open the window")
        room.play(np.zeros(3 * RATE))
        room.say("in the kitchen.")
        room.until(lambda: "kitchen" in composer.suggestions.sentences.first and not composer.busy)
        room.select(*(f"key:{key}" for key in "pot"))
        assert comparable(room.offered()) == "please open the window in the kitchen"
        with pulse.record() as loudspeaker:
            room.eyes.read()
            room.select("say:0")
            room.until(lambda: loudspeaker.audible_seconds and not composer.services.sounds.speaking)
            spoken = Transcriber("base", "en").transcribe(Sound.from_samples(loudspeaker.take(), RATE))
        assert comparable(composer.conversation.last_said) == "please open the window in the kitchen"
        assert {"open", "window", "kitchen"} <= set(comparable(spoken).split())  # Piper's small words vary
        room.until(lambda: room.app.listener.state == "listening")
        assert partner_said == [] and len(list(AudioStore(folder).names())) == 1, "only the seed is kept"
        composer.change_settings(listening={"mode": "off"})

        room.talk()
        room.play(np.random.default_rng(0).normal(0, 0.1, RATE))
        room.select("talk")
        assert room.until(lambda: room.notices().get("Not heard")) == "No speech was heard."

        room.select("more", "tools", "dictation", "round")
        for step in composer.page.steps:
            assert "Sayso heard" in room.record(lambda step=step: room.say(step.text))
        room.select("record")
        room.until(lambda: link.learning.process.pid)
        assert os.getpriority(os.PRIO_PROCESS, link.learning.process.pid) == 19
        room.select("back", "learn")
        room.until(lambda: not link.learning.process.pid)
        assert not latest_try(profile).sounds
        room.select("learn")
        room.until(lambda: "Sayso understood" in page_text(composer) and not link.learning.process.pid)

        room.select("options", "setting:dictation.keep", "choice:True", "keyboard")
        own, other = speech("Could you turn the light off?"), speech("Shall I bring your glasses as well?", MAN)
        room.talk()
        os.kill(link.hearing.process.pid, signal.SIGSTOP)
        room.play(np.concatenate([own.samples(RATE), np.zeros(2 * RATE), other.samples(RATE)]))
        room.until(lambda: link.hearing.is_busy)
        os.kill(link.hearing.process.pid, signal.SIGKILL)
        room.until(lambda: "Another voice left out" in room.notices())
        assert comparable(room.offered()) == "could you turn the light off"
        room.select("undo")
        room.talk()
        room.say("My feet are cold.")
        assert room.offered() == "My feet are cold."
        room.select("sentence:0", "speak")
        room.until(lambda: profile.utterances.all()[-1][1:3] == ("My feet are cold.", "said"))
    room.select("more", "tools", "dictation", "options", "erase-dictation", "confirm")
    room.until(lambda: not list(AudioStore(folder).names()))


def held_vowel(seconds):
    phase = 2 * np.pi * 190 * np.arange(seconds * RATE) / RATE
    return 0.1 * sum(np.sin(harmonic * phase) / harmonic for harmonic in range(1, 12))


@pytest.mark.model
@pytest.mark.timeout(900)
def test_a_check_is_done_by_gaze_and_a_bad_recording_gives_no_figure(room, pulse):
    composer, diary = room.composer, room.app.profile.diary
    with pulse.microphone("lapel"):
        room.select("more", "tools", "diary", "agree", "start-check")
        passage, sentence, *_ = (step.text for step in composer.page.steps)
        assert "step 2" in room.record(lambda: room.say(passage))
        too_loud = np.clip(20 * speech(sentence).samples(RATE), -1, 1)
        assert "Not kept. It was too loud" in room.record(lambda: room.play(too_loud))
        assert "Too little of the text" in room.record(lambda: room.say("Seven yellow trucks drove by."))
        room.select("insist", "skip", "skip")
        assert "step 6" in room.record(lambda: room.play(held_vowel(2)))
        assert "That is all" in room.record(lambda: room.say("Pa ta ka pa ta ka pa ta ka pa ta ka pa ta ka."))
        room.select("record")
    room.until(lambda: "The latest reading was" in page_text(composer))
    reading, misread, vowel, syllables = (Measurement.from_json(take.result).figures for take in diary.takes())
    spoken_rate = 60 * len(passage.split()) / speech(passage).seconds
    assert reading["words_per_minute"] == pytest.approx(spoken_rate, rel=0.1)
    assert f"{reading['words_per_minute']:.0f} words a minute" in page_text(composer)
    assert (misread, vowel["pitch_hz"]) == ({}, pytest.approx(190, abs=2)) and syllables["syllables_per_second"] > 2
