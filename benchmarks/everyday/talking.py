"""The waits in dictation and the speech diary. Piper's voice is played into a virtual microphone."""

import time
from statistics import median

from aac_app.speech.measures.prompts import PASSAGE
from benchmarks.everyday.subject import Figures, Subject, labels, letter_keys, messages
from predictors.initials import initials
from tests.support.speech import speech_file

DICTATED = 3
MICROPHONE = "lapel"
BREATH_S = 1
"""Between the microphone's opening and the first word."""


def dictation(subject: Subject) -> Figures:
    settings = subject.with_settings(dictation={"on": True}, listening={"device": MICROPHONE})
    after_speech, after_key = [], []
    with settings, subject.sound.microphone(MICROPHONE), subject.in_use() as user:
        for message in messages(1 + DICTATED, seed=3):
            user.select("talk")
            ended = _say(subject, message)
            offered = user.wait_for(lambda screen: not screen["busy"] and "sentence:0" in labels(screen))
            after_speech.append(1000 * (offered["arrived"] - ended))
            after_key.append(user.select(letter_keys(initials(message))[0]).ms_to_final)
            user.say_first_sentence()
        megabytes = user.sayso.megabytes()
    return {  # the first sentence may have waited for the model to load
        "End of speech to dictated sentences, ms": median(after_speech[1:]),
        "An initial to new dictated sentences, ms": median(after_key[1:]),
        "Memory with dictation on, MB": megabytes,
    }


def diary(subject: Subject) -> Figures:
    settings = subject.with_settings(diary={"consent": True}, listening={"device": MICROPHONE})
    with settings, subject.sound.microphone(MICROPHONE), subject.in_use() as user:
        for key in "more", "tools", "diary", "start-check", "record":
            user.select(key)
        _say(subject, PASSAGE)
        done = user.select("record").events[0]["t"]
        checked = user.wait_for(lambda screen: labels(screen).get("record") == "Record")
        assert "again" in labels(checked), "the reading was refused"
    return {"Done to a measured passage, ms": 1000 * (checked["t"] - done)}


def _say(subject: Subject, text: str) -> float:
    """When it ended."""
    file = speech_file(subject.folder.with_name("said.wav"), text)
    time.sleep(BREATH_S)
    with subject.sound.playing(file) as player:
        player.wait()
    return time.monotonic()
