import pytest

from aac_app.composer import physical
from aac_app.composer.screen import NoticesPanel
from predictors.protocols import ModelStatus
from predictors.requests import ExpandRequest, Lesson, Turn, WordsRequest
from tests.support.typist import HeldBackPredictions, Typist


@pytest.fixture
def user():
    return Typist(HeldBackPredictions())


def notice_text(user):
    panels = [panel for panel in user.composer.screen.panels if isinstance(panel, NoticesPanel)]
    return " ".join(f"{notice.title} {notice.detail}" for panel in panels for notice in panel.notices)


def test_the_context_is_sent_ahead_of_the_first_key(user):
    user.composer.hear("Tea?")
    request = user.predictions.latest(ExpandRequest)
    assert (request.context, request.keys) == ((Turn("partner", "Tea?"),), ())
    user.type("yes ")
    request = user.predictions.latest(ExpandRequest)
    assert (request.text, request.keys) == ("Yes ", ())


def test_the_partners_words_count_even_without_enter(user):
    physical.press(user.composer, physical.Control.TAB)
    physical.press(user.composer, "Tea?")
    user.type("no")
    assert user.predictions.latest(ExpandRequest).context == (Turn("partner", "Tea?"),)
    user.select("speak")
    assert user.predictions.latest(ExpandRequest).context == (Turn("partner", "Tea?"), Turn("me", "No"))


def test_gaze_keeps_doubt_and_a_click_is_exact(user):
    x, y = user.composer.screen.target("key:r").rect.centre
    user.composer.select("key:r", (x + 0.4, y))
    user.select("key:y")
    doubted, exact = user.predictions.latest(ExpandRequest).keys
    assert doubted["r"] > doubted["t"] > 0.2
    assert exact == {"y": 1.0}
    assert user.predictions.latest(WordsRequest).keys == (doubted, exact)


def test_a_word_that_still_fits_keeps_its_place(user):
    user.type("w")
    user.receive(WordsRequest, "We", "What", "Water", "Would", "Who")
    user.type("a")
    assert user.labels("word") == ["", "", "Water", "", ""]
    user.receive(WordsRequest, "Wait", "Was", "Want", "Water")
    assert user.labels("word") == ["Wait", "Was", "Water", "Want", ""]


def test_options_for_earlier_keys_are_never_offered(user):
    user.type("t")
    user.receive(ExpandRequest, "Thanks.")
    stale = len(user.predictions.asked)
    user.type("y")
    user.predictions.answer(ExpandRequest, ["Tea."], ticket=stale)
    user.composer.refresh()
    assert not any(user.labels("sentence"))


def test_opening_a_page_does_not_restart_the_search(user):
    user.type("ty")
    asked = len(user.predictions.asked)
    user.select("more", "keyboard")
    assert len(user.predictions.asked) == asked


def test_only_spoken_messages_are_learned(user):
    user.type("no ")
    user.select("more", "clear", "more", "yes")
    user.type("hi")
    user.select("speak")
    lessons = [Lesson("Hi", user.composer.conversation.id)]
    assert user.predictions.learned == user.composer.profile.stored.lessons() == lessons
    assert user.predictions.latest(ExpandRequest).context == (Turn("me", "Yes"), Turn("me", "Hi"))


def test_the_model_is_turned_off_by_gaze(user):
    user.select("more", "settings", "suggestions", "setting:prediction.model", "choice:off")
    assert user.predictions.configured[-1].predictors == ("ngram",)
    assert user.composer.profile.stored.settings().prediction.model == "off"


def test_either_kind_of_suggestion_can_be_turned_off(user):
    user.type("t")
    user.receive(WordsRequest, "The")
    user.select("more", "settings", "suggestions", "setting:prediction.words", "choice:False", "keyboard")
    assert [type(request) for request in user.predictions.asked[-1]] == [ExpandRequest]
    assert not any(user.labels("word"))


def test_a_download_shows_its_progress_and_then_goes(user):
    user.predictions.status = ModelStatus("downloading", progress=0.42)
    user.composer.refresh()
    assert "42%" in notice_text(user)
    user.predictions.status = ModelStatus("ready")
    user.composer.refresh()
    assert not notice_text(user)


def test_spanish_brings_its_keyboard_and_its_predictors(user):
    user.select("more", "settings", "setting:prediction.language", "choice:es", "keyboard")
    user.type("ñ")
    assert user.predictions.configured[-1].language == "es"


ROWS = [(ExpandRequest, "sentence"), (WordsRequest, "word")]
ROUGH, FINAL = ["We", "What", "Well", "Why", "Who"], ["Water", "Who", "Wait", "Would", "We"]


@pytest.mark.parametrize(("kind", "row"), ROWS)
def test_a_rough_list_does_not_show_while_a_better_one_is_near(user, kind, row):
    user.type("w")
    user.receive(kind, *ROUGH, final=False)
    user.wait(0.25)
    assert not any(user.labels(row))
    user.receive(kind, *FINAL)
    assert user.labels(row) == FINAL


@pytest.mark.parametrize(("kind", "row"), ROWS)
def test_a_slow_model_adds_to_the_rough_options_and_replaces_none(user, kind, row):
    user.type("w")
    user.receive(kind, *ROUGH, final=False)
    user.wait(2.7)
    assert user.labels(row) == ["We", "What", "Well", "", ""]
    user.receive(kind, *FINAL)
    assert user.labels(row) == ["We", "What", "Well", "Water", "Who"]


@pytest.mark.parametrize(("kind", "row"), ROWS)
def test_a_model_that_hangs_leaves_every_slot_to_the_rough_options(user, kind, row):
    user.type("w")
    user.receive(kind, *ROUGH, final=False)
    user.wait(4.2)
    assert user.labels(row) == ROUGH


@pytest.mark.parametrize(("kind", "row"), ROWS)
@pytest.mark.parametrize("news", ["the partner speaks", "the model has loaded", "the profile is learned again"])
def test_a_list_stays_as_it_was_read_until_the_next_key(user, kind, row, news):
    user.type("w")
    user.receive(kind, *ROUGH)
    if news == "the partner speaks":
        user.composer.hear("A drink?")
    elif news == "the profile is learned again":
        user.composer.suggestions.relearn([])
        user.composer.refresh()
    user.receive(kind, *FINAL)
    assert user.labels(row) == ROUGH
    user.type("a")
    user.receive(kind, "Wait", "Water")
    assert set(user.labels(row)) == {"Wait", "Water", ""}


def test_a_word_under_a_dwell_stays_even_if_the_eyes_then_leave(user):
    user.type("w")
    user.receive(WordsRequest, "Water", "Was")
    user.type("a")
    user.composer.attend(["word:0"])
    user.receive(WordsRequest, "Wait", "Want", "Wash", "Walk", "Wave")
    user.composer.attend()
    assert user.labels("word") == ["Water", "Wait", "Want", "Wash", "Walk"]


def test_a_choice_made_on_another_page_brings_new_options(user):
    user.type("w")
    user.receive(ExpandRequest, *ROUGH)
    user.select("more", "settings", "suggestions", "setting:prediction.model", "choice:off", "keyboard")
    user.receive(ExpandRequest, *FINAL)
    assert user.labels("sentence") == FINAL
