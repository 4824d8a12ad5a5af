import math
import random
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from keyboards.glances import Glancer
from predictors.engine import Engine
from predictors.glance.habit import learn_habit
from predictors.glance.steps import Stepper
from predictors.glance.wordings import bare_words
from predictors.llm.tokens import LanguageTokens
from predictors.options import PredictorOptions
from predictors.protocols import Superseded
from predictors.requests import EXACT_MS, Background, GlanceHabit, GlanceRequest, Lesson

ROWS = ("qwertyuiop", "asdfghjkl'?", "zxcvbnm,. ")
CENTRES = {key: (float(x), float(y)) for y, row in enumerate(ROWS) for x, key in enumerate(row)}
CENTRES |= {key: (100.0 + at, 100.0) for at, key in enumerate("0123456789:$é-¿")}
SPANISH = {"ñ" if key == "'" else key: centre for key, centre in CENTRES.items()}
STEADY = Glancer(scatter=(0.05, 0.05), drift=0, strays=0, second_looks=0, missed=0)
SENTENCES = [
    "Please open the curtains",
    "I would like some water",
    "Can you move my pillow",
    "We should call the doctor tomorrow",
    "Thank you for coming today",
    "The television is too loud",
]
quick = settings(derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))


def glances(text, centres=CENTRES):
    return [(x, y, 270.0) for x, y, _ in STEADY.looks(text, centres, random.Random(0))]


def exact(keys):
    return [(*CENTRES[key], EXACT_MS) for key in keys]


def wandering(count, seed):
    rng = random.Random(seed)
    return [(rng.uniform(0, 9), rng.uniform(-0.4, 2.4), rng.uniform(120, 400)) for _ in range(count)]


def read(asker, looks, centres=CENTRES, **fields):
    return asker.engine.answer(GlanceRequest(centres=centres, looks=tuple(looks), **fields))


def best(asker, looks, **fields):
    return bare_words(read(asker, looks, **fields)[0])


@pytest.mark.parametrize("sentence", ["I don't know what happened.", "Can you move my pillow?", "Yes, I think so."])
def test_marks_capitals_and_double_letters_take_no_look(either, sentence):
    assert read(either, glances(sentence))[0] == sentence


def test_untidy_looks_are_read(either):
    rng = random.Random(1)
    found = [best(either, Glancer().looks(sentence, CENTRES, rng)) for sentence in SENTENCES[:4]]
    assert found == [sentence.lower() for sentence in SENTENCES[:4]]


@pytest.mark.parametrize("sentence", ["a historic meeting", "the referendum failed", "my therapist is here"])
def test_a_rare_word_is_not_lost_to_short_ones(ngram, sentence):
    assert best(ngram, glances(sentence)) == sentence


def test_spans_say_which_looks_gave_each_word(ngram):
    assert read(ngram, glances("open the window"))[0].spans == ((0, 4), (4, 7), (7, 13))


def test_two_words_may_share_a_look(ngram):
    assert best(ngram, glances("lookatthedog")) == "look at the dog"


def test_looks_at_space_and_away_from_the_keys_do_no_harm(ngram):
    looks = [*glances("open"), (*CENTRES[" "], 250), *glances("the"), (4, -5, 700), (30, 9, 90), *glances("door")]
    assert best(ngram, looks) == "open the door"


@pytest.mark.parametrize("at", [0, 6, 8, 19])
def test_thinking_with_the_eyes_on_the_keys_adds_no_words(ngram, at):
    looks = glances("please open the window")
    assert best(ngram, [*looks[:at], *wandering(8, at), *looks[at:]]) == "please open the window"


@pytest.mark.parametrize("seed", range(3))
def test_looks_that_are_no_sentence_give_next_to_nothing(ngram, seed):
    assert sum(reading.chance for reading in read(ngram, wandering(25, seed))) < 0.05


@pytest.mark.parametrize("word", ["yes", "no", "stop"])
def test_one_short_word_is_taken_seriously(ngram, word):
    reading = read(ngram, glances(word))[0]
    assert bare_words(reading) == word
    assert reading.chance > 0.5


@pytest.mark.parametrize("dx, dy", [(0.6, 0), (0, -0.6), (-0.45, 0.45)])
def test_a_trackers_offset_is_found_within_the_sentence(ngram, dx, dy):
    looks = [(x + dx, y + dy, ms) for x, y, ms in glances("can you move my pillow")]
    assert best(ngram, looks) == "can you move my pillow"


def test_the_sentence_goes_on_from_the_message(ngram):
    assert read(ngram, glances("some water"), text="I would like")[0] == "some water."


def test_the_last_word_is_offered_before_it_is_finished(ngram):
    assert "see you tomorrow" in map(bare_words, read(ngram, glances("see you tomor")))


def test_a_saved_phrase_is_offered_from_its_start_but_never_its_digits(ngram):
    background = Background(phrases=("Put my splints on, please!", "Put my 2 rings away."))
    readings = read(ngram, glances("put my"), background=background)
    phrase = readings[readings.index("Put my splints on, please!")]
    assert phrase.spans == ((0, 3), (3, 5), (5, 5), (5, 5), (5, 5))
    assert "put my" in map(bare_words, readings)
    assert not any("2" in reading for reading in readings)


def test_the_users_names_are_read_and_written_their_way(either):
    background = Background(vocabulary=("Oluwaseun", "Rose"))
    assert read(either, glances("please call oluwaseun"), background=background)[0] == "Please call Oluwaseun."
    assert read(either, glances("please call rose"), background=background)[0] == "Please call Rose."


def test_a_word_is_read_once_said_and_not_once_forgotten(ngram):
    looks = glances("where is my zibbadoo")
    ngram.engine.learn([Lesson("Bring the zibbadoo.\nMy zibbadoo is lost.")])
    assert best(ngram, looks) == "where is my zibbadoo"
    ngram.engine.relearn([])
    assert "zibbadoo" not in " ".join(read(ngram, looks))


@pytest.mark.parametrize("name", ["tomasz", "xiaoqqi", "zoé"])
def test_long_looks_spell_a_word_that_no_lexicon_has(either, name):
    assert best(either, [*glances("please call"), *exact(name), *glances("today")]) == f"please call {name} today"


def test_exact_letters_mix_with_glances_in_one_word(ngram):
    assert best(ngram, [*glances("i need my "), *exact("p"), *glances("ilow")]) == "i need my pillow"
    assert best(ngram, [*glances("i want"), *exact("too")]) == "i want too"


@pytest.mark.parametrize("typed", ["20", "2.5", ".5", "3:30", "$10", "2nd", "b12"])
def test_digits_are_exactly_as_typed(ngram, typed):
    readings = read(ngram, [*glances("give me"), *exact(typed), *glances("now")])
    assert readings[0].lower() == f"give me {typed} now."


def test_two_numbers_are_never_run_together(ngram):
    readings = read(ngram, [*glances("take"), *exact("2"), *glances("or"), *exact("5")], n=40)
    assert readings[0] == "Take 2 or 5."
    assert not any("25" in reading for reading in readings)
    assert read(ngram, [*glances("take"), *exact("2 5")]) == []


def test_a_typed_mark_is_kept(ngram):
    assert read(ngram, [*glances("you are here"), *exact("?")])[0] == "You are here?"
    assert read(ngram, [*glances("stop"), *exact("."), *glances("it hurts")])[0] == "Stop. It hurts."
    assert read(ngram, [*glances("my"), *exact("x-"), *glances("ray")])[0].lower() == "my x-ray."


def test_one_word_gives_single_words_that_suit_the_message(either):
    readings = read(either, glances("bed"), text="I want to go to", one_word=True)
    assert readings[0] == "bed"
    assert len(readings) == 5
    assert all(reading.replace("'", "").isalpha() for reading in readings)
    assert all(" " not in reading for reading in read(either, glances("to bed"), one_word=True))


@pytest.mark.parametrize("centres", [SPANISH, CENTRES])
def test_spanish_gets_its_accents_with_or_without_a_key_for_them(asker, centres):
    spanish = asker("ngram", language="es")
    assert read(spanish, glances("mañana quiero café", centres), centres)[0] == "Mañana quiero café."
    assert read(spanish, [*exact("¿"), *glances("tienes frío", centres)], centres)[0] == "¿Tienes frío?"


def test_a_new_look_costs_one_step_however_long_the_sentence(ngram, monkeypatch):
    looks, steps, advance = glances(" ".join(SENTENCES)), [], Stepper.advance
    read(ngram, looks[:-1])
    monkeypatch.setattr(Stepper, "advance", lambda *args: steps.append(args[1].count) or advance(*args))
    assert best(ngram, looks) == " ".join(SENTENCES).lower()
    read(ngram, looks[:-5])
    assert steps == [len(looks) - 1]


def test_most_looks_cost_the_language_model_few_tokens(llm, monkeypatch):
    tokens, evaluate = [], LanguageTokens.evaluate
    monkeypatch.setattr(LanguageTokens, "evaluate", lambda *args: tokens.append(len(args[1])) or evaluate(*args))
    looks = glances("we should call the doctor tomorrow")
    assert best(llm, looks) == "we should call the doctor tomorrow"
    assert len(tokens) < len(looks)
    assert sum(tokens) < 8 * len(looks)


def test_a_superseded_request_loses_no_work():
    waiting = iter([False] * 5 + [True] + [False] * 100)
    engine = Engine(PredictorOptions(("ngram",)), superseded=lambda: next(waiting))
    request = GlanceRequest(centres=CENTRES, looks=tuple(glances("open the door")))
    with pytest.raises(Superseded):
        engine.answer(request)
    assert engine.answer(request)[0] == "Open the door."


any_look = st.one_of(
    st.tuples(st.floats(-3, 12), st.floats(-3, 5), st.floats(0.001, 3000)),
    st.sampled_from([*glances("the cat is not on my bed"), *exact("aot5 .,'$é-¿")]),
)


@settings(quick, max_examples=40)
@given(st.lists(any_look, max_size=10), st.booleans())
def test_any_looks_give_well_formed_readings(_shared_ngram, looks, one_word):
    readings = read(_shared_ngram, looks, one_word=one_word, n=10)
    chances = [reading.chance for reading in readings]
    assert chances == sorted(chances, reverse=True)
    assert 0 <= sum(chances) <= 1 + 1e-6
    for reading in readings:
        assert len(reading.spans) == len(reading.split())
        bounds = [0, *(bound for span in reading.spans for bound in span), len(looks)]
        assert bounds == sorted(bounds)


@settings(quick, max_examples=8)
@given(st.lists(any_look, min_size=1, max_size=4), st.integers(0, 8))
def test_readings_do_not_depend_on_how_the_looks_arrived(_shared_ngram, detour, at):
    looks = glances("open the door")
    read(_shared_ngram, [], text="Something else.")
    at_once = read(_shared_ngram, looks)
    read(_shared_ngram, [*looks[:at], *detour])
    for count in range(at, len(looks) + 1):
        one_by_one = read(_shared_ngram, looks[:count])
    assert [(each, each.spans, each.chance) for each in one_by_one] == [(e, e.spans, e.chance) for e in at_once]


def test_a_keyboard_with_few_letters_or_none_is_no_error(ngram):
    assert read(ngram, [(0, 0, 250), (1, 0, 250)], {"n": (0, 0), "o": (1, 0)})[0] == "No."
    assert read(ngram, [(0, 0, 250)], {"5": (0, 0)}) == []


def taught(glancer, rounds=2):
    habit, rng = GlanceHabit(), random.Random(0)
    for sentence in SENTENCES * rounds:
        habit = learn_habit(habit, CENTRES, glancer.looks(sentence, CENTRES, rng), sentence)
    return habit


@settings(quick, max_examples=6)
@given(st.floats(-0.8, 0.8), st.floats(-0.6, 0.6), st.floats(0.15, 0.35), st.floats(200, 450))
def test_offset_scatter_and_pace_are_learned(dx, dy, scatter, look_ms):
    habit = taught(Glancer(scatter=(scatter, 0.78 * scatter), offset=(dx, dy), drift=0, look_ms=look_ms))
    assert math.dist(habit.offset, (dx, dy)) < 0.12
    assert habit.scatter == pytest.approx(scatter, abs=0.06)
    assert habit.look_ms == pytest.approx(look_ms, rel=0.15)
    assert habit.whole_words > 0.9


def test_a_learned_offset_of_a_whole_key_is_undone(ngram):
    habit = taught(Glancer(offset=(1.0, 0.0)))
    assert best(ngram, [(x + 1, y, ms) for x, y, ms in glances("yes")], habit=habit) == "yes"


def test_first_letters_are_enough_for_someone_who_is_known_to_stop_there(ngram):
    habit = taught(Glancer(first_letters=3))
    assert habit.whole_words < 0.4
    assert best(ngram, glances("tha you for com"), habit=habit) == "thank you for coming"
    assert best(ngram, glances("it is ver imp"), habit=habit) == "it is very important"


@pytest.mark.parametrize("looks", [[], wandering(20, 0), wandering(40, 1), glances("my brother visits"), exact("plea")])
def test_looks_that_do_not_fit_the_sentence_teach_nothing(looks):
    assert learn_habit(GlanceHabit(), CENTRES, looks, "Please open the window") == GlanceHabit()


def test_the_window_can_learn_a_habit_without_numpy():
    code = "import sys, predictors.glance.habit; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_best_reading_is_not_offered_again_garbled(ngram):
    options = read(ngram, glances("I am proud of you"), n=20)
    assert options[0] == "I am proud of you." and not {"Iam proud of you.", "I am proud of your"} & set(options)
