"""Lines and paragraphs, changing a word of a long message, and putting a message away for later."""

from contextlib import closing
from types import SimpleNamespace

import pytest
from PySide6.QtGui import QTextLayout

from aac_app.composer import physical
from aac_app.composer.draft import MAX_LENGTH, Draft
from aac_app.composer.screen import CardPanel, MessagePanel
from aac_app.desktop.messages import Chord, KeysSent, Write
from aac_app.profile.store import Profile
from aac_app.profile.texts import Text
from tests.support.pictures import picture
from tests.support.profiles import files_holding
from tests.support.typist import HeldBackPredictions, Typist

LETTER = (
    "Dear Margaret,\n\nThank you for the flowers that you sent on Tuesday. They are on the kitchen table, where I can "
    "see them from my chair, and the whole house smells of spring. The nurse thinks that my breathing is a little "
    "better this week, so please do come over on Sunday and bring the children.\n\nMuch love always,\nTom"
)


def holding(text, profile=None):
    user = Typist(HeldBackPredictions(), profile)
    user.pressed, user.copied = [], []
    user.composer.services.desktop = SimpleNamespace(copy=user.copied.append, press=user.pressed.append)
    write(user, text)
    return user


def write(user, text):
    user.composer.edit(lambda _: Draft(text))


def kept(user):
    return [text.text for text in user.composer.profile.stored.texts.all()]


def test_lines_and_paragraphs_outlast_a_restart_undo_copy_send_and_speaking(folder):
    with closing(Profile.open(folder)) as profile:
        user = holding("", profile)
        user.type("dear tom,")
        user.select("more", "edit", "paragraph")
        physical.press(user.composer, "it is 8.")
        user.select("more", "edit", "new-line", "backspace", "undo")
        user.type("love ")
        user.select("more", "edit", "new-line")
    letter = "Dear tom,\n\nIt is 8.\nLove"
    with closing(Profile.open(folder)) as profile:
        saved = Typist(HeldBackPredictions(), profile).text
        user = holding(saved, profile)
        user.select("more", "tools", "copy", "more", "tools", "dock", "send")
        assert (user.copied, user.pressed) == ([letter], [Write(letter + "\n")])
        with user.composer.updating():
            user.composer.other_program.finish(KeysSent())
        assert user.text == ""
        user.select("undo", "speak")
        assert user.sounds.said == [letter]


def test_any_word_of_sixty_is_changed_in_five_selections_and_writing_goes_on_at_the_end():
    words, user = LETTER.split(), holding("")
    assert len(words) == 60
    selections = []
    user.composer.selected.connect(selections.append)
    for number, word in enumerate(words):
        write(user, LETTER + " ")
        selections.clear()
        user.select("more", "edit")
        if not user.composer.screen.target(f"place:{number}"):
            user.select("previous")
        user.select(f"place:{number}", "change-word")
        assert len(selections) <= 5
        user.type("zoo ")
        assert user.text.lower().split() == [
            *map(str.lower, words[:number]),
            "zoo" + word[len(word.rstrip(",.")) :],
            *map(str.lower, words[number + 1 :]),
        ]
        assert (user.text.count("\n"), user.composer.draft.after, user.composer.draft.pending) == (5, "", "")
        assert user.composer.screen.target("more")
        user.select("undo")
        assert user.text == LETTER + " "


@pytest.mark.parametrize(
    ("number", "keys", "word", "text"),
    [
        (2, ["remove-word"], "", "Dear Ann,\nAre well. Come soon.\nTom "),
        (4, ["remove-word"], "", "Dear Ann,\nWe are. Come soon.\nTom "),
        (5, ["add-before"], "do ", "Dear Ann,\nWe are well. Do come soon.\nTom "),
        (4, ["add-after"], "now ", "Dear Ann,\nWe are well now. Come soon.\nTom "),
        (5, [], "visit ", "Dear Ann,\nWe are well. Visit soon.\nTom "),
    ],
)
def test_a_word_is_added_or_removed_in_the_middle_of_a_letter(number, keys, word, text):
    user = holding("Dear Ann,\nWe are well. Come soon.\nTom ")
    user.select("more", "edit", f"place:{number}", "change-word", *keys)
    user.type(word)
    assert user.text == text


def test_a_look_at_a_word_puts_the_cursor_there_and_moves_no_key():
    user = holding(LETTER)
    assert not user.labels("place")
    user.select("more", "edit", "previous")
    before = [(key.id, key.rect) for key in user.composer.screen.targets]
    user.select("place:6")
    assert user.composer.draft.before.endswith("the flowers") and user.text == LETTER
    assert [(key.id, key.rect) for key in user.composer.screen.targets] == before
    user.select("keyboard")
    user.type(" and cake ")
    assert user.composer.draft.finished() == LETTER.replace("flowers", "flowers and cake")


@pytest.mark.parametrize("large_keys", [False, True])
def test_all_of_a_long_letter_can_be_read_with_no_key_under_the_eyes(large_keys):
    user, read = holding(f"{LETTER}\n\n" * 5), []
    user.select("more", "edit", "read-all")
    user.composer.change_settings(display={"large_keys": large_keys})
    for _ in range(int(user.composer.screen.target("next").hint.split()[-1])):
        read += next(panel for panel in user.composer.screen.panels if isinstance(panel, CardPanel)).text.split()
        user.select("next")
    assert read == LETTER.split() * 5


@pytest.mark.parametrize("docked", [False, True])
def test_sixty_words_show_whole_and_legible(qapp, monkeypatch, docked):
    user, drawn = holding(LETTER + " "), []

    def draw(layout, painter, origin, _formats):
        box = layout.boundingRect().translated(origin)
        clip = painter.clipBoundingRect()
        drawn.append((layout.font().pixelSize() >= 15, clip.top() - 1 <= box.top(), box.bottom() <= clip.bottom() + 2))

    monkeypatch.setattr(QTextLayout, "draw", draw)
    user.select(*(("more", "tools", "dock") if docked else ()), "more", "edit")
    assert any(isinstance(panel, MessagePanel) for panel in user.composer.screen.panels)
    picture(user.composer.screen)
    assert drawn == [(True, True, True)]


def test_a_parked_letter_comes_back_is_updated_in_its_place_and_can_be_erased(folder):
    with closing(Profile.open(folder)) as profile:
        user = holding(LETTER, profile)
        user.select("more", "edit", "park")
        assert (user.text, kept(user), profile.lessons()) == ("", [LETTER], [])
    with closing(Profile.open(folder)) as profile:
        user = holding("", profile)
        user.select("more", "texts", "text:0", "write-on")
        user.type("and all ")
        user.select("more", "edit", "park", "undo")
        user.type("here ")
        user.select("more", "edit", "park")
        assert kept(user) == [f"{LETTER} and all here"]
        user.select("more", "texts", "text:0", "change-text", "erase", "confirm")
        assert not user.composer.can_undo
    assert files_holding(folder, "Margaret") == []


def test_bringing_one_back_parks_the_message_and_no_text_is_written_over_by_another():
    user = holding(LETTER)
    user.select("more", "edit", "park")
    write(user, "Buy milk.")
    user.select("more", "texts", "text:0", "write-on")
    assert (user.text, kept(user)) == (LETTER + " ", ["Buy milk.", LETTER])
    write(user, "Ring the bank.")  # as History's Change does
    user.select("more", "edit", "park", "more", "texts", "text:2", "write-on", "speak")
    write(user, LETTER.replace("Margaret", "Ann"))
    user.select("more", "edit", "park")
    assert kept(user)[1:] == ["Ring the bank.", "Buy milk.", LETTER]


def test_nothing_is_parked_in_private():
    user = holding(LETTER)
    user.select("more", "edit", "park", "more", "private")
    write(user, "My secret.")
    user.select("more", "edit")
    assert user.composer.screen.target("park").action is None
    user.select("keyboard", "more", "texts", "text:0", "write-on")
    physical.press(user.composer, "hush ")
    user.composer.set_private(False)
    assert (user.text, kept(user)) == ("", [LETTER])


def test_a_text_too_long_for_a_message_is_not_cut():
    user = holding("")
    user.composer.profile.stored.texts.save(Text("Memoir", "Long. " * MAX_LENGTH))
    user.select("more", "texts", "text:0", "write-on")
    assert (user.text, user.composer.notices.all()[0].title) == ("", "Too long")


def test_ctrl_holds_for_one_letter_and_leaves_the_message_alone():
    user = holding("Hello ")
    user.select("more", "tools", "dock", "program", "control")
    assert len(user.labels("control")) == 26
    user.select("control:b")
    assert (user.pressed, user.text, user.labels("control")) == ([Chord(("ctrl", "b"))], "Hello ", [])
