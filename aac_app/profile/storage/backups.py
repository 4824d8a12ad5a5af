"""The profile's upkeep, beside typing: unfinished work is finished, and then the automatic backup is made."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from aac_app.profile.schema import STEPS, DamagedError, ProfileError, version_of
from aac_app.profile.storage import copies, erasing, migration, unsaved
from aac_app.profile.storage.audio import AudioStore
from aac_app.profile.storage.files import DATABASE, LOG, check_sound, connect, empty_log, failing_as, flush

_TURN_SECONDS = 0.01
"""Long enough for whoever waits for the lock to take it."""


def back_up(folder: Path, stopping: Callable[[], bool] = lambda: False) -> None:
    """Safe on any thread. Raises DamagedError, leaving the earlier copies alone, if the database is not sound."""
    with failing_as("The profile cannot be backed up"), closing(connect(folder / DATABASE)) as database:
        if (version := version_of(database)) < len(STEPS):
            raise ProfileError("Open the profile first.") if version else DamagedError("The profile is damaged.")
        try:
            _move_recordings(folder, database, stopping)
        finally:  # the messages are worth a backup even if the recordings cannot move
            with copies.locked(folder):
                erasing.finish(folder, database)
                if not (stopping() and migration.unmoved(database)):
                    copies.bring_up_to_date(folder, database)
                if database.execute("SELECT 1 FROM erasures").fetchone():
                    # It was made just now. Finishing it may take from the backup what was said after it.
                    copies.make_next_backup_whole(database)
                empty_log(database, folder)
        for file in copies.set_aside(folder):  # the automatic ones of format 2 give way within days
            with suppress(DamagedError), failing_as(f"{file.name} cannot be upgraded"):
                _upgrade_copy(folder, file, stopping)


def check(folder: Path) -> None:
    """Read the whole database and its newest backup, as `back_up` does not. Raises DamagedError for the former."""
    with failing_as("The profile cannot be checked"), closing(connect(folder / DATABASE)) as database:
        check_sound(database)
        with copies.locked(folder):
            if not all(map(copies.is_sound, copies.newest_first(folder)[:1])):
                copies.make_next_backup_whole(database)


def flush_latest(folder: Path) -> None:
    """What the keyboard writes outlives a kill at once, and a power cut after this."""
    for name in unsaved.FILE, LOG:
        with suppress(OSError):
            flush(folder / name)


def _move_recordings(folder: Path, database: sqlite3.Connection, stopping: Callable[[], bool]) -> None:
    while keys := migration.unmoved(database):
        if stopping():
            return
        copies.require_room(folder)
        with copies.locked(folder):
            migration.move_out(database, AudioStore(folder), keys)
        empty_log(database, folder)
        time.sleep(_TURN_SECONDS)
    with copies.locked(folder):
        migration.give_back_space(database)


def _upgrade_copy(folder: Path, file: Path, stopping: Callable[[], bool]) -> None:
    """It is opened anew for each batch, since a restore or an erasure may take the file in between."""
    while not stopping():
        with copies.locked(folder):
            if not file.exists():
                return
            with closing(connect(file)) as copy:
                copies.upgrade_copy(copy, file)
                if not (keys := migration.unmoved(copy)):
                    migration.give_back_space(copy)
                    return
                copies.require_room(folder)
                migration.move_out(copy, AudioStore(folder), keys)
        time.sleep(_TURN_SECONDS)
