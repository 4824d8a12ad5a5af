"""What native libraries need of this computer: the processor's instructions, and Windows' Visual C++ runtime."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from predictors.requests import PredictorError

RUNTIME_LIBRARIES = ("msvcp140.dll", "msvcp140_1.dll", "msvcp140_atomic_wait.dll", "vcomp140.dll")
"""ONNX Runtime, PyTorch and Silero need these and bring none. Qt brings all but the third, which is PyTorch's."""
_MODULE_NOT_FOUND = 126


def processor_features() -> dict[str, bool]:
    import numpy as np

    return dict(np._core._multiarray_umath.__cpu_features__)  # type: ignore[attr-defined]


def lacks_avx2() -> bool:
    """As do many Celerons, Pentiums and Atoms. Arm's processors have no need of it."""
    features = processor_features()
    return features.get("SSE2", False) and not features.get("AVX2")


def missing_runtime() -> str:
    """What is missing and how to get it, or nothing."""
    missing = [name for name in RUNTIME_LIBRARIES if sys.platform == "win32" and not _loads(name)]
    if not missing:
        return ""
    return (
        f"Windows lacks the Microsoft Visual C++ Redistributable ({', '.join(missing)}). "
        "Install it from https://aka.ms/vs/17/release/vc_redist.x64.exe"
    )


@contextmanager
def runtime_explained() -> Iterator[None]:
    """Around the loading of a native library. Windows itself says only that some module could not be found."""
    try:
        yield
    except (ImportError, OSError) as error:
        is_about_a_library = isinstance(error, ImportError) or getattr(error, "winerror", 0) == _MODULE_NOT_FOUND
        if is_about_a_library and (missing := missing_runtime()):
            raise PredictorError(missing) from error
        raise


def _loads(library: str) -> bool:
    import ctypes

    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
