import psutil
import pytest

from aac_app.workers.prediction import PredictionService
from predictors.options import PredictorOptions
from predictors.requests import Background, ExpandRequest, Lesson, WordsRequest, exact_keys
from tests.support.waiting import emissions, wait_until


class Client:
    def __init__(self, options):
        self.service, self.answers = PredictionService(), []
        self.service.configure(options)
        self._changes = emissions(self.service.changed)

    def until(self, done):
        """Only `changed` ends a wait, as in the window."""
        while True:
            self._changes.clear()
            self.answers += self.service.poll()
            if done():
                return
            wait_until(lambda: self._changes, 120)

    def ask(self, *requests):
        self.answers = []
        self.service.ask(*requests)
        self.until(lambda: not self.service.busy)
        return self.answers


@pytest.fixture
def start(qapp):
    clients = []
    yield lambda *predictors, **options: clients.append(Client(PredictorOptions(predictors, **options))) or clients[-1]
    for client in clients:
        processes = [psutil.Process(pid) for pid in client.service.process_ids]
        client.service.close()
        assert not psutil.wait_procs(processes, 10)[1]


@pytest.mark.model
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
    assert client.ask(WordsRequest(text="Thank "))
    assert client.service.status.state == "off" and len(client.service.process_ids) == 1


def test_a_worker_that_stands_still_while_it_loads_is_replaced(start, monkeypatch):
    monkeypatch.setattr("aac_app.workers.worker.LOADING_IDLE_S", 0.2)  # far less than an honest load takes
    client = start("ngram")
    (stopped,) = wait_until(lambda: client.service.process_ids)
    psutil.Process(stopped).suspend()
    assert "you" in client.ask(WordsRequest(text="Thank "))[0].options
    assert stopped not in client.service.process_ids
