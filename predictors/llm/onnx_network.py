"""The quick CPU runtime: block-wise int8 through ONNX Runtime."""

from pathlib import Path

import numpy as np
import onnxruntime

from assets.libraries import lacks_avx2, processor_features
from predictors.arrays import Floats
from predictors.llm.network import Pass, usable_cores

_BYTES_PER_WEIGHT = 1.35  # int8, its scales, and the float16 embeddings


class OnnxNetwork:
    def __init__(self, folder: Path) -> None:
        """`folder` holds a conversion: see `onnx_export`."""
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
        self.speed = _speed()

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


def _speed() -> float:
    if lacks_avx2():
        return 0.1  # a guess: with no int8 kernel, ONNX Runtime unpacks every weight matrix on each pass
    features = processor_features()
    return 1.0 if features.get("AVX512VNNI") or features.get("ASIMDDP") else 0.9
