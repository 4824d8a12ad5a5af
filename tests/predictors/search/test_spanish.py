"""Sentences in Spanish, and in both languages."""

import numpy as np
import pytest

from predictors.inverted_marks import opened
from predictors.ngram.counting import CountingModel
from predictors.options import PredictorOptions
from predictors.requests import Reading
from tests.predictors.search.test_glance import glances, read


@pytest.fixture(scope="module")
def spanish(asker):
    return asker("ngram", language="es")


@pytest.fixture(scope="module", params=["ngram", pytest.param("llm", marks=pytest.mark.model)])
def both(asker, request):
    return asker(request.param, language="en+es", beams=24)


@pytest.mark.parametrize(
    ("keys", "sentence"),
    [("pf", "Por favor."), ("mdle", "Me duele la espalda."), ("qhe", "¿Qué hora es?"), ("¿qhe", "¿Qué hora es?")],
)
def test_initials_give_accents_and_opening_marks(spanish, keys, sentence):
    assert sentence in spanish.expand(keys)


def test_a_typed_mark_gets_its_partner(spanish):
    for keys, marks in ("tf?", "¿?"), ("¿tf", "¿?"), ("qb!", "¡!"), ("¡qb", "¡!"):
        options = spanish.expand(keys)
        assert options and all(marks[0] in option and option.endswith(marks[1]) for option in options)
    assert spanish.expand("tf")[0].startswith("Tengo") and spanish.expand("tf?")[0].startswith(("¿Tienes", "¿Te "))
    assert all(option.endswith("?") and "¿" not in option for option in spanish.expand("ems", text="¿Dónde "))


@pytest.mark.parametrize(
    ("before", "written"),
    [
        ("", "Hola, ¿cómo estás?"),
        ("", "Hace frío, ¿verdad?"),
        ("", "¿Puedes venir, por favor?"),
        ("", "Mi amor, ¿vienes?"),
        ("", "¿Dónde está, mamá?"),
        ("", "¡Qué alegría!"),
        ("Tengo frío. ", "¿Cierras?"),
        ("Oye, ", "¿vienes?"),
        ("Dónde está ", "mi silla?"),
    ],
)
def test_the_mark_goes_where_the_question_begins(before, written):
    assert opened(Reading(written.replace("¿", "").replace("¡", "")), before, lambda text: True) == written


def test_a_question_that_was_passed_over_does_not_come_back(spanish):
    first = spanish.expand("qhe?")
    assert len(second := spanish.expand("qhe?", rejected=tuple(first))) == 5 and not set(first) & set(second)


def test_the_users_own_question_needs_no_key_for_its_mark_and_stays_as_written(spanish):
    phrases = ["¿Vino Zoraida ayer?", "Llamó Xiomara hoy?"]
    assert spanish.expand("vza", phrases=phrases)[0] == spanish.expand("¿vza", phrases=phrases)[0] == phrases[0]
    assert spanish.expand("vza", text="¿", phrases=phrases)[0] == "Vino Zoraida ayer?"
    assert spanish.expand("lxh", phrases=phrases)[0] == phrases[1]


def test_glances_give_the_marks_too(spanish):
    assert read(spanish, glances("donde esta mi silla"))[0] == "¿Dónde está mi silla?"
    assert not read(spanish, glances("que bueno que viniste"))[0].endswith("?")


def test_either_language_comes_from_initials_and_only_spanish_is_opened(both):
    assert "Me duele la espalda." in both.expand("mdle", context=["¿Qué te pasa?"])
    assert "How are you?" in both.expand("hay", context=["Good morning."])
    assert "¿Qué hora es?" in both.expand("qhe")


def test_a_sentence_may_switch(both):
    assert "I love you, mi amor." in both.expand("ily,ma", spelled={4: "mi "}, n=10)
    assert read(both, glances("necesito mi blanket por favor"))[0].replace(",", "") == "Necesito mi blanket por favor."


def test_a_spanish_question_gets_its_answers_and_no_guesses(both):
    assert both.expand("", context=["¿Tienes frío?"]) == ["Sí.", "No."]
    assert both.expand("", context=["How are you today?"])


def test_the_corpus_favourite_names_are_not_pushed(spanish):
    assert "Tom" not in spanish.words("t", fresh=True) and spanish.words("Quiero ir a ")[0] != "Boston"


def test_words_follow_a_comma_that_was_not_typed(spanish):
    assert "por" in spanish.words("Cierra la ventana ")
    assert "gracias" in spanish.words("Estoy bien ")


def test_the_network_sees_further_back_than_the_ngrams():
    counts = CountingModel(PredictorOptions(language="es"))

    def odds(text):
        chances = counts.language.distribution(counts.history(text), len(counts.lexicon))
        return chances[counts.lexicon.id_of("cansada")] / chances[counts.lexicon.id_of("cansado")]

    assert odds("Ella siempre está muy") > 3 * odds("Él siempre está muy")
    histories = [counts.history(text) for text in ("Quiero un", "Hoy no quiero", "Bien. Quiero un")]
    alone = [counts.language.distribution(history, len(counts.lexicon)) for history in histories]
    counts.prepare(histories)
    for history, expected in zip(histories, alone, strict=True):
        assert np.allclose(counts.language.distribution(history, len(counts.lexicon)), expected, atol=1e-5)
    assert np.allclose(alone[0], alone[2])


def test_a_place_that_the_training_text_leans_on_does_not_lead(spanish):
    assert spanish.expand("qiab")[0] == "Quiero ir al baño." and "Boston" not in spanish.words("Quiero ir a ")


def test_a_word_that_was_just_said_is_expected_again_unless_it_was_in_another_language(spanish):
    assert not [option for option in spanish.expand("do", context=["Please open the curtains."]) if "open" in option]
    assert "Abre las cortinas." in spanish.expand("alc", context=["¿Qué hago con las cortinas?"])
    assert spanish.expand("ql", context=["¿Quieres agua o limonada?"])[0] == "Quiero limonada."
