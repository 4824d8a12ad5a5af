"""Which reader each kind of file has. A reader raises ProfileError, and `read_file` adds the file's name to it."""

from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from aac_app.profile.entries import Entry
from aac_app.profile.formats import boards, devices, grid, mail, manifests, people, prose, sound_names, tables
from aac_app.profile.formats.casing import lower_free_capitals
from aac_app.profile.formats.reading import (
    LARGEST_ARCHIVE,
    LARGEST_SOUND,
    LARGEST_TEXT,
    LARGEST_UNPACKED,
    Found,
    Source,
    UnknownKindError,
    reading,
)
from aac_app.profile.importing.items import Item
from aac_app.profile.schema import ProfileError

MOST_ENTRIES = 200_000


class FileKind(NamedTuple):
    name: str
    read: Callable[[Source], Found]
    largest: int = LARGEST_TEXT
    is_board: bool = False


def _read_sound(source: Source) -> Found:
    yield sound_names.recording(source.file)


_MAILBOX = FileKind("a mailbox", mail.read_mailbox, mail.LARGEST_MAILBOX)
_LOOSE_GRID = FileKind("a Grid 3 grid", grid.read_loose_grid, is_board=True)
_KINDS: Mapping[str, FileKind] = {
    **dict.fromkeys((".csv", ".tsv"), FileKind("a CSV file", manifests.read_recordings_or_table)),
    ".txt": FileKind("a text file", prose.read_text_file),
    ".xlsx": FileKind("an Excel workbook", tables.read_workbook),
    ".docx": FileKind("a Word document", prose.read_word_file, LARGEST_UNPACKED),
    ".dic": FileKind("an OptiKey dictionary", tables.read_optikey),
    ".obf": FileKind("an Open Board Format board", boards.read_board, LARGEST_UNPACKED, True),
    ".obz": FileKind("an Open Board Format package", boards.read_board_package, LARGEST_ARCHIVE, True),
    ".gridset": FileKind("a Grid 3 grid set", grid.read_gridset, LARGEST_ARCHIVE, True),
    ".sqlite": FileKind("Grid 3’s history", devices.read_database, LARGEST_ARCHIVE),
    ".phr": FileKind("a phrase file of Communicator 5", devices.read_communicator),
    **dict.fromkeys((".spb", ".sps"), FileKind("a TD Snap page set", devices.read_database, LARGEST_ARCHIVE, True)),
    ".json": FileKind("a list of Predictable’s messages", devices.read_predictable),
    **dict.fromkeys((".vcf", ".vcard"), FileKind("a file of contacts", people.read_vcards, LARGEST_UNPACKED)),
    ".eml": FileKind("a mail message", mail.read_message, mail.LARGEST_MESSAGE),
    ".mbox": _MAILBOX,
    **dict.fromkeys(sound_names.SUFFIXES, FileKind("a recording", _read_sound, LARGEST_SOUND)),
}
ARCHIVES = (".zip", ".grid3user")
READABLE = tuple(_KINDS)
SUFFIXES = (*READABLE, *ARCHIVES)
_ADVICE = {
    **dict.fromkeys(ARCHIVES, "It is an archive inside another. Unpack the outer one first."),
    ".gridsetx": "Grid 3 locks these files. Only .gridset files can be read.",
    ".sayso": "It is a backup of a whole profile: restore it instead.",
    **dict.fromkeys((".xls", ".ods", ".numbers"), "Save it as .xlsx or .csv first."),
    **dict.fromkeys((".doc", ".odt", ".rtf", ".pages", ".pdf"), "Save it as .docx or .txt first."),
    **dict.fromkeys((".pst", ".ost", ".msg", ".olm"), "Export the mail as .eml or .mbox first."),
    **dict.fromkeys((".wma", ".amr", ".caf"), "Convert it to WAV, MP3 or M4A first."),
}


def kind_of(file: Path) -> FileKind | None:
    """Mail programs give a mailbox no suffix."""
    if file.name.lower() == "grid.xml":
        return _LOOSE_GRID
    if not file.suffix and file.is_file():
        with reading(file, _MAILBOX.name, _MAILBOX.largest), file.open("rb") as content:
            start = content.read(2000)
            return _MAILBOX if start.startswith(b"From ") and b"\nfrom:" in start.lower() else None
    return _KINDS.get(file.suffix.lower())


def advice_on(file: Path) -> str:
    return _ADVICE.get(file.suffix.lower(), "")


def read_file(source: Source) -> list[Item]:
    file = source.file
    if not (kind := kind_of(file) or (None if file.suffix else _KINDS[".txt"])):
        advice = advice_on(file) or f"Sayso imports {', '.join(SUFFIXES)}."
        raise UnknownKindError(f"{file.name} cannot be imported. {advice}")
    with reading(file, kind.name, kind.largest):
        items = list(islice(kind.read(source), MOST_ENTRIES + 1))
        if len(items) > MOST_ENTRIES:
            raise ProfileError(f"It has more than {MOST_ENTRIES:,} entries. Split it into smaller files.")
        if not items:
            raise UnknownKindError(" ".join(["It has no words or phrases.", *source.remarks]))
        _check_consistent(items)
    lower_free_capitals(items, is_board=kind.is_board)
    source.remarks += people.keep_the_close(items)
    return items


def _check_consistent(items: Iterable[Item]) -> None:
    """One file must not give a shortcut two texts, or a word two pronunciations."""
    found: dict[str, Entry] = {}
    for item in items:
        for entry in item.entries() if item.shortcut or (item.pronunciation and not item.names) else ():
            first = found.setdefault(entry.identity, entry)
            if first.text != entry.text:
                raise ProfileError(f"The shortcut “{entry.shortcut}” is in the file twice, with different texts.")
            if first.pronunciation != entry.pronunciation:
                raise ProfileError(f"“{entry.text[:30]}” is in the file twice, with different pronunciations.")
