"""Every model that Sayso can use, by the name that `sayso models` shows."""

from contextlib import suppress
from pathlib import Path

from aac_app.audio.sound import AudioError
from aac_app.speech.measures.letters import WAV2VEC2
from aac_app.speech.study.text_encoder import MINILM
from aac_app.speech.whisper import WHISPERS
from aac_app.voice import piper_voices
from aac_app.voice.messages import PIPER
from assets.downloads import store
from assets.downloads.model import Model
from assets.libraries import ModelError
from predictors.llm.catalog import SIZES, language_model


def offered() -> list[Model]:
    return [*SIZES.values(), *WHISPERS.values(), WAV2VEC2, MINILM, *map(piper_voices.model, piper_voices.OFFERED)]


def all_models() -> list[Model]:
    """Those on offer, then any others that are here."""
    models = {model.name: model for model in offered()}
    for name in (model.name for model in store.kept_models()):
        with suppress(ModelError):
            models.setdefault(name, named(name))
    return list(models.values())


def named(name: str) -> Model:
    for model in offered():
        if name == model.name or (name == model.repo and model.kind != "voice"):
            return model
    with suppress(ModelError):
        return language_model(name)
    with suppress(AudioError):
        return piper_voices.model(name.removeprefix(PIPER))
    if Path(name).is_dir():
        raise ModelError(f"{name} is a folder, which Sayso leaves as it is. Give a name from: sayso models")
    raise ModelError(f"There is no model called {name}. See: sayso models")
