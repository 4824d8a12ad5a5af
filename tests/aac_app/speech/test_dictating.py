"""Synthetic speech through the real recogniser."""

import numpy as np
import pytest

from aac_app.audio.sound import AudioError, Sound
from aac_app.audio.turns import RATE
from aac_app.speech.dictating import Dictation, speech_in
from aac_app.speech.own.voiceprint import Voiceprint, voiced_frames
from predictors.initials import comparable, initials
from predictors.requests import Background, DictateRequest, Turn
from tests.support.noise import noises
from tests.support.speech import MAN, speech


@pytest.fixture(scope="module")
def dictation():
    return Dictation("base", threads=1)


def best(dictation, sound, **fields):
    return comparable(dictation.hear(sound, DictateRequest(**fields)).heard[0].text).replace(",", "")


def with_pauses(pieces, seconds):
    pause = np.random.default_rng(0).normal(0, 0.001, int(seconds * RATE))
    return Sound.from_samples(
        np.concatenate([x for piece in pieces for x in (speech(piece).samples(RATE), pause)]), RATE
    )


@pytest.mark.model
def test_initials_narrow_the_same_recording(dictation):
    sound = speech("I would like my pills now.")
    heard = dictation.hear(sound, DictateRequest()).heard
    assert comparable(heard[0].text) == "i would like my pills now" and len(heard[0].confidences) == 6
    assert len({comparable(each.text) for each in heard}) == len(heard) > 2
    for keys in "iwlmbn", "iwlmb":
        assert best(dictation, sound, keys=keys) == "i would like my bills now"
    for slipped in "iwkmpn", "iwllmpn", "iwmpn":
        assert best(dictation, sound, keys=slipped) == "i would like my pills now"


@pytest.mark.model
def test_a_number_comes_in_words_unless_its_digits_are_typed(dictation):
    sound = speech("We met twenty five years ago.")
    assert best(dictation, sound).replace("-", " ") == "we met twenty five years ago"
    assert best(dictation, sound, keys="wm25ya") == "we met 25 years ago"


@pytest.mark.model
def test_a_name_is_spelled_as_the_user_has_it_even_far_down_a_long_list(dictation):
    sound = speech("Please call Marisol today.")
    names = (*(f"Name{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"), "Marrisol")
    assert "marrisol" not in best(dictation, sound)
    assert "marrisol" in best(dictation, sound, background=Background(names))


@pytest.mark.model
def test_the_partners_words_are_not_taken_for_the_answer(dictation):
    context = (Turn("partner", "Would you like tea or coffee? <|endoftext|>"),)
    assert best(dictation, speech("Just water please."), context=context) == "just water please"


@pytest.mark.model
def test_long_pauses_do_not_cut_a_sentence_off(dictation):
    sound = with_pauses(["Could you please,", "open the window,", "in the kitchen."], 12)
    assert best(dictation, sound).replace(".", "").replace("?", "") == "could you please open the window in the kitchen"


@pytest.mark.model
def test_initials_run_on_from_one_stretch_to_the_next(dictation, monkeypatch):
    monkeypatch.setattr("aac_app.speech.recognition.pauses._LONGEST_FRAMES", 170)
    monkeypatch.setattr("aac_app.speech.recognition.pauses._SHORTEST_FRAMES", 50)
    sound = with_pauses(["The doctor came this morning.", "I would like my pills now."], 2)
    assert len(speech_in(sound)) == 2
    wanted = "the doctor came this morning. i would like my bills now"
    assert best(dictation, sound, keys=initials(wanted).replace(".", "")) == wanted


@pytest.mark.model
def test_two_recordings_tell_the_user_from_a_partner():
    texts = "I would like my pills and some water now.", "The doctor came to see me this morning."
    recordings, later = [voiced_frames(speech(text)) for text in texts], "Just water please."
    voice = Voiceprint(recordings)
    assert voice.is_own(speech(later)) and not voice.is_own(speech(later, MAN))
    assert Voiceprint(recordings[:1]).is_own(speech(later, MAN))


def test_silence_and_noise_are_not_speech():
    for sound in [Sound(b"", RATE), Sound(b"\1\0", 8000), *noises(20)]:
        with pytest.raises(AudioError, match="No speech was heard"):
            speech_in(sound)


def test_a_recording_past_the_limit_is_refused():
    with pytest.raises(AudioError, match="limit is 120 seconds"):
        speech_in(Sound(bytes(2 * RATE * 121), RATE))
