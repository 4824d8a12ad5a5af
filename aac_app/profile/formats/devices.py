"""Communicator 5, TD Snap, Grid 3's history and Predictable."""

import io
import re
import shutil
import sqlite3
import struct
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path, PureWindowsPath
from typing import Any

from aac_app.profile.entries import tidy
from aac_app.profile.formats.boards import button_item, read_json
from aac_app.profile.formats.reading import LARGEST_SOUND, LARGEST_TEXT, Found, Source, UnknownKindError
from aac_app.profile.formats.sound_names import recording
from aac_app.profile.importing.items import Clip, Item
from aac_app.profile.schema import ProfileError
from aac_app.profile.storage.files import file_address

_PHRASE_FILE_VERSION, _UTF_16_MARK = 2, b"\xff\xfe\xff"
_HISTORY_NAME = re.compile(r"speech.?histor|^histor(?:ial|ique)|verlauf", re.IGNORECASE)
_SNAP_MESSAGE_BAR = 4
_SNAP_SPEAKS = re.compile(r'"\$type"\s*:\s*"3"')
_MOST_STEPS = 2000
"""In units of 100,000 of SQLite's instructions: a few seconds, and far more than any real file needs."""


def read_communicator(source: Source) -> Found:
    """The file's name is the page."""
    phrases = _phrase_file(source.file.read_bytes())
    if _HISTORY_NAME.search(source.file.stem):
        yield from _history("Said with Communicator", phrases)
    else:
        for phrase in phrases:
            yield from button_item(phrase, source.file.stem, kind="phrase")


def _phrase_file(content: bytes) -> list[str]:
    stream = io.BytesIO(content)

    def take(size: int) -> bytes:
        if len(taken := stream.read(size)) < size:
            raise ProfileError("It is cut short.")
        return taken

    def length() -> int:
        """As in MFC's strings, the largest value of each size says that a wider one follows."""
        for size in 1, 2, 4:
            if (value := int.from_bytes(take(size), "little")) < 256**size - 1:
                break
        return value

    version, _, number = struct.unpack("<3I", take(12))
    if version != _PHRASE_FILE_VERSION:
        raise ProfileError("It is damaged, or not a phrase file of Communicator 5.")
    phrases: list[str] = []
    for _ in range(number):
        if take(len(_UTF_16_MARK)) != _UTF_16_MARK:
            raise ProfileError(f"It is damaged, at phrase {len(phrases) + 1}.")
        phrases.append(take(2 * length()).decode("utf-16-le"))
        take(4)
    if stream.read().strip(b"\0"):
        raise ProfileError("It is damaged: it holds more phrases than it counts.")
    return phrases


def _history(title: str, messages: Iterable[str]) -> Found:
    if lines := [line for message in messages if (line := tidy(message, LARGEST_TEXT))]:
        yield Item("writing", title, lines=lines, is_messages=True)


def read_database(source: Source) -> Found:
    with _opened(source) as database:
        tables = {name.lower() for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        if tables >= {"phrasehistory", "phrases"}:
            sql = (
                "SELECT Text FROM PhraseHistory JOIN Phrases ON Phrases.Id = PhraseId "
                "WHERE PhraseHistory.Timestamp != 0 AND Text NOT NULL ORDER BY PhraseHistory.Timestamp"
            )
            yield from _history("Said with Grid 3", (str(text) for (text,) in database.execute(sql)))
        elif tables >= {"button", "elementreference", "page"}:
            yield from _snap(source, database, tables)
        elif source.file.suffix.lower() in (".spb", ".sps"):
            raise ProfileError("It is damaged, or not a TD Snap page set.")
        else:
            raise UnknownKindError("It is not Grid 3’s history or a TD Snap page set.")


@contextmanager
def _opened(source: Source) -> Iterator[sqlite3.Connection]:
    """Nothing is written beside the file. While its program runs, the latest rows are in a log, so both are copied."""
    file, log = source.file, source.file.with_name(f"{source.file.name}-wal")
    options = "immutable=1"
    if log.is_file():
        source.stage.mkdir(mode=0o700, parents=True, exist_ok=True)
        file, options = Path(shutil.copyfile(file, source.stage / "copy")), "mode=rw"
        shutil.copyfile(log, source.stage / "copy-wal")
    with closing(sqlite3.connect(f"{file_address(file.absolute())}?{options}", uri=True)) as database:
        steps = count()
        database.set_progress_handler(lambda: next(steps) > _MOST_STEPS, 100_000)
        database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, LARGEST_SOUND)
        database.execute("PRAGMA trusted_schema = OFF")
        yield database


def _snap(source: Source, database: sqlite3.Connection, tables: set[str]) -> Found:
    """Columns differ between versions, so whole rows are read."""
    database.row_factory = lambda cursor, row: {
        name[0]: cell for name, cell in zip(cursor.description, row, strict=True)
    }
    pages = {page["Id"]: page for page in database.execute("SELECT * FROM Page")}
    page_of = {row["Id"]: row["PageId"] for row in database.execute("SELECT Id, PageId FROM ElementReference")}
    sequences = database.execute("SELECT * FROM CommandSequence") if "commandsequence" in tables else ()
    commands = {row["ButtonId"]: str(row["SerializedCommands"]) for row in sequences}
    clips: dict[object, Clip | None] = {}
    for button in database.execute("SELECT * FROM Button ORDER BY Id").fetchall():
        page = pages.get(page_of.get(button["ElementReferenceId"]))
        if not page or page.get("PageType") == _SNAP_MESSAGE_BAR:
            continue
        if (sound := button.get("MessageRecordingId")) and sound not in clips and "pagesetdata" in tables:
            row = database.execute("SELECT Data FROM PageSetData WHERE Id = ?", (sound,)).fetchone()
            clips[sound] = source.keep_sound(row["Data"]) if row and isinstance(row["Data"], bytes) else None
        if clips.get(sound) or not commands or _SNAP_SPEAKS.search(commands.get(button["Id"], "")):
            text = str(button.get("Message") or "").strip() or str(button.get("Label") or "")
            yield from button_item(text, str(page["Title"] or source.file.stem), clips.get(sound))
    if missing := sum(clip is None for clip in clips.values()):
        source.remarks.append(f"{missing:,} of its recordings are not in the file, so only their text comes in.")


def read_predictable(source: Source) -> Found:
    """Its recordings are files beside it, or in a folder beside it."""
    if "RecordedMessages" not in (text := source.text()):
        raise UnknownKindError("It is not a list of Predictable’s messages.")
    content = read_json(text)
    folder, missing = source.file.parent, 0
    files = {file.name.lower(): file for pattern in ("*/*", "*") for file in folder.glob(pattern)}
    stems = {file.stem.lower(): file for file in files.values() if file != source.file}
    for message in content["RecordedMessages"]:
        name = PureWindowsPath(str(message.get("FileName") or "")).name.lower()  # never a path that leaves the folder
        file = files.get(name) or stems.get(name)
        clip = Clip(file) if file and file.is_file() and not file.is_symlink() else None
        text, pages = _message(message)
        missing += bool(name and not clip)
        if clip:
            source.attachments.add(clip.file.name.lower())
        for page in pages:
            found = button_item(text, page, clip, "phrase")
            yield from found or ([recording(clip.file, page)] if clip else [])
    if missing:
        source.remarks.append(f"{missing:,} of its recordings are not beside it, so only their text comes in.")


def _message(message: Any) -> tuple[str, list[str]]:
    pages = [str(tag["Name"]) for tag in message.get("Tags") or [] if tag.get("Name")]
    return str((message.get("Transcription") or {}).get("Text") or ""), pages or [""]
