"""Takes models from a folder: one that `download --to` wrote, or a Hugging Face model's, copied by hand."""

import re
from collections.abc import Iterable, Sequence
from io import BytesIO
from pathlib import Path

from assets.downloads import places
from assets.downloads.model import (
    LANGUAGE_MODEL_FILES,
    MANIFEST,
    File,
    Model,
    OnProgress,
    checksum,
    file_as_found,
    flaw,
    read_manifest,
)
from assets.downloads.transfer import read, transfer
from assets.libraries import ModelError

_LARGEST_TEXT = 20_000_000


def model_folders(top: Path) -> list[Path]:
    """`top` if it holds a model, or else the folders that do, up to two levels down."""
    if not top.is_dir():
        raise ModelError(f"{top} is not a folder.")
    if (top / MANIFEST).exists() or (top / "config.json").exists():
        return [top]
    signs = [f"{depth}{name}" for depth in ("", "*/", "*/*/") for name in (MANIFEST, "model*.safetensors")]
    if found := sorted({path.parent for sign in signs for path in top.glob(sign)}):
        return found
    raise ModelError(f"{top} holds no model: there is no {MANIFEST} or model.safetensors in it.")


def identify(folder: Path, known: Sequence[Model]) -> Model:
    """The model that the folder claims to hold. A pinned one is held to Sayso's checksums, not to the folder's."""
    pinned = [model for model in known if model.files]
    if (folder / MANIFEST).exists():
        claimed = read_manifest(folder)
        return next((model for model in pinned if model.name == claimed.name), claimed)
    for model in pinned:
        if any(file.name == "config.json" and _with_line_ends_mended(file, folder) for file in model.files):
            return model
    model = _other_language_model(folder)
    if any(model.name.lower() in (other.name.lower(), other.repo.lower()) for other in known):
        raise ModelError(f"{folder / 'config.json'} is not {model.name}'s. If it is another model, rename its folder.")
    return model


def add(model: Model, folder: Path, on_progress: OnProgress) -> None:
    """Everything is checked first, so a refused model changes nothing."""
    mended = {}
    for file in model.files:
        if found := flaw(file, folder / file.name):
            mended[file] = _with_line_ends_mended(file, folder)
            if not mended[file]:
                raise ModelError(f"{folder / file.name} {found}. Copy it again.")

    def source(file: File, start: int) -> Iterable[bytes]:
        return [mended[file][start:]] if file in mended else read(folder / file.name, start)

    target = model.folder_in(places.models_folder())
    with places.lock(target):
        transfer(model, source, target, on_progress)


def _with_line_ends_mended(file: File, folder: Path) -> bytes:
    """Git changes a text file's line ends on Windows. The contents if nothing else is wrong, and otherwise nothing."""
    path = folder / file.name
    if not path.is_file() or path.stat().st_size > _LARGEST_TEXT:
        return b""
    text = path.read_bytes().replace(b"\r\n", b"\n")
    is_right = file.checksum and checksum(BytesIO(text), len(text), len(file.checksum)) == file.checksum
    return text if is_right else b""


def _other_language_model(folder: Path) -> Model:
    names = {path.name for pattern in LANGUAGE_MODEL_FILES for path in folder.glob(pattern) if path.is_file()}
    needed = {"config.json"}
    if not names & {"tokenizer.json", "tokenizer.model"}:
        needed |= {"vocab.json", "merges.txt"} if "vocab.json" in names else {"tokenizer.json"}
    if (index := folder / "model.safetensors.index.json").exists():
        needed.update(re.findall(r'"(model[\w.-]*\.safetensors)"', index.read_text("utf-8", "replace")))
    else:
        needed.add("model.safetensors")
    for name in sorted(names | needed):
        if found := flaw(File(name), folder / name):
            raise ModelError(f"{folder / name} {found}. Copy it again.")
    if not re.search(b"ForCausalLM|LMHeadModel", (config := folder / "config.json").read_bytes()):
        raise ModelError(f"{config} is not that of a language model, or of a Whisper that Sayso uses.")
    title = re.sub(r"[^\w.-]+", "-", folder.resolve().name).strip(".-") or "added"
    return Model(title, "language", files=tuple(file_as_found(name, folder / name) for name in sorted(names)))
