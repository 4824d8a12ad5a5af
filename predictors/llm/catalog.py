"""The language models on offer, and where a named one's files are."""

import json
from dataclasses import dataclass, replace
from pathlib import Path

from assets import ASSETS
from assets.downloads import store
from assets.downloads.model import LANGUAGE_MODEL_FILES, NAME, Model, OnProgress, pinned
from assets.libraries import ModelError, lacks_avx2

SIZES = {
    size: pinned(size, "language", f"HuggingFaceTB/SmolLM2-{parameters}", LANGUAGE_MODEL_FILES, "Apache-2.0")
    for size, parameters in (("small", "135M"), ("default", "360M"), ("large", "1.7B"))
}
ADAPTERS = {SIZES["default"].repo: ASSETS / "adapter"}


@dataclass(frozen=True)
class ModelFiles:
    name: str
    """The model's repository, or else its folder."""
    folder: Path
    adapter: Path | None
    stored: Model | None = None
    """None for a folder of the user's own, which is never changed."""


def language_model(name: str) -> Model:
    """`name` is a size, a Hugging Face name, or that of a model added from a folder."""
    for model in SIZES.values():
        if name in (model.name, model.repo):
            return model
    if NAME.fullmatch(name) and "/" in name:
        return Model(name, "language", name, LANGUAGE_MODEL_FILES)
    for model in store.kept_models():
        if (model.name, model.kind) == (name, "language"):
            return model
    raise ModelError(f"{name} is not a folder, a name such as owner/model, or one of: {', '.join(SIZES)}.")


def locate(name: str, on_progress: OnProgress | None = None) -> ModelFiles:
    """Download the model if need be. `name` is as for `language_model`, or a model's or adapter's folder."""
    if folder := _own_folder(name):
        return _in_folder(folder, on_progress)
    try:
        return stored_files(language_model(suited(name)), on_progress)
    except ModelError:
        if suited(name) == name or not store.find(language_model(name)):
            raise
    return stored_files(language_model(name))  # with no internet, a slow model is better than none


def suited(name: str) -> str:
    """The model that `name` stands for on this processor. A repository's name always means that model."""
    return "small" if name == "default" and lacks_avx2() else name


def stored_files(model: Model, on_progress: OnProgress | None = None) -> ModelFiles:
    folder = store.fetch(model, on_progress)
    return ModelFiles(model.repo or str(folder), folder, ADAPTERS.get(model.repo), model)


def is_here(name: str) -> bool:
    """Whether `locate` needs no download. A wrong name needs none: `locate` says what is wrong with it."""
    try:
        return bool(_own_folder(name) or store.find(language_model(suited(name))))
    except ModelError:
        return True


def _own_folder(name: str) -> Path | None:
    path = Path(name).expanduser()
    return path.resolve() if name not in SIZES and path.is_dir() else None


def _in_folder(folder: Path, on_progress: OnProgress | None) -> ModelFiles:
    if (folder / "config.json").exists():
        return ModelFiles(str(folder), folder, None)
    if not (folder / "adapter_config.json").exists():
        raise ModelError(f"{folder} holds no model: it has neither config.json nor adapter_config.json.")
    config = json.loads((folder / "adapter_config.json").read_text(encoding="utf-8"))
    return replace(locate(config["base_model_name_or_path"], on_progress), adapter=folder)
