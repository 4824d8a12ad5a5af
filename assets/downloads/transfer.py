"""Puts a model's files in a folder so that stopping at any moment leaves nothing that could be taken for whole."""

import errno
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from assets.downloads.model import MANIFEST, File, Model, OnProgress, flaw, in_words, read_manifest, write_manifest
from assets.downloads.places import require_room
from assets.libraries import ModelError, refusal_explained

Source = Callable[[File, int], Iterable[bytes]]
"""Gives a file's contents from some byte on."""
_CHUNK = 1 << 20
_STEPS = 200


def transfer(model: Model, source: Source, folder: Path, on_progress: OnProgress) -> None:
    """Files that are already right stay, and unfinished ones are carried on. The caller holds the model's lock."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not (folder / MANIFEST).exists():
            write_manifest(model, folder)  # so that an unfinished model can be listed and removed
        wanted = [file for file in model.files if flaw(file, folder / file.name)]
        meter = _Meter(model.size, on_progress)
        done = model.size - sum(file.size or 0 for file in wanted)
        begun = sum(part.stat().st_size for part in folder.rglob("*.part"))
        require_room(folder, model.size - done - begun, f"for {model.name}")
        for file in wanted:
            _receive(file, source, _part(file, folder), meter, done)
            done += file.size or 0
        _put_in_place(model, wanted, folder)
    except OSError as error:
        if error.errno == errno.ENOSPC:
            _delete_parts(folder)
            raise ModelError(f"The disk is full: {model.name} needs {in_words(model.size)} in {folder}.") from error
        raise ModelError(f"Could not save {model.name}: {error.filename or folder}: {error.strerror}.") from error


def delete(folder: Path, files: Iterable[File]) -> None:
    """Undo `transfer`. Anything else that someone has put in the folder stays."""
    for file in sorted({*files, *_listed(folder)}, key=lambda file: -(file.size or 0)):
        (folder / file.name).unlink(missing_ok=True)
    _delete_parts(folder)
    (folder / MANIFEST).unlink(missing_ok=True)
    for inner, _, _ in os.walk(folder, topdown=False):
        with suppress(OSError):
            Path(inner).rmdir()


def read(path: Path, start: int) -> Iterator[bytes]:
    with path.open("rb") as file:
        file.seek(start)
        while chunk := file.read(_CHUNK):
            yield chunk


class _Meter:
    """Reports no more often than a bar can show."""

    def __init__(self, total: int, on_progress: OnProgress) -> None:
        self._total, self._on_progress, self._share = max(1, total), on_progress, -1.0

    def show(self, done: int) -> None:
        share = min(_STEPS, done * _STEPS // self._total) / _STEPS
        if share != self._share:
            self._share = share
            self._on_progress(share)


def _receive(file: File, source: Source, part: Path, meter: _Meter, done: int) -> None:
    """`done` is the size of the model's files that came before this one."""
    part.parent.mkdir(parents=True, exist_ok=True)
    if not (file.checksum and file.size):  # nothing could vouch for what an earlier try left
        part.unlink(missing_ok=True)
    with part.open("ab") as output:
        start = output.tell()
        for chunk in () if file.size and start >= file.size else source(file, start):
            output.write(chunk)
            meter.show(done + output.tell())
            if file.size and output.tell() > file.size:
                break
        output.flush()
        os.fsync(output.fileno())
    if found := flaw(file, part):
        is_short = part.stat().st_size < (file.size or 0)
        if not is_short:
            part.unlink()
        if is_short or not start:
            raise ModelError(f"{file.name} did not arrive as it should: it {found}. Try again.")
        _receive(file, source, part, meter, done)  # the fault may be in what the earlier try left


@refusal_explained()
def _put_in_place(model: Model, arrived: list[File], folder: Path) -> None:
    """An older version stays usable until now, and its files never mix with the new ones."""
    kept = {file.name for file in model.files if file not in arrived}
    for name in {file.name for file in (*_listed(folder), *arrived)} - kept:
        (folder / name).unlink(missing_ok=True)
    write_manifest(model, folder)
    for file in arrived:
        _part(file, folder).replace(folder / file.name)
    _delete_parts(folder)


def _part(file: File, folder: Path) -> Path:
    return folder / f"{file.name}.part"


def _delete_parts(folder: Path) -> None:
    for part in folder.rglob("*.part"):
        part.unlink()


def _listed(folder: Path) -> tuple[File, ...]:
    try:
        return read_manifest(folder).files
    except (FileNotFoundError, ModelError):
        return ()
