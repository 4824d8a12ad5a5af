"""What the app and an audio process say to each other."""

from typing import Literal

from msgspec import Struct

from aac_app.audio.sound import Sound
from assets.translation import later

WORKER = "aac_app.audio.worker"
START_SECONDS = 15.0

NO_SPEAKER = later("No speaker was found. Check that one is plugged in and switched on.")
SPEAKER_FAILED = later("The speaker stopped working. Check that it is plugged in and switched on.")
MICROPHONE_FAILED = later("The microphone stopped working.")


class Devices(Struct, frozen=True):
    """Sent at the start, and at each change."""

    speakers: tuple[str, ...] = ()
    microphones: tuple[str, ...] = ()


class Play(Struct, frozen=True):
    """Replaces whatever is playing. Answered with Playback, or Trouble."""

    ticket: int
    sound: Sound
    device: str
    volume: float
    lead_in_ms: int


class Stop(Struct, frozen=True):
    pass


class Playback(Struct, frozen=True):
    ticket: int
    stage: Literal["started", "finished"]


class Capture(Struct, frozen=True):
    """Answered with a stream of short Sounds, or Trouble."""

    device: str
    rate: int
