import threading

import psutil
import pytest

from predictors.options import PredictorOptions
from predictors.requests import Background, ExpandRequest, Lesson, WordsRequest, exact_keys
from predictors.service import PredictionService


class Client:
    def __init__(self, options):
        self._woken = threading.Event()
        self.service = PredictionService(options, self._woken.set)
        self.answers = []

    def until(self, done):
        """Only `wake` ends a wait, as in the window."""
        while True:
            self._woken.clear()
            self.answers += self.service.poll()
            if done():
                return
            assert self._woken.wait(120)

    def ask(self, *requests):
        self.answers = []
        self.service.ask(*requests)
        self.until(lambda: not self.service.busy)
        return self.answers


@pytest.fixture
def start():
    clients = []
    yield lambda *predictors, **options: clients.append(Client(PredictorOptions(predictors, **options))) or clients[-1]
    for client in clients:
        processes = [psutil.Process(pid) for pid in client.service.process_ids]
        client.service.close()
        assert not psutil.wait_procs(processes, 10)[1]


def test_a_quick_answer_comes_while_the_model_loads_and_the_models_follows(start):
    client = start("ngram", "llm", beams=8)
    answers = client.ask(ExpandRequest(keys=exact_keys("ty")))
    assert answers[0].options != answers[-1].options and all("Thank you." in answer.options for answer in answers)
    assert answers[-1].final and client.service.status.state == "ready"


def test_only_the_newest_request_is_answered(start):
    client = start("ngram")
    for length in range(1, 20):
        client.service.ask(ExpandRequest(keys=exact_keys("iwltg" * 4)[:length]))
    (answer,) = client.ask(WordsRequest(text="Thank "))
    assert "you" in answer.options and answer.final


def test_a_killed_worker_comes_back_knowing_what_it_knew(start):
    client = start("ngram")
    background = Background(vocabulary=("Marisol",))
    client.service.learn([Lesson("Feed Cornwick."), Lesson("Pet Cornwick.")])
    client.ask(WordsRequest(background=background))
    psutil.Process(*client.service.process_ids).kill()
    name, word = client.ask(*(WordsRequest(text=text, background=background) for text in ("Call mari", "Feed corn")))
    assert "Marisol" in name.options and "Cornwick" in word.options


def test_without_its_model_the_service_says_why_and_still_answers(start, tmp_path):
    client = start("ngram", "llm", model=str(tmp_path))
    client.until(lambda: client.service.status.state == "failed")
    assert "holds no model" in client.service.status.message
    client.service.ask(ExpandRequest(keys=exact_keys("ty")))
    client.until(lambda: client.answers)
    assert "Thank you." in client.answers[-1].options and client.answers[-1].final


def test_the_model_can_be_turned_off(start):
    client = start("ngram", "llm")
    client.service.configure(PredictorOptions(("ngram",)))
    assert client.service.status.state == "off" and len(client.service.process_ids) == 1
    assert client.ask(WordsRequest(text="Thank "))
