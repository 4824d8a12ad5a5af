"""What the database does not hold: the message on the screen, and spoken messages that it could not take yet.

They are in one small file that is written over in place. That outlives a kill with no wait for the disk, needs no free
space, and leaves no earlier text behind. No backup or restore touches it.
"""

import sqlite3
from contextlib import suppress
from pathlib import Path

from msgspec import DecodeError, Struct, json, structs

from aac_app.profile.storage import hidden
from aac_app.profile.storage.files import scratch

FILE = "unsaved.json"
PAGE = 4096
"""A kill cannot cut short one write of this size."""
_LATEST = 1000


class Spoken(Struct, frozen=True):
    text: str
    conversation: str
    partner: str
    """Their uid, or nothing for anyone."""
    spoken_at: float

    def insert(self, database: sqlite3.Connection) -> None:
        """Once only, however often it is tried. What was said to someone who is gone is offered to nobody."""
        database.execute(
            "INSERT INTO messages (text, conversation, partner, spoken_at) SELECT :text, :conversation, "
            "iif(:partner = '', NULL, coalesce((SELECT id FROM partners WHERE uid = :partner), -1)), :spoken_at "
            f"WHERE NOT EXISTS (SELECT 1 FROM messages WHERE id > (SELECT max(id) - {_LATEST} FROM messages) "
            "AND spoken_at = :spoken_at AND text = :text)",
            structs.asdict(self),
        )
        hidden.show_words_of(database, self.text)


class Unsaved(Struct, frozen=True):
    before_cursor: str = ""
    after_cursor: str = ""
    messages: tuple[Spoken, ...] = ()
    remark: str = ""
    """What is being written while the message waits."""


def read(folder: Path) -> Unsaved:
    with suppress(OSError, DecodeError, UnicodeError):
        return json.decode((folder / FILE).read_bytes(), type=Unsaved)
    return Unsaved()


def write(folder: Path, unsaved: Unsaved) -> None:
    file, content = folder / FILE, json.encode(unsaved).ljust(PAGE)
    if file.exists() and file.stat().st_size == len(content) == PAGE:
        with file.open("r+b", buffering=0) as page:
            if page.write(content) == PAGE:
                return
    with scratch(folder) as part:
        part.write_bytes(content)
        part.replace(file)


def take_in(folder: Path, database: sqlite3.Connection) -> None:
    """Move the waiting messages to the database, where an erasure or a restore will find them."""
    if waiting := read(folder).messages:
        with database:
            for message in waiting:
                message.insert(database)
        now = read(folder)
        write(folder, structs.replace(now, messages=tuple(each for each in now.messages if each not in waiting)))
