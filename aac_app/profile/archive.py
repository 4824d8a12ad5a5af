"""The whole profile in one file, and back.

The file is a zip of the database, the calibration and `audio.tar`. A zip's own list of files is held in memory, so the
audio, of which there may be any amount, is one tar that is read and written as a stream.
"""

import shutil
import sqlite3
import tarfile
import zipfile
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count
from pathlib import Path, PurePosixPath
from typing import IO

from aac_app.profile import owner
from aac_app.profile.consents import keep_refusals
from aac_app.profile.formats.reading import MEGABYTE, check_inside, open_zip, reading
from aac_app.profile.recovery import load_last_good
from aac_app.profile.schema import DamagedError, ProfileError, upgrade, version_of
from aac_app.profile.storage import backups, copies, erasing, migration, private, unsaved
from aac_app.profile.storage.audio import AudioStore
from aac_app.profile.storage.damaged import keep_aside
from aac_app.profile.storage.database import note_erasure
from aac_app.profile.storage.files import (
    DATABASE,
    attach,
    check_sound,
    clear_leftovers,
    connect,
    connect_to_read,
    failing_as,
    flush,
    noting_scratch_in,
    replacing,
    scratch,
    scratch_folder,
)
from aac_app.profile.store import Profile, require_profile

SUFFIX = ".sayso"
AUDIO = "audio.tar"
CALIBRATION = "gaze"
"""The files directly in this folder belong to the profile. Its gaze recordings do not."""
LARGEST = 1_000_000 * MEGABYTE


def write_backup(folder: Path, file: Path) -> int:
    """Returns how many audio files are missing from the profile, and so from the backup."""
    require_profile(folder)
    if file.resolve().is_relative_to(folder.resolve()):
        raise ProfileError("Save the backup outside the profile's own folder.")
    if file.is_file() and file.stat().st_size and file.suffix.lower() != SUFFIX and not _is_backup(file):
        raise ProfileError(f"{file} exists and is not a Sayso backup, so it was left alone. Choose another name.")
    clear_leftovers(folder)
    with (
        failing_as(f"The backup {file} cannot be made"),
        noting_scratch_in(file.parent, folder),
        replacing(file) as part,
        scratch(file.parent) as copy,
        zipfile.ZipFile(part, "w", strict_timestamps=False) as archive,  # recordings, its bulk, do not compress
    ):
        copies.copy_database(folder / DATABASE, copy)
        with closing(connect(copy)) as database:
            upgrade(database)
            with database:
                for message in unsaved.read(folder).messages:
                    message.insert(database)
            with archive.open(AUDIO, "w", force_zip64=True) as packed:
                missing = _pack_audio(database, AudioStore(folder), packed)
        archive.write(copy, DATABASE)
        for name, content in _calibration(folder):
            archive.writestr(f"{CALIBRATION}/{name}", content)
    return missing


def restore_backup(file: Path, folder: Path) -> int:
    """Replace the profile, even while it is open. `file` can also be one of the copies in a profile's folder.

    Nothing changes until the backup is known to be good. The profile as it was is set aside, and stays until its
    things are erased. Private, refused consents and the message on the screen are left alone.
    Returns how many audio files it lacks.
    """
    audio = AudioStore(folder)
    with failing_as(f"The profile in {folder} cannot be restored"):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with suppress(DamagedError), failing_as("The present profile cannot be kept"):
            if (folder / DATABASE).exists():
                with closing(connect_to_read(folder / DATABASE)) as present:
                    version_of(present)  # a newer one is refused untouched
                if file.parent.resolve() == (folder / copies.FOLDER).resolve():
                    with copies.locked(folder), closing(Profile.open(folder)) as profile:
                        erasing.finish(folder, profile.connection)  # or this copy could bring the thing back
        clear_leftovers(folder)
        with scratch_folder(folder) as unpacked:
            _unpack(file, unpacked, audio)
            with copies.locked(folder), closing(_sound_profile(folder)) as profile:
                with closing(Profile(connect(unpacked / DATABASE))) as restored:
                    if owner.is_listed(folder):
                        owner.keep_identity(profile, restored)
                    keep_refusals(profile.connection, restored.connection)
                unsaved.take_in(folder, profile.connection)
                erasing.finish(folder, profile.connection)
                _replace(profile.connection, folder, unpacked)
                missing = sum(not audio.path(name).exists() for name in _audio_in_use(profile.connection))
    with suppress(ProfileError):  # the restore itself is saved, and the app tries again
        backups.back_up(folder)
    return missing


def _is_backup(file: Path) -> bool:
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(file) as archive:
        return DATABASE in archive.namelist()
    return False


def _calibration(folder: Path) -> list[tuple[str, bytes]]:
    return [(file.name, file.read_bytes()) for file in sorted((folder / CALIBRATION).glob("*")) if file.is_file()]


def _audio_in_use(database: sqlite3.Connection) -> Iterator[str]:
    """Each name once. The indexes give them in order, so no list of them is ever made."""
    last = ""
    for (name,) in database.execute("SELECT name FROM main.audio_files ORDER BY name"):
        if name != last:
            yield name
        last = name


def _pack_audio(database: sqlite3.Connection, audio: AudioStore, packed: IO[bytes]) -> int:
    missing = 0
    with tarfile.open(fileobj=packed, mode="w|") as tar:
        for name in _audio_in_use(database):
            if not audio.holds(name):
                missing += 1
                continue
            with audio.path(name).open("rb") as content:
                member = tarfile.TarInfo(name)
                member.size = audio.path(name).stat().st_size
                tar.addfile(member, content)
            _forget_members(tar)
    return missing


def _forget_members(tar: tarfile.TarFile) -> None:
    """tarfile lists every member that it has met, even in a stream."""
    tar.members.clear()  # type: ignore[attr-defined]


def _unpack(file: Path, target: Path, present: AudioStore) -> None:
    """Make of `target` a checked profile in today's format, less the audio that is `present` already."""
    new = AudioStore(target)
    (target / DATABASE).touch(mode=0o600)
    with reading(file, "a Sayso backup", LARGEST):
        if file.suffix.lower() == Path(DATABASE).suffix and not _is_backup(file):
            with failing_as("It cannot be read"):
                copies.roll_back(file)
                copies.copy_database(file, target / DATABASE)
            with closing(_checked(target)) as database:
                beside = AudioStore(file.parent.parent if file.parent.name == copies.FOLDER else file.parent)
                for name in _audio_in_use(database):
                    if not present.holds(name) and beside.holds(name):
                        with beside.path(name).open("rb") as content:
                            new.add(content, Path(name).suffix)
            return
        with open_zip(file, LARGEST) as archive:
            with archive.open(DATABASE) as packed, (target / DATABASE).open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
            with closing(_checked(target)) as database, database:
                for info in archive.infolist():
                    path = PurePosixPath(info.filename)
                    if path.parent.parts == (CALIBRATION,) and 0 < info.file_size < MEGABYTE:
                        database.execute("REPLACE INTO calibration VALUES (?, ?)", (path.name, archive.read(info)))
                for (name,) in database.execute("SELECT name FROM calibration").fetchall():
                    check_inside(name)  # on Windows, gaze/C:x would be on drive C
            if AUDIO in archive.namelist():
                with archive.open(AUDIO) as packed:
                    _unpack_audio(packed, new, present)


def _unpack_audio(packed: IO[bytes], new: AudioStore, present: AudioStore) -> None:
    with tarfile.open(fileobj=packed, mode="r|") as tar:
        while member := tar.next():
            content = tar.extractfile(member) if member.isfile() and not present.holds(member.name) else None
            if content and new.add(content, Path(member.name).suffix) != member.name:
                raise ProfileError("A recording in it is damaged.")
            _forget_members(tar)


def _checked(folder: Path) -> sqlite3.Connection:
    try:
        with failing_as("It cannot be read"), closing(connect(folder / DATABASE)) as database:
            database.execute("PRAGMA synchronous = OFF")  # it is only a scratch copy
            check_sound(database)
            if not version_of(database):
                raise DamagedError
            trial = Profile(database)
            trial.settings(), trial.background()
            while keys := migration.unmoved(database):
                migration.move_out(database, AudioStore(folder), keys)
    except DamagedError as error:
        raise ProfileError("It is damaged, or is not a Sayso backup.") from error
    return connect(folder / DATABASE)


def _sound_profile(folder: Path) -> Profile:
    """The present profile. If it is damaged, its last good backup stands for it."""
    private.settle(folder)
    try:
        with failing_as("The present profile cannot be kept"), closing(Profile.open(folder)) as profile:
            check_sound(profile.connection)
            with closing(Profile.temporary()) as new:
                if copies.tables(new.connection) != copies.tables(profile.connection):
                    raise DamagedError
    except DamagedError:
        load_last_good(folder, keep_aside(folder))
    return Profile.open(folder)


def _replace(database: sqlite3.Connection, folder: Path, unpacked: Path) -> None:
    """One transaction sets the profile aside and replaces it, so that no message can be saved in between."""
    database.execute("PRAGMA foreign_keys = OFF")
    attach(database, unpacked / DATABASE)
    with erasing.adding_audio(folder, database, AudioStore(unpacked)):
        note_erasure(database)  # from here on, nobody else can write
        _set_aside(folder)
        for table in copies.tables(database):
            copies.copy_rows(database, table)
        copies.copy_counters(database)
        calibration = database.execute("SELECT name, content FROM main.calibration").fetchall()
        database.execute("DELETE FROM main.calibration")
        note_erasure(database)
    for name, content in calibration:
        (folder / CALIBRATION).mkdir(mode=0o700, exist_ok=True)
        with scratch(folder) as part:
            part.write_bytes(content)
            flush(part)
            part.replace(folder / CALIBRATION / Path(name).name)


def _set_aside(folder: Path) -> None:
    latest = copies.before_restore(folder)
    with replacing(latest) as part:
        copies.copy_database(folder / DATABASE, part, number=1)
        with closing(connect(part)) as copy, copy:
            copy.executemany("REPLACE INTO calibration VALUES (?, ?)", _calibration(folder))
        if latest.exists():
            copies.roll_back(latest)
            earlier = (
                latest.with_stem(f"{latest.stem}-{number:04}") for number in count(len(copies.set_aside(folder)))
            )
            latest.rename(next(file for file in earlier if not file.exists()))
