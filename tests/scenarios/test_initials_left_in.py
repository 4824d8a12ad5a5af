"""Initials are not spoken, sent or learned as a word by accident, and spelled words pass with no more selections."""

from types import SimpleNamespace

import pytest

from aac_app.composer import physical
from aac_app.composer.screen import SignPanel
from aac_app.profile.entries import make_entry
from predictors.requests import ExpandRequest, Reading
from tests.support.typist import HeldBackPredictions, Typist

BREATHE = "I can't breathe."


@pytest.fixture
def user():
    user = Typist(HeldBackPredictions())
    user.passed_on = []
    user.composer.services.desktop = SimpleNamespace(copy=user.passed_on.append, press=user.passed_on.append)
    return user


def sign(user):
    return "".join(panel.text for panel in user.composer.screen.panels if isinstance(panel, SignPanel))


def enter(user):
    physical.press(user.composer, physical.Control.ENTER)


def test_speak_shows_the_sentence_and_speak_again_says_it():
    user = Typist()
    user.type("ictb")
    best = user.labels("sentence")[0]
    user.select("speak")
    assert (user.sounds.said, user.text) == ([], "Ictb")
    assert best in sign(user)
    user.select("speak")
    assert user.sounds.said == [lesson.text for lesson in user.composer.profile.stored.lessons()] == [best]


@pytest.mark.parametrize(
    "keys",
    [
        *("ictb", "inh", "iwlsw", "icb", "iaip", "cyhm", "pcmw", "ty", "hm", "ily", "y,p", "n,ty", "gm20m", "ICTB"),
        *("ictb ", "ictb.", "wayd?", "y,p ", "please mmhttl", "hello. ictb", "ictb please", "ictb. thank you"),
        *("cysif7:30", "iwagf-u"),
    ],
)
def test_initials_are_neither_spoken_nor_learned(user, keys):
    physical.press(user.composer, keys)
    enter(user)
    assert user.sounds.said == user.predictions.learned == user.composer.profile.stored.lessons() == []
    assert sign(user)


@pytest.mark.parametrize("ending", ["", " ", "."])
@pytest.mark.parametrize(
    "text",
    [
        *("help", "no", "ok", "hay", "itch", "ian", "tv", "uti", "hmm", "why", "thats", "i", "b, please", "no, thanks"),
        *("llandudno", "zbigniewa", "siobhan", "okafor", "we went to aberystwyth", "ask wojciech", "i need wster"),
        *("take 5mg", "vitamin b12", "1,000", "call muñoz", "ask NHS", "ask Tadhg"),
        *("x-ray", "well-known", "at 3:30"),
    ],
)
def test_spelled_words_are_spoken_at_once(user, text, ending):
    physical.press(user.composer, text + ending)
    user.select("speak")
    assert [said.lower() for said in user.sounds.said] == [(text + ending).strip().lower()]


@pytest.mark.parametrize("path", [(), ("more",), ("numbers",), ("more", "edit"), ("more", "be-heard", "show")])
def test_speak_asks_on_every_page(user, path):
    user.type("ictb")
    user.receive(ExpandRequest, BREATHE)
    user.select(*path, "speak")
    assert (user.sounds.said, BREATHE in sign(user)) == ([], True)
    user.select("speak")
    assert user.sounds.said == [BREATHE]


@pytest.mark.parametrize("large_keys", [False, True])
@pytest.mark.parametrize("docked", [False, True])
def test_speak_asks_in_every_layout(user, large_keys, docked):
    user.composer.other_program.set_docked(docked)
    user.type("ictb")
    user.receive(ExpandRequest, BREATHE)
    user.composer.change_settings(display={"large_keys": large_keys})
    user.select("speak")
    assert (user.sounds.said, BREATHE in sign(user)) == ([], True)
    user.select("speak")
    assert user.sounds.said == [BREATHE]


@pytest.mark.parametrize(
    ("keys", "sentence", "said"),
    [
        ("ictb ", BREATHE, BREATHE),
        ("cyhm?", "Can you hear me.", "Can you hear me?"),
        ("y,p ", "Yes, please.", "Yes, please."),
        ("ictb. help", BREATHE, f"{BREATHE} Help"),
    ],
)
def test_initials_that_were_finished_off_still_find_their_sentence(user, keys, sentence, said):
    user.type(keys)
    user.select("speak")
    asked = "".join(map("".join, user.predictions.latest(ExpandRequest).keys))
    assert asked == keys.split()[0].rstrip(".?")
    user.receive(ExpandRequest, "Another.", sentence)
    user.select("sentence:1", "speak")
    assert user.sounds.said == [said]


@pytest.mark.parametrize(
    ("chance", "ending", "is_asked"), [(0.9, "", True), (0.9, "?", True), (0.9, " ", False), (0.1, "", False)]
)
def test_initials_that_spell_a_word_are_asked_about_if_their_sentence_is_likely(user, chance, ending, is_asked):
    user.type("hay")
    user.receive(ExpandRequest, Reading("How are you?", chance=chance))
    user.type(ending)
    user.select("speak")
    assert (bool(sign(user)), user.sounds.said) == ((True, []) if is_asked else (False, ["Hay"]))


@pytest.mark.parametrize("keys", ["¿tf", "tf?"])
def test_the_initials_of_a_spanish_question_are_not_spoken(user, keys):
    user.composer.change_settings(prediction={"language": "es"})
    physical.press(user.composer, keys)
    user.select("speak")
    assert "".join(map("".join, user.predictions.latest(ExpandRequest).keys)) == "¿tf"
    user.receive(ExpandRequest, "¿Tienes frío?")
    user.select("speak")
    assert user.sounds.said == ["¿Tienes frío?"]


def test_a_double_press_does_not_say_the_guess(user):
    user.type("ictb")
    user.receive(ExpandRequest, BREATHE)
    user.wait(0.5, looking_at="speak")
    user.select("speak", "speak")
    assert user.sounds.said == []
    user.wait(0.5, looking_at="speak")
    user.select("speak")
    assert user.sounds.said == [BREATHE]


def test_a_slow_model_holds_speak_back_only_until_the_rough_sentence_has_shown(user):
    user.predictions.busy = True
    user.type("ictb")
    user.receive(ExpandRequest, BREATHE, final=False)
    enter(user)
    enter(user)
    assert user.sounds.said == []
    user.wait(3.5)
    user.receive(ExpandRequest, "I can take baths.")
    enter(user)
    assert user.sounds.said == [BREATHE]


@pytest.mark.parametrize("busy", [False, True])
@pytest.mark.parametrize("answer", [("as-typed",), ("key:space", "speak")])
def test_letters_that_are_insisted_on_are_spoken_with_no_predictor(user, busy, answer):
    user.predictions.busy = busy
    user.type("xkcd")
    user.select("speak", *answer)
    assert user.sounds.said == ["Xkcd"]


def test_with_no_sentence_to_be_had_speak_again_says_the_letters(user):
    user.type("xkcd")
    user.select("speak", "speak")
    assert user.sounds.said == ["Xkcd"]


def test_with_sentences_off_nothing_is_initials(user):
    user.composer.change_settings(prediction={"sentences": False})
    user.type("xkcd")
    user.select("speak")
    assert user.sounds.said == ["Xkcd"]


@pytest.mark.parametrize("known_from", ["my words", "the partner", "a pick"])
def test_an_odd_word_that_the_user_knows_is_not_asked_about(user, known_from):
    if known_from == "my words":
        user.composer.profile.change(
            lambda: user.composer.profile.stored.entries.add(make_entry("Cwm", "word")), "Added", ""
        )
    elif known_from == "the partner":
        user.composer.hear("Was it in Cwm?")
    user.type("cwm")
    if known_from == "a pick":
        user.receive(ExpandRequest, "Cwm")
        user.select("sentence:0")
    user.select("speak")
    assert user.sounds.said == ["Cwm"]


@pytest.mark.parametrize("key", ["key:h", "backspace", "undo", "keyboard"])
def test_the_question_gives_way_to_typing(user, key):
    user.type("ictb")
    user.select("speak", key)
    assert (sign(user), user.sounds.said) == ("", [])


@pytest.mark.parametrize(
    "path",
    [("send",), ("more", "tools", "copy"), ("more", "phrases", "save-phrase"), ("more", "texts", "keep-text")],
)
def test_initials_are_not_sent_copied_or_kept(user, path):
    profile = user.composer.profile.stored
    user.composer.other_program.set_docked(path == ("send",))
    user.type("ictb")
    user.receive(ExpandRequest, BREATHE)
    user.select(*path)
    assert sign(user)
    assert user.passed_on == user.predictions.learned == profile.texts.all() == []
    user.select("sentence:0", path[-1])
    if path[-1] == "save-phrase":
        user.select("page:My phrases")
    assert BREATHE in repr([user.passed_on, profile.texts.all(), profile.entries.phrases("My phrases")])


def test_letters_can_be_copied_as_typed(user):
    user.type("xkcd")
    user.select("more", "tools", "copy", "as-typed")
    assert user.passed_on == ["Xkcd"]


@pytest.mark.parametrize(
    ("echo", "keys", "heard"),
    [
        ("word", "ictb ", []),
        ("word", "help iwlsw.", ["Help"]),
        ("word", "to llandudno ", ["To", "llandudno"]),
        ("sentence", "ictb.", []),
        ("sentence", "ictb.help me?", ["Help me?"]),
    ],
)
def test_speak_as_i_type_is_silent_for_initials(user, echo, keys, heard):
    user.composer.change_settings(voice={"echo": echo})
    user.type(keys)
    assert user.sounds.said == heard
