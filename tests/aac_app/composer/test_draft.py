import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aac_app.composer.draft import MAX_LENGTH, Draft
from aac_app.composer.editor import Editor


def typed(keys, draft=None):
    draft = draft or Draft()
    for key in keys:
        draft = draft.type(key)
    return draft


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("hi.n", "Hi. N"),
        ("hi. n", "Hi. N"),
        ("3.5", "3.5"),
        ("it is 3. 5 more", "It is 3. 5 more"),
        ("1,000 ", "1,000 "),
        ("y,p", "Y,p"),
        ("yes,please ", "Yes, please "),
        ("yes, i think i'm ok.", "Yes, I think I'm ok. "),
        ("what  ?", "What? "),
        ("well...so", "Well... So"),
        ("¿qué?", "¿Qué? "),
        ("  a", "A"),
        ("dear tom,\n\n\nhow", "Dear tom,\n\nHow"),
        ("it is 8.\n5 more", "It is 8.\n5 more"),
        ("so do i\n, no", "So do I\n, no"),
        ("see a.com\nok", "See a.com\nOk"),
        ("cafe\u0301", "Café"),
    ],
)
def test_spaces_and_capitals(keys, text):
    assert typed(keys).text == text


@pytest.mark.parametrize(
    ("keys", "text"), [(",", "Some water, "), ("?", "Some water? "), ("'s", "Some water's"), (" ", "Some water ")]
)
def test_a_mark_joins_a_picked_word(keys, text):
    assert typed(keys, typed("some w").pick_word("water")).text == text


@pytest.mark.parametrize(
    ("key", "text"),
    [("?", "You're leaving? "), (",", "You're leaving, "), (" ", "You're leaving "), ("n", "You're leaving. N")],
)
def test_the_key_after_a_picked_sentence_decides_how_it_ends(key, text):
    assert typed("yrl").pick_sentence("You're leaving.").type(key).text == text


def test_a_word_picked_after_a_comma_gets_its_space():
    assert typed("yes,pl").pick_word("please").text == "Yes, please "


def test_shift_reverses_the_automatic_case_once():
    assert typed("ab", typed("hi ").toggle_shift()).text == "Hi Ab"
    assert typed("ip", Draft().toggle_shift()).text == "ip"
    assert typed("hi ").toggle_shift().pick_word("rose").text == "Hi Rose "


def test_initials_skip_apostrophes_and_keep_their_doubt():
    draft = Draft().type("i", {"i": 0.7, "o": 0.3}).type("'").type("m").type("x").backspace()
    assert draft.initial_keys() == ({"i": 0.7, "o": 0.3}, {"m": 1.0})
    assert len(draft.word_keys()) == 3


def test_picks_in_the_middle_keep_the_rest():
    assert Draft("I want t", ".").pick_word("tea").text == "I want tea."
    assert Draft("I w", " tea.").pick_word("want").text == "I want tea."
    assert Draft("I wl", "tea.").pick_sentence("would like.").text == "I would like tea."
    assert Draft("Ty", "Good night.").pick_sentence("Thank you.").text == "Thank you. Good night."


def test_a_message_stops_growing_at_its_limit():
    full = Draft("a " * (MAX_LENGTH // 2))
    assert full.type("b") == full


MOVES = [Draft.left, Draft.right, Draft.word_left, Draft.word_right, Draft.to_start, Draft.to_end]
EDITS = st.one_of(
    st.sampled_from("ai1 \n.,?'¿ß\u0301👍\u200d").map(lambda key: lambda draft: draft.type(key)),
    st.sampled_from([*MOVES, Draft.backspace, Draft.delete, Draft.delete_word, Draft.toggle_shift]),
    st.sampled_from([lambda draft: draft.pick_word("tea"), lambda draft: draft.pick_sentence("Thank you.")]),
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(EDITS, max_size=30))
def test_every_change_can_be_undone_and_moving_changes_nothing(edits):
    editor, texts = Editor(Draft()), [""]
    for edit in edits:
        editor.change(edit(editor.draft))
        draft = editor.draft
        assert len(draft.word_keys()) == len(draft.word)
        assert all(move(draft).text == draft.text for move in MOVES)
        if draft.text != texts[-1]:
            texts.append(draft.text)
    for text in reversed(texts[:-1]):
        editor.undo()
        assert editor.draft.text == text
    assert not editor.can_undo


def test_a_title_ends_no_sentence_but_the_name_after_it_gets_its_capital():
    assert typed("oz", Draft("Ask Dr. ")).text == "Ask Dr. Oz"
    assert Draft("I saw the Dr. ").pick_word("today").text == "I saw the Dr. today "
    assert Draft("Ask Dr. o", " to come.").pick_sentence("Okafor.").text == "Ask Dr. Okafor to come."


def test_a_sentence_may_end_inside_single_quotes():
    assert Draft("She said 'no.' ").pick_word("why").text == "She said 'no.' Why "


def test_a_sentence_picked_at_the_end_of_a_line_keeps_its_mark_and_the_lines():
    assert Draft("We are w", "\nTom").pick_sentence("well.").new_line().finished() == "We are well.\n\nTom"


ADDITIONS = st.one_of(
    st.sampled_from("ai1 .,?!)-'\"@").map(lambda key: lambda draft: draft.type(key)),
    st.sampled_from([*MOVES, lambda draft: draft.pick_word("tea"), lambda draft: draft.pick_sentence("Thank you.")]),
    st.just(Draft.new_line),
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(ADDITIONS, max_size=25))
def test_only_new_line_changes_the_number_of_lines(edits):
    draft = Draft("One.\n", "two\nThree")
    for edit in edits:
        earlier, draft = draft, edit(draft)
        added = edit is Draft.new_line and not earlier.before.rstrip(" ").endswith("\n\n")
        assert draft.as_sent().count("\n") == draft.text.count("\n") == earlier.text.count("\n") + added
