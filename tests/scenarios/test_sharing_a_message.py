"""Long texts, speaking while typing, showing the message, and what leaves for other programs."""

from contextlib import closing

import pytest
from PySide6.QtGui import QGuiApplication

from aac_app.composer.draft import Draft
from aac_app.composer.partner_view import partner_screen
from aac_app.composer.screen import SignPanel, TextPanel
from aac_app.profile.store import Profile
from aac_app.profile.texts import Text
from tests.support.profiles import files_holding
from tests.support.typist import Typist
from tests.support.waiting import wait_until


def write(composer, text):
    composer.edit(lambda _: Draft(text))


def change(composer, **sections):
    composer.change_settings(**sections)


def large_text(screen):
    return [panel.text for panel in screen.panels if isinstance(panel, TextPanel | SignPanel) and panel.text]


def test_a_long_text_is_written_ahead_kept_and_spoken_a_sentence_at_a_time(folder):
    with closing(Profile.open(folder)) as profile:
        user = Typist(profile=profile)
        write(user.composer, "Thank you, Dr. Rao. My mask leaks.")
        user.select("more", "texts", "keep-text")
        assert user.text == ""
        write(user.composer, "Could we try another?")
        user.select("more", "texts", "text:0", "change-text", "append", "more", "texts", "text:0")
        assert user.sounds.said == [] and profile.lessons() == []
        user.select("say-sentence", "back", "text:0")
        assert user.sounds.said == ["Thank you, Dr. Rao."]
        assert user.composer.page.likely_speech() == "My mask leaks."
    with closing(Profile.open(folder)) as profile:
        user = Typist(profile=profile)
        user.select("more", "texts", "text:0", "say-sentence", "say-sentence")
        assert user.sounds.said == ["My mask leaks.", "Could we try another?"]
        assert user.composer.screen.target("say-sentence").action is None


def test_a_long_text_is_changed_and_erased_by_gaze(folder):
    with closing(Profile.open(folder)) as profile:
        profile.texts.save(Text("Toast", "One. Two. Three zebras."))
        user, changing = Typist(profile=profile), ("more", "texts", "text:0", "change-text")
        user.select(*changing, "take", "backspace")
        user.type("?")
        user.select(*changing, "replace", "confirm", "more", "texts", "text:0", "skip-sentence", "keyboard")
        user.select(*changing, "cut", "confirm")
        write(user.composer, "Cheers!")
        user.select(*changing, "insert")
        assert [text.text for text in profile.texts.all()] == ["One.? Cheers! Three zebras."]
        user.forget("three")
        assert profile.texts.all()[0].text.endswith("[…] zebras.")
        user.select(*changing, "erase", "confirm")
    assert files_holding(folder, "zebras") == []


@pytest.mark.parametrize(
    ("echo", "said"),
    [
        ("off", []),
        ("word", ["Hi", "dr.", "Jo.", "Thank you."]),
        ("sentence", ["Hi Dr. Jo.", "Thank you."]),
    ],
)
def test_each_word_or_sentence_is_spoken_once_as_it_is_finished_and_initials_never_are(echo, said):
    user = Typist()
    change(user.composer, voice={"echo": echo})
    user.type("hi ")
    if echo == "sentence":
        user.select("numbers", "shift")
    user.type("dr.jo.ty")
    user.pick("sentence", "Thank you")
    user.type("?")
    user.select("undo", "backspace", "more", "edit", "cursor:start", "cursor:end", "keyboard", "more", "private")
    user.type(" secret.")
    assert user.sounds.said == said


def test_the_partner_reads_the_message_but_no_initials_and_nothing_private():
    user, sign = Typist(), "I’m typing. Please wait."
    change(user.composer, sharing={"partner_screen": "live"})
    user.type("hello iw")
    assert large_text(partner_screen(user.composer)) == ["Hello", sign]
    user.select("backspace", "backspace", "more", "be-heard", "show")
    assert large_text(user.composer.screen) == ["Hello", sign]
    user.select("speak", "more", "be-heard", "show")
    assert large_text(user.composer.screen) == large_text(partner_screen(user.composer)) == ["Hello"]
    user.select("keyboard", "more", "private")
    user.type("pin ")
    assert large_text(partner_screen(user.composer)) == [sign]
    user.select("speak", "more", "be-heard")
    assert user.composer.screen.target("show").action is None
    user.select("back", "private")
    assert large_text(partner_screen(user.composer)) == []


def test_copied_text_is_learned_only_if_the_user_asks(open_app):
    composer = open_app().composer
    for learn in False, True:
        change(composer, sharing={"learn": learn})
        write(composer, f"Copy {learn}")
        for target_id in "more", "tools", "copy":
            composer.select(target_id)
        assert QGuiApplication.clipboard().text() == composer.draft.text == f"Copy {learn}"
    assert [lesson.text for lesson in composer.profile.stored.lessons()] == ["Copy True"]


def test_a_message_that_cannot_be_sent_stays_and_a_switch_user_can_undock(open_app):
    app = open_app()
    composer, size = app.composer, app.window.size()
    write(composer, "Hello")
    for target_id in "more", "tools", "dock", "send":  # no program has the focus
        composer.select(target_id)
    wait_until(lambda: not composer.other_program.under_way)
    assert (composer.draft.text, composer.notices.all()[0].title) == ("Hello", "Not sent")
    assert app.window.size() != size
    change(composer, gaze={"method": "scan"})
    for target_id in "more", "tools", "dock":
        composer.select(target_id)
    assert app.window.size() == size
