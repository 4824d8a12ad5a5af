"""The connection that every part of a profile shares."""

import os
import sqlite3
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from msgspec import DecodeError, json

from aac_app.profile.schema import BusyError, DamagedError, ProfileError
from aac_app.profile.storage import copies, erasing, unsaved
from aac_app.profile.storage.files import BUSY_SECONDS, DATABASE, connect, failing_as

ERASURE = "erasure"
"""The state that changes with each erasure or restore, so that an open app knows to drop what it holds in memory."""
ERASURE_WAIT_SECONDS = 3
T = TypeVar("T")


class UnfinishedErasureError(ProfileError):
    """It is gone from the profile, and will go from the other files as soon as they can be changed."""


class Database:
    """Every method raises ProfileError when the disk or the file lets it down."""

    def __init__(self, connection: sqlite3.Connection, folder: Path | None) -> None:
        self.connection, self.folder = connection, folder
        self.home = folder
        """Where the audio files are. A copy in memory has a home, but no `folder`."""
        self.source: Path | None = None
        """The file that a copy in memory was made from."""
        self.damaged = False
        self.is_stand_in = False
        """It is in memory, in place of a profile on disk that cannot be used."""
        self.in_background: Callable[[Callable[[], None]], object] = lambda work: work()
        """Is given the work that waits for the disk. The keyboard puts a thread here, which reports any failure."""
        self._waiting: deque[Callable[[], object]] = deque()
        self._busy_since: float | None = None

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All of the block's writes are saved, or none."""
        try:
            with failing_as("The profile cannot be used"), self.connection:
                yield self.connection
        except DamagedError:
            self.damaged = True
            raise

    def keep(self, write: Callable[[], object]) -> None:
        """Write now if that needs no waiting. If not, or if it fails, `retry` does it later, in order."""
        self._waiting.append(write)
        self.retry()

    @property
    def is_behind(self) -> bool:
        """Whether there is anything for `retry` to do."""
        return bool(self._waiting)

    def retry(self) -> None:
        """Raises while writes go on failing. Another window's short turn with the file is no failure."""
        if not self._waiting:
            return
        try:
            self.run("PRAGMA busy_timeout = 0")
            self._write_waiting()
        except BusyError:
            self._busy_since = self._busy_since or time.monotonic()
            if time.monotonic() - self._busy_since >= BUSY_SECONDS:
                raise
        finally:
            self.connection.execute(f"PRAGMA busy_timeout = {round(1000 * BUSY_SECONDS)}")

    def _write_waiting(self) -> None:
        while self._waiting:
            write = self._waiting.popleft()  # one with a fault of its own must not hold up the rest for ever
            try:
                write()
            except ProfileError:
                self._waiting.appendleft(write)
                raise
        self._busy_since = None

    def run(self, sql: str, *values: object) -> list[Any]:
        with self.transaction() as database:
            return database.execute(sql, values).fetchall()

    def column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in self.run(sql, *values)]

    def state(self, name: str) -> str:
        return "".join(self.column("SELECT value FROM state WHERE name = ?", name))

    def set_state(self, name: str, value: str) -> None:
        self.run("REPLACE INTO state VALUES (?, ?)", name, value)

    def read_state(self, name: str, kind: type[T], default: T) -> T:
        """What `write_state` kept, or `default` if there is nothing of that kind."""
        with suppress(DecodeError):
            return json.decode(self.state(name), type=kind)
        return default

    def write_state(self, name: str, value: object) -> None:
        self.set_state(name, json.encode(value).decode())

    def outside_changes(self) -> int:
        """A number that changes when another connection writes."""
        return int(self.column("PRAGMA data_version")[0])

    def erase(
        self,
        unwanted: Mapping[erasing.Erasable, Iterable[str]],
        first: Callable[[sqlite3.Connection], object] = lambda _: None,
    ) -> None:
        """Remove things from every file in the profile's folder. See `erasing`. `first` shares the transaction."""
        if self.is_stand_in:
            raise ProfileError("Nothing can be erased while the profile is not being saved.")
        self._write_waiting()  # or they could bring it back
        with self.transaction() as database:
            if self.folder:
                unsaved.take_in(self.folder, database)
            first(database)
            listed = {kind: list(names) for kind, names in unwanted.items()}
            for kind, names in listed.items():
                erasing.begin(database, kind, names)
            note_erasure(database)
            if self.folder:
                erasing.clean_draft(self.folder, listed.get("word", []), listed.get("message", []))
        if self.folder:
            self.in_background(partial(_finish_erasing, self.folder))


def _finish_erasing(folder: Path) -> None:
    try:
        with (
            failing_as("It is erased here, but not yet from the backups"),
            copies.locked(folder, ERASURE_WAIT_SECONDS),
            closing(connect(folder / DATABASE)) as database,
        ):
            erasing.finish(folder, database)
    except ProfileError as error:
        raise UnfinishedErasureError(f"{error} Sayso will finish as soon as it can.") from error


def note_erasure(database: sqlite3.Connection) -> None:
    database.execute("REPLACE INTO main.state VALUES (?, ?)", (ERASURE, os.urandom(16).hex()))
