"""Whether Private is on, kept as the name of an empty file.

A file can be renamed on a full disk, and is untouched by a restore or by damage to the database.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from aac_app.profile.schema import FIRST_WITH_FILES, ProfileError, version_of
from aac_app.profile.storage.files import DATABASE, connect_to_read, flush_folder

ON, OFF = "private-on", "private-off"


def is_on(folder: Path) -> bool:
    """When in doubt, it is."""
    try:
        names = {file.name for file in folder.iterdir()}
        if names & {ON, OFF} or DATABASE not in names:
            return ON in names
        with closing(connect_to_read(folder / DATABASE)) as database:
            if not (version := version_of(database)):
                return (folder / "backups").exists()  # it was emptied, and is not new
            earlier = database.execute("SELECT 1 FROM state WHERE name = 'private' AND value != ''").fetchone()
            return version >= FIRST_WITH_FILES or bool(earlier)
    except (FileNotFoundError, NotADirectoryError):
        return False
    except (OSError, sqlite3.Error, ProfileError):
        return True


def turn(folder: Path, *, on: bool) -> None:
    """It outlives a kill at once, and a power cut after `flush_folder`."""
    old, new = (folder / OFF, folder / ON) if on else (folder / ON, folder / OFF)
    try:
        old.replace(new)
    except OSError:
        old.unlink(missing_ok=True)  # with neither file, it is on
        new.touch(mode=0o600)


def settle(folder: Path) -> None:
    """Make the file if there is none. Call it before the database is upgraded or replaced."""
    if not ((folder / ON).exists() or (folder / OFF).exists()):
        turn(folder, on=is_on(folder))
        flush_folder(folder)
