"""The keyboard and its helpers' windows, over the real socket."""

import stat
import sys
from pathlib import Path

import pytest

from aac_app.composer.pages.other_windows import SetupPage
from aac_app.shell.channel import Line
from aac_app.shell.channel_messages import Claim, Dismiss, KeyboardIsOn
from tests.support.waiting import emissions, wait_until


@pytest.fixture
def app(open_app):
    return open_app()


def helper(folder):
    line = Line()
    wait_until(lambda: line.reach(folder))
    return line, emissions(line.received)


def claim(line, heard, seconds, screen=""):
    """Returns once the keyboard has taken it in."""
    heard.clear()
    line.send(Claim(screen, seconds))
    return wait_until(lambda: heard)


def is_covered(app):
    return isinstance(app.composer.page, SetupPage)


def test_a_window_in_the_background_leaves_the_other_windows_claim_alone(app, folder):
    set_up, clinic = helper(folder), helper(folder)
    claim(*clinic, 60)
    claim(*set_up, 0)
    assert is_covered(app)
    claim(*clinic, 0)
    assert not app.other_windows.in_use
    wait_until(lambda: not is_covered(app))


def test_a_window_on_another_screen_covers_nothing(app, folder):
    claim(*helper(folder), 60, "HDMI-9")
    assert app.other_windows.in_use and not is_covered(app)


def test_a_window_learns_that_the_user_took_the_screen_back_and_can_be_opened_again(app, folder):
    line, heard = helper(folder)
    claim(line, heard, 60)
    app.composer.select("keyboard")
    wait_until(lambda: Dismiss() in heard)
    claim(line, heard, 60)  # as if it had been on its way
    assert not is_covered(app)
    claim(line, heard, 0)
    claim(line, heard, 60)
    assert is_covered(app)


def test_a_claim_lapses_when_its_window_hangs_and_ends_when_it_dies(app, folder):
    line, heard = helper(folder)
    claim(line, heard, 0.5)
    wait_until(lambda: not is_covered(app))
    claim(line, heard, 600)
    assert is_covered(app)
    line.socket.abort()
    wait_until(lambda: not is_covered(app))


def test_a_window_knows_whether_a_keyboard_is_there_to_make_way_for(app, folder, tmp_path):
    assert not Line().reach(tmp_path / "another profile")
    assert claim(*helper(folder), 4) == [KeyboardIsOn(app.window.screen().name(), app.gaze.input.status)]


@pytest.mark.skipif(sys.platform == "win32", reason="there it is a named pipe")
def test_only_this_account_can_use_the_channel(app, folder):
    line, _ = helper(folder)
    assert stat.S_IMODE(Path(line.socket.fullServerName()).stat().st_mode) & 0o077 == 0
