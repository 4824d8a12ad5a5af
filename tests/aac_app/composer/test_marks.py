"""Marks, spaces and capitals, key by key."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aac_app.composer.draft import Draft
from aac_app.composer.editor import newly_finished
from aac_app.composer.physical import Control, press
from aac_app.profile.texts import Text
from aac_app.voice.text import sentences
from tests.support.typist import HeldBackPredictions, Typist


def drafts(script):
    """The draft at each step. [word] picks a word, {sentence} picks a sentence, and ⌫ is Delete."""
    yield (draft := Draft())
    for word, sentence, key in re.findall(r"\[(.+?)\]|\{(.+?)\}|(.)", script):
        if key:
            draft = draft.backspace() if key == "⌫" else draft.type(key)
        else:
            draft = draft.pick_word(word) if word else draft.pick_sentence(sentence)
        yield draft


def written(script):
    return list(drafts(script))[-1]


def echoed(script, unit):
    steps = list(drafts(script))
    return [said for at, later in enumerate(steps[1:]) if (said := newly_finished(steps[at], later, unit))]


@pytest.mark.parametrize(
    "text",
    [
        *("Give me .5 ml", ".25 mg", "It costs $.50", "Take (.5) now", "From .5-.75 mg", "It is -5", "It is -.5 out"),
        *("Pay 1,000.50 now", "At 3:30", "Take 1/2", "Take 1-2", "On 3.4.2027", "Use 192.168.0.1", "It is 5%. Good"),
        *("My pain is 8. 2 pills", "Stop. .5 ml", "Take 1, 2 or 3", "Really? .5 ml", 'Say ".5" now', 'A 5" gap'),
        *(
            "ann.lee@example.com",
            "Mail j.r.o-neil2@mail.example.co.uk now",
            "Mail ann@example.es today",
            "Mail i.lee@x.org",
        ),
        *(
            "www.example.org",
            "See bbc.co.uk",
            "See bbc.co.uk/news today",
            "See example.com, then stop",
            "See www.3m.it",
        ),
        *("See https://example.com/a.b?q=1,x now", "Open notes.txt", "Open my_scan2.final.pdf now", "Play song.mp3"),
        *("See (example.com) now", "Is it example.com?", "See nhs.uk. Thanks", "See abc.net.au now", "See my-site.com"),
        *(
            "At 9 a.m. tomorrow",
            "At 9p.m. today",
            "At 9 a.m tomorrow",
            "e.g. soup",
            "Soft food, i.e. soup",
            "In the u.s.a. now",
        ),
        *(
            "Tea, milk etc. and bread",
            "Take approx. 5",
            "At 9 a.m., please",
            "Is it 9 a.m.?",
            "Ask Prof. Ng",
            "Give 1 b.i.d. now",
        ),
        *(
            'He said "no." Then',
            'He said "stop!" Then',
            'He said "8." Then',
            "She said 'no.' Then",
            'Say "yes" or "no".',
        ),
        *("Rest (if you can.) Then", "Tea (hot), please", "A well-known and/or odd - thing", "Hola. ¿Qué tal? ¡Bien!"),
    ],
)
def test_text_comes_out_as_typed(text):
    assert written(text).finished() == text
    assert written(text + " ").text == text + " "


@pytest.mark.parametrize(
    ("script", "text"),
    [
        ("give [me].5 ml", "Give me .5 ml"),
        ("give me.5 ml", "Give me .5 ml"),
        ("give me. 5 ml", "Give me. 5 ml"),
        ("dame,5 ml", "Dame ,5 ml"),
        ("help me.2 pills", "Help me. 2 pills"),
        ("gm{Give me.} .5 ml", "Give me .5 ml"),
        ("ty{Thank you.}.5 ml", "Thank you. .5 ml"),
        ("ty{Thank you.}.now", "Thank you. Now"),
        ("[ponme],5 ml", "Ponme ,5 ml"),
        ("[try],2 more", "Try, 2 more"),
        ("dame ,5 ml", "Dame ,5 ml"),
        ("[dame],por favor", "Dame, por favor"),
        ("[dame], 5 ml", "Dame, 5 ml"),
        ("[toma],[gracias]", "Toma, gracias"),
        ("[yes],2 pills", "Yes, 2 pills"),
        ("send a .pdf file", "Send a .pdf file"),
        ("open scan.tiff now", "Open scan.tiff now"),
        ("join zoom.us/j/123 now", "Join zoom.us/j/123 now"),
        ("stop..5 ml", "Stop. .5 ml"),
        ("give .5m{.5 ml.}", "Give .5 ml."),
        ("it [hurts]. 2 pills", "It hurts. 2 pills"),
        ("it [hurts].help", "It hurts. Help"),
        ("it [hurts].[help]", "It hurts. Help"),
        ("it [hurts].", "It hurts."),
        ("it is 8.help", "It is 8. Help"),
        ("it is 8.ty{Thank you.}", "It is 8. Thank you."),
        ("it is 8.2⌫help", "It is 8. Help"),
        ("it is 8...no", "It is 8... No"),
        ("ii8{It is 8.}2 pills", "It is 8. 2 pills"),
        ("ii8{It is 8.},2 pills", "It is 8, 2 pills"),
        ("yes,2 pills", "Yes, 2 pills"),
        ("a3{At 3.} :30", "At 3:30"),
        ("stop.tv off", "Stop. Tv off"),
        ("thanks.it is", "Thanks. It is"),
        ("hi.come in", "Hi. Come in"),
        ("so do i.i think", "So do I. I think"),
        ("plan b.thanks", "Plan b. Thanks"),
        ("at 9 a.m.tomorrow", "At 9 a.m. tomorrow"),
        ("a9{At 9 a.m.} today", "At 9 a.m. today"),
        ("mail ann@example.com.thanks", "Mail ann@example.com. Thanks"),
        ("[mail]ann.lw⌫ee@ex[example].com", "Mail ann.lee@example.com"),
        ("[see]ex[example].com", "See example.com"),
        ("open notes.⌫odd", "Open notes.odd"),
        ('he said "no."then', 'He said "no." Then'),
        ('he [said]"[no]"[twice]', 'He said "no" twice'),
        ('he said "i can"', 'He said "I can"'),
        ("[well]-known", "Well-known"),
        ("[well]-[known]", "Well-known"),
        ("[well]- maybe", "Well - maybe"),
        ("it [is]-5", "It is -5"),
        ("[and]/[or]", "And/or"),
        ("[tea]([hot])[please]", "Tea (hot) please"),
        ("hola,¿[qué]?", "Hola, ¿qué?"),
        ("hola.¡[bien]!", "Hola. ¡Bien!"),
    ],
)
def test_keys_and_picks_together(script, text):
    assert written(script).finished() == text


def test_a_digit_goes_where_the_screen_shows():
    assert [draft.text for draft in drafts("8.2")][-2:] == ["8.", "8.2"]
    assert [draft.text for draft in drafts("8. 2")][-2:] == ["8. ", "8. 2"]
    assert [draft.text for draft in drafts("[take].5")][-2:] == ["Take .", "Take .5"]


@pytest.mark.parametrize(
    ("spelled", "after", "text"),
    [
        ("morphine", "5 ml", "Morphine .5 ml"),
        ("it hurts", " 2 pills", "It hurts. 2 pills"),
        ("it hurts", "help", "It hurts. Help"),
        ("it hurts", "", "It hurts."),
        ("take approx", "5", "Take approx. 5"),
        ("open notes", "txt", "Open notes.txt"),
        ("see www", "3m.it", "See www.3m.it"),
        ("mail ann", "lee@example.com", "Mail ann.lee@example.com"),
        ("at 9 a", "m. today", "At 9 a.m. today"),
    ],
)
def test_the_full_stop_among_the_digits_waits_for_one(spelled, after, text):
    user = Typist(HeldBackPredictions())
    press(user.composer, spelled)
    user.select("numbers", "key:.")
    press(user.composer, after)
    assert user.composer.draft.finished() == text


@pytest.mark.parametrize(
    ("language", "keys", "text"),
    [
        ("es", "quieres agua?", "¿Quieres agua?"),
        ("es", "gracias. hola, cuándo vienes?", "Gracias. Hola, ¿cuándo vienes?"),
        ("es", "qué bien!", "¡Qué bien!"),
        ("es", "¿vienes??", "¿Vienes??"),
        ("es", "?", "?"),
        ("en+es", "dónde está mi hija?", "¿Dónde está mi hija?"),
        ("en+es", "where is my daughter?", "Where is my daughter?"),
        ("en", "dónde está?", "Dónde está?"),
    ],
)
def test_a_spelled_spanish_question_gets_its_opening_mark(language, keys, text):
    user = Typist(HeldBackPredictions())
    user.composer.change_settings(prediction={"language": language}, voice={"echo": "word"})
    press(user.composer, keys)
    assert user.composer.draft.finished() == text
    assert len(user.sounds.said) <= len(keys.split())  # no word is said again for its new mark


def test_a_number_is_edited_in_the_middle():
    assert Draft("Take 12", "5 ml").type(".").finished() == "Take 12.5 ml"
    assert Draft("Take ", "5 ml").type(".").finished() == "Take .5 ml"
    assert Draft("Take ", "ml").type(".").type("5").type(" ").finished() == "Take .5 ml"
    assert Draft("Take o", ".5 ml").pick_word("only").finished() == "Take only .5 ml"
    assert written("take 8.").delete_word().text == "Take "


@pytest.mark.parametrize(
    ("script", "keys"), [("y,p", "y,p"), ("gm2.5m", "gm2.5m"), ("hi.com", "com"), ("at 8.ty", "ty")]
)
def test_initials_keep_their_marks_and_digits(script, keys):
    assert written(script).initial_keys() == tuple({key: 1.0} for key in keys)


@pytest.mark.parametrize(
    ("script", "unit", "said"),
    [
        ("give me 12.5 mg.", "sentence", ["Give me 12.5 mg."]),
        ("give me 12.5 mg.", "word", ["Give", "me", "12.5", "mg."]),
        ("give me .5 ml!", "sentence", ["Give me .5 ml!"]),
        ("give [me].5 ml!", "word", ["Give", "me", ".5", "ml!"]),
        ("it [hurts].", "sentence", ["It hurts."]),
        ('say "no." ok', "sentence", ['Say "no.']),
        ("[take]1 p.r.n. [now],", "word", ["Take", "1", "p.r.n.", "now"]),
        ("it is 8.", "sentence", []),
        ("[give][me].5 ml.", "sentence", ["Give me .5 ml."]),
        ("[take].25 mg!", "sentence", ["Take .25 mg!"]),
        ("[help][me].", "sentence", ["Help me."]),
        ("[what][i][need]. ", "sentence", ["What I need."]),
        ("my email is ann.lee@example.com ok.", "sentence", ["My email is ann.lee@example.com ok."]),
        ("email ann.lee@example.com now.", "word", ["Email", "ann.lee@example.com", "now."]),
        ("email ann. ", "sentence", ["Email ann."]),
        ("read my email please.", "sentence", ["Read my email please."]),
        ("it is 8.t", "sentence", ["It is 8."]),
        ("at 9 a.m. today.", "sentence", ["At 9 a.m. today."]),
        ("at 9 a.m. today.", "word", ["At", "9", "a.m.", "today."]),
        ("so do i.thanks.", "sentence", ["So do I.", "Thanks."]),
        ("see www.example.org now.", "sentence", ["See www.example.org now."]),
    ],
)
def test_speak_as_i_type_waits_until_it_knows(script, unit, said):
    assert echoed(script, unit) == said


NUMBER = r"-?[$£]?(?:[0-9]{1,3}(?:[.,:/-][0-9]{1,3}){0,2}|\.[0-9]{1,3})%?"
BEFORE = [
    "",
    "give ",
    "[give]",
    "stop.",
    "stop. ",
    "why?",
    "yes, ",
    "[yes],",
    "{Thank you.}",
    "8. ",
    "8 ",
    "a (",
    'a "',
    "e.g. ",
]
AFTER = [
    "",
    " ",
    " ml",
    "mg",
    ".",
    ".thanks",
    ". 7",
    ", 7",
    ",then",
    "?",
    "!",
    ")",
    '"',
    " [ml].",
    ".[thanks]",
    " a.m. ok",
]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.sampled_from(BEFORE), st.from_regex(NUMBER, fullmatch=True), st.sampled_from(AFTER))
def test_any_number_comes_out_whole(before, number, after):
    def numbers(*texts):
        return [found for text in texts for found in re.findall(r"-?[$£]?\.?\d+(?:[.,:/-]\d+)*%?", text)]

    script, expected = before + number + after, numbers(before, number, after)
    message = written(script).finished()
    assert numbers(message) == numbers(*sentences(message)) == expected
    for unit in "word", "sentence":
        assert numbers(*echoed(script + " end.", unit)) == expected


@pytest.mark.parametrize("start", ["hello.", "it is 8."])
def test_the_next_sentence_is_offered_with_no_space_typed(start):
    user = Typist()
    press(user.composer, start + "ty")
    user.pick("sentence", "Thank you")
    press(user.composer, "mail ann.lee@example.com at 9 a.m. about .5 ml")
    press(user.composer, Control.ENTER)
    assert user.sounds.said == [f"{start.capitalize()} Thank you. Mail ann.lee@example.com at 9 a.m. about .5 ml"]


@pytest.mark.parametrize(
    ("place", "message", "keys", "text"),
    [
        (0, "hi!", ["replace", "confirm"], "Hi! Two.\n\nThree. Four.\nFive"),
        (0, "hi", ["replace", "confirm"], "Hi. Two.\n\nThree. Four.\nFive"),
        (1, "hi", ["replace", "confirm"], "One. Hi\n\nThree. Four.\nFive"),
        (2, "hi", ["insert"], "One. Two.\n\nHi. Three. Four.\nFive"),
        (0, "hi.", ["append"], "One. Two.\n\nThree. Four.\nFive\nHi."),
        (0, "", ["cut", "confirm"], "Two.\n\nThree. Four.\nFive"),
        (1, "", ["cut", "confirm"], "One.\n\nThree. Four.\nFive"),
        (2, "", ["cut", "confirm"], "One. Two.\n\nFour.\nFive"),
        (4, "", ["cut", "confirm"], "One. Two.\n\nThree. Four."),
    ],
)
def test_changing_a_long_text_keeps_its_paragraphs(place, message, keys, text):
    user = Typist()
    user.composer.profile.stored.texts.save(Text("Toast", "One. Two.\n\nThree. Four.\nFive", place))
    press(user.composer, message)
    user.select("more", "texts", "text:0", "change-text", *keys)
    assert user.composer.profile.stored.texts.all()[0].text == text
