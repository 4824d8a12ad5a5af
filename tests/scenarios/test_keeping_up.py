"""The quick ways of the main screen: one selection, other options, replies, quick phrases and remarks."""

from contextlib import closing
from types import SimpleNamespace

import pytest

from aac_app.composer.draft import Draft
from aac_app.composer.notices import Notice
from aac_app.composer.pages.more import BeHeardPage
from aac_app.composer.screen import CardPanel, MessagePanel, SentencesPanel, TextPanel
from aac_app.profile.partners import Partner, PartnerAndTopic
from aac_app.profile.store import Profile
from aac_app.shell.events import EventLog
from keyboards.targets import Kind
from predictors.requests import ExpandRequest, Reading, WordsRequest
from tests.support import tour
from tests.support.audio import energy, sounding_seconds
from tests.support.typist import HeldBackPredictions, Typist
from tests.support.waiting import wait_until

THINGS = "Tom", "tea", "tape", "toast", "towels", "Tina", "tools", "tins", "ties", "toys", "tubes", "tissues"
TWELVE = [f"Please find {thing}." for thing in THINGS]


def panel(user, kind):
    return next((each for each in user.composer.screen.panels if isinstance(each, kind)), None)


def titles(user):
    return [notice.title for notice in panel(user, MessagePanel).notices]


def look_and_select(user, target_id):
    user.composer.select(target_id, user.composer.screen.target(target_id).rect.centre)


def say(user, *messages):
    for message in messages:
        user.composer.edit(lambda _, text=message: Draft(text))
        user.composer.accept(message)
        user.select("speak")


def touch(one, other):
    across = min(one.x + one.width, other.x + other.width) - max(one.x, other.x)
    down = min(one.y + one.height, other.y + other.height) - max(one.y, other.y)
    return min(across, down) > -1e-6


def test_say_1_speaks_in_one_selection_and_a_number_only_picks():
    user = Typist()
    user.type("ty")
    user.select("say:0")
    assert (user.sounds.said, user.text) == (["Thank you."], "")
    user.type("ty")
    user.select("sentence:0")
    assert user.sounds.said == ["Thank you."]
    user.select("speak")
    assert user.sounds.said == ["Thank you."] * 2


def test_the_numbers_can_speak_and_the_first_can_still_be_picked(user):
    user.composer.change_settings(voice={"numbers_speak": True})
    for key in "say:3", "sentence:0":
        user.type("pft")
        user.receive(ExpandRequest, *TWELVE)
        user.select(key)
    assert (user.sounds.said, user.text) == ([TWELVE[3]], f"{TWELVE[0]} ")


@pytest.mark.parametrize(
    ("looks", "is_spoken"),
    [
        ([(3, "key:t"), (1, "say:0")], False),
        ([(0.1, None), (1, "say:0")], False),
        ([(0.5, None), (1, "say:0")], True),
    ],
)
def test_a_sentence_that_the_eyes_have_not_rested_on_is_only_picked(user, looks, is_spoken):
    user.type("pft")
    user.wait(2)  # reading an empty panel counts for nothing
    user.receive(ExpandRequest, *TWELVE)
    for seconds, key in looks:
        user.wait(seconds, key)
    look_and_select(user, "say:0")
    assert (user.sounds.said, user.text) == (([TWELVE[0]], "") if is_spoken else ([], f"{TWELVE[0]} "))


@pytest.mark.parametrize("ending", ["speak", "clear"])
def test_a_sentence_that_was_read_for_the_last_message_is_not_spoken_unread(user, ending):
    user.type("pft")
    user.receive(ExpandRequest, *TWELVE)
    user.wait(1)
    user.select("sentence:1", ending)
    user.type("pft")
    user.receive(ExpandRequest, *TWELVE)
    user.wait(1, "say:0")
    look_and_select(user, "say:0")
    assert TWELVE[0] not in user.sounds.said and user.text == f"{TWELVE[0]} "


def test_a_phrase_that_was_read_as_number_3_is_not_spoken_unread_as_number_1(user):
    say(user, "Turn me over.", "Turn me over.")
    user.wait(1)
    user.type("tmo")
    user.receive(ExpandRequest, "Turn me over.", "Take me outside.")
    user.wait(1, "say:0")
    look_and_select(user, "say:0")
    assert (len(user.sounds.said), user.text) == (2, "Turn me over. ")


@pytest.mark.parametrize(("seconds", "said"), [(0.1, []), (1, TWELVE[:1])])
def test_a_switch_or_a_finger_needs_only_time_to_have_read_it(user, seconds, said):
    user.type("pft")
    user.receive(ExpandRequest, *TWELVE)
    user.wait(seconds, "key:t")
    user.select("say:0")
    assert user.sounds.said == said


def test_by_gaze_say_1_speaks_once_however_long_the_eyes_stay(eyes, user):
    eyes.select("key:p", "key:f", "key:t")
    user.receive(ExpandRequest, *TWELVE)
    eyes.read()
    eyes.look("say:0", 6, tremor=15)
    assert (user.sounds.said, user.text) == (TWELVE[:1], "")


def test_by_gaze_others_turns_once_and_reading_the_replies_says_nothing(eyes, user):
    eyes.select("key:p", "key:f", "key:t")
    user.receive(ExpandRequest, *TWELVE)
    eyes.look("others", 6, tremor=15)
    assert user.labels("sentence") == TWELVE[5:10]
    eyes.select("key:space", "delete-word")
    user.composer.hear("Tea, coffee or juice?")
    user.receive(ExpandRequest, "Tea, please.", "Coffee, please.", "Juice, please.")
    for line in panel(user, SentencesPanel).rect.cells(1, 3):
        eyes.look(eyes.at(*line.centre), 2, tremor=15)
    assert not user.sounds.said
    eyes.select("say:4")
    assert user.sounds.said == ["Juice, please."]


def test_others_shows_the_next_at_once_and_undo_brings_back_the_last(user):
    user.type("pft")
    user.receive(ExpandRequest, *TWELVE)
    user.select("others")
    assert user.labels("sentence") == TWELVE[5:10]
    assert user.predictions.latest(ExpandRequest).rejected == tuple(TWELVE[:5])
    user.receive(ExpandRequest, *reversed(TWELVE))  # from a predictor that ignores `rejected`
    assert user.labels("sentence") == TWELVE[5:10]
    user.select("others")
    assert set(user.labels("sentence")) == {*TWELVE[10:], ""}
    assert not user.composer.screen.target("others").action
    user.select("undo", "undo")
    assert (user.labels("sentence"), user.text) == (TWELVE[:5], "Pft")


def test_what_was_passed_over_stays_away_until_the_message_is_done(user):
    user.type("pft")
    user.receive(ExpandRequest, *TWELVE)
    user.select("others", "backspace", "backspace", "backspace")
    user.type("pft")
    user.receive(ExpandRequest, *TWELVE)
    assert user.labels("sentence") == TWELVE[5:10]
    user.select("say:0")
    user.type("pft")
    user.receive(ExpandRequest, *TWELVE)
    assert user.labels("sentence") == TWELVE[:5]


@pytest.mark.parametrize(
    ("chance", "words", "is_unsure"), [(0.02, [], True), (0.15, [], False), (None, [], False), (0.02, ["Pft"], False)]
)
def test_the_screen_says_when_the_model_doubts_every_sentence(user, chance, words, is_unsure):
    user.type("pft")
    user.wait(0.1, "key:t")
    user.receive(WordsRequest, *words)
    user.receive(ExpandRequest, *(Reading(text, chance=chance) for text in TWELVE))
    assert not titles(user)  # not between keys
    user.wait(0.5)
    assert any("Unsure" in title for title in titles(user)) == is_unsure
    assert bool(user.composer.screen.target("fix").hint) == is_unsure


def test_a_question_brings_replies_until_it_is_answered(user):
    user.composer.hear("Tea or coffee?")
    user.receive(ExpandRequest, "Tea, please.", "Yes.", "Coffee, please.")
    assert user.labels("say") == list(panel(user, SentencesPanel).options) == ["Tea, please.", "Coffee, please.", ""]
    user.receive(ExpandRequest, "Neither.")
    user.select("say:3")
    assert user.sounds.said == ["Coffee, please."] and not any(user.labels("say"))
    user.composer.hear("Sugar?")
    assert not any(user.labels("say"))
    user.receive(ExpandRequest, "Just one.")
    user.select("no")
    assert user.sounds.said[-1] == "No" and not any(user.labels("say"))


def test_the_real_predictor_has_replies_for_a_choice():
    user = Typist()
    user.composer.hear("Would you like soup or salad?")
    offered = " ".join(user.labels("say")).lower()
    assert "soup" in offered and "salad" in offered


def test_a_reply_that_takes_a_phrases_place_is_not_spoken_unread(user):
    say(user, "Turn me over.", "Turn me over.")
    user.wait(3, "key:t")
    user.composer.hear("Are you in pain?")
    user.receive(ExpandRequest, "A little.")
    user.wait(3, "key:t")
    look_and_select(user, "say:2")
    assert (user.sounds.said[-1], user.text) == ("Turn me over.", "A little. ")


def test_a_phrase_keeps_its_key_and_its_line_under_a_dwell(user):
    say(user, "Turn me over.", "Turn me over.")
    user.wait(3, "key:t")
    user.composer.attend(["say:2"])
    user.composer.hear("Are you in pain?")
    user.receive(ExpandRequest, "A little.")
    assert panel(user, SentencesPanel).options[0] == "Turn me over."
    look_and_select(user, "say:2")
    assert user.sounds.said == ["Turn me over."] * 3


def test_the_most_said_phrases_keep_their_places_through_use_and_a_restart(folder):
    with closing(Profile.open(folder)) as profile:
        user = Typist(HeldBackPredictions(), profile)
        say(user, "Said once.", "Yes.", "Yes.", *["Suction, please."] * 2, *["Thanks, love."] * 3, *["Fan off."] * 4)
        assert user.labels("say") == ["Suction, please.", "Thanks, love.", "Fan off."]
        say(user, *["Radio on."] * 4)
        assert user.labels("say") == ["Suction, please.", "Thanks, love.", "Fan off."]
        say(user, "Radio on.")
    with closing(Profile.open(folder)) as profile:
        user = Typist(HeldBackPredictions(), profile)
        assert user.labels("say") == ["Radio on.", "Thanks, love.", "Fan off."]
        user.erase("Thanks, love.")
        assert user.labels("say") == ["Radio on.", "Suction, please.", "Fan off."]


def test_quick_phrases_hold_nothing_private_or_said_to_another_partner():
    profile = Profile.temporary()
    wife, nurse = (profile.partners.save(Partner(name)) for name in ("Maria", "Ann"))
    user, lines = Typist(HeldBackPredictions(), profile), []

    def join(partner):
        with user.composer.updating():
            user.composer.profile.choose(PartnerAndTopic(partner and partner.id))

    say(user, "Kiss me.")
    join(wife)
    say(user, "Kiss me.", "Kiss me.")
    for partner in nurse, None:
        join(partner)
        assert not any(user.labels("say"))
    join(wife)
    user.select("more", "private")
    EventLog(lines.append, user.composer, lambda _: [], 0)
    say(user, "My PIN is old.", "My PIN is old.")
    user.select("say:2")
    assert user.labels("say") == ["Kiss me.", "", ""] and "Kiss" not in "".join(lines)


@pytest.mark.parametrize("docked", [False, True])
def test_a_remark_is_spoken_alone_and_the_message_comes_back_untouched(user, docked):
    tour.equip(user.composer)
    user.composer.other_program.set_docked(docked)
    user.type("dear sam ")
    message = user.composer.draft
    user.select("more", "remark")
    user.type("hello ")
    assert not user.composer.screen.target("send")
    user.select("speak")
    assert user.sounds.said == ["Hello"] and user.composer.draft is message
    user.select("undo")
    assert user.text == "Dear sam"


@pytest.mark.parametrize("way_back", [("remark",), ("key:h", "more", "remark"), ("yes",), ("urgent", "phrase:0")])
def test_a_remark_can_be_left_in_other_ways(user, way_back):
    user.type("dear sam ")
    user.select("more", "remark", *way_back)
    assert user.text == "Dear sam "


def test_the_message_and_the_remark_both_survive_a_crash(folder):
    with closing(Profile.open(folder)) as profile, closing(Profile.open(folder)) as after_crash:
        user = Typist(HeldBackPredictions(), profile)
        user.type("dear sam ")
        user.select("more", "remark")
        user.type("hi")
        user = Typist(HeldBackPredictions(), after_crash)
        assert user.text == "Hi"
        user.select("more", "remark")
        assert user.text == "Dear sam "
        assert not after_crash.unfinished().remark


@pytest.mark.parametrize("typed", ["", "dear sam ", "pft"])
def test_every_urgent_phrase_takes_two_selections(user, typed):
    user.type(typed)
    text, urgent = user.text, user.composer.profile.stored.entries.phrases("Urgent")
    for number in range(len(urgent)):
        user.select("urgent", f"phrase:{number}", "keyboard")
    assert (user.sounds.said, user.text) == ([phrase.text for phrase in urgent], text)


def test_the_first_urgent_phrases_take_two_selections_with_large_keys_too(user):
    user.composer.change_settings(display={"large_keys": True})
    user.select("urgent", "phrase:1", "phrase:7")
    assert user.sounds.said == ["I can't breathe.", "Sit me up, quickly."]


def controls(user):
    shown = (
        key.id for key in user.composer.screen.targets if key.is_shown and key.kind not in (Kind.LETTER, Kind.WORD)
    )
    return set(shown) - {"rest", "call", "backspace", "numbers"}


def test_only_keys_with_something_to_do_are_shown(user):
    assert controls(user) == {"more", "urgent", "yes", "no", "wait"}
    user.select("more")
    empty = controls(user)
    user.select("keyboard")
    user.type("hello ")
    assert controls(user) == {"more", "urgent", "undo", "speak", "fix", "delete-word", "clear"}
    user.select("more")
    assert controls(user) - empty == {"undo", "speak", "edit", "remark", "clear"}
    assert len(user.composer.screen.targets) < 20


def test_the_numbers_stay_drawn_while_their_sentences_are_on_the_way(user):
    user.predictions.busy = True
    user.type("p")
    assert controls(user) >= {"say:0", "others", "sentence:0", "sentence:4"}


@pytest.mark.parametrize(("chance", "row"), [(0.01, ["Jihad"]), (0.3, ["Can", "I", "have", "a", "drink?"]), (0.9, [])])
def test_words_that_are_a_slip_away_give_way_to_a_likely_sentence_and_a_sure_one_needs_no_row(user, chance, row):
    def shown():
        return [
            key.label for key in user.composer.screen.targets if key.id.startswith(("word:", "fix:")) and key.action
        ]

    user.predictions.busy = True
    user.type("cihad")
    user.receive(WordsRequest, "Jihad")
    assert shown() == []
    user.receive(ExpandRequest, Reading("Can I have a drink?", (), chance))
    assert shown() == row


@pytest.mark.parametrize("layout", ["qwerty", "abc", "spanish"])
def test_delete_word_clear_and_the_digits_are_on_the_keyboard(user, layout):
    user.composer.change_settings(display={"layout": layout})
    user.type("take pft ")
    user.select("delete-word", "numbers", "key:2", "key:space")
    assert user.text == "Take 2 "
    user.select("clear")
    assert not user.text


def test_keys_that_cannot_be_taken_back_are_not_where_a_slip_lands(user):
    tour.equip(user.composer)
    user.select("more", "history")
    screen = user.composer.screen
    assert not touch(screen.target("find").rect, screen.target("erase-all").rect)
    user.select("keyboard", "more", "tools", "dock", "key:a")
    screen = user.composer.screen
    assert not any(touch(screen.target("send").rect, key.rect) for key in screen.targets if key.id.startswith("key:"))


def test_each_say_key_touches_its_own_phrase_alone(user):
    user.select("urgent")
    screen = user.composer.screen
    for number, phrase in enumerate(user.composer.profile.stored.entries.phrases("Urgent")):
        key = screen.target(f"phrase:{number}").rect
        row = [card for card in screen.panels if isinstance(card, CardPanel) and card.rect.y == key.y]
        assert [card.text for card in row if touch(card.rect, key)] == [phrase.text]


@pytest.mark.parametrize("accepts", [False, True])
def test_the_invitation_to_listen_comes_once(accepts):
    def open_keyboard():
        user = Typist(HeldBackPredictions(), profile)
        with user.composer.updating():
            user.composer.services.listening = SimpleNamespace(
                state="off", progress=None, awaits_turn=False, listen_once=print
            )
        return user

    profile = Profile.temporary()
    user = open_keyboard()
    assert not user.composer.screen.target("invite")
    say(user, "Hello there.")
    assert "hear your partner" in panel(user, TextPanel).text
    if accepts:
        user.select("invite", "choice:one_turn")
        assert user.composer.settings.listening.mode == "one_turn"
        user.composer.change_settings(listening={"mode": "off"})
    else:
        user.select("key:i", "key:space", "speak")
    assert not user.composer.screen.target("invite") and not open_keyboard().composer.screen.target("invite")


def test_a_quiet_message_is_not_spoken_as_it_is_typed(user):
    user.composer.change_settings(voice={"echo": "word"})
    user.select("more", "be-heard", "quieter")
    user.type("not now ")
    assert not user.sounds.said and titles(user) == ["Next: quieter"]


def test_a_notice_that_asks_nothing_shows_only_under_tools(user):
    user.composer.notices.set("sleep", Notice("May sleep", quiet=True))
    assert not titles(user)
    user.select("more", "tools")
    assert "May sleep" in panel(user, TextPanel).text


def test_loudness_lasts_for_one_message_and_the_laugh_and_the_chime_are_heard(open_app, recorder):
    app = open_app()

    def heard(*ids):
        for target_id in ids:
            app.composer.select(target_id)
        wait_until(lambda: recorder.audible_seconds and not app.loudspeaker.speaking)
        return recorder.take()

    quieter, usual, louder = (
        energy(heard(*ids, "no")) for ids in (("more", "be-heard", "quieter"), (), ("more", "be-heard", "louder"))
    )
    assert 4 * quieter < usual < louder / 3
    assert (
        sounding_seconds(heard("more", "be-heard", "laugh")) > 0.3
        and app.composer.conversation.last_said == "Ha ha ha!"
    )
    app.composer.change_settings(voice={"click_volume": 0.3})
    app.composer.open(BeHeardPage(app.composer))
    app.composer.select("chime")
    wait_until(lambda: recorder.audible_seconds > 0.4)  # the selection's own click does not cut it short
