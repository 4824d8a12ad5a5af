"""What a gaze source is."""

from dataclasses import dataclass
from enum import Enum


class SourceState(Enum):
    SEARCHING = "searching"
    TRACKING = "tracking"
    EYES_LOST = "eyes lost"
    DISCONNECTED = "disconnected"


@dataclass(frozen=True)
class SourceStatus:
    source: str
    state: SourceState
    message: str = ""
    """Plain words to keep on screen for as long as they are not empty."""
