"""Selections in, speech out, through the real pages, profile and word model."""

from contextlib import closing

import pytest

from aac_app.composer import physical
from aac_app.profile.store import Profile
from tests.support.typist import Typist


@pytest.fixture
def user():
    return Typist()


def test_initials_become_a_spoken_sentence_and_undo_brings_it_back(user):
    user.type("ty")
    user.pick("sentence", "Thank you")
    assert user.sounds.said == []
    user.select("key:.", "speak")
    assert (user.sounds.said, user.text) == (["Thank you."], "")
    user.select("undo")
    assert user.composer.draft.finished() == "Thank you."


def test_speak_takes_pending_keys_as_they_are(user):
    user.type("no,i")
    user.select("speak")
    assert user.sounds.said == ["No, I"]


def test_a_long_sentence_goes_in_pieces(user):
    user.type("ty")
    user.pick("sentence", "Thank you")
    user.type(" sm")
    user.pick("sentence", "so much")
    assert user.text.rstrip(".! ") == "Thank you so much"


def test_a_word_that_no_model_knows_can_be_spelled_into_a_sentence(user):
    user.type("hz")
    user.select("fix", "fix:0")
    user.type("ello ")
    user.select("fix:1")
    user.type("bigniewa ")
    user.select("speak")
    assert user.sounds.said[0].lower().rstrip(".?!") == "hello zbigniewa"


def test_contractions_are_offered(user):
    user.type("thats")
    assert "That's" in user.labels("word")


def test_a_word_spoken_twice_is_offered_within_two_letters(user):
    for _ in range(2):
        user.type("call zbigniewa")
        user.select("speak")
    user.type("call zb")
    assert "zbigniewa" in user.labels("word")


def test_quick_replies_take_two_selections_and_leave_the_message_alone(user):
    user.type("i wa")
    for reply in "yes", "no", "wait":
        user.select("more", reply)
    user.select("more", "be-heard", "again")
    assert user.sounds.said == ["Yes", "No", "Wait, I'm typing", "Wait, I'm typing"]
    user.type("n")
    assert user.text == "I wan"


def test_every_page_keeps_the_message_and_has_call(user):
    user.type("hello ty")
    pages = set()
    for path in user.visit_every_page():
        pages.add(type(user.composer.page).__name__)
        user.select("call")
        assert user.sounds.calling, path
        user.select("call")
        assert (user.sounds.calling, user.text) == (False, "Hello ty"), path
    assert len(pages) >= 9


def test_clear_can_be_undone(user):
    user.type("hello there")
    user.select("more", "clear")
    assert user.text == ""
    user.select("undo")
    assert user.text == "Hello there"


def test_the_middle_of_a_message_can_be_edited(user):
    user.type("i want hot tea")
    user.select("more", "edit", "cursor:word-left", "delete-word", "keyboard")
    user.type("iced ")
    assert user.text == "I want iced tea"


@pytest.mark.parametrize("character", ["ğ", "g\u0306", "q\u0306", "👍🏽", "👩‍👩‍👧", "🇪🇸"])
def test_backspace_deletes_a_whole_character(user, character):
    physical.press(user.composer, f"da{character}")
    user.select("backspace")
    assert user.text == "Da"


def test_spaces_and_capitals_are_automatic(user):
    user.type("hi.n ")
    user.select("numbers")
    user.type("3.5")
    assert user.text == "Hi. N 3.5"


def test_an_accent_returns_to_the_letters(user):
    user.type("mu")
    user.select("numbers", "accents")
    user.type("ñoz")
    assert user.text == "Muñoz"


def test_the_message_is_saved_before_each_selection_is_reported(tmp_path):
    with closing(Profile.open(tmp_path)) as profile, closing(Profile.open(tmp_path)) as witness:
        user, saved = Typist(profile=profile), []
        user.composer.selected.connect(lambda _: saved.append(witness.draft()[0]))
        user.type("wat")
        assert saved == ["W", "Wa", "Wat"]
        assert "Water" in Typist(profile=witness).labels("word")
