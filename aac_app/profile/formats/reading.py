"""What every reader needs: size limits, safe archives, text, and errors that name the file."""

import io
import os
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import IO

from aac_app.profile.formats import alphabets
from aac_app.profile.importing.items import Clip, Item
from aac_app.profile.schema import ProfileError
from predictors.plain_text import decode

MEGABYTE = 1_000_000
LARGEST_TEXT, LARGEST_ARCHIVE = 20 * MEGABYTE, 1000 * MEGABYTE
LARGEST_UNPACKED = 100 * MEGABYTE
"""For what is parsed in memory: one workbook or document, or all the boards of a package."""
MOST_MEMBERS = 100_000
BOMB_RATIO = 200
LARGEST_SOUND = 250 * MEGABYTE
SAVE_AS_UNICODE = "save it as “CSV UTF-8”, or as text in UTF-8"

Found = Iterator[Item]
_SOUND_STARTS = {b"RIFF": ".wav", b"fLaC": ".flac", b"OggS": ".ogg", b"FORM": ".aiff", b"ftyp": ".m4a"}


class UnknownKindError(ProfileError):
    """The file may be sound, but holds nothing for Sayso. In a folder, it is passed over."""


@dataclass
class Source:
    """One file that is being read, and what its reader has to say about it."""

    file: Path
    stage: Path
    """A scratch folder, for sounds that are inside the file."""
    encoding: str = ""
    """The code page that a person chose, in case the file is in one."""
    remarks: list[str] = field(default_factory=list)
    readings: list[alphabets.Reading] = field(default_factory=list)
    """The ways in which its text could be read, if the file does not say."""
    attachments: set[str] = field(default_factory=set)
    """The names, in lower case, of files beside it that belong to it."""

    def text(self, content: bytes | None = None) -> str:
        content = self.file.read_bytes() if content is None else content
        text, self.readings = _decoded(content, self.encoding)
        return text

    def keep_sound(self, content: bytes | IO[bytes]) -> Clip:
        """Its kind is told by its first bytes, since programs store sounds under any name."""
        stream = io.BytesIO(content) if isinstance(content, bytes) else content
        start = stream.read(8)
        self.stage.mkdir(mode=0o700, parents=True, exist_ok=True)
        suffix = _SOUND_STARTS.get(start[:4]) or _SOUND_STARTS.get(start[4:], ".mp3")
        file = self.stage / f"{os.urandom(8).hex()}{suffix}"
        with file.open("wb") as kept:
            kept.write(start)
            shutil.copyfileobj(stream, kept)
        return Clip(file, self.file.stat().st_mtime)


@contextmanager
def reading(file: Path, kind: str, limit: int) -> Iterator[None]:
    try:
        if file.exists() and not file.is_file():
            raise ProfileError("It is not a file.")
        if file.stat().st_size > limit:
            raise ProfileError(f"It is too large: the limit for {kind} is {limit // MEGABYTE:,} MB.")
        yield
    except ProfileError as error:
        raise type(error)(f"{file.name}: {error}") from error
    except Exception as error:  # a broken file makes zip, XML, JSON and Office libraries raise nearly anything
        reason = isinstance(error, OSError) and error.strerror
        raise ProfileError(
            f"{file.name}: {reason or f'It is damaged, protected by a password, or not {kind}'}."
        ) from error


def read_text(file: Path, remarks: list[str] | None = None) -> str:
    """A file in an old Windows code page does not say which, so `remarks` gets the words that may be misread."""
    text, readings = _decoded(file.read_bytes())
    if remarks is not None and readings:
        remarks.append(f"{alphabet_doubt(readings[0])} {SAVE_AS_UNICODE}.")
    return text


def alphabet_doubt(reading: alphabets.Reading) -> str:
    return f"The file does not say which alphabet it uses. If {reading.sample} should read otherwise,"


def _decoded(content: bytes, chosen: str = "") -> tuple[str, list[alphabets.Reading]]:
    """The text, and the readings of a file that does not name its encoding, with the one used first."""
    decoded = decode(content)
    if decoded and (decoded[1].startswith("utf") or decoded[0].isascii()):
        return decoded[0], []
    readings = [] if b"\0" in content else alphabets.readings(content)
    if chosen:
        text = _in_code_page(content, chosen)
        sample = ", ".join([word[:20] for word in text.split() if not word.isascii()][: alphabets.SHOWN_WORDS])
        return text, [alphabets.Reading(chosen, sample, 1), *(each for each in readings if each.encoding != chosen)]
    if not readings or not (decoded or readings[0].sense > 0.5):
        raise ProfileError(f"It is not plain text, or is in an alphabet that Sayso cannot tell: {SAVE_AS_UNICODE}.")
    return _in_code_page(content, readings[0].encoding), readings if readings[0].sample else []


def _in_code_page(content: bytes, encoding: str) -> str:
    try:
        return content.decode(encoding)
    except (UnicodeError, LookupError) as error:
        raise ProfileError(f"It is not in the code page {encoding}.") from error


def open_zip(file: Path, unpacked_limit: int) -> zipfile.ZipFile:
    """zipfile never gives more of a member than its stated size, so the stated sizes can be trusted."""
    archive = zipfile.ZipFile(file)
    try:
        members = archive.infolist()
        if len(members) > MOST_MEMBERS:
            raise ProfileError(f"It holds more than {MOST_MEMBERS:,} files.")
        for member in members:
            check_inside(member.filename)
        size = sum(member.file_size for member in members)
        if size > max(LARGEST_TEXT, BOMB_RATIO * file.stat().st_size):
            raise ProfileError(f"It looks like a zip bomb: it would unpack to {size // MEGABYTE:,} MB.")
        check_unpacked(size, unpacked_limit)
    except ProfileError:
        archive.close()
        raise
    return archive


def check_unpacked(size: int, limit: int = LARGEST_UNPACKED) -> None:
    if size > limit:
        raise ProfileError(f"It is too large: it unpacks to more than {limit // MEGABYTE:,} MB.")


def check_inside(name: str) -> None:
    path = PureWindowsPath(name)  # which splits at both kinds of slash
    if path.anchor or ".." in path.parts:
        raise ProfileError(f"It has a path that leaves the archive: {name[:100]!r}.")
