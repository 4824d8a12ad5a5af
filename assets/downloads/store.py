"""The models on this computer. Only a model that is missing or damaged makes any of this use the network."""

import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

from assets.downloads import places
from assets.downloads.model import MANIFEST, File, Model, OnProgress, file_as_found, flaw, plain_flaw, read_manifest
from assets.downloads.transfer import delete, read, transfer
from assets.libraries import ModelError, prepare_libraries, refusal_explained

T = TypeVar("T")


@dataclass(frozen=True)
class Copy:
    model: Model
    """With the files that this copy should have."""
    folder: Path

    @property
    def is_whole(self) -> bool:
        """Each file is there, and has the right size."""
        return not any(plain_flaw(file, self.folder / file.name) for file in self.model.files)

    @property
    def is_sound(self) -> bool:
        """Each file has the right contents too. This reads every byte."""
        return not any(flaw(file, self.folder / file.name) for file in self.model.files)

    @property
    def size(self) -> int:
        return sum((self.folder / file.name).stat().st_size for file in self.model.files)

    @property
    def is_bundled(self) -> bool:
        return self.folder.parent == places.BUNDLED


def copies(model: Model) -> Iterator[Copy]:
    """Whole or not, the preferred first."""
    for parent in places.models_folder(), places.BUNDLED:
        with suppress(OSError, ModelError):
            kept = read_manifest(model.folder_in(parent))
            if model.files in ((), kept.files):
                yield Copy(kept, model.folder_in(parent))


def find(model: Model) -> Copy | None:
    return next((copy for copy in copies(model) if copy.is_whole), None)


def kept_models() -> Iterator[Model]:
    """Each model that has a manifest here, whole or not."""
    for parent in places.models_folder(), places.BUNDLED:
        for manifest in sorted(parent.glob(f"*/{MANIFEST}")):
            with suppress(OSError, ModelError):
                yield read_manifest(manifest.parent)


def fetch(model: Model, on_progress: OnProgress | None = None) -> Path:
    """The model's folder, after downloading whatever it lacks."""
    return copy.folder if (copy := find(model)) else download(model, on_progress)


def mend(model: Model, on_progress: OnProgress | None = None) -> bool:
    """Whether the copy in use had damage, now mended."""
    copy = find(model)
    if copy and copy.is_sound:
        return False
    download(model, on_progress)
    return True


def load(model: Model, loader: Callable[[Path], T], on_progress: OnProgress | None = None) -> T:
    """Run `loader` on the model's folder. If it fails because of a damaged file, mend that and run it again."""
    folder = fetch(model, on_progress)
    try:
        return loader(folder)
    except Exception:
        if not mend(model, on_progress):
            raise
    return loader(fetch(model))


def download(model: Model, on_progress: OnProgress | None = None, to: Path | None = None) -> Path:
    """Make a checked copy in Sayso's own folder, or in `to`. Files that this computer has are not downloaded again."""
    prepare_libraries()
    if on_progress:
        on_progress(0.0)  # at once: the hub may be slow to answer, or ask for a wait
    folder = model.folder_in(to or places.models_folder())
    with places.lock(folder):
        others = [*copies(model), *_left_by_first_release(model)]
        exact = model if model.files else _exact(model, others)
        if to and not (folder / MANIFEST).exists() and any((folder / file.name).exists() for file in exact.files):
            raise ModelError(f"{folder} holds a model that Sayso did not put there. Choose another folder.")
        transfer(exact, partial(_read_nearest, exact, others), folder, on_progress or (lambda share: None))
    return folder


def _read_nearest(model: Model, others: list[Copy], file: File, start: int) -> Iterable[bytes]:
    """From a sound copy on this computer, or else from the hub."""
    from assets.downloads import hub

    paths = [copy.folder / file.name for copy in others]
    if model.repo and (cached := hub.cached(model, file)):
        paths.append(cached)
    for path in paths:
        if not flaw(file, path):
            return read(path, start)
    if not model.repo:
        raise ModelError(f"{model.name}'s {file.name} is damaged. Add it again with: sayso models add")
    return hub.read(model, file, start)


@refusal_explained()
def remove(model: Model) -> None:
    """Delete what Sayso fetched or copied, and what it made from that."""
    from filelock import Timeout

    folder = model.folder_in(places.models_folder())
    conversions = places.conversions_folder(model.repo or str(folder))
    try:
        with places.lock(folder).acquire(timeout=0), places.lock(conversions).acquire(timeout=0):
            # What a running Sayso holds open goes first, so that where Windows refuses, the model is still there.
            if conversions.exists():
                shutil.rmtree(conversions)
            if folder.is_symlink():
                folder.unlink()
            delete(folder, model.files)
    except Timeout as error:
        raise ModelError(f"Sayso is downloading or preparing {model.name}. Close it, then try again.") from error


def _left_by_first_release(model: Model) -> Iterator[Copy]:
    """Sayso 0.1 kept a model in Hugging Face's cache, with a receipt: the folder, then its files, one a line."""
    key = sha256(repr((model.repo, model.revision, sorted(model.patterns))).encode()).hexdigest()[:16]
    with suppress(OSError, ValueError):
        folder, *names = (places.cache_folder() / "downloads" / f"{key}.txt").read_text(encoding="utf-8").splitlines()
        if names:
            yield Copy(replace(model, files=tuple(map(File, names))), Path(folder))


def _exact(model: Model, others: list[Copy]) -> Model:
    """Which files a model that is not pinned has: those of the copy here, or else the newest."""
    from assets.downloads import hub

    for copy in others:
        if (copy.folder / MANIFEST).exists():
            return copy.model
        if copy.is_sound:  # a receipt has no checksums, and its folder is named after the revision
            files = tuple(file_as_found(file.name, copy.folder / file.name) for file in copy.model.files)
            return replace(model, revision=copy.folder.name, files=files)
    return hub.describe(model)
