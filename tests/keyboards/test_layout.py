import string

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keyboards.geometry import Rect
from keyboards.layout import FOLDER, load_layout
from keyboards.likelihood import key_likelihoods

AREA = Rect(0, 3, 11, 3)
QWERTY = load_layout("qwerty").place(AREA)


@pytest.mark.parametrize("name", [file.stem for file in FOLDER.glob("*.toml")])
def test_keys_fill_the_keyboard_and_backspace_stays_put(name):
    keys = load_layout(name).place(AREA)
    assert sum(rect.width * rect.height for rect in keys.values()) == pytest.approx(33)
    assert keys["backspace"] == QWERTY["backspace"]


@pytest.mark.parametrize("name", ["qwerty", "abc", "spanish"])
def test_letter_layouts_have_every_key_of_the_protocol(name):
    assert {*string.ascii_lowercase, *"',.?", "space"} <= load_layout(name).place(AREA).keys()


def test_a_gaze_at_the_centre_leaves_a_little_doubt():
    likelihoods = key_likelihoods("g", QWERTY["g"].centre, QWERTY)
    assert set(likelihoods) == set("gfhtb")
    assert 0.95 < likelihoods["g"] < 1


def test_a_gaze_near_an_edge_favours_that_neighbour():
    x, y = QWERTY["g"].centre
    likelihoods = key_likelihoods("g", (x + 0.45, y), QWERTY)
    assert likelihoods["g"] > likelihoods["h"] > 0.3
    assert "f" not in likelihoods


@settings(derandomize=True, deadline=None)
@given(st.sampled_from(sorted(QWERTY)), st.floats(-20, 30), st.floats(-20, 30))
def test_the_selected_key_is_never_outranked(selected, x, y):
    likelihoods = key_likelihoods(selected, (x, y), QWERTY)
    assert sum(likelihoods.values()) == pytest.approx(1)
    assert likelihoods[selected] == max(likelihoods.values())
