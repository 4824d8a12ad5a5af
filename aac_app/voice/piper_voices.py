"""Natural offline voices, through the optional piper-tts."""

import re
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from aac_app.voice.messages import PIPER, Voice
from aac_app.voice.sound import AudioError, Sound
from predictors import hub

REPO = "rhasspy/piper-voices"
OFFERED = {
    "en_US-ljspeech-medium": "LJ (US English, natural)",
    "en_US-john-medium": "John (US English, natural)",
    "en_GB-cori-high": "Cori (UK English, natural)",
}


def voices() -> list[Voice]:
    if not find_spec("piper"):
        return []
    return [
        Voice(PIPER + name, label, needs_download=not hub.fetched(REPO, None, _files(name)))
        for name, label in OFFERED.items()
    ]


def load(name: str, on_progress: hub.Progress) -> Callable[[str, float], Sound]:
    """`name` is any voice in REPO, or the path of an .onnx file."""
    if not find_spec("piper"):
        raise AudioError('Piper is not installed. In Sayso\'s folder, run: pip install ".[piper]"')
    model = _locate(name, on_progress)

    from piper import PiperVoice, SynthesisConfig

    voice = PiperVoice.load(model)

    def synthesise(text: str, rate: float) -> Sound:
        chunks = voice.synthesize(text, SynthesisConfig(length_scale=voice.config.length_scale / rate))
        return Sound(b"".join(chunk.audio_int16_bytes for chunk in chunks), voice.config.sample_rate)

    return synthesise


def _locate(name: str, on_progress: hub.Progress) -> Path:
    if name.endswith(".onnx"):
        for file in (name, f"{name}.json"):
            if not Path(file).is_file():
                raise AudioError(f"The voice file {file} is missing.")
        return Path(name)
    files = _files(name)
    if not hub.fetched(REPO, None, files):
        on_progress(0.0)  # at once, so that another voice speaks while the hub is slow to answer
    return hub.fetch(REPO, None, files, on_progress) / files[0]


def _files(name: str) -> list[str]:
    if not (parts := re.fullmatch(r"(([a-z]+)_[A-Z]+)-(\w+)-(\w+)", name)):
        raise AudioError(f"“{name}” is not a Piper voice. Their names look like en_US-john-medium.")
    region, language, speaker, quality = parts.groups()
    model = f"{language}/{region}/{speaker}/{quality}/{name}.onnx"
    return [model, f"{model}.json"]
