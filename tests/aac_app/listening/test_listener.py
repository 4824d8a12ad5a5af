"""Speech is played into a real sound server's microphone, and the real model transcribes it."""

import os
import signal

import pytest

from aac_app.listening.listener import Listener
from aac_app.listening.settings import ListeningSettings
from aac_app.voice.settings import VoiceSettings
from aac_app.voice.speaker import Speaker
from tests.support.speech import speech_file
from tests.support.waiting import emissions, wait_until

SLOW = 280  # the process has low priority, and may have to download its model


def microphone_is_open(pulse):
    return bool(pulse.control("list", "short", "source-outputs").count("protocol-native"))


def test_listening_is_off_until_turned_on(qapp, pulse):
    listener = Listener(ListeningSettings(), lambda: False)
    changes = emissions(listener.changed)
    listener.listen_once()
    wait_until(lambda: len(changes) == 2)
    assert (listener.state, listener.process.pid, microphone_is_open(pulse)) == ("off", None, False)


@pytest.mark.timeout(900)
def test_a_conversation(qapp, pulse, tmp_path, monkeypatch):
    """One test, since loading the model takes most of its time."""
    monkeypatch.setattr("aac_app.listening.listener.MICROPHONE_RETRY_MS", 100)
    speaker = Speaker(VoiceSettings())
    settings = ListeningSettings(mode="always", device="lapel")
    listener = Listener(settings, lambda: speaker.speaking)
    heard = emissions(listener.heard)
    question = speech_file(tmp_path / "question.wav", "Do you want a glass of water?")
    named = speech_file(tmp_path / "named.wav", "Catherine is coming to see you today.")
    try:
        wait_until(lambda: listener.state == "failed", SLOW)
        assert "microphone" in listener.notice
        with pulse.microphone("lapel"):
            wait_until(lambda: listener.state == "listening")
            assert (listener.notice, microphone_is_open(pulse)) == ("", True)
            assert os.getpriority(os.PRIO_PROCESS, listener.process.pid) > os.getpriority(os.PRIO_PROCESS, 0)

            speaker.say("These are my own words.")
            wait_until(lambda: not speaker.speaking)
            with pulse.record() as room:
                room.wait(1)
            pulse.play(question)
            wait_until(lambda: heard, SLOW)
            assert [line.lower().strip("?.") for line in heard] == ["do you want a glass of water"]

            listener.configure(settings.model_copy(update={"mode": "one_turn"}))
            listener.set_names(["Kathryn", "<|endoftext|>"])
            assert listener.state == "ready"
            wait_until(lambda: not microphone_is_open(pulse))
            listener.listen_once()
            wait_until(lambda: listener.state == "listening")
            pulse.play(named)
            wait_until(lambda: len(heard) == 2, SLOW)
            assert "Kathryn" in heard[1]
            assert listener.state == "ready"
            wait_until(lambda: not microphone_is_open(pulse))

        first = listener.process.pid
        os.kill(first, signal.SIGKILL)
        wait_until(lambda: listener.state == "failed")
        wait_until(lambda: listener.process.pid not in (first, None))
    finally:
        listener.close()
        speaker.close()
    assert (listener.state, listener.process.pid) == ("off", None)
