"""What the app and the listening process say to each other. Audio goes as bytes: 16-bit mono at `audio.turns.RATE`."""

from typing import Literal

from msgspec import Struct

from aac_app.settings import SpokenLanguage, WhisperSize

ListeningState = Literal["off", "loading", "ready", "listening", "hearing", "failed"]
"""The microphone is open only while `listening` and `hearing` (speech is under way). `ready` awaits `listen_once`."""


class LoadWhisper(Struct, frozen=True):
    """Answered as a voice's is: any number of Progress, then Ready or Trouble."""

    model: WhisperSize
    language: SpokenLanguage


class Names(Struct, frozen=True):
    names: tuple[str, ...]


class Gap(Struct, frozen=True):
    """Audio was left out here, so the turn in progress is over."""

    user_speaks: bool = False
    """They may have begun before they had the microphone, so that turn is not taken for the partner's."""


class Begin(Struct, frozen=True):
    """The microphone opened: forget all earlier audio. Later Transcribed carry this number."""

    opening: int


class Activity(Struct, frozen=True):
    """Sent for each batch of audio, which also shows that the process is alive."""

    speech: bool


class Transcribed(Struct, frozen=True):
    text: str
    opening: int
