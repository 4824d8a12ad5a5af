"""Only a key that the user can see fires. The windows are real, on the private X server."""

import subprocess
import sys
from contextlib import closing, contextmanager

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QRegion
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from aac_app.ui.visibility import is_visible_at
from tests.support.display import require
from tests.support.waiting import wait_until


@pytest.fixture
def eyes(eyes):
    require("Xvfb")
    eyes.window.show()
    assert QTest.qWaitForWindowExposed(eyes.window)
    return eyes


@contextmanager
def covered(eyes, *, flags=Qt.WindowType.Window, mask=None):
    with closing(QWidget(None, flags)) as cover:
        cover.setGeometry(eyes.window.geometry())
        if mask:
            cover.setMask(mask)
        cover.show()
        assert QTest.qWaitForWindowExposed(cover)
        yield


def select_by(user, method):
    user.composer.change_settings(gaze={"method": method})


@pytest.mark.parametrize("leave", [QWidget.hide, QWidget.showMinimized])
def test_a_window_that_is_away_selects_nothing(eyes, user, leave):
    eyes.select("key:h")
    leave(eyes.window)
    for key in "key:a", "speak", "call", "backspace":
        eyes.look(key, 2)
        eyes.window.clicked.emit(key)
    assert eyes.selected == ["key:h"]


def test_a_window_on_another_desktop_selects_nothing(eyes):
    # That is how a window manager takes it there, while to Qt it is still shown.
    subprocess.run(["xdotool", "windowunmap", "--sync", str(eyes.window.winId())], check=True)
    eyes.look("call", 2)
    assert eyes.selected == []


def test_another_program_hides_only_the_keys_under_it(eyes, tmp_path):
    with subprocess.Popen([sys.executable, "-m", "tests.support.other_program", tmp_path / "other.txt"]) as other:
        try:
            wait_until(lambda: not is_visible_at(eyes.window, eyes.centre("call")))
            eyes.look("call", 2)
            eyes.select("key:k")
        finally:
            other.kill()
    wait_until(lambda: is_visible_at(eyes.window, eyes.centre("call")))
    eyes.select("call")
    assert eyes.selected == ["key:k", "call"]


def test_a_key_that_comes_back_into_view_waits_for_a_new_look(eyes):
    with covered(eyes):
        eyes.look("call", 0.5)
        assert not eyes.link.input.progress
    eyes.look("call", 2)
    assert eyes.selected == []
    eyes.select("call")


@pytest.mark.parametrize("method", ["switch", "blink", "scan"])
def test_no_way_of_selecting_reaches_a_covered_key(eyes, user, method):
    def try_to_select():
        eyes.glance_at_message()
        for _ in range(3):
            eyes.look(key, 0.5)
            if method == "blink":
                eyes.freeze(1)
                eyes.look(key, 0.1)
            else:
                eyes.window.switched.emit()

    key = eyes.centre("key:a")
    select_by(user, method)
    with covered(eyes):
        try_to_select()
    assert eyes.selected == []
    try_to_select()
    assert eyes.selected


def test_an_overlay_that_lets_clicks_through_hides_nothing(eyes):
    with covered(eyes, flags=Qt.WindowType.WindowTransparentForInput):
        eyes.select("key:a")


def test_a_shaped_window_hides_only_what_it_covers(eyes):
    with covered(eyes, mask=QRegion(0, 0, 1280, 240)):
        eyes.look("call", 2)
        eyes.select("key:a")
    assert eyes.selected == ["key:a"]
