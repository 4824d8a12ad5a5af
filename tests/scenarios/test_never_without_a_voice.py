"""The whole app in one process: real window, predictors, voice and speaker."""

from contextlib import closing

import psutil
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from aac_app.composer.screen import TextPanel
from aac_app.profile.storage.files import DATABASE
from aac_app.profile.store import Profile
from aac_app.shell import upkeep
from aac_app.voice import synthesiser
from predictors.requests import Lesson, Turn
from tests.support.waiting import wait_until

HELPER_WINDOW = "aac_app.shell.helper_window"


def position(app, target_id):
    centre = app.window.on_desktop(app.composer.screen.target(target_id).rect).center()
    return app.window.mapFromGlobal(QPointF(centre)).toPoint()


def click(app, *ids):
    for target_id in ids:
        QTest.mouseClick(app.window, Qt.MouseButton.LeftButton, pos=position(app, target_id))


def test_mouse_touch_and_keyboard_work_with_no_tracker(open_app, recorder):
    app = open_app()
    assert QTest.qWaitForWindowExposed(app.window)
    click(app, "key:h")
    finger, spot = QTest.createTouchDevice(), position(app, "key:i")
    QTest.touchEvent(app.window.windowHandle(), finger).press(0, spot).commit()
    QTest.touchEvent(app.window.windowHandle(), finger).release(0, spot).commit()
    QTest.keyClicks(app.window, " therx")
    QTest.keyClick(app.window, Qt.Key.Key_Backspace)
    QTest.keyClicks(app.window, "e")
    assert app.composer.draft.text == "Hi there"
    QTest.keyClick(app.window, Qt.Key.Key_Return)
    wait_until(lambda: recorder.audible_seconds > 0.3)


def test_a_caregiver_types_the_partners_words_above_the_message(open_app):
    app = open_app()
    QTest.keyClicks(app.window, "y")
    QTest.keyClick(app.window, Qt.Key.Key_Tab)
    QTest.keyClicks(app.window, "Some <b>tea</b>?")
    QTest.keyClick(app.window, Qt.Key.Key_Return)
    assert app.composer.conversation.turns == (Turn("partner", "Some <b>tea</b>?"),)
    assert (app.composer.screen.panels[0].partner, app.composer.draft.text) == ("Some <b>tea</b>?", "Y")


def test_speak_is_stop_while_speech_plays(open_app, recorder):
    app = open_app()
    QTest.keyClicks(app.window, "this goes on and on " * 20)
    click(app, "speak")
    wait_until(lambda: recorder.audible_seconds > 0.2)
    assert app.composer.screen.target("speak").label == "Stop"
    click(app, "speak")
    recorder.take()
    recorder.take()
    assert len(recorder.take()) == 0
    assert app.composer.screen.target("speak").label == "Speak"


def test_with_no_voice_the_text_is_shown_large_and_call_still_rings(open_app, recorder, monkeypatch):
    monkeypatch.setattr(synthesiser, "WORKER", "keyboards.geometry")  # a voice process that ends at once
    app = open_app()
    QTest.keyClicks(app.window, "help me")
    click(app, "speak")
    wait_until(lambda: any(isinstance(p, TextPanel) and p.text == "Help me" for p in app.composer.screen.panels))
    click(app, "call")
    wait_until(lambda: recorder.audible_seconds > 2.5)  # more than one round
    click(app, "call")
    assert not app.loudspeaker.calling


def test_what_was_said_before_is_known_at_the_next_start(open_app, folder):
    with closing(Profile.open(folder)) as profile:
        for text in "Call Zbigniewa", "Ask Zbigniewa", *(f"Filler {number}" for number in range(200)):
            profile.keep_message(Lesson(text, "earlier"))
    app = open_app()
    QTest.keyClicks(app.window, "call zb")
    wait_until(lambda: "Zbigniewa" in app.composer.suggestions.words.shown)


def test_a_damaged_profile_is_kept_aside_and_the_user_can_speak(open_app, folder, recorder):
    (folder / DATABASE).write_bytes(b"not a database" * 100)
    app = open_app()
    assert app.composer.notices.all()[0].problem
    click(app, "more", "yes")
    wait_until(lambda: recorder.audible_seconds > 0.1)
    assert any(file.read_bytes() == b"not a database" * 100 for file in folder.rglob("*") if file.is_file())


def notice_titles(app):
    return [notice.title for notice in app.composer.notices.all()]


def test_backups_that_fail_are_noticed_until_they_work_again(open_app, folder, monkeypatch):
    for wait in "FIRST_BACKUP_S", "BACKUP_S", "FLUSH_S":
        monkeypatch.setattr(upkeep, wait, 0.05)
    (folder / "backups").write_text("a file in the folder's place")
    app = open_app()
    wait_until(lambda: "No backup" in notice_titles(app))
    assert "No backup" in [notice.title for notice in app.composer.screen.panels[0].notices], "on the main screen"
    (folder / "backups").unlink()
    wait_until(lambda: "No backup" not in notice_titles(app) and any(folder.glob("backups/auto-*")))


def test_set_up_that_dies_as_it_opens_is_reported(open_app):
    app = open_app()
    app.other_windows.open("set-up")
    (child,) = wait_until(lambda: [each for each in psutil.Process().children() if HELPER_WINDOW in each.cmdline()])
    child.kill()
    wait_until(lambda: "No set-up" in notice_titles(app))
