"""Dictation's rounds and the diary's check, as far as the pages go."""

from contextlib import closing
from itertools import count

import numpy as np
import pytest

from aac_app.audio.sound import Sound
from aac_app.profile.store import Profile
from aac_app.speech.measures.results import Measurement
from aac_app.speech.own.jobs import Checked, Greeting
from aac_app.speech.own.worker import JobRunner
from tests.support.audio import RATE, tone
from tests.support.diary import add_check
from tests.support.talker import Talker


@pytest.fixture
def user():
    user = Talker()
    user.select("more", "tools", "dictation", "round")
    return user


def read(user, verdict=Checked("Something like it.")):  # noqa: B008
    user.record()
    return user.speech.hearing.answer(verdict)


def test_a_round_is_five_sentences_and_the_next_has_others(user):
    for _ in range(2):
        for number in range(1, 6):
            assert f"sentence {number} of 5" in user.reads() and not user.speech.users
            read(user)
            assert "Sayso heard: “Something like it.”" in user.reads()
        user.select("record")
        assert "Rest as long as you like" in user.reads()
        user.select("round")
    kept = user.speech.hearing.kept
    assert len({job.text for job in kept}) == len(kept) == 10 and "Round 3" in user.reads()
    assert {(job.source, job.heard) for job in kept} == {("read", "Something like it.")}


def stored_texts(user, folder):
    """After the real worker has done what was asked of it."""
    while user.speech.hearing.kept:
        JobRunner(None, Greeting(folder, "en")).do(user.speech.hearing.kept.pop(0))
    with closing(Profile.snapshot(folder)) as profile:
        return [each.text for each in profile.utterances.all()]


def test_the_last_can_be_redone_and_a_skipped_sentence_is_replaced(user, tmp_path):
    first = user.reads()
    skipped = user.composer.page.steps[0].text
    read(user)
    assert stored_texts(user, tmp_path) == [skipped]  # at once, since Sayso may be closed before the next
    user.select("again")
    assert user.reads() == first
    user.select("skip")
    read(user)
    assert stored_texts(user, tmp_path) == [user.composer.page.steps[0].text] != [skipped]


def test_a_refused_recording_is_not_kept_unless_the_user_knows_better(user):
    read(user, Checked(None, "No speech was heard."))
    assert "Not kept. No speech was heard." in user.reads() and not user.composer.screen.target("insist")
    read(user, Checked("Mine.", "That sounded like someone else.", is_doubted=True))
    user.select("insist")
    read(user, Checked("Not mine.", "That sounded like someone else.", is_doubted=True))
    user.select("back")
    assert [job.heard for job in user.speech.hearing.kept] == ["Mine."]


@pytest.mark.parametrize(
    ("event", "said"),
    [
        (lambda speech: speech.users[0].miss(), "Sayso made a sound"),
        (lambda speech: speech.users[0].lose("The microphone stopped working."), "microphone stopped"),
        (lambda speech: speech.voice(*[0.5] * 130), "too long"),
    ],
)
def test_a_spoiled_recording_is_said_and_goes_no_further(user, event, said):
    user.select("record")
    user.speech.voice(1, 1)
    event(user.speech)
    assert said in user.reads() and not (user.speech.users or user.speech.hearing.asked)


def test_a_recording_with_sound_missing_is_refused_since_it_would_seem_fast(user, monkeypatch):
    monkeypatch.setattr("aac_app.composer.recording.monotonic", count(step=0.12).__next__)  # for each 0.1 s of sound
    user.record()
    assert "sound was lost" in user.reads() and not user.speech.hearing.asked


def test_nothing_is_recorded_in_private(user):
    user.select("keyboard", "more", "private", "more", "tools", "dictation")
    assert not user.composer.screen.target("round").action and "while Private is on" in user.reads()


def test_the_diary_asks_for_consent_and_a_check_goes_on_after_a_rest(tmp_path):
    with closing(Profile.open(tmp_path)) as profile:
        user = Talker(profile=profile)
        user.select("more", "tools", "diary")
        assert "Do you agree?" in user.reads() and not user.composer.screen.target("start-check")
        user.select("agree", "start-check")
        for verdict in Checked(None, "The room was too noisy."), Checked("{}"):
            assert "step 1 of 6" in user.reads()
            user.record()
            user.speech.measuring.answer(verdict)
        user.select("rest", "wake")
        (kept,) = user.speech.measuring.kept
        profile.diary.add(kept.check, kept.task, kept.text, kept.sound.encode(), kept.result)
        user.select("more", "tools", "diary", "start-check")
        assert "step 2 of 6" in user.reads()
        user.record()
        user.speech.measuring.answer(Checked("{}"))
        user.select("skip")
        assert [(each.check, each.task) for each in user.speech.measuring.kept] == [
            (kept.check, "passage"),
            (kept.check, "sentence"),
        ]
        user.record()
        user.speech.measuring.answer(Checked("{}"))
        user.select("again")
        for job in user.speech.measuring.kept[1:]:
            JobRunner(None, Greeting(tmp_path, "en")).do(job)
        assert [take.task for take in profile.diary.takes()] == ["passage", "sentence"]


def test_a_long_vowel_is_recorded_as_it_fades_and_long_syllables_still_count():
    user = Talker()
    user.select("more", "tools", "diary", "agree", "start-check", *["skip"] * 4, "record")
    user.speech.quiet(0.8)
    user.speech.sound(tone(150, 24) * np.linspace(1, 0.1, 24 * RATE))
    user.speech.quiet(2.2)
    assert user.speech.measuring.answer(Checked("{}")).speech.sound.seconds == pytest.approx(25.7, abs=0.1)
    user.select("record")
    user.speech.voice(1, *[0.2, 0.1] * 80)
    assert user.speech.measuring.answer(Checked("{}")).task == "syllables"


def test_speech_can_be_erased_while_dictation_is_off(tmp_path):
    with closing(Profile.open(tmp_path)) as profile:
        profile.utterances.add("Hello.", Sound.from_samples(tone(150, 1), RATE).encode(), "read")
        user = Talker(profile=profile)
        user.composer.change_settings(dictation={"on": False})
        user.select("more", "tools", "dictation", "erase-dictation", "confirm")
        assert profile.utterances.all() == []


def test_an_earlier_rate_is_not_shown_as_that_of_the_last_check(tmp_path):
    with closing(Profile.open(tmp_path)) as profile:
        add_check(profile, 30, 180)
        profile.diary.add("today", "vowel", "Aaah", b"sound", Measurement("vowel", 5, {"vowel_seconds": 4}).to_json())
        user = Talker(profile=profile)
        user.select("more", "tools", "diary", "agree")
        assert "The last check gave no rate. An earlier reading was 180 words a minute." in user.reads()
