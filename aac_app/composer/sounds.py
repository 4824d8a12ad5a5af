"""What is being said aloud, and whether Call is ringing."""

from collections.abc import Sequence
from typing import Protocol

from aac_app.voice.messages import Voice


class Sounds(Protocol):
    """The loudspeaker, as the composer sees it. Nothing blocks."""

    @property
    def speaking(self) -> bool: ...
    @property
    def calling(self) -> bool: ...
    @property
    def voices(self) -> Sequence[Voice]:
        """Empty until `list_voices` has had its answer."""

    def list_voices(self) -> None: ...
    def say(self, text: str, *, interrupt: bool = True) -> None: ...
    def echo(self, text: str) -> None:
        """Say part of an unfinished message. It does not count as `speaking`, so that Speak stays Speak."""

    def stop(self) -> None: ...
    def start_call(self) -> None: ...
    def stop_call(self) -> None: ...


class Transcript:
    """Sounds for a run with no loudspeaker, such as a simulation: speech is noted, and ends at once."""

    def __init__(self) -> None:
        self.said: list[str] = []
        self.speaking = self.calling = False
        self.voices: Sequence[Voice] = ()

    def list_voices(self) -> None:
        """There are none."""

    def say(self, text: str, *, interrupt: bool = True) -> None:
        self.said.append(text)

    def echo(self, text: str) -> None:
        self.said.append(text)

    def stop(self) -> None:
        self.speaking = False

    def start_call(self) -> None:
        self.calling = True

    def stop_call(self) -> None:
        self.calling = False
