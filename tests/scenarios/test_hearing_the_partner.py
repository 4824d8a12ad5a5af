"""Speech is played into a real sound server's microphone, and the real model transcribes it."""

import os
import signal

import pytest

from aac_app.profile.entries import make_entry
from predictors.initials import comparable
from tests.support.profiles import files_holding
from tests.support.speech import speech_file
from tests.support.waiting import emissions, wait_until

SLOW = 280  # the process has low priority, and may have to download its model


def microphone_is_open(pulse):
    return bool(pulse.control("list", "short", "source-outputs").count("protocol-native"))


def select(composer, *ids):
    for target_id in ids:
        assert composer.screen.target(target_id).action, f"{target_id} cannot be selected"
        composer.select(target_id)


def offered(composer):
    wait_until(lambda: not composer.busy)
    return set(composer.suggestions.sentences.shown)


def titles(composer):
    return [notice.title for notice in composer.notices.all()]


def test_listening_is_off_until_turned_on(open_app, pulse):
    app = open_app()
    app.listener.listen_once()
    offered(app.composer)
    assert (app.listener.process.pid, microphone_is_open(pulse)) == (None, False)
    assert not app.composer.screen.target("dismiss")


@pytest.mark.model
@pytest.mark.timeout(900)
def test_what_the_partner_says_changes_the_sentences_offered(open_app, folder, pulse, tmp_path, monkeypatch):
    """One test, since loading the model takes most of its time."""
    monkeypatch.setattr("aac_app.speech.listener.MICROPHONE_RETRY_MS", 100)
    app = open_app()
    composer, listener = app.composer, app.listener
    heard = emissions(listener.heard)
    composer.change_settings(listening={"device": "lapel"})
    select(composer, "more", "tools", "setting:listening.mode", "choice:always", "keyboard", "key:l", "key:p")
    question = speech_file(tmp_path / "question.wav", "Would you like water or lemonade?")
    named = speech_file(tmp_path / "named.wav", "Catherine is coming to see you today.")
    wait_until(lambda: "Not listening" in titles(composer), SLOW)
    with pulse.microphone("lapel"):
        wait_until(lambda: composer.screen.microphone_open)
        assert titles(composer)[0] == "Microphone on" and microphone_is_open(pulse)
        (quick,) = app.predictions.process_ids
        assert os.getpriority(os.PRIO_PROCESS, listener.process.pid) > os.getpriority(os.PRIO_PROCESS, quick)

        select(composer, "more", "wait")  # the microphone hears Sayso too
        wait_until(lambda: not composer.services.sounds.speaking)
        with pulse.record() as room:
            room.wait(1)
        unprompted = offered(composer)
        pulse.play(question)
        wait_until(lambda: heard, SLOW)
        assert list(map(comparable, heard)) == ["would you like water or lemonade"]
        assert composer.screen.panels[0].partner == heard[0]
        assert offered(composer) == unprompted, "a list that may have been read stays until the next key"
        select(composer, "backspace", "key:p")
        assert any("lemonade" in sentence.lower() for sentence in offered(composer) - unprompted)
        assert files_holding(folder, "lemonade") == []
        select(composer, "dismiss", "backspace", "key:p")
        assert (composer.screen.panels[0].partner, offered(composer)) == ("", unprompted)

        select(composer, "rest")
        wait_until(lambda: not microphone_is_open(pulse))
        select(composer, "wake", "more", "tools", "setting:listening.mode", "choice:one_turn", "keyboard")
        for name in "Kathryn", "<|endoftext|>":
            composer.profile.change(
                lambda name=name: composer.profile.stored.entries.add(make_entry(name)), "Added", ""
            )
        wait_until(lambda: not microphone_is_open(pulse))
        select(composer, "listen")
        wait_until(lambda: composer.screen.microphone_open)
        pulse.play(named)
        wait_until(lambda: "Kathryn" in composer.screen.panels[0].partner, SLOW)
        assert not composer.screen.microphone_open
        wait_until(lambda: not microphone_is_open(pulse))

    first = listener.process.pid
    os.kill(first, signal.SIGKILL)
    wait_until(lambda: "Not listening" in titles(composer))
    wait_until(lambda: listener.process.pid not in (first, None))
    select(composer, "more", "tools", "setting:listening.mode", "choice:off")
    assert listener.process.pid is None
