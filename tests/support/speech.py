"""Synthetic speech for the tests of listening. Piper's, since Whisper understands eSpeak poorly."""

from functools import cache

import pytest
import soundfile

from aac_app.voice import piper_voices


@cache
def _voice():
    pytest.importorskip("piper")
    return piper_voices.load("en_US-ljspeech-medium", lambda _: None)


def speech(text):
    return _voice()(text, 1.0)


def speech_file(path, text):
    sound = speech(text)
    soundfile.write(path, sound.samples(), sound.rate)
    return path
