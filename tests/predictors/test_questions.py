"""With no keys, the partner's last turn brings replies."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from predictors.engine import Engine
from predictors.options import PredictorOptions
from predictors.protocols import Superseded
from predictors.questions import answers_to, opens_a_question
from predictors.requests import ExpandRequest, Turn


@pytest.mark.parametrize(
    ("question", "answers"),
    [
        ("Are you cold?", "Yes.|No."),
        ("are you cold", "Yes.|No."),
        ("You're tired, aren't you?", "Yes.|No."),
        ("Do you want it or not?", "Yes.|No.|Yes, please.|No, thank you."),
        ("I'm off to the shop. Need anything? Back soon.", "Yes.|No."),
        ("Tea? Or coffee?", "Tea.|Coffee."),
        ("Dad, do you want tea, coffee, or orange juice?", "Tea.|Coffee.|Orange juice."),
        ("Would you like to sit up or lie down?", "Sit up.|Lie down."),
        ("Is the pain in your arm or your leg?", "My arm.|My leg."),
        ("Do you want the window open or closed?", "Open.|Closed."),
        ("Which do you prefer, soup or pasta?", "Soup.|Pasta."),
        ("For lunch, soup or a sandwich?", "Soup.|A sandwich."),
        ("Is Anna coming on Monday or Tuesday?", "Monday.|Tuesday."),
        ("Shall I call the nurse or do you want to wait?", "Call the nurse.|Wait."),
        ("Do you want 2.5 or 5 mg?", "2.5 mg.|5 mg."),
    ],
)
def test_the_first_replies_cover_the_answers(ngram, question, answers):
    assert ngram.expand("", context=[question])[: answers.count("|") + 1] == answers.split("|")


@pytest.mark.parametrize("turn", ["How are you?", "Have a good day", "I'll be back in an hour or two", "?"])
def test_an_open_question_or_a_remark_names_no_answers(turn):
    assert answers_to(turn, "en") == []


def test_a_question_is_known_by_its_first_words():
    assert all(map(opens_a_question, ["Can you move my pillow", "Where is it", "Dónde está"]))
    assert not any(map(opens_a_question, ["When I wake", "What a day", "Have a seat", "Canada is cold"]))


def test_spanish():
    assert answers_to("¿Prefieres la camisa roja o la azul?", "es")[:2] == ["La camisa roja.", "La azul."]
    assert answers_to("¿Tienes frío?", "en+es") == ["Sí.", "No."]


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.from_regex(r"or|o|[,?¿.5-]|the|in|what|do|you|want|to|well|tea", fullmatch=True), max_size=8))
def test_any_words_give_whole_answers(words):
    for language in "en", "es":
        assert all(answer[:-1] for answer in answers_to(" ".join(words).replace(" ,", ","), language))


def test_the_model_answers_an_open_question_in_different_ways(llm):
    replies = llm.expand("", context=["How are you feeling?"])
    assert len(replies) == 5 and len({reply.split()[0] for reply in replies}) > 1
    assert any(word in reply.lower() for reply in replies for word in ("good", "fine", "better", "okay"))


def test_a_question_is_not_its_own_reply(llm):
    assert "What do you want for dinner?" not in llm.expand("", context=["What do you want for dinner?"], n=20)


def test_no_number_is_made_up(either):
    assert not any(map(str.isdigit, "".join(either.expand("", context=["How many milligrams?"], n=40))))


def test_there_is_nothing_to_reply_to_once_the_user_has_spoken_or_begun(ngram):
    assert ngram.expand("") == ngram.expand("", context=["Tea?", Turn("me", "Yes.")]) == []
    assert ngram.expand("", context=["Tea?"], text="Yes, ") == []
    assert "Yes." not in ngram.expand("", context=["Tea?"], rejected=("yes",))


def test_a_key_stops_the_work_on_replies():
    checks = iter([False, False, True])
    engine = Engine(PredictorOptions(("ngram",)), superseded=lambda: next(checks))
    with pytest.raises(Superseded):
        engine.answer(ExpandRequest(context=(Turn("partner", "How are you?"),)))
