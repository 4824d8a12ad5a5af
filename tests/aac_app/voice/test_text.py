import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aac_app.voice.text import LONGEST_PIECE, sentences, without_markup


@pytest.mark.parametrize(
    "pieces",
    [["Hi.", "How are you?"], ["Ask Dr. Lee or Mrs. Ng for 3.5 mg."], ["At 9 a.m. please!", "Thanks"], []],
)
def test_sentences(pieces):
    assert sentences(" ".join(pieces)) == pieces


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.text("ab .?\n", max_size=30), st.integers(1, 60))
def test_splitting_loses_nothing_and_bounds_each_piece(text, repeats):
    pieces = sentences(text * repeats)
    assert "".join("".join(pieces).split()) == "".join(text.split()) * repeats
    assert all(0 < len(piece) <= LONGEST_PIECE for piece in pieces)


@pytest.mark.parametrize(
    ("text", "plain"),
    [("[[[volm 0]]]", "[ [ [volm 0] ] ]"), (" <silence/>", ", <silence/>"), ("a\0b\x01", "a b "), ("2 < 3", "2 < 3")],
)
def test_markup_is_defused(text, plain):
    assert without_markup(text) == plain
