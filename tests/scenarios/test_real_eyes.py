"""Gaze that is offset, scattered and interrupted, on the real window."""

from math import cos, sin, tau

import pytest

from keyboards.geometry import Point, Rect
from keyboards.targets import Kind
from predictors.requests import ExpandRequest, WordsRequest

DEGREE = 50  # pixels of a 12-inch screen 1280 wide, at 60 cm


def state(user):
    return user.composer.notices.all()[0].title


@pytest.mark.parametrize("pointer", ["scatters", "freezes"])
def test_eyes_shut_for_ten_seconds_type_nothing(eyes, user, pointer):
    eyes.select("key:h", "key:i")
    eyes.look("key:g", 0.2)
    if pointer == "scatters":
        eyes.look("key:g", 10, tremor=150)
    else:
        eyes.freeze(10)
        assert state(user) == "Pointer: eyes lost"
    assert user.text == "Hi"
    eyes.select("key:m")
    assert state(user) == "Pointer: tracking"


@pytest.mark.parametrize("large_keys", [False, True])
def test_ten_minutes_of_wandering_gaze_do_not_end_a_rest(eyes, user, large_keys):
    user.type("hi")
    user.composer.change_settings(display={"large_keys": large_keys})
    eyes.select("rest")
    end, random = eyes.now + 600, eyes.random
    while eyes.now < end:
        eyes.look(eyes.at(random.uniform(-1, 12), random.uniform(-1, 7)), min(random.lognormvariate(-1.2, 0.5), 0.9))
        eyes.freeze(random.choice([0, 0, 0, 0.2, 3]))
    assert eyes.selected[2:] == ["rest"]
    eyes.select("wake")
    assert (user.text, user.composer.screen.resting) == ("Hi", False)


def test_rest_dims_even_the_light_theme(eyes, user):
    def brightness():
        eyes.window.show_screen(user.composer.screen, "light")
        image = eyes.window.grab().toImage()
        return max(image.pixelColor(x, y).lightness() for x in range(0, 1280, 4) for y in range(0, 720, 4))

    awake = brightness()
    user.select("rest")
    assert brightness() < 0.65 * awake


@pytest.mark.parametrize("direction", range(8))
def test_delete_works_a_degree_off_in_any_direction(eyes, user, direction):
    user.type("hi")
    x, y = eyes.centre("backspace")
    spot = Point(x + DEGREE * cos(direction * tau / 8), y + DEGREE * sin(direction * tau / 8))
    eyes.glance_at_message()
    eyes.look(spot, 2, until=lambda: user.text != "Hi")
    assert user.text == "H"


@pytest.mark.parametrize("layout", ["qwerty", "abc", "spanish"])
def test_no_neighbour_of_delete_leaves_the_page_or_destroys_text(user, layout):
    user.composer.change_settings(display={"layout": layout})
    screen = user.composer.screen
    delete = screen.target("backspace").rect
    around = Rect(delete.x - 1, delete.y - 1, 3, 3).cells(3, 3)
    kinds = {target.kind for cell in around if (target := screen.target_at(cell.centre))}
    assert kinds == {Kind.BACKSPACE, Kind.LETTER, Kind.WORD}


@pytest.fixture
def offered(user):
    user.type("ty")
    user.receive(ExpandRequest, "Thank you.", "Thanks, yes.", "Tell you.", "That's yours.", "Take yours.")
    user.receive(WordsRequest, "type", "typed", "typing", "types", "tyre")
    return user.composer.screen.panels[1].rect


@pytest.mark.parametrize("degrees", [0.5, 1, 1.5])
def test_reading_the_last_sentence_through_a_low_tracker_picks_no_word(offered, eyes, degrees):
    eyes.look("key:y", 0.3)
    for word in range(12):
        x, y = eyes.at(offered.x + 0.7 + 0.42 * word, offered.y + offered.height * 0.9)
        eyes.look(Point(x, y + degrees * DEGREE), 0.25)
    assert eyes.selected == []


def test_pondering_the_last_sentence_picks_no_word_and_a_look_at_a_word_does(offered, eyes):
    for line in range(5):
        x, y = eyes.at(offered.x + 1.8, offered.y + offered.height * (line + 0.5) / 5)
        eyes.look(Point(x, y + DEGREE), 3 if line == 4 else 0.3, tremor=4)
    assert eyes.selected == []
    x, y = eyes.centre("word:1")
    eyes.look(Point(x, y + DEGREE / 2), 1)
    assert eyes.selected == ["word:1"]
