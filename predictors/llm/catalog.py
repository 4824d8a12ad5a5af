"""The language models on offer, and where a named one's files are."""

import json
from dataclasses import dataclass, replace
from pathlib import Path

from assets import ASSETS
from predictors.hub import Progress, fetch
from predictors.requests import PredictorError

FILES = ("config.json", "tokenizer*", "special_tokens_map.json", "vocab.json", "merges.txt", "model*.safetensors*")
MODELS = {
    "small": ("HuggingFaceTB/SmolLM2-135M", "93efa2f097d58c2a74874c7e644dbc9b0cee75a2"),
    "default": ("HuggingFaceTB/SmolLM2-360M", "f8027fd0eaeea54caa13c31d31b9fdc459c38b49"),
    "large": ("HuggingFaceTB/SmolLM2-1.7B", "effd688a12921b4cc83e3312b6feb579f70f9c71"),
}
ADAPTERS = {MODELS["default"][0]: ASSETS / "adapter"}


@dataclass(frozen=True)
class ModelFiles:
    name: str
    folder: Path
    adapter: Path | None


def locate(model: str, on_progress: Progress | None = None) -> ModelFiles:
    """Download the model if need be. `model` is a size, a Hugging Face name, or a model's or adapter's folder."""
    if model not in MODELS and Path(model).expanduser().is_dir():
        return _in_folder(Path(model).expanduser().resolve(), on_progress)
    name, revision = MODELS.get(model) or (model, dict(MODELS.values()).get(model))
    if name.count("/") != 1 or name.startswith(("/", ".", "~")) or "\\" in name:
        raise PredictorError(f"{model} is not a folder, a name such as owner/model, or one of: {', '.join(MODELS)}.")
    return ModelFiles(name, fetch(name, revision, FILES, on_progress), ADAPTERS.get(name))


def _in_folder(folder: Path, on_progress: Progress | None) -> ModelFiles:
    if (folder / "config.json").exists():
        return ModelFiles(str(folder), folder, None)
    if not (folder / "adapter_config.json").exists():
        raise PredictorError(f"{folder} holds no model: it has neither config.json nor adapter_config.json.")
    config = json.loads((folder / "adapter_config.json").read_text(encoding="utf-8"))
    return replace(locate(config["base_model_name_or_path"], on_progress), adapter=folder)
