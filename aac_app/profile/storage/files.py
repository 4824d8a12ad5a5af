"""Opening the profile's files, and saying in plain words why that failed."""

import errno
import glob
import os
import re
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

from aac_app.profile.schema import BusyError, DamagedError, ProfileError
from predictors.initials import fold

DATABASE = "profile.sqlite3"
LOG = f"{DATABASE}-wal"
"""SQLite's write-ahead log, which is there while the keyboard is open."""
KEYBOARD_LOCK = "window.lock"
"""Held by the keyboard that has the profile open."""
BUSY_SECONDS = 3.0
BLOCK = 1 << 18
FULL = "the disk is full. Ask someone to delete files that are not needed"
READ_ONLY = "it is read-only. Ask someone to allow changes to its folder"
_REASONS = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_BUSY: "another program is using it",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_CANTOPEN: "its folder is missing, full or read-only",
}
_SYSTEM_REASONS: dict[int | None, str] = {
    errno.ENOSPC: FULL,
    errno.EACCES: "it is read-only, or open in another program",  # Windows says only "Access is denied"
    errno.EINVAL: "its name has a character that the disk does not allow",
}
# A missing table gives the plain SQLITE_ERROR; text that is not UTF-8 gives an OperationalError with no code.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_DAMAGE_MESSAGES = ("no such table", "no such column", "Could not decode", "unsupported file format")
_ONE_FRAME = 8192
_SCRATCH = re.compile(r"sayso-(?P<process>\d{1,9})-[0-9a-f]{8}\.part|tmp\w{8}\.part")  # the second is 0.2.0's
_NOT_IN_A_NAME = re.compile(r'[\x00-\x1f<>:"/\\|?*]')
_WINDOWS_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$)", re.IGNORECASE)
_LONGEST_NAME = 60
_NOTE = ".other_program"
_in_use: set[str] = set()


@contextmanager
def failing_as(summary: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in _DAMAGE or str(error).startswith(_DAMAGE_MESSAGES):
            raise DamagedError(f"{summary}: it is damaged. Opening Sayso loads its last good backup.") from error
        kind = BusyError if code == sqlite3.SQLITE_BUSY else ProfileError
        raise kind(f"{summary}: {_REASONS.get(code, error)}.") from error
    except OSError as error:
        reason = _SYSTEM_REASONS.get(error.errno) or error.strerror or error
        raise ProfileError(f"{summary}: {reason}.") from error


def connect(file: Path | None, options: str = "mode=rw") -> sqlite3.Connection:
    """A connection to a file that exists, or to a new database in memory."""
    address = f"{file_address(file.absolute())}?{options}" if file else ":memory:"
    database = sqlite3.connect(address, timeout=BUSY_SECONDS, uri=True)
    database.execute("PRAGMA secure_delete = ON")
    database.execute("PRAGMA foreign_keys = ON")
    database.execute("PRAGMA recursive_triggers = ON")  # so that a row which REPLACE deletes is logged
    database.execute("PRAGMA temp_store = MEMORY")  # no copy of the user's text in the system's temporary folder
    database.create_function("fold", 1, fold, deterministic=True)
    return database


def connect_to_read(file: Path) -> sqlite3.Connection:
    return connect(file, _reading_options(file))


def attach(database: sqlite3.Connection, file: Path) -> None:
    """As `source`, only to read."""
    database.execute("ATTACH ? AS source", (f"{file_address(file.absolute())}?{_reading_options(file)}",))


def _reading_options(file: Path) -> str:
    """A database with a log needs an index beside it, which cannot be written on a full or read-only disk."""
    try:
        with closing(connect(file, "mode=ro")) as database:
            database.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        if error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY):
            if file.with_name(f"{file.name}-shm").exists():
                return "mode=ro&readonly_shm=1"
            if not any(file.parent.glob(f"{glob.escape(file.name)}-*")):
                return "immutable=1"
    return "mode=ro"


def empty_log(database: sqlite3.Connection, folder: Path) -> bool:
    """Move the log into the database, which also drops the earlier text in it. False if a reader is in the way."""
    with suppress(FileNotFoundError):
        if (folder / LOG).stat().st_size > _ONE_FRAME:
            database.execute("PRAGMA wal_checkpoint(PASSIVE)")  # the slow part, which keeps no writer waiting
            if database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                return False
            touch(database)  # the first write to an empty log waits for the disk, so it must not be the keyboard's
    return True


def touch(database: sqlite3.Connection) -> None:
    """A write that changes nothing."""
    database.execute(f"PRAGMA user_version = {database.execute('PRAGMA user_version').fetchone()[0]}")


def file_address(file: PurePath) -> str:
    """Not `as_uri`, which makes a host of a Windows network drive's server: SQLite refuses that."""
    return f"file:{quote(os.fsencode(file), safe='')}"


def safe_name(phrase: str) -> str:
    """A name for its recording that every system allows, with no suffix. As on other devices, "?" becomes "_"."""
    name = _NOT_IN_A_NAME.sub("_", phrase)[:_LONGEST_NAME].strip(". ") or "Recording"
    return f"_{name}" if _WINDOWS_DEVICE.match(name) else name


def check_sound(database: sqlite3.Connection) -> None:
    """Reads the whole file, so it is not for start-up."""
    if database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise DamagedError("The profile is damaged.")


def flush(file: Path) -> None:
    with file.open("r+b") as written:
        os.fsync(written)


def flush_folder(folder: Path) -> None:
    """Make a file's new name outlast a power cut. Windows, and some disks elsewhere, have no way to ask."""
    if sys.platform != "win32":
        with suppress(OSError):
            handle = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(handle)
            finally:
                os.close(handle)


@contextmanager
def _scratch_name(folder: Path) -> Iterator[Path]:
    """It names this process, so that `clear_leftovers` can tell work in progress from what a kill left."""
    path = folder / f"sayso-{os.getpid()}-{os.urandom(4).hex()}.part"
    _in_use.add(path.name)
    try:
        yield path
    finally:
        _in_use.discard(path.name)
        _delete(path)


@contextmanager
def scratch(folder: Path) -> Iterator[Path]:
    """An empty file, private to this account, for the length of the block."""
    with _scratch_name(folder) as path:
        path.touch(mode=0o600, exist_ok=False)
        yield path


@contextmanager
def scratch_folder(folder: Path) -> Iterator[Path]:
    with _scratch_name(folder) as path:
        path.mkdir(mode=0o700)
        yield path


@contextmanager
def noting_scratch_in(elsewhere: Path, folder: Path) -> Iterator[None]:
    """Have `clear_leftovers(folder)` clear `elsewhere` too, if this process is killed inside the block."""
    with _scratch_name(folder) as path:
        note = path.with_name(path.name + _NOTE)
        with suppress(OSError):  # a profile on a full or read-only disk can still be saved elsewhere
            note.touch(mode=0o600)
            note.write_bytes(os.fsencode(elsewhere.absolute()))
        try:
            yield
        finally:
            _delete(note)


def clear_leftovers(*folders: Path) -> None:
    """Delete the scratch files of processes that are gone. The folders may hold other programs' .part files too."""
    for path in (path for folder in folders for path in folder.glob("*.part*")):
        if not (match := _SCRATCH.match(path.name)) or not _is_left_over(match):
            continue
        if path.name.endswith(_NOTE):
            with suppress(OSError, ValueError):
                if (noted := path.read_bytes()) and not Path(os.fsdecode(noted)).is_dir():
                    continue  # a stick that is not plugged in
                _clear_elsewhere(Path(os.fsdecode(noted)), match["process"])
        _delete(path)


def _clear_elsewhere(folder: Path, process: str) -> None:
    for path in folder.glob(f"sayso-{process}-????????.part*"):
        if (match := _SCRATCH.match(path.name)) and _is_left_over(match):
            _delete(path)


def _is_left_over(name: re.Match[str]) -> bool:
    import psutil

    process = int(name["process"] or os.getpid())
    if process == os.getpid():
        return name[0] not in _in_use
    try:
        return psutil.Process(process).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
    except psutil.AccessDenied:
        return False


def _delete(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path, ignore_errors=True)
    else:
        with suppress(OSError):  # the next clearing tries again
            path.unlink()


@contextmanager
def replacing(file: Path) -> Iterator[Path]:
    """A scratch file that takes the place of `file` if the block succeeds."""
    with scratch(file.parent) as part:
        yield part
        flush(part)
        part.replace(file)
