"""Tracker software that clicks as well as, or instead of, moving the pointer. The tracker is a stand-in."""

from types import SimpleNamespace

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from aac_app.composer.screen import SentencesPanel
from keyboards.geometry import Point
from predictors.requests import ExpandRequest, WordsRequest
from tests.aac_app.gaze.smoothing import Smoothing
from tests.support.gazing import SAMPLE_S

# Seconds into a look. Sayso's own dwell takes 0.5 s for a letter, and 0.625 s for a command.
CLICKS = {
    "early": [0.3],
    "together": [0.55],
    "late": [1.2],
    "double": [0.3, 0.33],
    "late double": [0.9, 1.0],
    "repeating": [0.35, 0.7, 1.05, 1.4, 1.75],
}
each_tracker = pytest.mark.parametrize("times", CLICKS.values(), ids=CLICKS)


def click(eyes):
    spot = eyes.window.mapFromGlobal(QPointF(*eyes.pointer)).toPoint()
    QTest.mouseClick(eyes.window, Qt.MouseButton.LeftButton, pos=spot)


def look_and_click(eyes, where, times, **how):
    point, start = eyes.centre(where) if isinstance(where, str) else where, eyes.now
    for time in times:
        eyes.look(point, start + time - eyes.now, **how)
        click(eyes)
    eyes.look(point, 0.1, **how)


def jump_and_click(eyes, target_id, wait=0.0, by=0):
    x, y = eyes.centre(target_id)
    eyes.pointer = Point(x + by, y)
    eyes.freeze(wait)
    click(eyes)


def glide(eyes, target_id):
    """As a hand does: gathering speed, and then losing it."""
    start, end = eyes.pointer, eyes.centre(target_id)
    for step in range(1, 21):
        share = 3 * (step / 20) ** 2 - 2 * (step / 20) ** 3
        eyes.sample(Point(*(round(a + (b - a) * share) for a, b in zip(start, end, strict=True))))


@each_tracker
def test_one_look_types_one_letter_and_a_glance_away_doubles_it(eyes, user, times):
    for letter in "hello":
        eyes.glance_at_message()
        look_and_click(eyes, f"key:{letter}", times)
    assert user.text == "Hello"


@pytest.mark.parametrize("smoothing", [{"share": 0.15}, {"share": 0.2, "dead_zone": 10}, {"window": 10}])
def test_a_smoothed_pointer_that_clicks_again_and_again_types_once(eyes, user, smoothing):
    steady, sample = Smoothing(**smoothing), eyes.sample
    eyes.sample = lambda point: sample(steady(point))
    eyes.look(eyes.at(5, 0.5), 1)
    for letter in "help":
        look_and_click(eyes, f"key:{letter}", [0.6, 1.2, 1.8])
    assert user.text == "Help"


@each_tracker
@pytest.mark.parametrize("key", ["speak", "call", "more", "undo", "rest"])
def test_a_second_click_undoes_no_command_and_presses_no_new_key(eyes, key, times):
    eyes.select("key:h", "key:i")
    look_and_click(eyes, key, times)
    assert eyes.selected[2:] == [key]


def test_a_click_opens_a_group_of_large_keys_and_no_more(eyes, user):
    user.composer.change_settings(display={"large_keys": True})
    eyes.glance_at_message()
    look_and_click(eyes, "group:key:a", CLICKS["repeating"])
    assert eyes.selected == ["group:key:a"]


@pytest.mark.parametrize("times", [[], [0.2], [0.7], [0.2, 0.4, 0.6]])
def test_clicks_do_not_hurry_delete(eyes, user, times):
    eyes.select("key:a", "key:b", "key:c", "key:d")
    start = eyes.now
    look_and_click(eyes, "backspace", times)
    eyes.look("backspace", start + 0.9 - eyes.now)
    assert user.text == "Abc"
    eyes.look("backspace", 0.4)
    assert user.text == "Ab"


def test_at_rest_clicks_neither_wake_nor_call_but_a_long_look_does(eyes, user):
    eyes.select("rest")
    for key in "wake", "call", "wake":
        look_and_click(eyes, key, [0.3, 0.6, 0.9])
    for _ in range(5):  # asleep, with the pointer frozen on Wake
        eyes.freeze(1)
        click(eyes)
    assert eyes.selected == ["rest"]
    eyes.glance_at_message()
    look_and_click(eyes, "wake", [0.5, 1, 1.5, 2, 2.5, 3])
    assert eyes.selected == ["rest", "wake"]


def test_at_rest_a_pointer_with_no_tremor_wakes_by_a_long_look_or_an_aimed_click(eyes):
    eyes.freeze(SAMPLE_S)
    jump_and_click(eyes, "rest")
    for key in "wake", "call":
        jump_and_click(eyes, key, wait=0.6)
    assert eyes.selected == ["rest"]
    jump_and_click(eyes, "wake")
    assert eyes.selected == ["rest", "wake"]


def test_a_click_picks_no_word_while_a_low_tracker_reads_the_last_sentence(eyes, user):
    eyes.select("key:h", "key:a", "key:y")
    user.receive(ExpandRequest, *(f"How are {who}?" for who in ("you", "yours", "your eyes", "your legs", "yaks")))
    user.receive(WordsRequest, "hay", "haystack", "hayloft")
    screen = user.composer.screen
    text = next(panel.rect for panel in screen.panels if isinstance(panel, SentencesPanel))
    assert screen.target("word:1").action
    eyes.look(eyes.at(4, text.y + text.height - 0.2), 0.4)
    look_and_click(eyes, eyes.at(4, text.y + text.height + 0.2), [0.4, 0.8], tremor=4)
    assert eyes.selected[3:] == []


@pytest.mark.parametrize(("wait", "by"), [(0, 0), (0, 3), (0.1, 0), (0.3, 9), (1.0, 0)])
def test_software_that_only_jumps_and_clicks_can_double_a_letter(eyes, user, wait, by):
    for count, letter in enumerate("llandudnooo"):
        eyes.freeze(0.4)
        jump_and_click(eyes, f"key:{letter}", wait, by * (count % 2))
    eyes.freeze(5)
    assert user.text == "Llandudnooo"


def test_software_that_jumps_and_double_clicks_selects_once(eyes):
    for key in "key:h", "key:h", "call", "more":
        eyes.freeze(0.6)
        jump_and_click(eyes, key)
        eyes.freeze(0.1)
        click(eyes)
    assert eyes.selected == ["key:h", "key:h", "call", "more"]


def test_software_that_only_clicks_works_docked(eyes, user):
    user.composer.services.desktop = SimpleNamespace()
    with user.composer.updating():
        user.composer.other_program.set_docked(True)
    assert QTest.qWaitForWindowExposed(eyes.window) and user.composer.screen.dock
    for letter in "all":
        eyes.freeze(0.6)
        jump_and_click(eyes, f"key:{letter}")
    assert user.text == "All"


def test_a_helpers_mouse_takes_over_and_every_click_counts(eyes, user):
    eyes.select("key:a")
    eyes.freeze(2)
    glide(eyes, "key:l")
    eyes.freeze(0.2)
    for _ in range(2):
        click(eyes)
        eyes.freeze(0.1)
    for key in "rest", "wake":
        glide(eyes, key)
        click(eyes)
    assert eyes.selected == ["key:a", "key:l", "key:l", "rest", "wake"]


def test_a_head_mouse_that_clicks_after_the_dwell_selects_once(eyes):
    eyes.freeze(SAMPLE_S)
    for key in "key:h", "key:i", "speak", "more":
        glide(eyes, key)
        eyes.freeze(1.5)
        click(eyes)
    assert eyes.selected == ["key:h", "key:i", "speak", "more"]


def test_a_helpers_finger_stops_a_call_that_the_user_is_staring_at(eyes, user):
    eyes.window.show()
    assert QTest.qWaitForWindowExposed(eyes.window)
    eyes.select("call")
    finger, spot = QTest.createTouchDevice(), eyes.window.mapFromGlobal(QPointF(*eyes.pointer)).toPoint()
    QTest.touchEvent(eyes.window.windowHandle(), finger).press(0, spot).commit()
    QTest.touchEvent(eyes.window.windowHandle(), finger).release(0, spot).commit()
    eyes.look("call", 2)
    assert eyes.selected == ["call", "call"] and not user.composer.services.sounds.calling


def test_a_press_through_accessibility_needs_no_pointer(eyes, user):
    eyes.glance_at_message()
    for key in "key:o", "key:f", "key:f":
        eyes.window.clicked.emit(key)
    assert user.text == "Off"
