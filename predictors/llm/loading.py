"""Chooses the runtime and beam width that suit a model and this computer."""

import json
from contextlib import suppress
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from shutil import which
from typing import Any

from tokenizers import Tokenizer

from assets.downloads import store
from assets.downloads.model import Model, OnProgress
from assets.libraries import ModelError, loading_native_library
from predictors.llm.catalog import ModelFiles, stored_files
from predictors.llm.conversion import load_converted
from predictors.llm.network import BLOCK, Network, usable_cores

_REFERENCE_BEAMS = 80
"""For the default model on two cores with VNNI."""


def load(files: ModelFiles, runtime: str, on_progress: OnProgress | None = None) -> tuple[Network, Tokenizer]:
    """A stored model that fails to load because it is damaged is mended."""

    def from_folder(folder: Path) -> tuple[Network, Tokenizer]:
        return load_network(replace(files, folder=folder), runtime), load_tokenizer(folder)

    return store.load(files.stored, from_folder, on_progress) if files.stored else from_folder(files.folder)


def prepare(model: Model) -> None:
    """Convert a stored model now, if this computer will run it converted."""
    files = stored_files(model)
    if _runs_on_onnx(files, "auto"):
        load_network(files, "onnx")


@loading_native_library()
def load_network(files: ModelFiles, runtime: str) -> Network:
    if _runs_on_onnx(files, runtime):
        from predictors.llm.onnx_network import OnnxNetwork

        return load_converted(files, _config(files), OnnxNetwork)
    from predictors.llm.torch_network import TorchNetwork

    return TorchNetwork(files.folder, files.adapter)


def load_tokenizer(folder: Path) -> Tokenizer:
    if (folder / "tokenizer.json").exists():
        return Tokenizer.from_file(str(folder / "tokenizer.json"))
    from transformers import AutoTokenizer

    tokenizer: Tokenizer = AutoTokenizer.from_pretrained(folder, local_files_only=True).backend_tokenizer
    return tokenizer


def beam_width(network: Network) -> int:
    """From the hardware's kind rather than a stopwatch, so that one computer always gives the same options."""
    power = network.speed * (usable_cores() / 2) ** 0.7 * 360e6 / network.parameters
    return max(24, min(96, round(_REFERENCE_BEAMS * power / 8) * 8))


def _config(files: ModelFiles) -> Any:
    return json.loads((files.folder / "config.json").read_text(encoding="utf-8"))


def _runs_on_onnx(files: ModelFiles, runtime: str) -> bool:
    exportable = (
        _can_export(_config(files)) and any(files.folder.glob("*.safetensors")) and _is_plain_lora(files.adapter)
    )
    if runtime == "onnx" and not exportable:
        raise ModelError(f"The onnx runtime reads Llama models in safetensors only; {files.name} needs torch.")
    return runtime == "onnx" or (runtime == "auto" and exportable and not _has_cuda())


def _has_cuda() -> bool:
    """Importing torch takes seconds, so ask it only where a GPU is likely."""
    with suppress(Exception):  # an absent or broken torch must not cost the user their sentences
        if which("nvidia-smi") and not version("torch").endswith("+cpu"):
            from predictors.llm.torch_network import best_device

            return best_device() == "cuda"
    return False


def _is_plain_lora(adapter: Path | None) -> bool:
    config = json.loads((adapter / "adapter_config.json").read_text(encoding="utf-8")) if adapter else {}
    extras = ("use_dora", "use_rslora", "modules_to_save", "rank_pattern", "alpha_pattern")
    return config.get("peft_type", "LORA") == "LORA" and not any(map(config.get, extras))


def _can_export(config: dict[str, Any]) -> bool:
    """Whether the ONNX graph computes this architecture exactly."""
    rope = config.get("rope_parameters") or config.get("rope_scaling") or {}
    return (
        config.get("model_type") == "llama"
        and config.get("hidden_act") == "silu"
        and rope.get("rope_type", rope.get("type", "default")) == "default"
        and not any(config.get(flag) for flag in ("attention_bias", "mlp_bias", "quantization_config"))
        and config["hidden_size"] % BLOCK == config["intermediate_size"] % BLOCK == 0
    )
