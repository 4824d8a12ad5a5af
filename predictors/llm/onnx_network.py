"""The quick CPU runtime: block-wise int8 through ONNX Runtime."""

import shutil
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from filelock import FileLock

from predictors.hub import cache_folder
from predictors.llm.catalog import ModelFiles
from predictors.llm.network import Floats, Pass, usable_cores

_GRAPH_VERSION = 1
_BYTES_PER_WEIGHT = 1.35  # int8, its scales, and the float16 embeddings


class OnnxNetwork:
    def __init__(self, files: ModelFiles, config: dict[str, Any]) -> None:
        folder = _exported(files, config)
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = usable_cores()
        options.enable_mem_pattern = False  # every pass has another shape
        options.log_severity_level = 3
        options.add_session_config_entry("session.force_spinning_stop", "1")
        self._session = onnxruntime.InferenceSession(folder / "model.onnx", options, ["CPUExecutionProvider"])
        pasts = [each for each in self._session.get_inputs() if each.name.startswith("past")]
        self._past_names = [each.name for each in pasts]
        self.memory_shape = (len(pasts), pasts[0].shape[2])
        self.parameters = int((folder / "weights.bin").stat().st_size / _BYTES_PER_WEIGHT)
        features = np._core._multiarray_umath.__cpu_features__  # type: ignore[attr-defined]
        self.speed = 1.0 if features.get("AVX512VNNI") or features.get("ASIMDDP") else 0.9

    def run(self, step: Pass) -> tuple[Floats, Floats]:
        feed = {
            "tokens": step.tokens[None],
            "positions": step.positions[None, :, None].astype(np.float32),
            "mask": np.where(step.visible, np.float32(0), np.float32(-1e9)),
            "wanted": step.wanted,
            **dict(zip(self._past_names, step.past[:, None], strict=True)),
        }
        log_probs, memory = self._session.run(None, feed)
        return log_probs[0], memory


def _exported(files: ModelFiles, config: dict[str, Any]) -> Path:
    """Convert the model on first use, and again if its files or its adapter change."""
    weights = [(file.name, file.stat().st_size, file.stat().st_mtime) for file in files.folder.glob("*.safetensors")]
    digest = sha256(repr((_GRAPH_VERSION, config, sorted(weights))).encode())
    for file in sorted(files.adapter.glob("adapter_*")) if files.adapter else ():
        digest.update(file.read_bytes())
    home = cache_folder() / "onnx" / sha256(files.name.encode()).hexdigest()[:12]
    target = home / digest.hexdigest()[:12]
    if not target.exists():
        home.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(home.with_suffix(".lock")):
            if not target.exists():
                from predictors.llm.onnx_export import export

                shutil.rmtree(home, ignore_errors=True)
                (home / "unfinished").mkdir(parents=True, exist_ok=True)
                export(config, files.folder, files.adapter, home / "unfinished")
                (home / "unfinished").rename(target)
    return target
