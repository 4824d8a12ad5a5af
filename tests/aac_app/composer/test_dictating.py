"""What the keyboard does around the recogniser. The real one is in scenarios/test_talking.py."""

import pytest

from aac_app.composer.exercise import Exercise
from aac_app.composer.pages.parts import SIDE_TOP
from aac_app.speech.own.jobs import Heard
from aac_app.workers.messages import Trouble
from tests.support.talker import Talker, heard
from tests.support.typist import Typist

WATER, WINE = "I would like some water.", "I would like some wine."


@pytest.fixture
def user():
    return Talker()


def offered(user):
    return [label for label in user.labels("sentence") if label]


def test_there_is_no_talk_key_until_dictation_is_on():
    assert not Typist().composer.screen.target("talk")


def test_nothing_is_written_or_spoken_until_a_sentence_is_chosen(user):
    user.dictate(WATER, WINE)
    assert (offered(user)[:2], user.text, user.sounds.said) == ([WATER, WINE], "", [])
    assert user.composer.screen.microphone_open
    user.select("say:0")
    assert (user.sounds.said, user.speech.users, offered(user)) == ([WATER], [], [])
    assert not user.composer.screen.microphone_open and user.speech.hearing.kept == []


def test_the_key_under_the_eyes_lights_up_when_sound_is_coming_in(user):
    user.select("talk")
    assert not user.composer.screen.target("talk").active and "Wait to speak" in user.reads()
    user.speech.quiet(0.1)
    assert user.composer.screen.target("talk").active and "Say one sentence" in user.reads()


def test_eyes_that_wait_for_say_1_during_a_second_sentence_delete_nothing(user):
    user.dictate(WATER)
    user.select("sentence:0", "talk")
    assert not user.composer.screen.target_at(SIDE_TOP.centre).action
    user.speech.voice(0.5, 1.5, 1)
    assert not user.composer.screen.target_at(SIDE_TOP.centre).action
    user.select("undo", "delete-word")
    assert user.text == "I would like some "


def test_a_long_pause_does_not_end_the_recording(user):
    user.dictate("I would like.")
    user.speech.voice(6, 1, 1)
    job = user.speech.hearing.answer(heard(WATER))
    assert (len(job.speech.stretches), offered(user)[0]) == (2, WATER)
    assert job.speech.sound.seconds == pytest.approx(0.5 + 1.5 + 7 + 1 + 0.9, abs=0.1)
    user.speech.quiet(7.5)
    assert (user.speech.users, user.speech.hearing.asked, offered(user)[0]) == ([], [], WATER)


def test_initials_before_and_after_go_with_the_same_recording(user):
    user.type("iw")
    first = user.dictate(WINE)
    user.type("ls")
    assert offered(user) == [], "a list that the new keys would replace is not shown"
    user.type("w")
    user.speech.hearing.answer(heard(WINE))
    last = user.speech.hearing.answer(heard(WATER))
    assert (first.request.keys, last.request.keys, last.speech) == ("iw", "iwlsw", first.speech)
    user.select("sentence:0")
    assert user.text == f"{WATER} "


def test_undo_brings_the_sentences_back_and_then_drops_the_recording(user):
    user.dictate(WATER, WINE)
    user.select("sentence:1", "undo")
    assert offered(user)[:2] == [WATER, WINE]
    user.select("undo")
    assert (offered(user), user.composer.screen.target("talk").label) == ([], "Talk")


def test_talk_again_can_be_undone(user):
    user.dictate(WATER)
    user.select("talk", "talk")
    assert offered(user) == []
    user.select("undo")
    assert offered(user)[0] == WATER and not user.speech.users


def test_a_cleared_message_starts_afresh(user):
    user.dictate(WATER)
    user.select("sentence:0", "clear")
    user.type("ty")
    assert "Thank you." in offered(user) and not user.speech.hearing.asked


def test_fix_offers_what_else_was_heard_and_leaves_the_other_words(user):
    user.dictate("Please move my billow up.", "Please move my pillow up.")
    user.composer.change_settings(dictation={"keep": True})
    index = offered(user).index("Please move my billow up.")
    wrong, right = ("billow", "pillow") if index == 0 else ("pillow", "billow")
    user.select("fix")
    assert user.labels("fix")[3] == wrong and not user.speech.users
    user.select("fix:3")
    user.pick("word", right)
    user.select("speak")
    assert user.sounds.said == [job.text for job in user.speech.hearing.kept] == [f"Please move my {right} up."]


def test_each_confirmed_sentence_is_kept_with_consent(user):
    user.composer.change_settings(dictation={"keep": True})
    user.dictate("Good morning.")
    user.select("sentence:0")
    user.dictate(WINE, WATER)
    user.pick("sentence", WATER)
    assert user.speech.hearing.kept == []
    user.select("speak")
    assert [(job.text, job.heard) for job in user.speech.hearing.kept] == [("Good morning.",) * 2, (WATER, WINE)]


@pytest.mark.parametrize("reason", ["private", "copying", "said something else", "added a word"])
def test_what_must_not_be_learned_is_not_kept(user, reason):
    user.composer.change_settings(dictation={"keep": True})
    if reason == "private":
        user.select("more", "private")
    if reason == "copying":
        user.composer.set_exercise(Exercise(True, True, "Copy this", WATER, dictation=True))
    user.dictate(WATER)
    if reason == "said something else":
        user.type("no thank you my dear ")
    else:
        user.select("sentence:0")
    if reason == "added a word":
        user.type(" please ")
    user.select("speak")
    assert user.sounds.said and user.speech.hearing.kept == []


def test_what_was_dictated_in_private_ends_with_it(user):
    user.select("more", "private")
    user.dictate(WATER)
    user.select("more", "private")
    assert offered(user) == []


@pytest.mark.parametrize("answer", [Heard((), problem="No speech was heard."), Trouble("No speech was heard.")])
def test_a_recording_that_gives_nothing_says_why_and_typing_goes_on(user, answer):
    user.select("talk")
    user.speech.quiet(21)
    user.speech.hearing.answer(answer)
    (notice,) = user.composer.notices.all()
    assert (notice.title, notice.detail, user.speech.users) == ("Not heard", "No speech was heard.", [])
    user.type("ty")
    assert "Thank you." in offered(user)


def test_initials_work_as_usual_while_the_model_loads(user):
    user.speech.hearing.is_ready = False
    user.select("talk")
    user.speech.voice(0.5, 1, 1)
    user.type("ty")
    assert "Thank you." in offered(user) and "Dictation loading" in user.titles()


def test_the_user_can_overrule_the_check_of_their_voice(user):
    user.select("talk")
    user.speech.voice(0.5, 1, 9)
    user.speech.hearing.answer(Heard((), left_out=True))
    assert (offered(user), user.titles()) == ([], ["Another voice left out"])
    user.select("insist")
    assert user.speech.hearing.answer(heard(WATER)).insisted and offered(user)[0] == WATER


def test_resting_closes_the_microphone(user):
    user.select("talk", "rest")
    assert not user.speech.users


def test_speech_that_cannot_be_made_out_waits_for_its_initials(user):
    user.select("talk")
    user.speech.voice(0.5, 2, 9)
    user.speech.hearing.answer(Heard((), problem="No words could be made out.", needs_initials=True))
    assert user.titles() == ["Add its initials"] and not user.speech.users
    user.type("i")
    assert user.speech.hearing.answer(heard(WATER)).request.keys == "i" and offered(user)[0] == WATER


def test_speak_after_initials_asks_about_the_dictated_sentence(user):
    said = "Is Walter leaving so wet?"
    user.dictate(said)
    user.type("iwlsw")
    user.select("speak")
    assert not user.composer.page.guess(), "there is nothing to say until the recording has been heard again"
    while user.speech.hearing.asked:
        user.speech.hearing.answer(heard(said))
    assert (user.composer.page.guess(), user.sounds.said) == (said, [])


def test_a_cleared_dictation_is_not_kept_for_a_later_message_that_resembles_it(user):
    user.composer.change_settings(dictation={"keep": True})
    user.dictate("I am too hot.")
    user.select("sentence:0", "clear")
    user.type("i am too cold ")
    user.select("speak")
    assert (user.sounds.said, user.speech.hearing.kept) == (["I am too cold"], [])


def test_speech_with_no_quiet_in_it_is_heard_to_the_limit_and_that_is_said(user):
    user.select("talk")
    user.speech.voice(0.8, 89)
    assert user.speech.users
    user.speech.voice(0, 2)
    job = user.speech.hearing.answer(heard(WATER))
    assert job.speech.sound.seconds == pytest.approx(90.8, abs=0.2) and user.titles() == ["Time ran out"]


def test_sentences_never_vanish_without_a_reason(user):
    user.dictate(WATER)
    user.type("i")
    user.speech.hearing.answer(Trouble("It stopped."))
    assert [(each.title, each.detail) for each in user.composer.notices.all()] == [("Not heard", "It stopped.")]
