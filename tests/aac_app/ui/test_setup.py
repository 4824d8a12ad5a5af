from contextlib import closing

import pytest
import soundfile
from PySide6.QtCore import QCoreApplication, QPoint, QPointF, Qt
from PySide6.QtGui import QAccessible, QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QTableView,
    QWidget,
)

from aac_app.caregiver import history
from aac_app.profile.entries import Entry
from aac_app.profile.texts import Text
from aac_app.settings.schema import all_settings
from aac_app.ui.forms.widgets import NumberBox
from predictors.requests import Lesson
from tests.support.audio import RATE, tone
from tests.support.caregiver import Caregiver
from tests.support.importing import write
from tests.support.profiles import csv_rows, files_holding
from tests.support.waiting import wait_until


@pytest.fixture
def helper(qapp, tmp_path):
    with closing(Caregiver(tmp_path / "profile")) as helper:
        yield helper


def test_every_control_has_a_name_for_screen_readers(helper):
    kinds = QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit, QListWidget, QPlainTextEdit, QTableView
    controls = [
        widget
        for widget in helper.window.findChildren(QWidget)
        if isinstance(widget, kinds) and not isinstance(widget.parent(), kinds)
    ]
    assert len(controls) > 60
    assert [c for c in controls if not QAccessible.queryAccessibleInterface(c).text(QAccessible.Text.Name)] == []


def test_a_word_is_added_tried_heard_changed_and_removed(helper, recorder):
    helper.open_tab("Words")
    helper.fill({"Word or name": "Łukasz"})
    helper.press("Add")
    wait_until(lambda: "Łukasz" in helper.find("Words offered").text())
    helper.press("Hear the first suggestion")
    wait_until(lambda: recorder.audible_seconds > 0.2)
    helper.fill({"Word or name": "Łukasz"})
    helper.press("Add")
    assert "already there" in helper.status
    helper.find("Words", QTableView).selectRow(0)
    helper.fill({"Sounds like": "woo kash"})
    helper.press("Save changes")
    assert helper.profile.entries.all("word") == [Entry("word", "Łukasz", pronunciation="woo kash")]
    helper.find("Words", QTableView).selectRow(0)
    helper.press("Remove")
    helper.confirm("Remove")
    assert helper.profile.entries.all("word") == []
    wait_until(lambda: "Łukasz" not in helper.find("Words offered").text())


def test_try_it_shows_a_new_phrase_and_a_new_shortcut(helper):
    helper.open_tab("Phrases")
    helper.fill({"Phrase": "Biscuit needs walking again.", "Page": "Dog"})
    helper.press("Add")
    wait_until(lambda: "Biscuit needs walking again." in helper.find("Sentences offered").text())
    helper.open_tab("Shortcuts")
    helper.fill({"Letters": "my addr", "Full text": "<b>12</b> Elm Road"})
    helper.press("Add")
    assert "no spaces" in helper.status
    helper.fill({"Letters": "addr"})
    helper.press("Add")
    wait_until(lambda: helper.find("Sentences offered").text().startswith("Sentences:  <b>12</b> Elm Road"))


def test_a_partner_and_a_topic_become_notes_for_the_predictors(helper):
    helper.open_tab("People")
    helper.fill({"Name": "Ana", "Relationship": "Daughter", "Notes": "She keeps bees."})
    helper.press("Add")
    QTest.keyClick(helper.find("Talking with now"), Qt.Key.Key_Down)
    helper.fill({"Topic": "honey"})
    QTest.keyClick(helper.find("Topic"), Qt.Key.Key_Return)
    assert helper.profile.background().notes == ("honey", "Ana is my daughter.", "She keeps bees.")


def test_an_import_is_previewed_then_added_then_undone(helper, tmp_path):
    (tmp_path / "names.txt").write_bytes("Muñoz\nZoë".encode("cp1252"))
    helper.open_tab("Import")
    helper.choose_file("Choose files…", tmp_path / "names.txt")
    assert [entry.text for entry in wait_until(lambda: helper.find("Preview").items)] == ["Muñoz", "Zoë"]
    assert helper.profile.entries.own("word") == []
    assert "Muñoz, Zoë" in helper.find("Alphabet").currentText()
    helper.press("Add these")
    wait_until(lambda: helper.status == "Imported from names.txt: 2 new words.")
    assert helper.profile.entries.own("word") == ["Zoë", "Muñoz"]
    helper.press("Undo the last import")
    helper.confirm("Undo the import")
    assert helper.profile.entries.own("word") == []
    (tmp_path / "names.xlsx").write_text("not a workbook")
    helper.choose_file("Choose files…", tmp_path / "names.xlsx")
    wait_until(lambda: helper.status.startswith("names.xlsx: It is damaged"))


def test_an_open_preview_is_not_lost_to_another_drop_or_to_closing_without_a_question(helper, tmp_path):
    helper.drop(write(tmp_path, "first.txt", "Biscuit"))
    wait_until(lambda: helper.find("Preview").items)
    helper.drop(write(tmp_path, "second.txt", "Zebedee"))
    helper.confirm("Go back")
    helper.open_tab("Words")
    helper.press("Close")
    helper.confirm("Go back")
    assert [item.text for item in helper.find("Preview").items] == ["Biscuit"]
    helper.press("Close")
    helper.confirm("Close anyway")
    assert not helper.window.isVisible() and helper.profile.entries.own("word") == []


def test_a_long_text_that_is_being_typed_outlasts_a_click_an_outside_change_and_close(helper):
    toast = helper.profile.texts.save(Text("Toast", "To Ana."))
    helper.open_tab("Long texts")
    helper.click_row("Long texts", 0)
    helper.fill({"Text": "To Ana and Tom."})
    helper.profile.texts.save(Text("Story", "Once."))
    helper.window.session.changed.emit()
    helper.click_row("Long texts", 1)
    helper.press("Close")
    helper.confirm("Go back")
    helper.press("Save changes")
    assert toast._replace(text="To Ana and Tom.") in helper.profile.texts.all()
    assert len(helper.find("Long texts", QTableView).items) == 2
    helper.press("Close")
    assert not helper.window.isVisible()


def test_a_program_that_was_typed_in_is_not_lost_to_closing(helper):
    helper.open_tab("Programs")
    helper.fill({"Program": "notepad"})
    helper.press("Close")
    helper.confirm("Go back")
    assert helper.find("Program").text() == "notepad"


def test_hear_it_tries_the_pronunciation_of_a_name_that_is_also_a_small_word(helper, recorder):
    helper.open_tab("Words")
    helper.fill({"Word or name": "Do", "Sounds like": "doctor doe from the clinic in town"})
    helper.press("Hear it")
    wait_until(lambda: recorder.audible_seconds > 1)


def test_scrolling_over_a_menu_changes_no_setting(helper):
    menu = helper.find("Select by")
    QTest.wheelEvent(helper.window.windowHandle(), menu.mapTo(helper.window, QPointF(9, 9)), QPoint(0, -120))
    assert helper.profile.settings().gaze.method == "dwell"


def test_a_document_is_learned_backed_up_removed_and_restored(helper, tmp_path):
    (tmp_path / "letter.txt").write_text("We sailed to Zanzibarra. I miss Zanzibarra.")
    helper.open_tab("Documents")
    helper.choose_file("Add a document…", tmp_path / "letter.txt")
    helper.fill({"Try it": "zanz"})
    wait_until(lambda: "Zanzibarra" in helper.find("Words offered").text())
    helper.open_tab("Backup")
    helper.choose_file("Save a backup…", tmp_path / "all")
    helper.choose_file("Export words and phrases…", tmp_path / "words.csv")
    assert ("phrase", "I need suction.", "Urgent", "", "") in csv_rows((tmp_path / "words.csv").read_bytes())
    helper.open_tab("Documents")
    helper.find("Documents", QTableView).selectRow(0)
    helper.press("Remove")
    helper.confirm("Remove")
    wait_until(lambda: "Zanzibarra" not in helper.find("Words offered").text())
    helper.open_tab("Backup")
    helper.choose_file("Restore a backup…", tmp_path / "all.sayso")
    helper.confirm("Restore")
    helper.open_tab("Documents")
    wait_until(lambda: "Zanzibarra" in helper.find("Words offered").text())
    helper.open_tab("Backup")
    helper.press("Undo the last restore")
    helper.confirm("Undo the restore")
    assert helper.profile.documents.all() == []


def test_history_shows_only_when_asked_for_and_is_erased_only_when_confirmed(helper):
    for text in "My code is zorblat", "Good morning":
        helper.profile.keep_message(Lesson(text, "a"))
    helper.open_tab("History")
    assert helper.find("Past messages").items == []
    helper.fill({"Search history": "code"})
    helper.press("Search")
    helper.find("Past messages").selectAll()
    for answer, holding in ("Cancel", 1), ("Erase", 0):
        helper.press("Erase selected")
        helper.confirm(answer)
        assert len(files_holding(helper.profile.folder, "zorblat")) == holding
    assert [message.text for message in helper.profile.history.search()] == ["Good morning"]


def test_erasing_a_message_warns_of_what_dictation_loses_once_it_has_learned(helper):
    assert "dictation" not in history.erasure_of_all(helper.profile, None).text
    helper.profile.personal_models.add(b"weights", "personal")
    assert "dictation" in history.erasure_of_all(helper.profile, None).text


def test_every_setting_is_on_the_settings_tab_and_a_change_is_saved(helper):
    helper.open_tab("Settings")
    shown = {widget.accessibleDescription() for widget in helper.window.findChildren(QWidget)}
    assert {setting.help.replace("`", "") for setting in all_settings().values()} <= shown
    QTest.keyClick(helper.find("Theme"), Qt.Key.Key_Down)
    assert helper.profile.settings().display.theme == "light"
    assert helper.window.palette().window().color().lightness() > 200


def test_many_recordings_are_added_at_once_and_a_bad_one_is_named(helper, tmp_path):
    files = [tmp_path / name for name in ("Good_night.wav", "Broken.wav", "Thank you.wav")]
    for file in files:
        soundfile.write(file, tone(440, 0.2), RATE)
    files[1].write_text("not a sound")
    helper.open_tab("Recordings")
    helper.choose_file("Use a sound file…", *files)
    wait_until(lambda: helper.shows("Remarks") and "Broken.wav" in helper.find("Remarks").toPlainText())
    helper.press("Add these")
    wait_until(lambda: helper.status.endswith("2 recordings."))
    helper.open_tab("Recordings")
    assert [take.text for take in helper.find("Recordings", QTableView).items] == ["Thank you.", "Good night."]


def test_a_phrase_has_several_takes_of_which_one_is_chosen_saved_and_removed(helper, tmp_path):
    helper.open_tab("Recordings")
    for number, seconds in enumerate((0.5, 1.5)):
        soundfile.write(file := tmp_path / f"{number}.wav", tone(440, seconds), RATE)
        helper.fill({"What is said": "Good night."})
        helper.choose_file("Use a sound file…", file)
    table = helper.find("Recordings", QTableView)
    assert [(round(take.seconds, 1), take.plays) for take in table.items] == [(0.5, True), (1.5, False)]
    assert table.chosen() == [table.items[1]]
    helper.press("Change…")
    helper.pick_action("Use this take")
    assert [take.plays for take in table.items] == [False, True]
    helper.choose_file("Save…", tmp_path / "copy.wav")
    helper.press("Remove")
    assert (tmp_path / "copy.wav").read_bytes() == file.read_bytes()
    helper.confirm("Remove")
    assert [(round(take.seconds, 1), take.plays) for take in table.items] == [(0.5, True)]
    assert helper.profile.entries.own("phrase") == ["Good night."]


def test_a_changed_dose_does_not_play_the_old_recording_and_the_caregiver_is_told(helper):
    helper.profile.entries.add(Entry("phrase", "Give me 5 ml.", "Medicine"))
    helper.profile.recordings.save("give me 5 ml", "Give me 5 ml.", b"the sound")
    helper.open_tab("Phrases")
    helper.click_row("Phrases", 0)
    helper.fill({"Phrase": "Give me 10 ml."})
    helper.press("Save changes")
    assert "does not play for it" in helper.status and helper.profile.recordings.sound("give me 10 ml") is None


def test_what_an_earlier_restore_set_aside_is_brought_back(helper, tmp_path):
    helper.open_tab("Backup")
    helper.choose_file("Save a backup…", tmp_path / "old.sayso")
    helper.profile.recordings.save("hello", "Hello", b"the only copy")
    for _ in range(2):
        helper.choose_file("Restore a backup…", tmp_path / "old.sayso")
        helper.confirm("Restore")
    helper.press("Go back further…")
    (choice,) = [action for action in helper.window.findChildren(QAction) if "1 recording" in action.text()]
    choice.parent().close()
    choice.trigger()
    helper.confirm("Bring it back")
    assert helper.profile.recordings.sound("hello") == b"the only copy"


def test_every_tab_fits_under_the_users_keys_on_a_small_screen_with_a_task_bar(helper):
    helper.window.resize(1264, 392)
    for at in range(helper.window.tabs.count()):
        helper.window.tabs.setCurrentIndex(at)
        QCoreApplication.processEvents()
        wait_until(lambda: not helper.window.tabs.currentWidget().verticalScrollBar().maximum(), 5, f"tab {at}")
        assert helper.window.height() == 392


def test_a_number_with_a_comma_is_read_whole_or_refused_aloud(qapp):
    refusals = []
    box = NumberBox(refusals.append)
    box.setKeyboardTracking(False)
    box.setRange(10, 2000)
    for decimals, typed, value in (2, "62,5", 62.5), (0, "1,200", 1200), (0, "55,5", 1200), (0, "5000", 1200):
        box.setDecimals(decimals)
        box.selectAll()
        QTest.keyClicks(box, typed)
        QTest.keyClick(box, Qt.Key.Key_Return)
        assert box.value() == value
    assert list(dict.fromkeys(refusals)) == [
        f"“{typed}” is not a whole number from 10 to 2000" for typed in ("55,5", "5000")
    ]


def test_listening_with_no_microphone_says_why(helper):
    session = helper.window.session
    session.change_setting(all_settings()["listening.device"], "Unplugged")
    session.change_setting(all_settings()["listening.mode"], "always")
    wait_until(lambda: "cannot hear" in helper.status)
    assert helper.find("Status").property("role") == "problem" and "microphone" in helper.status
