"""Simulated eyes on the real window, dwell and composer."""

import pytest

from keyboards.geometry import Point
from predictors.requests import ExpandRequest, WordsRequest


def test_nothing_fires_until_the_pointer_has_moved(eyes):
    eyes.freeze(5)
    assert eyes.selected == []


@pytest.mark.parametrize("path", [["more"], ["numbers"], ["more", "settings"], ["rest"], ["numbers", "shift"]])
def test_a_new_page_does_not_select_what_lands_under_the_gaze(eyes, path):
    eyes.select(*path[:-1])
    spot = eyes.centre(path[-1])
    eyes.select(path[-1])
    eyes.look(spot, 5, tremor=15)
    assert eyes.selected == path


def test_a_wobbly_gaze_still_selects_once(eyes):
    eyes.glance_at_message()
    for _ in range(24):
        eyes.look("key:g", 4 / 60)
        eyes.look(eyes.random.choice(["key:f", "key:h", "key:t", "key:b"]), 1 / 60)
    assert eyes.selected == ["key:g"]


def test_a_blink_neither_selects_nor_loses_progress(eyes):
    eyes.glance_at_message()
    eyes.look("key:a", 0.4)
    eyes.freeze(0.2)
    assert eyes.selected == []
    eyes.look("key:a", 0.25)
    assert eyes.selected == ["key:a"]


def test_a_stare_types_one_letter(eyes, user):
    eyes.look("key:l", 5)
    assert user.text == "L"


def test_a_double_letter_can_be_typed_and_backspace_repeats(eyes, user):
    eyes.select(*(f"key:{letter}" for letter in "hello"))
    assert user.text == "Hello"
    eyes.look("backspace", 5)
    assert user.text == ""


@pytest.mark.parametrize("line", range(5))
def test_reading_a_sentence_selects_nothing(eyes, user, line):
    user.type("ty")
    user.receive(ExpandRequest, "Thank you.", "Thanks, yes.", "Tell you.", "That's yours.", "Take yours.")
    area = user.composer.screen.panels[1].rect
    eyes.selected.clear()
    for word in range(12):
        eyes.look(eyes.at(area.x + area.width * (word + 0.5) / 12, area.y + area.height * (line + 0.5) / 5), 0.25)
    assert eyes.selected == []


def test_every_pixel_of_the_keyboard_belongs_to_a_key(eyes, user):
    screen, window = user.composer.screen, eyes.window
    rows = [y / 720 * screen.rows for y in range(360, window.height())]
    columns = [x / 1280 * screen.columns for x in range(window.width())]
    # Keys are rectangles in rows, so every column at three heights and every row at three widths covers the edges.
    points = [(x, y) for x in columns for y in (3.5, 4.5, 5.5)] + [(x, y) for y in rows for x in (0, 5.5, 10.99)]
    assert all(screen.target_at(point).action for point in points)
    eyes.look(Point(1279, 719), 1, tremor=1)
    assert eyes.selected == ["key:space"]


@pytest.mark.parametrize(("kind", "request_type"), [("word", WordsRequest), ("sentence", ExpandRequest)])
def test_a_refresh_never_swaps_the_target_under_a_dwell(eyes, user, kind, request_type):
    user.type("w")
    user.receive(request_type, "Water", "Wait")
    eyes.glance_at_message()
    eyes.look(f"{kind}:0", 0.35)
    user.receive(request_type, "Why", "Well", "Who", "What", "When")
    assert user.labels(kind)[:2] == ["Water", "Wait"]
    eyes.look(f"{kind}:0", 0.5)
    assert user.text == "Water "


def test_a_suggestion_that_was_read_stays_after_the_gaze_leaves(eyes, user):
    user.type("w")
    user.receive(WordsRequest, "Water")
    eyes.glance_at_message()
    eyes.look("word:0", 0.3)
    user.receive(WordsRequest, "Why", "Well", "Who", "What", "When")
    eyes.look(eyes.at(5, 0.5), 1)
    assert user.labels("word") == ["Water", "Why", "Well", "Who", "What"]
    assert not user.composer.busy


def test_stop_does_not_turn_into_speak_under_a_dwell(eyes, user):
    user.sounds.speaking = True
    user.type("no")
    eyes.glance_at_message()
    eyes.look("speak", 0.35)
    user.sounds.speaking = False
    user.composer.refresh()
    eyes.look("speak", 3)
    assert (user.sounds.said, user.text) == ([], "No")


def test_rest_holds_until_a_long_look_at_wake(eyes, user):
    user.type("hi")
    eyes.select("rest")
    for _ in range(60):
        eyes.look(eyes.at(eyes.random.uniform(0, 11), eyes.random.uniform(0, 6)), 0.7)
    assert user.composer.screen.resting
    eyes.select("call", "wake")
    assert (user.sounds.calling, user.text, user.composer.screen.resting) == (True, "Hi", False)
