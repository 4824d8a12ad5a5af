"""What other makers' libraries need before they load, and plain words for when they cannot."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

RUNTIME_LIBRARIES = ("msvcp140.dll", "msvcp140_1.dll", "msvcp140_atomic_wait.dll", "vcomp140.dll")
"""ONNX Runtime, PyTorch and Silero need these and bring none. Qt brings all but the third, which is PyTorch's."""
_MODULE_NOT_FOUND = 126


class ModelError(Exception):
    """A model, or the library that runs it, cannot be had or used. The message is for the user."""


def prepare_libraries() -> None:
    """Each of Sayso's processes calls this first, and so does whatever loads a model, for programs that import it."""
    # ONNX Runtime reports to Microsoft unless this is set before it loads; its `disable_telemetry_events` is too late.
    os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")
    if sys.platform == "win32" and (qt := find_spec("shiboken6")) and qt.origin:
        os.add_dll_directory(str(Path(qt.origin).parent))  # a new Windows has no Visual C++ runtime, and Qt brings one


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
def loading_native_library() -> Iterator[None]:
    """Prepares for it, and names what it lacks: Windows itself says only that some module could not be found."""
    prepare_libraries()
    try:
        yield
    except (ImportError, OSError) as error:
        is_about_a_library = isinstance(error, ImportError) or getattr(error, "winerror", 0) == _MODULE_NOT_FOUND
        if is_about_a_library and (missing := missing_runtime()):
            raise ModelError(missing) from error
        raise


def _loads(library: str) -> bool:
    import ctypes

    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def in_one_line(error: Exception) -> str:
    """For a library's error, where it cannot be quoting the user."""
    return str(error).strip().partition("\n")[0] or type(error).__name__


@contextmanager
def refusal_explained() -> Iterator[None]:
    """Windows will not replace or delete a model's file while Sayso has it open."""
    try:
        yield
    except PermissionError as error:
        raise ModelError(f"{error.filename} is in use or protected. Close Sayso, then try again.") from error


def how_to_add(extra: str) -> str:
    if getattr(sys, "frozen", False):  # a bundle has no pip
        return "This copy of Sayso was built without it"
    return f'In Sayso\'s folder, run: pip install ".[{extra}]"'
