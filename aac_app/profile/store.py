"""The profile's SQLite database."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Self

from platformdirs import user_data_path
from pydantic import ValidationError

from aac_app.profile.schema import ProfileError, upgrade
from aac_app.profile.settings import SECTIONS, Settings
from predictors.requests import Background, Lesson

DATABASE = "profile.sqlite3"
RECENT_PHRASES = 200
log = logging.getLogger(__name__)


def default_folder() -> Path:
    return user_data_path("Sayso", appauthor=False) / "profile"


@contextmanager
def _failing_as(summary: str) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise ProfileError(f"{summary}: {getattr(error, 'strerror', None) or error}.") from error


class Profile:
    """Every method raises ProfileError when the disk or the file lets it down."""

    def __init__(self, database: sqlite3.Connection, folder: Path | None = None) -> None:
        self.folder = folder
        self._database = database
        try:
            database.execute("PRAGMA secure_delete = ON")
            upgrade(database)
        except Exception:
            database.close()
            raise

    @classmethod
    def open(cls, folder: Path) -> Self:
        """Open the profile in `folder`, or make one that only this account can read."""
        with _failing_as(f"The profile in {folder} cannot be opened"):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not (folder / DATABASE).exists():
                (folder / DATABASE).touch(mode=0o600)  # SQLite gives its journal the same mode
            return cls(sqlite3.connect(folder / DATABASE), folder)

    @classmethod
    def temporary(cls) -> Self:
        """An empty profile in memory."""
        return cls(sqlite3.connect(":memory:"))

    @classmethod
    def snapshot(cls, folder: Path) -> Self:
        """A copy in memory of the profile in `folder`: nothing done to it reaches the disk."""
        if not (folder / DATABASE).is_file():
            raise ProfileError(f"There is no Sayso profile in {folder}.")
        address = f"{(folder / DATABASE).resolve().as_uri()}?mode=ro"
        with (
            _failing_as(f"The profile in {folder} cannot be read"),
            closing(sqlite3.connect(address, uri=True)) as file,
        ):
            copy = sqlite3.connect(":memory:")
            file.backup(copy)
            return cls(copy)

    def close(self) -> None:
        self._database.close()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All of the block's writes are saved, or none."""
        with _failing_as("The profile cannot be used"), self._database:
            yield self._database

    def settings(self) -> Settings:
        with self.transaction() as database:
            saved = dict(database.execute("SELECT section, json FROM settings"))
        sections = {}
        for name in SECTIONS.keys() & saved:
            try:
                sections[name] = SECTIONS[name].model_validate_json(saved[name])
            except ValidationError:
                log.warning("The saved %s settings are not valid; using the defaults for them.", name)
        return Settings.model_validate(sections)

    def save_settings(self, settings: Settings) -> None:
        # Only what the user chose is kept, so that a later version's better defaults reach them.
        rows = [(name, section.model_dump_json(exclude_unset=True)) for name, section in settings]
        with self.transaction() as database:
            database.executemany("REPLACE INTO settings VALUES (?, ?)", rows)

    def draft(self) -> tuple[str, str]:
        """The unfinished message: the text before the cursor, and after it."""
        with self.transaction() as database:
            return database.execute("SELECT before_cursor, after_cursor FROM draft").fetchone() or ("", "")

    def save_draft(self, before: str, after: str) -> None:
        with self.transaction() as database:
            database.execute("REPLACE INTO draft VALUES (1, ?, ?)", (before, after))

    def add_message(self, lesson: Lesson) -> None:
        with self.transaction() as database:
            database.execute("INSERT INTO messages (conversation, text) VALUES (?, ?)", (lesson.topic, lesson.text))

    def lessons(self) -> list[Lesson]:
        """All that the predictors may learn from, oldest first."""
        with self.transaction() as database:
            return [Lesson(*row) for row in database.execute("SELECT text, conversation FROM messages ORDER BY id")]

    def background(self) -> Background:
        """What goes with each request: the user's latest messages, as phrases that their initials bring back."""
        latest = "SELECT text FROM messages ORDER BY id DESC LIMIT ?"
        with self.transaction() as database:
            texts = [text for (text,) in database.execute(latest, (RECENT_PHRASES,))]
        return Background(phrases=tuple(dict.fromkeys(texts)))
