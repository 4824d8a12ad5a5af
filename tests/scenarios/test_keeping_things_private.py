"""What Sayso learns, who it shows it to, and how it forgets."""

import io
from contextlib import closing

import pytest

from aac_app.composer import physical
from aac_app.composer.conversation import LONG_PAUSE_S
from aac_app.composer.draft import Draft
from aac_app.profile.partners import Partner
from aac_app.profile.storage import backups
from aac_app.profile.store import Profile
from predictors.requests import ExpandRequest
from tests.support.profiles import files_holding
from tests.support.typist import HeldBackPredictions, Typist
from tests.support.waiting import wait_until

SECRET = "Zorblat keeps my quince marmalade"


@pytest.fixture
def user(folder):
    with closing(Profile.open(folder)) as profile:
        yield Typist(profile=profile)


def say(user, text):
    user.type(text.lower())
    user.select("speak")


def offered(user, keys):
    """All the words and sentences that these keys bring up."""
    user.composer.edit(lambda _: Draft())
    user.type(keys)
    labels = user.labels("word") + user.labels("sentence")
    user.composer.edit(lambda _: Draft())
    return sorted(label.rstrip(".?!").lower() for label in labels)


def choose(user, label):
    user.select(next(target.id for target in user.composer.screen.targets if target.label == label))


def test_private_text_is_in_no_file_and_is_not_learned(open_app, folder, recorder):
    app, events = open_app(), io.StringIO()
    composer = app.composer
    app.log_events(events.write)
    composer.change_settings(gaze={"record": True})
    for target in "more", "private", *(f"key:{key}" for key in "zorblat"):
        composer.select(target)
    assert app.gaze.input.private
    assert files_holding(folder, "zorb") == []
    for target in "speak", "undo":
        composer.select(target)
    composer.speak()
    composer.select("more")
    composer.select("private")  # before the sound has started
    wait_until(lambda: '"spoke"' in events.getvalue() and recorder.audible_seconds > 0.2)
    composer.undo()
    assert (composer.draft.text, composer.conversation.last_said, composer.conversation.turns) == ("", "", ())
    backups.back_up(folder)
    assert files_holding(folder, "zorb") == []
    assert "zo" not in events.getvalue().lower()
    assert '"id": "key:z"}' not in events.getvalue()
    physical.press(composer, "zorb")
    wait_until(lambda: not composer.busy)
    assert "zorblat" not in str(composer.screen).lower()


def test_a_message_made_private_halfway_leaves_the_saved_draft_and_private_outlasts_a_crash(user, folder):
    user.type("zorblat")
    backups.back_up(folder)
    assert files_holding(folder, "zorblat") == ["unsaved.json"]
    user.select("more", "private")
    assert (user.text, files_holding(folder, "zorblat")) == ("Zorblat", [])
    assert [notice.title for notice in Typist(profile=user.composer.profile.stored).composer.notices.all()] == [
        "Private"
    ]


def test_a_learned_word_can_be_forgotten(user, folder):
    before = offered(user, "zo"), offered(user, "z")
    say(user, "zorblat")
    say(user, "zorblat")
    assert "zorblat" in offered(user, "zo")
    backups.back_up(folder)
    user.type("zo")
    user.select("more", "tools", "my-words")
    choose(user, "Zorblat")
    user.select("forget", "confirm")
    assert not user.composer.can_undo
    assert (offered(user, "zo"), offered(user, "z")) == before
    assert files_holding(folder, "zorblat") == []


def test_an_erased_sentence_loses_its_every_effect(user, folder):
    before = offered(user, "zkmqm"), offered(user, "my q")
    say(user, SECRET)
    assert SECRET.lower() in offered(user, "zkmqm")
    user.select("more", "history", "message:0", "erase", "keep", "erase", "confirm")
    assert (offered(user, "zkmqm"), offered(user, "my q")) == before
    assert files_holding(folder, "marmalade") == []


def test_the_user_is_told_when_erasing_would_delete_a_damaged_profile(user, folder):
    say(user, SECRET)
    user.select("more", "history", "message:0", "erase")
    assert "damaged" not in str(user.composer.screen.panels)
    (folder / "damaged-2026-01-01-a").mkdir()
    (folder / "damaged-2026-01-01-a" / "profile.sqlite3").write_bytes(b"the only copy of some phrases")
    user.select("keep", "erase")
    assert "damaged profile" in str(user.composer.screen.panels)


def test_what_was_said_to_one_partner_is_not_offered_to_another_until_it_is_shared(user):
    for name in "ana", "bob":
        user.type(name)
        user.select("more", "people", "add-partner")
    user.select("more", "people", "partner:1")
    for _ in range(3):
        say(user, SECRET)
    assert SECRET.lower() in offered(user, "zkmqm")
    for other in "partner:2", "partner:anyone":
        user.select("more", "people", other)
        user.select("more", "history")
        assert "marmalade" not in str(user.composer.screen)
        user.select("keyboard")
        assert not any("marmalade" in option or "zorblat" in option for option in offered(user, "zkmqm"))
    user.select("more", "people", "partner:1", "more", "people", "share", "more", "people", "partner:2")
    assert SECRET.lower() in offered(user, "zkmqm")


def test_a_conversation_ends_with_a_change_of_partner_or_a_long_pause():
    now, profile = [0.0], Profile.temporary()
    profile.partners.save(Partner("Ana"))
    user = Typist(HeldBackPredictions(), profile, clock=lambda: now[0])

    def context():
        return [turn.text for turn in user.predictions.latest(ExpandRequest).context]

    say(user, "one")
    now[0] += LONG_PAUSE_S - 1
    say(user, "two")
    assert context() == ["One", "Two"]
    now[0] += LONG_PAUSE_S + 1
    user.composer.catch_up()
    assert context() == []
    say(user, "three")
    user.select("more", "people", "partner:1")
    assert context() == []
    assert [lesson.text for lesson in profile.lessons()] == ["One\nTwo", "Three"]


def test_nothing_is_spoken_unconfirmed_and_the_language_model_can_be_turned_off():
    user = Typist()
    user.type("ty")
    user.pick("sentence", "Thank you")
    for _ in user.visit_every_page():
        assert user.sounds.said == []
    user.composer.home()
    user.select("speak")
    assert user.sounds.said == ["Thank you."]
    user = Typist(HeldBackPredictions())
    user.select("more", "settings", "suggestions", "setting:prediction.model", "choice:off")
    assert user.predictions.configured[-1].in_use == ("ngram",)
    assert user.composer.profile.stored.settings().prediction.model == "off"
