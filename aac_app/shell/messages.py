"""What the supervisor and the window's process say to each other. A plain string is a line for `--events`."""

from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from pathlib import Path

BEAT_S = 1
HUNG_S = 10


class Mode(IntEnum):
    NORMAL = 0
    SAFE = 1
    """No language model, chosen voice or recording."""
    BARE = 2
    """Nor the profile, and so no tracker but the pointer."""


@dataclass(frozen=True)
class Beat:
    """The window is alive. A restart carries these on: a sleeper must not type, nor a call for help fall silent."""

    resting: bool = False
    calling: bool = False
    private: bool = False
    """For a profile that could not note it, as on a read-only disk."""


@dataclass(frozen=True)
class Launch:
    """The first message to the window's process, or from it to a new supervisor."""

    folder: Path | None = None
    dwell_ms: int | None = None
    replay: Path | None = None
    full_screen: bool = True
    events: Path | None = None
    started_at: float = 0
    """On the monotonic clock, for the events."""
    glance: bool = False
    mode: Mode = Mode.NORMAL
    resume: Beat = Beat()
    failure: str = ""
    """How the window before this one ended."""
    clinic: bool = False
    """Open the Clinic window too."""
    first_folder: Path | None = None
    """The profile that Sayso was started on, once a clinician has opened another. It stays in their list."""


@dataclass(frozen=True)
class ChangeProfile:
    """Before `Exit.RESTART`. A new process keeps nothing of the last client, in its predictors or anywhere else."""

    left: Path
    folder: Path
    clinic: bool
    """The Clinic window was this one's child, and ends with it."""


@dataclass(frozen=True)
class Received:
    """The supervisor's answer to each message, which shows that it is alive too."""


class Exit(Enum):
    QUIT = auto()
    """Sent either way."""
    RESTART = auto()
    """The user asked to leave safe mode, or a clinician opened another client."""
    CRASHED = auto()
    HUNG = auto()
