import pytest

from predictors.engine import Engine
from predictors.lines import as_turns
from predictors.options import PredictorOptions
from predictors.requests import Background, ExpandRequest, ReplaceRequest, WordsRequest, exact_keys


class Asker:
    """An engine, with short ways to ask it."""

    def __init__(self, *predictors, **options):
        self.engine = Engine(PredictorOptions(predictors, **options))

    def words(self, text, **fields):
        return self._ask(WordsRequest, text=text, **fields)

    def expand(self, keys, **fields):
        return self._ask(ExpandRequest, keys=exact_keys(keys) if isinstance(keys, str) else tuple(keys), **fields)

    def replace(self, text, word, **fields):
        return self._ask(ReplaceRequest, text=text, word=word, **fields)

    def _ask(self, kind, context=(), vocabulary=(), phrases=(), notes=(), **fields):
        background = Background(tuple(vocabulary), tuple(phrases), tuple(notes))
        return self.engine.answer(kind(context=as_turns(context), background=background, **fields))


@pytest.fixture(scope="session")
def asker():
    return Asker


@pytest.fixture(scope="session")
def _shared_ngram():
    return Asker("ngram")


@pytest.fixture
def ngram(_shared_ngram):
    yield _shared_ngram
    _shared_ngram.engine.relearn([])


@pytest.fixture(scope="session")
def llm():
    """The default model and its adapter, with a beam that is the same on every computer."""
    return Asker("llm", beams=32)


@pytest.fixture(params=["ngram", "llm"])
def either(request):
    return request.getfixturevalue(request.param)
