"""Sound files, each named by its content: the name proves the file, and no file is ever changed or kept twice.

The database's `audio_files` view lists the names in use, whichever table holds them. Backups, restores and erasures go
by that view, so a new use of audio needs only a place in it.
"""

import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO

from aac_app.profile.storage.files import BLOCK, flush, flush_folder, scratch

FOLDER = "audio"
_SUFFIX = re.compile(r"\.[a-z0-9]{1,5}")
_NAME = re.compile(rf"[0-9a-f]{{64}}({_SUFFIX.pattern})?")


class AudioStore:
    def __init__(self, profile_folder: Path) -> None:
        self._home, self.folder = profile_folder, profile_folder / FOLDER

    def path(self, name: str) -> Path:
        """A name that came from a damaged or foreign database leads to no file, and never out of the store."""
        return self.folder / name[:2] / name if _NAME.fullmatch(name) else self.folder / "missing"

    def add(self, content: IO[bytes], suffix: str) -> str:
        """Returns the file's name, once it is safely on the disk."""
        digest, suffix = hashlib.sha256(), suffix.lower()
        with scratch(self._home) as part:
            with part.open("wb") as file:
                while block := content.read(BLOCK):
                    digest.update(block)
                    file.write(block)
            flush(part)
            name = digest.hexdigest() + (suffix if _SUFFIX.fullmatch(suffix) else "")
            self._take(part, name)
        return name

    def read(self, name: str) -> bytes | None:
        """None if the file is missing or damaged."""
        with suppress(OSError):
            content = self.path(name).read_bytes()
            if name == name_of(content, Path(name).suffix):
                return content
        return None

    def holds(self, name: str) -> bool:
        """Whether the file is there and undamaged."""
        with suppress(OSError), self.path(name).open("rb") as file:
            return name.startswith(hashlib.file_digest(file, "sha256").hexdigest())
        return False

    def remove(self, name: str) -> None:
        self.path(name).unlink(missing_ok=True)

    def names(self) -> Iterator[str]:
        return (file.name for shelf in self.folder.glob("*") for file in shelf.iterdir())

    def absorb(self, other: "AudioStore") -> None:
        """Move in all the files of another store on the same disk."""
        for name in other.names():
            self._take(other.path(name), name)

    def _take(self, file: Path, name: str) -> None:
        if self.holds(name):
            return
        target = self.path(name)
        for folder in self.folder, target.parent:
            if not folder.is_dir():
                folder.mkdir(mode=0o700, exist_ok=True)
                flush_folder(folder.parent)
        file.replace(target)
        flush_folder(target.parent)


def name_of(content: bytes, suffix: str) -> str:
    return hashlib.sha256(content).hexdigest() + suffix


def flac_samples_digest(flac: bytes) -> bytes:
    """The MD5 of its samples, which every FLAC file has in its header."""
    return flac[26:42]


def wav_samples_digest(file: Path) -> bytes:
    """As `flac_samples_digest` of the same sound. Empty if it is no plain WAV file."""
    import wave

    with suppress(wave.Error, EOFError), wave.open(str(file)) as wav:
        return hashlib.md5(wav.readframes(wav.getnframes()), usedforsecurity=False).digest()
    return b""


def flac_seconds(flac: bytes) -> float:
    """From the file's header, as the window's process has no audio library. 0 if it is not there."""
    fields = int.from_bytes(flac[18:26]) if flac.startswith(b"fLaC") else 0
    rate, samples = fields >> 44, fields & (2**36 - 1)
    return samples / rate if rate else 0
