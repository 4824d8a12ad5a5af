"""What a model consists of, the manifest that says so beside its files, and whether those files are right."""

import hashlib
import json
import os
import re
from collections.abc import Callable
from dataclasses import asdict, dataclass
from io import BufferedReader, BytesIO
from pathlib import Path
from typing import Literal, get_args

from assets import ASSETS
from assets.libraries import ModelError

LANGUAGE_MODEL_FILES = (
    "config.json",
    "tokenizer*",
    "special_tokens_map.json",
    "vocab.json",
    "merges.txt",
    "model*.safetensors*",
)
MANIFEST = "sayso-model.json"
NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?")
_FILE_NAME = re.compile(r"\w[^\\/:]*(/\w[^\\/:]*)*")
_SHA256_DIGITS = 64

Purpose = Literal["language", "listening", "voice"]
OnProgress = Callable[[float], None]
"""Told what share of a download or copy is done, from 0 to 1."""


@dataclass(frozen=True)
class File:
    name: str
    size: int | None = None
    checksum: str | None = None
    """As Hugging Face gives it: a SHA-256, or git's SHA-1 for a small file."""

    def __post_init__(self) -> None:
        if not _FILE_NAME.fullmatch(self.name):
            raise ValueError(f"{self.name} is not a file inside the model's folder")
        if not isinstance(self.size, int | None) or not re.fullmatch(r"[0-9a-f]*", self.checksum or ""):
            raise ValueError(f"{self.name} has no proper size and checksum")


@dataclass(frozen=True)
class Model:
    name: str
    """As `sayso models` shows it."""
    kind: Purpose
    repo: str = ""
    """On Hugging Face. A model that was only ever a folder has none."""
    patterns: tuple[str, ...] = ()
    """Which of the repository's files are needed."""
    licence: str = "unknown"
    revision: str | None = None
    files: tuple[File, ...] = ()
    """Like `revision`, known beforehand only for a pinned model."""
    usual_size: int = 0

    @property
    def size(self) -> int:
        return sum(file.size or 0 for file in self.files) or self.usual_size

    def folder_in(self, parent: Path) -> Path:
        return parent / self.name.replace("/", "--")


def pinned(name: str, kind: Purpose, repo: str, patterns: tuple[str, ...], licence: str) -> Model:
    """A model that is the same, byte for byte, on every computer."""
    pin = json.loads((ASSETS / "pinned_models.json").read_bytes())[repo]
    files = tuple(File(name, **facts) for name, facts in pin["files"].items())
    return Model(name, kind, repo, patterns, licence, pin["revision"], files)


def read_manifest(folder: Path) -> Model:
    try:
        fields = json.loads((folder / MANIFEST).read_bytes())
        files = tuple(File(**file) for file in fields["files"])
        model = Model(**fields | {"patterns": tuple(fields["patterns"]), "files": files})
        texts = all(isinstance(text, str) for text in (model.repo, model.licence))
        if not (files and texts and NAME.fullmatch(model.name) and model.kind in get_args(Purpose)):
            raise ValueError
    except (ValueError, LookupError, TypeError) as error:
        raise ModelError(f"{folder / MANIFEST} is damaged.") from error
    return model


def write_manifest(model: Model, folder: Path) -> None:
    unfinished = folder / f"{MANIFEST}.part"
    with unfinished.open("w", encoding="utf-8", newline="\n") as file:
        json.dump(asdict(model), file, indent=1)
        file.flush()
        os.fsync(file.fileno())
    unfinished.replace(folder / MANIFEST)


def in_words(size: int) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 999_500_000 else f"{max(1, round(size / 1e6))} MB"


def plain_flaw(file: File, path: Path) -> str | None:
    """What shows without reading the file, so it is quick enough for every start."""
    if not path.is_file():
        return "is missing"
    size = path.stat().st_size
    return None if file.size in (None, size) else f"has {size:,} bytes, and should have {file.size:,}"


def flaw(file: File, path: Path) -> str | None:
    """The end of a sentence that starts with the file's name, or None if the file is right."""
    if found := plain_flaw(file, path):
        return found
    if file.checksum:
        return None if _checksum_of_file(path, len(file.checksum)) == file.checksum else "has the wrong contents"
    return None if _opens(path, Path(file.name).suffix) else "is cut short or damaged"


def file_as_found(name: str, path: Path) -> File:
    """With the size and checksum that it has now."""
    return File(name, path.stat().st_size, _checksum_of_file(path, _SHA256_DIGITS))


def checksum(content: BufferedReader | BytesIO, size: int, digits: int) -> str:
    """Of the kind that has this many digits."""
    digest = hashlib.sha256() if digits == _SHA256_DIGITS else hashlib.sha1(b"blob %d\0" % size)
    return hashlib.file_digest(content, lambda: digest).hexdigest()


def _checksum_of_file(path: Path, digits: int) -> str:
    with path.open("rb") as file:
        return checksum(file, path.stat().st_size, digits)


def _opens(path: Path, suffix: str) -> bool:
    """With no checksum to go by, the file's own format must show that it is complete."""
    try:
        if suffix == ".json":
            json.loads(path.read_text(encoding="utf-8"))
        elif suffix == ".safetensors":
            from safetensors import safe_open

            safe_open(path, "numpy")
        elif suffix == ".onnx":
            import onnx

            onnx.load_model_from_string(path.read_bytes())
    except (OSError, MemoryError):
        raise
    except Exception:  # each library has its own
        return False
    return path.stat().st_size > 0
