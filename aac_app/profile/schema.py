"""The database's tables. A released step never changes: a new version of the schema is a new step at the end."""

import sqlite3

STEPS = (
    """
    CREATE TABLE settings (section TEXT PRIMARY KEY, json TEXT NOT NULL) STRICT;
    CREATE TABLE draft (
        id INTEGER PRIMARY KEY CHECK (id = 1),
        before_cursor TEXT NOT NULL,
        after_cursor TEXT NOT NULL
    ) STRICT;
    CREATE TABLE messages (
        id INTEGER PRIMARY KEY,
        conversation TEXT NOT NULL,
        text TEXT NOT NULL,
        spoken_at REAL NOT NULL DEFAULT (strftime('%s'))
    ) STRICT;
    """,
)


class ProfileError(Exception):
    """A profile cannot be read or written; the message says why, in words for the user."""


def upgrade(database: sqlite3.Connection) -> None:
    """Bring the tables up to date, each step all or nothing. A newer profile is refused untouched."""
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > len(STEPS):
        raise ProfileError("This profile was made by a newer version of Sayso. Update Sayso to open it.")
    for number, step in enumerate(STEPS[version:], start=version + 1):
        database.executescript(f"BEGIN; {step} PRAGMA user_version = {number}; COMMIT;")
