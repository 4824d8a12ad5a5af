import numpy as np
import pytest

from aac_app.audio.sound import Sound
from aac_app.audio.turns import RATE, turns_in
from tests.support.noise import noises
from tests.support.speech import speech


def in_blocks(samples, size):
    return [Sound.from_samples(samples[at : at + size], RATE) for at in range(0, len(samples), size)]


def test_silence_and_noise_hold_no_turn():
    assert list(turns_in(noises(40))) == []


@pytest.mark.model
def test_pauses_end_turns_however_the_audio_is_cut_up():
    question = speech("Would you like some tea?").samples(RATE)
    samples = np.concatenate([np.zeros(3 * RATE), question, np.zeros(2 * RATE), speech("No, thanks.").samples(RATE)])
    turns = list(turns_in(in_blocks(samples, 333)))
    assert turns == list(turns_in(in_blocks(samples, len(samples))))
    assert len(turns) == 2
    assert len(question) / RATE < turns[0].seconds < len(question) / RATE + 1.3


@pytest.mark.model
def test_endless_talk_is_cut_to_what_whisper_can_hear_and_none_is_lost():
    words = speech("and then the weather turned cold again")
    talk = Sound(words.pcm * int(34 / words.seconds), words.rate)
    turns = [turn.seconds for turn in turns_in(in_blocks(talk.samples(RATE), RATE))]
    assert max(turns) < 30 < talk.seconds < sum(turns) + 1
