"""The reference runtime: any Hugging Face causal model, through transformers and torch."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from peft import PeftModel
from torch.nn.attention import SDPBackend, sdpa_kernel
from transformers import AutoModelForCausalLM, DynamicCache
from transformers.utils import logging

from predictors.arrays import Floats
from predictors.llm.network import Pass

ATTENTION = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]
"""Not cuDNN's, which plans afresh for each shape, and nearly every pass has a new one."""


def best_device() -> str:
    return "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"


def best_dtype(device: str, training: bool = False) -> Any:
    """bfloat16 only where the hardware computes in it: emulated, it is twice as slow as float32."""
    if device == "cpu":
        native = torch.backends.cpu.get_cpu_capability() == "AVX512" and torch.cpu._is_avx512_bf16_supported()
    else:
        native = device == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.bfloat16 if native else torch.float32 if device == "cpu" or training else torch.float16


class TorchNetwork:
    def __init__(self, folder: Path, adapter: Path | None) -> None:
        logging.disable_progress_bar()
        self._device = best_device()
        self._dtype = best_dtype(self._device)
        model = AutoModelForCausalLM.from_pretrained(folder, dtype=self._dtype, local_files_only=True)
        if adapter:
            model = PeftModel.from_pretrained(model, str(adapter), torch_device="cpu").merge_and_unload()
        self._model = model.to(self._device).eval()
        with torch.inference_mode(), sdpa_kernel(ATTENTION):
            probe = self._model(self._tensor([[0]]), cache=DynamicCache(), use_cache=True)
        layers = probe.cache.layers
        _, self._heads, _, head_size = layers[0].keys.shape
        self.memory_shape = (2 * len(layers), self._heads * head_size)
        self.parameters: int = self._model.num_parameters()
        self.speed = 20.0 if self._device != "cpu" else 0.75 if self._dtype == torch.bfloat16 else 0.25

    def run(self, step: Pass) -> tuple[Floats, Floats]:
        with torch.inference_mode(), sdpa_kernel(ATTENTION):
            cache, known = DynamicCache(), step.past.shape[1]
            if known:
                past = self._tensor(step.past).to(self._dtype).unflatten(2, (self._heads, -1)).transpose(1, 2)
                for layer, (keys, values) in enumerate(past.unflatten(0, (-1, 2, 1))):
                    cache.update(keys, values, layer)
            mask = torch.where(self._tensor(step.visible), 0, torch.finfo(self._dtype).min).to(self._dtype)
            logits = self._model(
                self._tensor(step.tokens)[None],
                position_ids=self._tensor(step.positions)[None],
                attention_mask=mask[None, None],
                cache=cache,
                use_cache=True,
                logits_to_keep=self._tensor(step.wanted),
            ).logits[0]
            if len(logits) > len(step.wanted):  # some architectures ignore logits_to_keep
                logits = logits[self._tensor(step.wanted)]
            new = [part[:, :, known:] for layer in cache.layers for part in (layer.keys, layer.values)]
            memory = torch.cat(new).transpose(1, 2).flatten(2)
            return logits.float().log_softmax(-1).cpu().numpy(), memory.float().cpu().numpy()

    def _tensor(self, values: object) -> Any:
        return torch.from_numpy(np.asarray(values)).to(self._device)
