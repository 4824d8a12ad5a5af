"""Saving the whole profile as one file, and going back to one."""

import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from aac_app.caregiver import Confirmation
from aac_app.profile.archive import restore_backup, write_backup
from aac_app.profile.schema import ProfileError
from aac_app.profile.storage import copies
from aac_app.profile.storage.files import connect_to_read
from aac_app.profile.wording import counted

_EVERYTHING = "all the words, phrases, history, recordings and settings here"


class SetAside(NamedTuple):
    """The profile as it was before a restore."""

    file: Path
    when: str
    contents: str


def save(folder: Path, file: Path) -> str:
    if missing := write_backup(folder, file):
        raise ProfileError(f"Saved in {file}, but without {_lost(missing)}. Keep your earlier backups too.")
    return f"Saved in {file}. It holds private messages, so keep it safe."


def restoring(folder: Path, file: Path) -> Confirmation:
    text = f"Replace {_EVERYTHING} with those in {file.name}? What is here now is set aside, and can be brought back."
    return Confirmation(text, "Restore", partial(_restore, file, folder), f"Restored from {file}.")


def can_undo_restore(folder: Path) -> bool:
    return bool(copies.set_aside(folder))


def undoing_restore(folder: Path) -> Confirmation:
    text = f"Put {_EVERYTHING} back as they were before the last restore?"
    work = partial(_restore, copies.set_aside(folder)[0], folder)
    return Confirmation(text, "Undo the restore", work, "The profile is as it was before the last restore.")


def set_aside(folder: Path) -> list[SetAside]:
    """The latest first."""
    return [SetAside(file, _made_when(file), _contents(file)) for file in copies.set_aside(folder)]


def bringing_back(folder: Path, earlier: SetAside) -> Confirmation:
    text = f"Put {_EVERYTHING} back as they were on {earlier.when}? What is here now is set aside in its turn."
    return Confirmation(
        text, "Bring it back", partial(_restore, earlier.file, folder), f"The profile is as it was on {earlier.when}."
    )


def _made_when(file: Path) -> str:
    return f"{datetime.fromtimestamp(copies.stamp_of(file).made_at):%d %b %Y, %H:%M}"


def _contents(file: Path) -> str:
    nouns = {"messages": "message", "entries WHERE NOT starter": "saved item", "takes": "recording"}
    with suppress(sqlite3.Error), closing(connect_to_read(file)) as copy:
        counts = {noun: copy.execute(f"SELECT count(*) FROM {rows}").fetchone()[0] for rows, noun in nouns.items()}
        return ", ".join(counted(number, noun) for noun, number in counts.items())
    return ""


def _restore(file: Path, folder: Path) -> None:
    if missing := restore_backup(file, folder):
        raise ProfileError(f"Restored from {file}, but without {_lost(missing)}.")


def _lost(files: int) -> str:
    return f"{counted(files, 'sound file')} that could not be found or read"
