"""Reading whatever someone drops on Sayso: files, folders and zip archives, in any mixture."""

import os
import re
import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from aac_app.profile.formats import chats, kinds, sound_names
from aac_app.profile.formats.alphabets import Reading
from aac_app.profile.formats.boards import members
from aac_app.profile.formats.reading import (
    LARGEST_ARCHIVE,
    LARGEST_TEXT,
    Source,
    UnknownKindError,
    check_unpacked,
    open_zip,
    reading,
)
from aac_app.profile.importing.items import Conversation, Item
from aac_app.profile.schema import ProfileError
from aac_app.profile.wording import first_few

MOST_FILES = 20_000
_NAMED_FILES = 4
_ABOUT_MAIL = (
    "Mail to one of the People is offered only in front of them. Other mail may be offered in front of anyone."
)
_CLUTTER = ("thumbs.db", "desktop.ini", "__macosx")
_READ_LATER = {**dict.fromkeys((".vcf", ".docx", ".xlsx", ".csv"), 1), **dict.fromkeys(sound_names.SUFFIXES, 2)}


@dataclass
class Gathered:
    items: list[Item] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """One for each file that could not be read. Nothing of such a file is among the items."""
    readings: dict[str, list[Reading]] = field(default_factory=dict)
    """By the name of each file that does not say its alphabet. The one that was used is first."""


class Gatherer:
    def __init__(self, stage: Path, encoding_of: Callable[[str], str], on_file: Callable[[str], object]) -> None:
        """`stage` is a scratch folder. `encoding_of` gives the code page that a person chose for a file, if any."""
        self._stage, self._encoding_of, self._on_file = stage, encoding_of, on_file
        self._found = Gathered()
        self._attached: set[tuple[Path, str]] = set()
        self._names: set[str] = set()
        self._skipped: list[str] = []
        self._mail: Item | None = None
        self._staged = 0

    def gather(self, paths: Sequence[Path]) -> Gathered:
        files: dict[Path, bool] = {}
        for path in paths:
            files |= dict.fromkeys(_files_in(path), False) if path.is_dir() else {path: True}
        self._read_all(files, may_unpack=True)
        if self._mail:
            self._found.remarks.insert(0, _ABOUT_MAIL)
        if self._skipped:
            names = first_few(self._skipped, _NAMED_FILES)
            self._found.remarks.append(f"Left out, with nothing in them for Sayso: {names}.")
        return self._found

    def _read_all(self, files: dict[Path, bool], *, may_unpack: bool) -> None:
        """Each file comes with whether someone named it. What other files may claim as their own is read last."""
        if len(files) > MOST_FILES:
            raise ProfileError(f"There are more than {MOST_FILES:,} files. Choose a smaller folder.")
        for file in sorted(files, key=lambda file: _READ_LATER.get(file.suffix.lower(), 0)):
            is_named = files[file]
            if self._is_attached(file) or (chats.MEDIA_NAME.match(file.name) and len(files) > 1 and not is_named):
                continue
            try:
                if file.suffix.lower() in kinds.ARCHIVES and may_unpack:
                    self._read_archive(file)
                elif is_named or kinds.kind_of(file):
                    source = self._source(file)
                    self._take(source, kinds.read_file(source))
                elif advice := kinds.advice_on(file):
                    self._found.remarks.append(f"{file.name} is left out. {advice}")
                else:
                    self._skipped.append(file.name)
            except UnknownKindError as error:
                if is_named and len(files) == 1:
                    self._found.problems.append(str(error))
                elif is_named:
                    self._found.remarks.append(str(error))
                else:
                    self._skipped.append(file.name)
            except ProfileError as error:
                self._found.problems.append(str(error))

    def _is_attached(self, file: Path) -> bool:
        return any((folder, file.name.lower()) in self._attached for folder in file.parents[:2])

    def _source(self, file: Path) -> Source:
        self._on_file(file.name)
        self._staged += 1
        return Source(file, self._stage / str(self._staged), self._encoding_of(file.name))

    def _take(self, source: Source, items: list[Item]) -> None:
        name = source.file.name
        label = f"{source.file.parent.name}/{name}" if name in self._names or name == "grid.xml" else name
        self._names.add(name)
        self._attached.update((source.file.parent, attachment) for attachment in source.attachments)
        self._found.remarks += (f"{label}: {remark}" for remark in source.remarks)
        if source.readings:
            self._found.readings[name] = source.readings
        for item in items:
            item.source = label
            if item.conversation and not item.conversation.is_chat:
                self._pool(item, item.conversation)
            else:
                self._found.items.append(item)

    def _pool(self, item: Item, mail: Conversation) -> None:
        """All the mail of one import is one text, so that a folder of messages asks once who the user is."""
        if not (self._mail and (pool := self._mail.conversation)):
            self._mail = item
            self._found.items.append(item)
            return
        pool.addressed |= mail.addressed
        self._mail.text = "Mail"
        for sender, lines in mail.written.items():
            pool.written.setdefault(sender, []).extend(lines)

    def _read_archive(self, file: Path) -> None:
        """It is unpacked and read as a folder. But a chat has others' words, so that is read only in memory."""
        folder, unpacked = self._source(file).stage / file.stem, {}
        with reading(file, "a zip archive", 2 * LARGEST_ARCHIVE), open_zip(file, 4 * LARGEST_ARCHIVE) as archive:
            inside = {folder / name: member for name, member in members(archive, "*").items()}
            found = [path for path, member in inside.items() if self._read_packed_chat(path, archive, member)]
            if len(found) == 1 and found[0].parent == folder and "whatsapp" in file.name.lower():
                return  # WhatsApp made it, so all the rest was sent in the chat, by anyone
            for path, member in inside.items():
                if path in found or self._is_attached(path) or any(map(_is_clutter, path.relative_to(folder).parts)):
                    continue
                if path.suffix.lower() in kinds.READABLE or path.name.lower() in ("grid.xml", "mbox"):
                    _unpack(archive, member, path)
                unpacked[path] = False
            if not (found or any(path.exists() for path in unpacked)):
                raise UnknownKindError("It holds nothing that Sayso can import.")
        self._read_all(unpacked, may_unpack=False)

    def _read_packed_chat(self, path: Path, archive: ZipFile, member: ZipInfo) -> bool:
        """False if it is no chat. `path` is where it would be unpacked."""
        if path.suffix.lower() != ".txt" or not re.search("chat|whatsapp", f"{path.parent.name}/{path.name}".lower()):
            return False
        check_unpacked(member.file_size, LARGEST_TEXT)
        source = self._source(path)
        if style := chats.chat_style(text := source.text(archive.read(member))):
            self._take(source, list(chats.read_chat(source, text, style)))
        return bool(style)


def _unpack(archive: ZipFile, member: ZipInfo, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with archive.open(member) as content, target.open("wb") as copy:
        shutil.copyfileobj(content, copy)
    with suppress(OverflowError, ValueError, OSError):  # a recording's date is its file's
        os.utime(target, (time.time(), time.mktime((*member.date_time, 0, 0, -1))))


def _files_in(folder: Path) -> Iterator[Path]:
    """Links to other folders are not followed."""
    seen = 0
    for parent, folders, names in os.walk(folder, onerror=_refuse):
        folders[:] = sorted(name for name in folders if not _is_clutter(name))
        if (seen := seen + len(folders) + len(names)) > MOST_FILES:
            raise ProfileError(f"{folder.name} holds more than {MOST_FILES:,} files. Choose a smaller folder.")
        yield from (Path(parent, name) for name in sorted(names) if not _is_clutter(name))


def _refuse(error: OSError) -> None:
    raise ProfileError(f"{error.filename}: {error.strerror}.") from error


def _is_clutter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _CLUTTER
