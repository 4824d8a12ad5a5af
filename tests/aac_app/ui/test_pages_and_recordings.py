"""Arranging pages and looking after recordings, through the real set-up window."""

from contextlib import closing

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTableView

from aac_app.composer.screen import CardPanel
from aac_app.profile.entries import Entry, make_entry
from aac_app.profile.recorded_words import phrase_key
from aac_app.profile.storage.files import safe_name
from aac_app.profile.store import Profile
from assets.translation import tr
from tests.support.caregiver import Caregiver
from tests.support.importing import bring_in, wav, write
from tests.support.waiting import emissions, wait_until

PHRASES = "Phrases on the page"


@pytest.fixture
def helper(qapp, tmp_path):
    with closing(Caregiver(tmp_path / "profile")) as helper:
        helper.window.resize(1350, 432)
        yield helper


def pictured(helper):
    """The pages' keys, or else the phrases."""
    screen = helper.find("What the user will see").shown
    cards = [panel.text for panel in screen.panels if isinstance(panel, CardPanel)]
    return cards or [key.label for key in screen.targets if key.id.startswith("page:")]


def answer(helper, button, box, text, verb):
    helper.press(button)
    helper.fill({box: text})
    helper.press(verb)


def test_pages_and_phrases_are_dragged_and_the_picture_follows(helper):
    helper.profile.save_draft("A secret ", "")
    helper.open_tab("Pages")
    helper.click_row("Pages", 5)
    helper.drag("Pages", "Pages", 0, down=0.1)
    assert pictured(helper)[:2] == ["Comfort", "Urgent"]
    helper.click_row(PHRASES, 0)
    helper.drag(PHRASES, PHRASES, 2, down=0.9)
    assert pictured(helper)[:3] == ["I'm cold.", "I have an itch.", "I'm too hot."]
    helper.drag(PHRASES, "Pages", 1)
    helper.click_row("Pages", 1)
    helper.click_row(PHRASES, 12)
    assert pictured(helper) == ["I'm too hot."]
    assert helper.profile.draft() == ("A secret ", "")


def test_the_buttons_and_keys_do_the_same_and_undo_takes_it_all_back(helper):
    before = list(helper.profile.entries.each())
    helper.open_tab("Pages")
    helper.press("Move the page down")
    answer(helper, "Rename…", "What should this page be called?", "comfort", "Rename")
    assert "already a page called “Comfort”" in helper.status
    helper.fill({"What should this page be called?": "<b>Now"})
    helper.press("Rename")
    assert pictured(helper)[:2] == ["Where it hurts", "<b>Now"] and "The Urgent key opens it" in helper.status
    helper.click_row("Pages", 0)
    answer(helper, "Merge…", "Search the list", "how much", "Merge")
    helper.press("Hide")
    assert pictured(helper)[:2] == ["<b>Now", "Move me"]
    helper.click_row("Pages", 0)
    helper.click_row(PHRASES, 2)
    helper.window.activateWindow()
    wait_until(helper.find(PHRASES).hasFocus)
    QTest.keyClick(helper.find(PHRASES), Qt.Key.Key_Up, Qt.KeyboardModifier.AltModifier)
    assert pictured(helper)[1] == "I need suction."
    answer(helper, "Move to a page…", "Search the list", "Night", "Move")
    assert helper.profile.entries.phrases("Night") == [Entry("phrase", "I need suction.", "Night")]
    while helper.find("Undo").isEnabled():
        helper.press("Undo")
    assert list(helper.profile.entries.each()) == before


def test_the_picture_is_in_the_users_language_and_set_up_stays_english(helper):
    helper.window.session.settings.change({"prediction": {"language": "es"}})
    helper.open_tab("Pages")
    assert pictured(helper)[0] == "Urgente" and tr("Back") == "Back"
    helper.click_row(PHRASES, 1)
    helper.press("Move the phrase up")
    assert pictured(helper)[0] == "No puedo respirar."
    assert helper.profile.entries.phrases("Urgent")[0].text == "I can't breathe."


def change(helper, action):
    helper.press("Change…")
    helper.pick_action(action)


def plays_for(helper):
    model = helper.find("Recordings", QTableView).model()
    return [tuple(model.index(row, column).data() for column in (0, 1)) for row in range(model.rowCount())]


def test_a_recording_is_renamed_attached_replaced_and_exported(helper, tmp_path):
    profile = helper.profile
    profile.entries.add(make_entry("Off you go. Mind the step.", "phrase", "Hall"))
    profile.entries.add(make_entry("Mind the step!", "shortcut", shortcut="ms"))
    helper.open_tab("Recordings")
    helper.fill({"What is said": "Mind the stop"})
    helper.choose_file("Use a sound file…", write(tmp_path, "first.wav", wav(440)))
    helper.click_row("Recordings", 0)
    change(helper, "Correct its words…")
    helper.fill({"What is said in this recording?": "Mind the step."})
    helper.press("Save")
    used = "“Mind the step.” in the shortcut ms, My own voice; part of “Off you go. Mind the step.” in Hall"
    assert plays_for(helper) == [("Mind the step.", used)]
    assert [entry.text for entry in profile.entries.phrases("My own voice")] == ["Mind the step."]
    first = profile.recordings.sound("mind the step")

    change(helper, "Play it for another phrase too…")
    helper.fill({"Search the list": "slowly, pl"})
    helper.press("Use this phrase")
    assert plays_for(helper)[0] == ("Slowly, please.", "“Slowly, please.” in Move me, My own voice")
    change(helper, "Replace it with a sound file…")
    helper.give_files(write(tmp_path, "second.wav", wav(660)))
    assert profile.recordings.sound("mind the step") != first == profile.recordings.sound(phrase_key("Slowly, please."))
    assert plays_for(helper)[:2] == [("Mind the step.", "Nothing: another take is in use"), ("Mind the step.", used)]

    helper.choose_file("Export all…", tmp_path)
    saved = tmp_path / "Sayso recordings"
    assert {file.name: file.read_bytes() for file in saved.glob("*.wav")} == {
        "Mind the step.wav": wav(660),
        "Mind the step (2).wav": wav(440),
        "Slowly, please.wav": wav(440),
    }
    with closing(Profile.open(tmp_path / "other")) as other:
        bring_in(other, saved)
        assert other.recordings.texts() == profile.recordings.texts() and len(other.recordings.takes()) == 3
        assert other.recordings.sound("mind the step") == profile.recordings.sound("mind the step")

    helper.click_row("Recordings", 0)
    helper.press("Remove")
    helper.confirm("Remove")
    assert profile.recordings.sound(phrase_key("Slowly, please.")) == first


def test_a_recording_is_made_again_and_a_cancelled_try_changes_nothing(helper, pulse, tmp_path):
    helper.open_tab("Recordings")
    helper.choose_file("Use a sound file…", write(tmp_path, "How are you_.wav", wav(440)))
    first = helper.profile.recordings.sound("how are you?")
    with pulse.microphone("headset"):
        for ending, is_replaced in ("Cancel", False), ("Stop and keep", True):
            helper.click_row("Recordings", 0)
            change(helper, "Record it again")
            wait_until(lambda: "Speak now" in helper.status)
            levels = emissions(helper.find("Sound level").valueChanged)
            pulse.play(write(tmp_path, "live.wav", wav(330, 0.5)))
            wait_until(lambda levels=levels: levels and max(levels) > 50 > levels[-1])
            helper.press(ending)
            assert (helper.profile.recordings.sound("how are you?") != first) == is_replaced
    assert len(helper.profile.recordings.takes()) == 2


def test_exported_files_have_names_that_every_system_allows():
    names = map(safe_name, ["How are you?", "../yes/no", "Con.", "...", "la " * 100])
    assert list(names) == ["How are you_", "_yes_no", "_Con", "Recording", ("la " * 20).strip()]
