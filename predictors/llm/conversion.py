"""Keeps each language model's ONNX conversion, which is made once and again whenever it is found wanting."""

import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

from assets.downloads import places
from assets.libraries import ModelError
from predictors.llm.catalog import ModelFiles

_GRAPH_VERSION = 1
_CONVERTED_SHARE = 0.8  # of the size of 16-bit weights, at most

T = TypeVar("T")


def load_converted(files: ModelFiles, config: dict[str, Any], loader: Callable[[Path], T]) -> T:
    """Run `loader` on the conversion's folder. One that it cannot load is made afresh."""
    home = places.conversions_folder(files.name)
    target = home / _fingerprint(files, config)
    if not target.exists():
        with places.lock(home):
            if not target.exists():  # unless another process has just made it
                _convert(files, config, target)
                return loader(target)
    with suppress(Exception):  # left first, as on Windows its traceback keeps the damaged file open
        return loader(target)
    with places.lock(home):
        _convert(files, config, target)
    return loader(target)


def _fingerprint(files: ModelFiles, config: dict[str, Any]) -> str:
    weights = [(file.name, file.stat().st_size, file.stat().st_mtime) for file in files.folder.glob("*.safetensors")]
    digest = sha256(repr((_GRAPH_VERSION, config, sorted(weights))).encode())
    for file in sorted(files.adapter.glob("adapter_*")) if files.adapter else ():
        digest.update(file.read_bytes())
    return digest.hexdigest()[:12]


def _convert(files: ModelFiles, config: dict[str, Any], target: Path) -> None:
    from predictors.llm.onnx_export import export

    unfinished = target.with_name("unfinished")
    shutil.rmtree(target.parent, ignore_errors=True)
    try:
        unfinished.mkdir(parents=True, exist_ok=True)
        weights = sum(file.stat().st_size for file in files.folder.glob("*.safetensors"))
        places.require_room(target.parents[1], int(weights * _CONVERTED_SHARE), "to prepare the language model")
        export(config, files.folder, files.adapter, unfinished)
        for path in unfinished.iterdir():  # or a power cut could leave files of the right size, full of zeros
            with path.open("r+b") as file:
                os.fsync(file.fileno())
        unfinished.rename(target)
    except OSError as error:
        reason = error.strerror or error
        raise ModelError(f"The language model could not be prepared in {target.parents[1]}: {reason}.") from error
    finally:
        shutil.rmtree(unfinished, ignore_errors=True)
