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


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    """Makes a folder with a small untrained model of some architecture."""

    def make(architecture):
        import torch
        from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer

        from predictors.llm.catalog import locate

        folder = tmp_path_factory.mktemp(architecture)
        tokenizer = AutoTokenizer.from_pretrained(locate("default").folder)
        sizes = {"hidden_size": 64, "num_hidden_layers": 2, "num_attention_heads": 4, "vocab_size": len(tokenizer)}
        llama = {"intermediate_size": 128, "num_key_value_heads": 2} if architecture == "llama" else {}
        config = AutoConfig.for_model(
            architecture, **sizes, **llama, initializer_range=0.1, bos_token_id=0, eos_token_id=0
        )
        torch.manual_seed(0)
        AutoModelForCausalLM.from_config(config).save_pretrained(folder)
        tokenizer.save_pretrained(folder)
        return folder

    return make
