"""The database's tables. A released step never changes: a new version of the schema is a new step at the end."""

import sqlite3
from collections.abc import Callable

STEPS = (
    """
    CREATE TABLE settings (section TEXT PRIMARY KEY, json TEXT NOT NULL, last_good TEXT NOT NULL) STRICT;
    CREATE TABLE state (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
    CREATE TABLE draft (
        id INTEGER PRIMARY KEY CHECK (id = 1),
        before_cursor TEXT NOT NULL,
        after_cursor TEXT NOT NULL
    ) STRICT;
    CREATE TABLE partners (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        relationship TEXT NOT NULL,
        notes TEXT NOT NULL,
        shared INTEGER NOT NULL
    ) STRICT;
    CREATE TABLE messages (
        id INTEGER PRIMARY KEY,
        conversation TEXT NOT NULL,
        partner INTEGER,
        text TEXT NOT NULL,
        spoken_at REAL NOT NULL DEFAULT (strftime('%s'))
    ) STRICT;
    CREATE TABLE entries (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        identity TEXT NOT NULL UNIQUE,
        kind TEXT NOT NULL,
        text TEXT NOT NULL,
        category TEXT NOT NULL,
        pronunciation TEXT NOT NULL,
        shortcut TEXT NOT NULL,
        starter INTEGER NOT NULL DEFAULT 0
    ) STRICT;
    CREATE TABLE imports (id INTEGER PRIMARY KEY AUTOINCREMENT, source TEXT NOT NULL) STRICT;
    -- What Undo puts back. The old values are NULL for an entry that the import added.
    CREATE TABLE imported (
        import INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
        entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
        old_text TEXT,
        old_pronunciation TEXT,
        PRIMARY KEY (entry, import)
    ) STRICT;
    CREATE TABLE documents (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL UNIQUE,
        words INTEGER NOT NULL,
        text TEXT NOT NULL
    ) STRICT;
    CREATE TABLE recordings (key TEXT PRIMARY KEY, text TEXT NOT NULL, flac BLOB NOT NULL) STRICT;
    CREATE TABLE texts (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        title TEXT NOT NULL,
        text TEXT NOT NULL,
        place INTEGER NOT NULL
    ) STRICT;
    """,
    """
    CREATE TABLE clinic_sessions (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        started_at REAL NOT NULL,
        state TEXT NOT NULL,
        plan TEXT NOT NULL,
        next_step INTEGER NOT NULL DEFAULT 0,
        settings TEXT NOT NULL DEFAULT ''
    ) STRICT;
    -- A copied phrase is kept here as typed. A conversation's text is only in messages, and goes when they do.
    CREATE TABLE clinic_trials (
        session INTEGER NOT NULL REFERENCES clinic_sessions ON DELETE CASCADE,
        step INTEGER NOT NULL,
        copied TEXT,
        message INTEGER REFERENCES messages ON DELETE SET NULL,
        counts TEXT NOT NULL,
        PRIMARY KEY (session, step)
    ) STRICT;
    CREATE INDEX clinic_messages ON clinic_trials (message);
    """,
)


class ProfileError(Exception):
    """A profile, or a file meant for it, cannot be read or written; the message says why, in words for the user."""


class DamagedError(ProfileError):
    """The database file is corrupt."""


def version_of(database: sqlite3.Connection) -> int:
    """0 for an empty file. A newer profile is refused untouched."""
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > len(STEPS):
        raise ProfileError("This profile was made by a newer version of Sayso. Update Sayso to open it.")
    return version


def upgrade(database: sqlite3.Connection, furnish: Callable[[sqlite3.Connection], None] = lambda _: None) -> None:
    """Bring the tables up to date, all or nothing. `furnish` fills those of a new profile."""
    if version_of(database) == len(STEPS):
        return
    with database:
        database.execute("BEGIN IMMEDIATE")
        version = version_of(database)  # another process may have got there first
        for step in STEPS[version:]:
            for statement in step.split(";\n"):  # executescript would commit
                database.execute(statement)
        if not version:
            furnish(database)
        database.execute(f"PRAGMA user_version = {len(STEPS)}")
