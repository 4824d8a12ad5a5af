"""Typing sessions with the client at the real keyboard."""

import time
from enum import StrEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from aac_app.profile.storage.database import Database


TRIALS, PRACTICE = 5, 1
MOST_TRIALS, MOST_PRACTICE = 50, 10


class Task(StrEnum):
    COPY = "copy"
    CONVERSATION = "conversation"

    @property
    def label(self) -> str:
        return "Copy typing" if self is Task.COPY else "Free conversation"


class Purpose(StrEnum):
    HELP = "help"
    """A typing session, which compares kinds of suggestions."""
    ACCESS = "access"
    """A comparison of ways of selecting."""
    DWELL = "dwell"
    """The dwell assessment."""


def open_session(profile: "Database") -> int | None:
    """The id of the session that is waiting or running. Every keyboard asks at its start, so it is kept light."""
    from aac_app.profile.agreements import LAPSES_AFTER_S  # the command line needs only the names above

    sql = "SELECT max(id) FROM clinic_sessions WHERE state IN ('waiting', 'running') AND started_at > ?"
    found: int | None = profile.column(sql, time.time() - LAPSES_AFTER_S)[0]
    return found
