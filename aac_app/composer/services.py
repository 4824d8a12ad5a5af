"""What the composer is given: the world outside it, as it sees that. Nothing here blocks."""

from collections.abc import Callable, Sequence
from typing import Literal, Protocol

from msgspec import Struct

from aac_app.composer.own_speech import OwnSpeech
from aac_app.desktop.messages import Keystrokes
from aac_app.gaze.gaze_input import GazeInput
from aac_app.speech.messages import ListeningState
from aac_app.voice.messages import Loudness, Voice
from predictors.options import PredictorOptions
from predictors.protocols import Answer, ModelStatus
from predictors.requests import Lesson, Request

HelperWindow = Literal["set-up", "Clinic"]


class Predictions(Protocol):
    """In the window, `aac_app.workers.prediction.PredictionService`."""

    @property
    def busy(self) -> bool: ...
    @property
    def status(self) -> ModelStatus: ...
    def ask(self, *requests: Request) -> int: ...
    def poll(self) -> list[Answer]: ...
    def learn(self, lessons: Sequence[Lesson]) -> None: ...
    def relearn(self, lessons: Sequence[Lesson]) -> None: ...
    def configure(self, options: PredictorOptions) -> None: ...


class Sounds(Protocol):
    """The loudspeaker, with Call and the click."""

    @property
    def speaking(self) -> bool: ...
    @property
    def calling(self) -> bool: ...
    @property
    def voices(self) -> Sequence[Voice]:
        """Empty until `list_voices` has had its answer."""

    def list_voices(self) -> None: ...
    def say(self, text: str, *, interrupt: bool = True, loudness: Loudness = "usual") -> None: ...
    def echo(self, text: str) -> None:
        """Say part of an unfinished message. It does not count as `speaking`, so that Speak stays Speak."""

    def stop(self) -> None: ...
    def chime(self) -> None: ...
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

    def say(self, text: str, *, interrupt: bool = True, loudness: Loudness = "usual") -> None:
        self.said.append(text)

    def echo(self, text: str) -> None:
        self.said.append(text)

    def stop(self) -> None:
        self.speaking = False

    def chime(self) -> None:
        """It has no words to note."""

    def start_call(self) -> None:
        self.calling = True

    def stop_call(self) -> None:
        self.calling = False


class Listening(Protocol):
    """To the partner."""

    notice: str
    progress: float | None

    @property
    def state(self) -> ListeningState: ...
    @property
    def awaits_turn(self) -> bool: ...
    def listen_once(self, wanted: bool = True) -> None: ...


def microphone_is_open(listening: Listening | None) -> bool:
    return listening is not None and listening.state in ("listening", "hearing")


class Desktop(Protocol):
    def copy(self, text: str) -> None: ...

    def press(self, keystrokes: Keystrokes) -> None:
        """It is answered through `OtherProgram.finish`."""


class Services(Struct):
    """A simulation has only the first two. Keys that need one of the others are not offered without it."""

    predictions: Predictions
    sounds: Sounds
    gaze: GazeInput | None = None
    listening: Listening | None = None
    desktop: Desktop | None = None
    open_window: Callable[[HelperWindow], None] | None = None
    leave_safe_mode: Callable[[], None] | None = None
    own_speech: Callable[[], OwnSpeech] | None = None
    """It is made when it is first asked for."""
