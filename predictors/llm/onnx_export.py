"""Writes a Llama-family model as an ONNX graph with block-wise int8 weights, for a tree of hypotheses."""

import json
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401 (lets numpy read bfloat16 weights)
import numpy as np
from onnx import TensorProto, helper
from safetensors import safe_open

from predictors.arrays import Floats
from predictors.llm.onnx_graph import Graph


class _Checkpoint:
    """The checkpoint's tensors in float32, with a LoRA adapter folded in."""

    def __init__(self, folder: Path, adapter: Path | None) -> None:
        files = [safe_open(file, "numpy") for file in sorted(folder.glob("*.safetensors"))]
        self._files = {name: file for file in files for name in file.keys()}  # noqa: SIM118
        self._lora: dict[str, Floats] = {}
        if adapter:
            config = json.loads((adapter / "adapter_config.json").read_text(encoding="utf-8"))
            self._scale = config["lora_alpha"] / config["r"]
            file = safe_open(adapter / "adapter_model.safetensors", "numpy")
            self._lora = {name: file.get_tensor(name).astype(np.float32) for name in file.keys()}  # noqa: SIM118

    def has(self, layer: str) -> bool:
        return f"{layer}.weight" in self._files

    def __getitem__(self, layer: str) -> Floats:
        name, lora = f"{layer}.weight", f"base_model.model.{layer}.lora_"
        weight: Floats = self._files[name].get_tensor(name).astype(np.float32)
        if f"{lora}A.weight" in self._lora:
            weight += self._scale * self._lora[f"{lora}B.weight"] @ self._lora[f"{lora}A.weight"]
        return weight


def export(config: dict[str, Any], folder: Path, adapter: Path | None, target: Path) -> None:
    """Write `model.onnx` and its weights into the folder `target`."""
    weights, graph = _Checkpoint(folder, adapter), Graph(target / "weights.bin")
    heads, size = config["num_attention_heads"], config["hidden_size"]
    kv_heads = config.get("num_key_value_heads", heads)
    head_size = config.get("head_dim") or size // heads
    theta = (config.get("rope_parameters") or config).get("rope_theta", 10000.0)
    frequencies = (theta ** -(np.arange(0, head_size, 2) / head_size)).astype(np.float32)
    angles = graph.op("Mul", "positions", graph.constant(frequencies))
    cos, sin = graph.op("Cos", angles), graph.op("Sin", angles)

    def norm(x: str, layer: str) -> str:
        return graph.op("RMSNormalization", x, graph.constant(weights[layer]), epsilon=config["rms_norm_eps"])

    embeddings = weights["model.embed_tokens"]
    x = graph.op("Gather", graph.constant(embeddings.astype(np.float16)), "tokens")
    x = graph.op("Cast", x, to=TensorProto.FLOAT)
    memories: list[str] = []
    for index in range(config["num_hidden_layers"]):
        layer = f"model.layers.{index}"
        normed = norm(x, f"{layer}.input_layernorm")
        q, k, v = (graph.linear(normed, weights[f"{layer}.self_attn.{part}_proj"]) for part in "qkv")
        q = graph.op("RotaryEmbedding", q, cos, sin, num_heads=heads)
        k = graph.op("RotaryEmbedding", k, cos, sin, num_heads=kv_heads)
        keys = graph.op("Concat", f"past{2 * index}", k, axis=1)
        values = graph.op("Concat", f"past{2 * index + 1}", v, axis=1)
        memories += [k, v]
        attended = graph.op("Attention", q, keys, values, "mask", q_num_heads=heads, kv_num_heads=kv_heads)
        x = graph.op("Add", x, graph.linear(attended, weights[f"{layer}.self_attn.o_proj"]))
        normed = norm(x, f"{layer}.post_attention_layernorm")
        gate, up = (graph.linear(normed, weights[f"{layer}.mlp.{part}_proj"]) for part in ("gate", "up"))
        hidden = graph.op("Mul", graph.op("Mul", gate, graph.op("Sigmoid", gate)), up)
        x = graph.op("Add", x, graph.linear(hidden, weights[f"{layer}.mlp.down_proj"]))
    x = norm(graph.op("Gather", x, "wanted", axis=1), "model.norm")
    logits = graph.linear(x, weights["lm_head"] if weights.has("lm_head") else embeddings)
    graph.op("LogSoftmax", logits, output="log_probs")
    graph.op("Concat", *memories, output="memory", axis=0)

    value, width = helper.make_tensor_value_info, kv_heads * head_size
    inputs = [
        value("tokens", TensorProto.INT64, [1, "new"]),
        value("positions", TensorProto.FLOAT, [1, "new", 1]),
        value("mask", TensorProto.FLOAT, ["new", "all"]),
        value("wanted", TensorProto.INT64, ["wanted"]),
        *(value(f"past{index}", TensorProto.FLOAT, [1, "past", width]) for index in range(len(memories))),
    ]
    graph.save(target / "model.onnx", inputs, ["log_probs", "memory"])
