"""Opening a profile whatever state it is in: the user must be able to speak."""

import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from aac_app.profile.consents import keep_refusals
from aac_app.profile.schema import DamagedError, NewerError, ProfileError
from aac_app.profile.storage import copies, erasing, private
from aac_app.profile.storage.damaged import keep_aside, salvage
from aac_app.profile.storage.files import DATABASE, clear_leftovers, connect, connect_to_read, failing_as, touch
from aac_app.profile.store import Profile
from assets.translation import later

NOT_SAVING = later("Not saving")


class ProfileTrouble(NamedTuple):
    """The title and detail of a notice."""

    title: str
    detail: str


def not_saving(error: ProfileError) -> ProfileTrouble:
    return ProfileTrouble(NOT_SAVING, f"{error} " + later("You can speak, but what is new may not be kept."))


def open_for_speaking(folder: Path) -> tuple[Profile, ProfileTrouble | None]:
    """Never raises. At worst the profile is one in memory, and the trouble says so."""
    profile, trouble = _open(folder)
    profile.resume()
    if not profile.folder:
        return profile, trouble
    with suppress(OSError):
        clear_leftovers(folder, folder / copies.FOLDER)
    try:
        profile.keep(partial(_stop_waiting_for_disk, profile))
    except ProfileError as error:
        return profile, trouble or not_saving(error)  # it stays on disk, so saving resumes once there is room
    if trouble or not profile.damaged_settings:
        return profile, trouble
    sections = " and ".join(sorted(profile.damaged_settings))
    with suppress(ProfileError):
        profile.save_settings(profile.settings())
    return profile, ProfileTrouble(
        later("Settings repaired"),
        later("The {sections} settings were damaged. The last good ones are in use.", sections=sections),
    )


def recover_in_place(profile: Profile) -> ProfileTrouble:
    """For damage found while the profile is open. Whoever holds `profile` can go on using it."""
    profile.connection.close()
    if profile.folder:
        good, trouble = _recover(profile.folder)
    else:
        good, trouble = Profile.temporary(), not_saving(DamagedError("The profile is damaged."))
    profile.connection, profile.folder, profile.damaged = good.connection, good.folder, False
    profile.source, profile.is_stand_in = good.source, profile.is_stand_in or good.is_stand_in
    if profile.folder:
        with suppress(ProfileError):
            profile.keep(partial(_stop_waiting_for_disk, profile))
    return trouble


def load_last_good(folder: Path, aside: Path) -> float | None:
    """Fill the emptied database from the newest sound backup, and return when that was made, if there is one."""
    made_at = None
    with closing(connect(folder / DATABASE)) as emptied:
        for backup in copies.newest_first(folder):
            if not copies.is_sound(backup):
                backup.rename(aside / backup.name)
                continue
            made_at = copies.stamp_of(backup).made_at
            with closing(connect_to_read(backup)) as good:
                good.backup(emptied)
            break
    with closing(Profile.open(folder)) as profile:
        profile.run("UPDATE stamp SET lineage = hex(randomblob(16)), revision = 0, number = 0")
        salvage(aside, profile.connection)
        with suppress(sqlite3.Error), closing(connect_to_read(aside / DATABASE)) as damaged:
            keep_refusals(damaged, profile.connection)
        erasing.resume(profile.connection)
    return made_at


def _open(folder: Path) -> tuple[Profile, ProfileTrouble | None]:
    try:
        return _readable(Profile.open(folder)), None
    except DamagedError:
        return _recover(folder)
    except ProfileError as error:
        profile = stand_in(folder)
        if folder.is_dir() and not isinstance(error, NewerError):
            profile.unsaved_in = folder
        return profile, not_saving(error)


def _stop_waiting_for_disk(profile: Profile) -> None:
    """With a log, a write is safe from a kill once the system has it, and no reader is in its way.

    `backups` moves the log into the database, on another thread. A disk that cannot have one works as before.
    """
    with profile.transaction() as database:
        if database.execute("PRAGMA journal_mode = WAL").fetchone() == ("wal",):
            database.execute("PRAGMA synchronous = NORMAL")
            database.execute("PRAGMA wal_autocheckpoint = 0")
        touch(database)


def _recover(folder: Path) -> tuple[Profile, ProfileTrouble]:
    try:
        with failing_as("The profile is damaged, and cannot be repaired"):
            private.settle(folder)
            made_at = load_last_good(folder, aside := keep_aside(folder))
        profile = _readable(Profile.open(folder))
    except ProfileError as error:
        profile = stand_in(folder)
        profile.unsaved_in = folder
        return profile, not_saving(error)
    kept = later("The damaged file is kept in {folder}.", folder=aside.name)
    if made_at is None:
        return profile, ProfileTrouble(
            later("New profile"),
            later("Your profile was damaged and had no good backup, so this is a new one.") + f" {kept}",
        )
    made = f"{datetime.fromtimestamp(made_at):%d %B at %H:%M}".lstrip("0")
    return profile, ProfileTrouble(
        later("Backup loaded"),
        later("Your profile was damaged, so the backup of {date} is in use.", date=made) + f" {kept}",
    )


def stand_in(folder: Path) -> Profile:
    """A profile in memory, with as much as can be read of the one in `folder` or of its backups."""
    files = [folder / DATABASE]
    with suppress(OSError):
        files += copies.newest_first(folder)
    for file in files:
        with suppress(ProfileError, OSError):
            if file.stat().st_size:
                profile = _readable(Profile.copy_of(file, folder))
                break
    else:
        profile = Profile.temporary()
    profile.home, profile.is_stand_in = folder, True
    return profile


def _readable(profile: Profile) -> Profile:
    """Reads what start-up needs. The rest is checked later, when the automatic backup is made."""
    try:
        profile.settings(), profile.draft(), profile.background()
    except ProfileError:
        profile.close()
        raise
    return profile
