"""A Spanish speaker's day, and a bilingual one's: the keys, the phrases and the voices."""

from contextlib import closing

import pytest
from PySide6.QtWidgets import QComboBox, QTableView

from aac_app.caregiver import entries
from aac_app.composer.notices import Notice
from aac_app.composer.pages.show import ShowPage
from aac_app.composer.screen import CardPanel, SignPanel
from aac_app.profile.entries import make_entry
from aac_app.profile.recorded_words import phrase_key
from aac_app.profile.store import Profile
from aac_app.voice.messages import NO_VOICE_FOR
from predictors.engine import Engine
from predictors.options import PredictorOptions
from tests.support.audio import sounding_seconds
from tests.support.caregiver import Caregiver
from tests.support.typist import ImmediatePredictions, Typist
from tests.support.waiting import emissions, wait_until

SPAIN, SCOTS = "system:Spanish (Spain)", "system:English (Scotland)"


def choose_language(user, language):
    user.select("more", "settings", "setting:prediction.language", f"choice:{language}", "keyboard")


def labels(user):
    return {key.id: key.label for key in user.composer.screen.targets}


def texts(user, kind):
    return [panel.text for panel in user.composer.screen.panels if isinstance(panel, kind)]


def test_the_keys_and_a_standing_notice_follow_the_language_and_keep_their_ids(user):
    user.composer.notices.set("voice", Notice("Sound problem", NO_VOICE_FOR["es"], problem=True))
    english = labels(user)
    choose_language(user, "es")
    assert labels(user).keys() >= english.keys()
    assert [labels(user)[key] for key in ("speak", "call", "yes", "wait")] == ["Hablar", "Llamar", "Sí", "Espera"]
    assert "ninguna voz en español" in user.composer.notices.all()[0].detail
    choose_language(user, "en")
    assert labels(user) == english


def test_a_bilingual_user_can_have_the_keys_in_spanish(user):
    choose_language(user, "en+es")
    assert labels(user)["speak"] == "Speak"
    user.select("more", "settings", "screen", "setting:display.language", "choice:es", "keyboard")
    assert (labels(user)["speak"], labels(user)["yes"]) == ("Hablar", "Sí")


def test_every_spanish_character_takes_at_most_two_selections(user):
    choose_language(user, "es")
    user.select(
        "accents", "key:¿", "key:q", "key:u", "accents", "key:é", "key:space", "key:a", "key:ñ", "key:o", "key:?"
    )
    assert user.text.strip() == "¿Qué año?"


def test_starter_phrases_are_in_spanish_and_the_familys_own_are_as_they_left_them(user):
    saved = user.composer.profile.stored.entries
    first, _, suction, *_ = saved.phrases("Urgent")
    saved.replace(first, first._replace(text="Get Ana now."))
    saved.remove([suction])
    saved.add(make_entry("Trae el oxígeno.", "phrase", "Urgente"))
    before = saved.all()
    choose_language(user, "es")
    user.select("urgent", "phrase:1")
    cards = texts(user, CardPanel)
    assert cards[:3] == ["Get Ana now.", "No puedo respirar.", "Me estoy ahogando."] and "Trae el oxígeno." in cards
    assert (user.sounds.said, saved.all()) == (["No puedo respirar."], before)


def test_a_spanish_starter_phrase_can_be_corrected_in_set_up_and_removed_by_gaze(user):
    choose_language(user, "es")
    profile = user.composer.profile.stored
    (tired,) = entries.matching(profile, "phrase", "cansancio")
    entries.save(profile, "phrase", {"text": "Estoy cansada."}, tired)
    user.select("more", "phrases", "page:Feelings", "remove", "phrase:0", "confirm", "more", "phrases", "page:Feelings")
    assert texts(user, CardPanel)[:3] == ["Estoy feliz.", "Estoy cansada.", "Tengo miedo."]


def test_rewording_a_spanish_starter_leaves_each_recording_with_its_own_words(folder):
    with closing(Profile.open(folder)) as profile:
        for text in "I'm tired.", "Siento cansancio.":
            profile.recordings.save(phrase_key(text), text, text.encode())
        tired = profile.entries.phrases("Feelings", "es")[2]
        profile.entries.replace(tired, tired._replace(text="Estoy cansada."))
        texts = "I'm tired.", "Siento cansancio.", "Estoy cansada."
        sounds = [profile.recordings.sound(phrase_key(text)) for text in texts]
        assert sounds == [b"I'm tired.", b"Siento cansancio.", None]


def test_with_both_languages_answers_follow_the_conversation_and_what_is_urgent_is_said_in_both(user):
    choose_language(user, "en+es")
    user.select("yes")
    user.composer.hear("¿Quieres un poco de agua?")
    user.select("yes", "more", "phrases", "page:Comfort", "phrase:1", "other-language", "phrase:1", "keyboard")
    user.select("urgent", "phrase:1", "keyboard", "key:a")
    assert user.sounds.said == ["Yes", "Sí", "Tengo frío.", "I'm cold.", "I can't breathe. No puedo respirar."]
    user.composer.open(ShowPage(user.composer))
    assert "Please wait" in texts(user, SignPanel)[0] and "Espera, por favor" in texts(user, SignPanel)[0]


@pytest.fixture
def app(open_app):
    app = open_app()
    app.composer.change_settings(prediction={"language": "en+es"}, voice={"rate": 2})
    return app


def test_each_languages_voice_is_chosen_by_gaze_and_heard(app, recorder):
    composer, speaker = app.composer, app.loudspeaker.speaker
    for key in "more", "settings", "voice", "voice-for:es":
        composer.select(key)
    wait_until(lambda: composer.screen.target(f"voice:{SPAIN}"))
    started = emissions(speaker.started)
    composer.select(f"voice:{SPAIN}")
    sounds = emissions(speaker.voices.chosen_for("es").process.received)
    wait_until(lambda: not speaker.speaking)
    assert sounding_seconds(recorder.take()) > 0.4
    assert (started, len(sounds)) == (["Hola. Así suena mi voz."], 1 + 2)
    assert (app.profile.settings().voice.voice, app.profile.settings().voice.spanish_voice) == ("", SPAIN)


def test_each_languages_voice_is_chosen_in_set_up(app, folder, pulse):
    with closing(Caregiver(folder)) as helper:
        helper.open_tab("Voice")
        table = helper.find("Voices", QTableView)
        wait_until(lambda: len(table.items) > 1)
        for place, voice in enumerate((SCOTS, SPAIN)):
            helper.find("Voice for", QComboBox).activated.emit(place)
            table.selectRow([each.id for each in table.items].index(voice))
            helper.press("Use this voice")
    voices = app.loudspeaker.speaker.voices
    wait_until(lambda: (voices.chosen_for("en").voice, voices.chosen_for("es").voice) == (SCOTS, SPAIN))


def test_a_question_from_initials_keeps_its_marks_paired(qapp):
    user = Typist(ImmediatePredictions(Engine(PredictorOptions(("ngram",), "es"))))
    choose_language(user, "es")
    user.type("qhe")
    user.pick("sentence", "¿Qué hora es?")
    assert user.text.strip() == "¿Qué hora es?"
    user.type(".")
    assert user.text.strip() == "Qué hora es."
