"""Making other programs' files, and importing them as set-up and the command do."""

import io
import sqlite3
import struct
import tempfile
import zipfile
from contextlib import closing
from pathlib import Path

import numpy as np
import openpyxl
import soundfile

from aac_app.caregiver import importing
from aac_app.caregiver.preview import place_of
from aac_app.profile.importing.items import Item
from aac_app.profile.store import Profile
from aac_app.voice.banking import import_recording

CHAT = """12/03/24, 9:14 AM - Messages and calls are end-to-end encrypted. Tap to learn more.
12/03/24, 9:15 AM - Ana Ruiz: I am selling the zeppelin.
Tell nobody: it leaks.
12/03/24, 9:16 AM - Tom: Grand, fetch the quinces
and the big basket
12/03/24, 9:17 AM - Tom: <Media omitted>
12/03/24, 9:18 AM - Tom: This message was deleted
"""


def write(folder, name, content):
    """A dict becomes a zip archive."""
    file = folder / name
    file.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, dict):
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            for member, text in content.items():
                archive.writestr(member, text)
    else:
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return file


def workbook(file, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file


def wav(pitch=440, seconds=0.2):
    content = io.BytesIO()
    soundfile.write(content, np.sin(np.arange(int(8000 * seconds)) * pitch * np.pi / 4000) / 2, 8000, format="WAV")
    return content.getvalue()


def phrase_file(phrases):
    def phrase(text):
        units = len(encoded := text.encode("utf-16-le")) // 2
        length = bytes([units]) if units < 255 else b"\xff" + struct.pack("<H", units)
        return b"\xff\xfe\xff" + length + encoded + bytes(4)

    return struct.pack("<3I", 2, 0, len(phrases)) + b"".join(map(phrase, phrases))


def database(file, **tables):
    """Each table is its columns, and then its rows."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(file)) as connection, connection:
        for name, (columns, *rows) in tables.items():
            connection.execute(f"CREATE TABLE {name} ({columns.replace('Id,', 'Id INTEGER PRIMARY KEY,', 1)})")
            connection.executemany(f"INSERT INTO {name} VALUES (?{', ?' * columns.count(',')})", rows)
    return file


def page_set(file, buttons, sounds=()):
    """Each button is its label, message, page, kind of command and recording. Page 2 is the message bar."""
    numbered = list(enumerate(buttons, 1))
    return database(
        file,
        Page=["Id, Title, PageType", (1, "Care", 1), (2, "Message Bar", 4)],
        ElementReference=["Id, PageId", *((at, button[2]) for at, button in numbered)],
        Button=[
            "Id, Label, Message, ElementReferenceId, MessageRecordingId",
            *((at, label, message, at, sound) for at, (label, message, _, _, sound) in numbered),
        ],
        CommandSequence=[
            "Id, ButtonId, SerializedCommands",
            *((at, at, f'{{"$type":"1","$values":[{{"$type":"{button[3]}"}}]}}') for at, button in numbered),
        ],
        PageSetData=["Id, Data", *enumerate(sounds, 1)],
    )


def grid_history(file, said):
    """Each is a text and its time."""
    numbered = list(enumerate(said, 1))
    return database(
        file,
        Phrases=["Id, Text", *((at, text) for at, (text, _) in numbered)],
        PhraseHistory=["Id, PhraseId, Timestamp, Latitude", *((at, at, time, 53.8008) for at, (_, time) in numbered)],
    )


def read(*paths, profile=None, **choices):
    """The preview. Its scratch folder is beside the first path."""
    stage = Path(tempfile.mkdtemp(prefix=".stage", dir=paths[0].parent))
    return importing.preview(
        profile or Profile.temporary(), importing.Request(paths, stage, **choices), import_recording
    )


def bring_in(profile, *paths, **choices):
    shown = read(*paths, profile=profile, **choices)
    assert not shown.problems
    return importing.accept(profile, shown)


def rows(shown):
    return [(item.kind, item.text, place_of(item)) for item in shown.items if item.state != "known"]


def holds(folder, text):
    """Whether it is anywhere in the folder's files."""
    return any(text.encode() in file.read_bytes() for file in folder.rglob("*") if file.is_file())


def import_entries(profile, entries, source):
    return profile.imports.apply(map(Item.of, entries), source)
