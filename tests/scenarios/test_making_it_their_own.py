"""Words, phrases and people, added by a caregiver or by gaze, in the running app."""

from contextlib import closing

import numpy as np
import psutil
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTableView

from aac_app.audio.sound import Sound
from aac_app.composer import physical
from aac_app.composer.pages.keyboard import INITIALS_HINT
from aac_app.composer.pages.other_windows import COVERED_FROM, SetupPage
from aac_app.composer.screen import ROWS, CardPanel
from aac_app.profile.entries import make_entry
from aac_app.profile.partners import Partner
from aac_app.profile.recorded_words import phrase_key
from aac_app.profile.storage import copies
from aac_app.profile.storage.files import DATABASE
from aac_app.profile.store import Profile
from predictors.protocols import ModelStatus
from tests.support.caregiver import Caregiver
from tests.support.profiles import csv_rows, sayso
from tests.support.typist import HeldBackPredictions, Typist
from tests.support.waiting import emissions, wait_until


def select(app, *ids):
    for target_id in ids:
        assert app.composer.screen.target(target_id).action
        app.composer.select(target_id)


def heard_seconds(app, recorder):
    finished, before = emissions(app.loudspeaker.speaker.finished), recorder.audible_seconds
    select(app, "speak")
    wait_until(lambda: finished)
    recorder.wait(0.3)
    return recorder.audible_seconds - before


def test_a_name_added_in_set_up_comes_from_initials_and_is_heard_as_it_should_sound(open_app, folder, recorder):
    app = open_app()
    with closing(Caregiver(folder)) as helper:
        helper.open_tab("Words")
        helper.fill({"Word or name": "Łukasz"})
        helper.press("Add")
        wait_until(lambda: "Łukasz" in app.composer.profile.background.vocabulary)
        select(app, "key:t", "key:y", "key:,", "key:l")
        options = app.composer.suggestions
        name = wait_until(lambda: next((s for s in options.sentences.shown if s.startswith("Thank you, Łukasz")), None))
        select(app, f"sentence:{options.sentences.shown.index(name)}")
        plain = heard_seconds(app, recorder)
        assert plain > 0.4

        helper.find("Words", QTableView).selectRow(0)
        helper.fill({"Sounds like": "woo kash, the very best of all my many neighbours"})
        helper.press("Save changes")
        wait_until(lambda: app.composer.profile.pronunciations)
        select(app, "undo")
        assert heard_seconds(app, recorder) > plain + 1
        assert app.composer.conversation.last_said == name


def test_set_up_opens_by_key_and_by_gaze_and_never_takes_the_voice_away(display, open_app):
    app = open_app()
    QTest.keyClick(app.window, Qt.Key.Key_F2)
    wait_until(lambda: isinstance(app.composer.page, SetupPage))
    assert all(key.rect.y + key.rect.height <= ROWS * COVERED_FROM for key in app.composer.screen.targets)
    select(app, "yes", "keyboard", "key:h")
    assert (app.composer.conversation.last_said, app.composer.draft.text) == ("Yes", "H")
    wait_until(lambda: not app.other_windows.in_use)

    QTest.qWait(1000)  # as long as the two dwells that it takes
    select(app, "more", "tools", "setup")
    wait_until(lambda: isinstance(app.composer.page, SetupPage))
    children = [child for child in psutil.Process().children() if child.status() != psutil.STATUS_ZOMBIE]
    (setup,) = [child for child in children if "helper_window" in " ".join(child.cmdline())]
    setup.kill()
    wait_until(lambda: app.composer.screen.target("key:h"))


def test_an_import_from_the_command_line_shows_in_the_open_app_and_in_the_export(open_app, folder, tmp_path):
    app = open_app()
    physical.press(app.composer, "muno")
    (file := tmp_path / "names.csv").write_bytes("Name;Category\r\nMuñoz;Family\r\n".encode("cp1252"))
    assert b"nothing was changed" in sayso("import", file, "--profile", folder, "--preview").stdout
    assert sayso("import", file, "--profile", folder).stdout.startswith(b"1 new word.")
    wait_until(lambda: "Muñoz" in app.composer.suggestions.words.shown)
    assert csv_rows(sayso("--profile", folder, "export").stdout)[-1] == ("word", "Muñoz", "Family", "", "")
    assert sayso("backup", tmp_path / "all.sayso", "--profile", folder).returncode == 0
    assert sayso("import", "--undo", "--profile", folder).returncode == 0
    wait_until(lambda: not app.composer.profile.background.vocabulary)
    assert sayso("restore", tmp_path / "all.sayso", "--profile", folder).returncode == 0
    wait_until(lambda: app.composer.profile.background.vocabulary == ("Muñoz",))


@pytest.mark.parametrize("command", [["import", "nothing.csv"], ["import"], ["export"], ["restore", __file__]])
def test_a_mistaken_command_gets_one_line(tmp_path, command):
    result = sayso(*command, "--profile", tmp_path / "none")
    assert (result.returncode > 0, len(result.stderr.splitlines()), result.stdout) == (True, 1, b"")
    assert not (tmp_path / "none" / DATABASE).exists()


def test_a_setting_changed_in_set_up_applies_at_once(open_app, folder):
    app = open_app()
    with closing(Profile.open(folder)) as other:
        other.save_settings(other.settings().changed(display={"layout": "spanish"}))
    wait_until(lambda: app.composer.screen.target("key:ñ"))


def test_a_phrase_with_a_recording_plays_it(open_app, folder, recorder):
    tone = Sound.from_samples(0.5 * np.sin(np.arange(3 * 22050) / 8), 22050)
    with closing(Profile.open(folder)) as profile:
        profile.recordings.save(phrase_key("I can't breathe."), "I can't breathe.", tone.encode())
    select(open_app(), "more", "phrases", "page:Urgent", "phrase:1")
    wait_until(lambda: recorder.audible_seconds > 2.5)  # far longer than the voice takes


def test_damage_while_the_app_is_open_loads_the_automatic_backup_and_keeps_the_message(open_app, folder):
    with closing(Profile.open(folder)) as profile:
        profile.entries.add(make_entry("Muñoz"))
    app = open_app()
    wait_until(lambda: copies.newest_first(folder))
    (folder / DATABASE).write_bytes(b"rubbish" * 1000)
    select(app, "key:h")
    wait_until(lambda: "Backup loaded" in [notice.title for notice in app.composer.notices.all()])
    with closing(Profile.snapshot(folder)) as saved:
        assert (saved.entries.own("word"), saved.draft()) == (["Muñoz"], ("H", ""))


def test_a_phrase_is_saved_said_found_by_its_initials_and_removed_by_gaze():
    user = Typist()
    user.type("biscuit needs walking again")
    user.select("more", "phrases", "save-phrase", "page:My phrases", "more", "clear")
    user.type("bnwa")
    assert "Biscuit needs walking again" in user.labels("sentence")[0]
    user.select("more", "phrases", "page:My phrases", "phrase:0")
    assert (user.sounds.said, user.text) == (["Biscuit needs walking again"], "Bnwa")
    user.select("remove", "phrase:0", "confirm", "more", "phrases")
    assert not user.composer.screen.target("page:My phrases")


def test_reading_a_phrase_selects_nothing_and_every_sheet_is_reached():
    user = Typist(HeldBackPredictions())
    user.select("more", "phrases", "page:Where it hurts")
    seen = []
    for _ in range(2):
        cards = [panel for panel in user.composer.screen.panels if isinstance(panel, CardPanel)]
        assert not any(user.composer.screen.target_at(card.rect.centre) for card in cards)
        seen += [card.text for card in cards]
        user.select("next")
    assert seen == [phrase.text for phrase in user.composer.profile.stored.entries.phrases("Where it hurts")]


def test_a_word_is_added_by_gaze():
    user = Typist()
    user.type("oksanka")
    user.select("more", "tools", "my-words", "my-word:0", "add-name", "more", "clear")
    user.type("call oks")
    assert "Oksanka" in user.labels("word")


def test_a_shortcut_offers_its_text_first():
    profile = Profile.temporary()
    profile.entries.add(make_entry("I live at 12 Elm Road.", "shortcut", shortcut="Addr"))
    user = Typist(profile=profile)
    user.type("addr")
    user.select("sentence:0", "speak")
    assert user.sounds.said == ["I live at 12 Elm Road."]


def test_the_partner_and_the_topic_steer_the_words():
    profile = Profile.temporary()
    profile.partners.save(Partner("Ana", "daughter", "She plays the bassoon."))
    user = Typist(profile=profile)
    user.type("how is the b")
    assert "bassoon" not in user.labels("word")
    user.select("more", "people", "partner:1")
    assert ("bassoon" in user.labels("word"), user.composer.screen.panels[0].partner_name) == (True, "Ana")
    user.select("more", "clear")
    user.type("geraniums")
    user.select("more", "people", "topic", "topic:typed")
    user.type("water the g")
    assert "geraniums" in map(str.lower, user.labels("word"))


def test_history_is_searched_and_reused_by_gaze():
    user = Typist(HeldBackPredictions())
    for text in "tea please", "good night":
        user.type(text)
        user.select("speak")
    user.type("tea")
    user.select("more", "history", "find")
    assert [panel.text for panel in user.composer.screen.panels[2:]] == ["Tea please"]
    user.select("message:0", "say")
    assert user.sounds.said[-1] == "Tea please"


def test_a_new_user_is_taught_initials_even_while_the_model_downloads():
    predictions = HeldBackPredictions()
    predictions.status = ModelStatus("downloading")
    user = Typist(predictions)
    assert user.composer.screen.panels[1].text == INITIALS_HINT
    user.type("hi")
    user.select("speak")
    assert INITIALS_HINT not in [getattr(panel, "text", "") for panel in user.composer.screen.panels]
