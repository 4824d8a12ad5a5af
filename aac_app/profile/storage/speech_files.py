"""The one gate through which recordings of the user's speech, and what is made from them, are kept."""

import io
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from aac_app.profile.schema import ProfileError
from aac_app.profile.storage import copies, erasing, private
from aac_app.profile.storage.audio import AudioStore
from aac_app.profile.storage.database import Database
from aac_app.profile.storage.files import failing_as, scratch_folder

IN_PRIVATE = "Nothing is kept while Private is on."


@contextmanager
def adding(database: Database, content: bytes, suffix: str) -> Iterator[tuple[sqlite3.Connection, str]]:
    """Store a file, and give its name in the transaction that adds its row. It waits for the disk."""
    if not (folder := database.folder):
        raise ProfileError("Nothing can be recorded while the profile is not being saved.")
    if private.is_on(folder):
        raise ProfileError(IN_PRIVATE)
    with failing_as("It cannot be kept"), scratch_folder(folder) as staged:
        new = AudioStore(staged)
        name = new.add(io.BytesIO(content), suffix)
        with copies.locked(folder), erasing.adding_audio(folder, database.connection, new):
            yield database.connection, name


def read(database: Database, name: str) -> bytes | None:
    """None if the file is missing or damaged."""
    return AudioStore(database.home).read(name) if database.home else None
