"""What the app and a voice's process say to each other."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from aac_app.audio.sound import AudioError, Sound
from assets.translation import later

SYSTEM = "system:"
PIPER = "piper:"

Loudness = Literal["quieter", "usual", "louder"]
"""Of one message, against the volume setting."""

Synthesis = Callable[[str, float], Sound]
"""A loaded voice. It takes plain text and a speed, where 1 is its usual one."""


@dataclass(frozen=True)
class Voice:
    id: str
    """The value for `VoiceSettings.voice`."""
    name: str
    needs_download: bool = False
    language: str = field(default="", compare=False)
    """As in es or es-MX, if the system says."""


DEFAULT_VOICE = Voice("", later("Computer's own"))
NO_VOICE_FOR = {
    "en": later("No English voice is installed on this computer."),
    "es": later("No Spanish voice is installed on this computer."),
}
SAMPLE = later("Hello. This is how I sound.", context="spoken")


def not_installed(name: str) -> AudioError:
    return AudioError(later("The voice “{name}” is not installed.", name=name))


class ListVoices(Struct, frozen=True):
    """Answered with a list of Voice."""


class LoadVoice(Struct, frozen=True):
    """Answered with any number of Progress, then Ready or Trouble."""

    voice: str
    language: str = "en"
    """With an empty `voice`, the computer's own voice for this language is wanted."""
    if_it_fits: str = ""
    """A voice to prefer to that, if it turns out to speak the language."""


class Synthesise(Struct, frozen=True):
    """Answered with a Sound or Trouble."""

    text: str
    rate: float
    language: str = "en"
