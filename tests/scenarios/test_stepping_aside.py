"""Stepping aside for the tracker's own software."""

import subprocess
from contextlib import closing
from itertools import product

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from aac_app.composer.pages.other_windows import UNSEEN_S, AsidePage
from aac_app.shell.on_top import PATIENCE, OnTop
from keyboards.geometry import Point
from tests.support.display import require
from tests.support.waiting import emissions, wait_until

USUAL_DOTS = {*product((0.05, 0.1, 0.5, 0.9, 0.95), repeat=2), *product((0.3, 0.7), repeat=2)}


def step_aside(app, **settings):
    composer = app.composer
    for target_id in "key:h", "key:i", "more", "tools", "aside":
        composer.select(target_id)
    composer.change_settings(**settings)
    assert [key.id for key in composer.screen.targets] == ["call", "wake"]


@pytest.mark.parametrize("large_keys", [False, True])
def test_only_two_keys_are_left_and_no_usual_dot_is_under_them(open_app, large_keys):
    app = open_app()
    window, before = app.window, app.window.geometry()
    step_aside(app, display={"large_keys": large_keys})
    monitor, on_top = window.screen().geometry(), OnTop(window)
    for _ in range(2 * PATIENCE):
        on_top.check()
    assert window.is_aside and window.mask().rectCount() == 2
    for x, y in USUAL_DOTS:
        dot = QPointF(x * monitor.width(), y * monitor.height())
        assert not app.composer.screen.target_at(window.on_grid(dot)), (x, y)
    app.composer.select("wake")
    assert (app.composer.draft.text, window.size(), window.mask().isEmpty()) == ("Hi", before.size(), True)


def test_a_look_as_long_as_a_calibration_dots_selects_nothing(eyes):
    eyes.composer.open(AsidePage(eyes.composer))
    for target_id in "call", "wake":
        eyes.look(target_id, 1.7)
        eyes.look(Point(900, 600), 0.5)
    assert not eyes.selected
    eyes.look("wake", 2.6)
    assert eyes.selected[:1] == ["wake"]


def test_sayso_comes_back_by_itself_if_the_gaze_never_reaches_its_keys(user):
    composer = user.composer
    composer.open(page := AsidePage(composer))
    page.advance(0)
    page.advance(UNSEEN_S - 1)
    assert composer.screen.target("wake").hint == "Back soon"
    page.advance(UNSEEN_S)
    assert not composer.screen.aside


def test_opening_sayso_again_brings_the_keyboard_back(open_app):
    app = open_app()
    step_aside(app)
    OnTop(app.window).come_forward()
    assert not app.window.is_aside


def test_scanning_brings_sayso_back(open_app):
    require("xdotool")
    app = open_app()
    step_aside(app, gaze={"method": "scan", "scan_step_ms": 600})

    presses, lit = emissions(app.window.switched), lambda: app.gaze.input.highlighted

    def press():
        subprocess.run(["xdotool", "key", "F8"], check=True)
        QTest.qWait(300)
        return presses

    wait_until(press)  # the catcher has started, and so has the scanning
    assert lit() == {"call", "wake"}
    press()
    wait_until(lambda: lit() == {"wake"}, 10)
    press()
    wait_until(lambda: not app.window.is_aside, 10)


def test_a_switch_that_cannot_be_caught_brings_the_whole_keyboard_back(open_app):
    require("Xvfb")
    display = pytest.importorskip("Xlib.display", reason="needs the pynput extra")
    with closing(display.Display()) as other_program:
        other_program.screen().root.grab_key(other_program.keysym_to_keycode(ord(" ")), 0, False, 1, 1)
        other_program.sync()
        app = open_app()
        app.composer.other_program.set_docked(True)
        step_aside(app, gaze={"method": "scan"})
        wait_until(lambda: not app.composer.screen.floats)
    assert (app.composer.draft.text, app.composer.notices.all()[0].title) == ("Hi", "Switch not heard")
