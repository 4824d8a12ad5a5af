"""Choosing how a client selects."""

import pytest

from aac_app.clinic import Condition, actions
from aac_app.clinic.access import DWELL_TIMES, Access
from aac_app.clinic.live.dwell_search import Attempt
from aac_app.clinic.live.results import State
from aac_app.clinic.phrases import Phrase
from aac_app.clinic.report.recommendation import recommend
from predictors.protocols import ModelStatus
from predictors.requests import DictateRequest
from tests.support.clinic import Strays, assess
from tests.support.talker import give_dictation, heard
from tests.support.typist import HeldBackPredictions

PHRASES = [Phrase(text) for text in ("Come", "Help", "Stop", "Wait")]


@pytest.fixture
def client(open_client):
    return open_client(HeldBackPredictions())


@pytest.mark.parametrize("person", [Strays(170, 0.3), Strays(330, 0.5), Strays(550, 0.7), Strays(900, 1)])
def test_the_assessment_comes_within_a_tenth_of_the_best_speed_in_under_ten_minutes(client, person):
    client.clinician.set_state("clinic first row", "0")
    advised, minutes = assess(client, person)
    assert person.speed(advised.access.dwell_ms) >= 0.9 * max(map(person.speed, DWELL_TIMES)) and minutes < 10
    assert "effort “easy” and comfort “good”" in advised.evidence[0]
    assert client.composer.settings.gaze.dwell_ms == client.clinician.settings().gaze.dwell_ms == 0


def test_opening_a_group_of_large_keys_is_neither_a_slip_nor_a_wasted_key(client):
    client.composer.change_settings(display={"large_keys": True})
    client.is_asked([Condition.WORDS], PHRASES)
    client.select("session:yes")
    client.spell_phrase()
    (result,) = client.report().visits[0].results
    assert result.measures["savings"].value == 0 and result.selections >= 9
    assert Attempt.of(client.session.trials[0]).slips == 0


def test_a_dwell_that_is_a_strain_gives_way_to_a_longer_one(client):
    advised, minutes = assess(client, Strays(100, 0.3), lambda dwell_ms: 4 if dwell_ms == 300 else 1)
    assert advised.access == Access(dwell_ms=400) and "strain" in advised.reasons[0] and minutes < 10


def test_a_client_who_is_accurate_at_no_dwell_is_recommended_none(client):
    advised, minutes = assess(client, Strays(9000, 0.5))
    assert advised.access is None and minutes < 10


def compare(client, ways, act):
    actions.compare_access(client.clinician, ways, PHRASES, 3, letters_only=True)
    client.waits()
    client.select("session:yes")
    for option in client.session.plan.order:
        client.select(*["session:ready"] * bool(client.composer.screen.target("session:ready")))
        answer = [act(option.access) for _ in range(4)][-1]
        client.select(*["session:skip" if answer is None else f"session:answer:{answer}"] * 2)
    assert client.session.state is State.FINISHED
    return client.report().visits[-1]


def test_the_fastest_way_is_not_recommended_if_it_is_a_strain(client):
    def act(way):
        client.pause_s = {"blink": 0.1, "switch": 1, "scan": 4}[way.method]
        client.spell_phrase()
        return 3 if way.method == "blink" else 1

    visit = compare(client, [Access("blink"), Access("switch"), Access("scan")], act)
    assert recommend(visit).access == Access("switch")
    results = {result.access.method: result for result in visit.results}
    assert results["scan"].ran_with[0].startswith("scanning at 1.2 s") and results["blink"].rating.is_too_much
    assert results["scan"].measures["tracking_loss"] is None
    assert client.composer.settings.gaze.method == "dwell"


def test_no_answer_is_not_taken_for_very_easy(client):
    def act(way):
        client.spell_phrase()
        return 1 if way == Access() else None

    assert recommend(compare(client, [Access(), Access("blink")], act)).access == Access()


def test_a_language_model_that_starts_late_does_not_spoil_trials_that_never_used_it(client):
    states = iter(["loading"] * 2 + ["ready"] * 6)

    def act(way):
        client.composer.services.predictions.status = ModelStatus(next(states))
        client.spell_phrase()
        return 1

    visit = compare(client, [Access(), Access("blink")], act)
    assert visit.is_like_for_like and "not running" in str(visit.results)


def test_a_way_that_the_client_cannot_use_ends_by_itself_and_leaves_call_in_reach(client):
    def act(way):
        if way == Access():
            client.spell_phrase()
        else:
            client.select("session:start")
            assert client.composer.screen.target("call").long_look
            client.look((5, 0.5), 31)
            assert client.composer.settings.gaze.method == "dwell"
        return 1

    visit = compare(client, [Access(), Access("switch")], act)
    assert "Look and press: 0.0 words a minute (0 of 3 right, 3 unfinished" in client.summary
    assert recommend(visit).access == Access()


def test_large_keys_are_only_for_their_trials_and_for_rest_the_usual_settings_return(client):
    actions.compare_access(client.clinician, [Access(large_keys=True), Access("scan")], PHRASES, 1, letters_only=False)
    client.waits()
    usual = client.composer.settings
    client.select("session:yes", "session:start")
    tried = client.composer.settings
    client.select("rest")
    assert client.composer.settings == usual != tried
    client.select("wake")
    assert client.composer.settings == tried


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_settings_change_only_if_the_client_agrees_and_they_can_undo_it(client, answer):
    client.composer.change_settings(gaze={"dwell_ms": 1000})
    actions.apply(client.clinician, Access(dwell_ms=500))
    client.waits()
    assert "Dwell time: 0.5 s (now 1 s)" in client.composer.screen.panels[-1].text
    client.select(f"question:{answer}")
    assert client.clinician.settings().gaze.dwell_ms == (500 if answer == "yes" else 1000)
    client.waits()
    client.select("more", "tools", *["undo-clinic"] * (answer == "yes"))
    assert client.clinician.settings().gaze.dwell_ms == 1000 and not client.composer.screen.target("undo-clinic")


def test_undo_takes_back_one_offer_at_a_time(client):
    usual = client.clinician.settings()
    for way in Access(dwell_ms=500), Access(large_keys=True):
        actions.apply(client.clinician, way)
        client.waits()
        client.select("question:yes")
    actions.undo_settings(client.clinician)
    assert client.clinician.settings() == usual.changed(gaze={"dwell_ms": 500})
    actions.undo_settings(client.clinician)
    assert client.clinician.settings() == usual


def test_another_way_of_selecting_is_kept_only_if_it_can_select(client):
    actions.apply(client.clinician, Access("switch"))
    client.waits()
    client.select("question:yes")
    actions.ask_for_figures(client.clinician)
    client.waits()
    assert client.composer.settings.gaze.method == "switch", "the next question waits for the trial"
    for now in 1, 100:
        client.composer.page.advance(now)
    assert client.composer.settings.gaze.method == client.clinician.settings().gaze.method == "dwell"
    assert "not in use" in actions.state_of_proposal(client.clinician)


@pytest.mark.parametrize("path", [("more", "phrases"), ("urgent",), ("more", "settings"), ("numbers",)])
def test_a_request_appears_on_any_page(client, path):
    client.select(*path)
    client.is_asked()
    assert client.composer.screen.target("session:yes")


def test_dictation_is_offered_only_in_its_own_trials_and_stays_loaded_between_them(client):
    speech, switches = give_dictation(client.composer), []
    client.composer.change_settings(dictation={"on": False})
    client.composer.live_settings.follow(lambda settings: settings.dictation.on, switches.append)

    def act(way):
        client.select("session:start")
        phrase = client.composer.copying.phrase
        assert bool(client.composer.screen.target("talk").action) == way.dictation
        if way.dictation:
            client.select("talk")
            speech.voice(0.5, 1.5, 1)
            speech.hearing.answer(heard(phrase))
            client.receive(DictateRequest, phrase)
            client.select("sentence:0")
        else:
            client.pause_s = 3
            client.type(phrase.lower())
        client.select("speak")
        client.pause_s = 0.4
        return 1

    advised = recommend(compare(client, [Access(), Access(dictation=True)], act))
    assert advised.access == Access(dictation=True) and "3 of 3 right; 3 dictated" in advised.evidence[0]
    assert switches == [True, False]


def test_talk_that_heard_nothing_does_not_count_as_dictation(client):
    speech = give_dictation(client.composer)

    def act(way):
        client.select("session:start")
        if way.dictation:
            client.select("talk")
            speech.quiet(1)
            client.select("talk")
        client.type(client.composer.copying.phrase.lower())
        client.select("speak")
        return 1 - way.dictation

    visit = compare(client, [Access("blink"), Access(dictation=True)], act)
    assert recommend(visit).access == Access("blink") and "0 dictated" in client.summary
