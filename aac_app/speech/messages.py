"""What the app and the listening process say to each other. Audio goes as bytes: 16-bit mono at `audio.turns.RATE`."""

from dataclasses import dataclass
from typing import Literal

from aac_app.settings import SpokenLanguage, WhisperSize

ListeningState = Literal["off", "loading", "ready", "listening", "hearing", "failed"]
"""The microphone is open only while `listening` and `hearing` (speech is under way). `ready` awaits `listen_once`."""


@dataclass(frozen=True)
class LoadWhisper:
    """Answered as a voice's is: any number of Progress, then Ready or Trouble."""

    model: WhisperSize
    language: SpokenLanguage


@dataclass(frozen=True)
class Names:
    names: tuple[str, ...]


@dataclass(frozen=True)
class Gap:
    """Audio was left out here, so the turn in progress is over."""

    user_speaks: bool = False
    """They may have begun before they had the microphone, so that turn is not taken for the partner's."""


@dataclass(frozen=True)
class Begin:
    """The microphone opened: forget all earlier audio. Later Transcribed carry this number."""

    opening: int


@dataclass(frozen=True)
class Activity:
    """Sent for each batch of audio, which also shows that the process is alive."""

    speech: bool


@dataclass(frozen=True)
class Transcribed:
    text: str
    opening: int
