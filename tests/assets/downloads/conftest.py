import pytest
from huggingface_hub import constants, hf_api

from aac_app.cli.models import app
from predictors.llm.catalog import locate
from predictors.llm.loading import load
from tests.support.hub import local_hub


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """Sayso's own folder on a computer that has no model."""
    monkeypatch.setenv("SAYSO_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hf"))
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hf"))
    monkeypatch.setattr("predictors.llm.loading._has_cuda", lambda: False)
    return tmp_path / "cache"


@pytest.fixture(autouse=True)
def hub(cache, monkeypatch):
    """Both for this process, which has already read the variables, and for its children."""
    with local_hub() as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.address)
        monkeypatch.setenv("HF_HUB_OFFLINE", "0")
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, hub.address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", hub.address)
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(hf_api.api, "endpoint", hub.address)
        yield hub


@pytest.fixture
def models(capsys):
    """Runs `sayso models`, and returns each line that it printed, by its first word."""

    def run(*arguments):
        capsys.readouterr()
        app(list(map(str, arguments)), standalone_mode=False)
        lines = capsys.readouterr().out.splitlines()
        return {first: " ".join(rest) for first, *rest in map(str.split, filter(None, lines))}

    return run


@pytest.fixture
def start():
    """Loads a language model as the predictor does, and returns its folder."""

    def start(name="owner/model"):
        load(locate(name), "onnx")
        return locate(name).folder

    return start
