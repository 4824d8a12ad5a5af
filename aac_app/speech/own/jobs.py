"""What the window asks of `worker`. Each job gets any number of Progress, and then its answer or Trouble."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from aac_app.audio.sound import Sound
from aac_app.profile.dictation import Source
from aac_app.speech.measures.results import Task
from predictors.requests import DictateRequest, Hearing


class Speech(NamedTuple):
    """A recording, without the wait before and after it."""

    sound: Sound
    stretches: tuple[tuple[float, float], ...]
    """In seconds. They cover all of it, and meet in the long pauses."""


@dataclass(frozen=True)
class Greeting:
    """The first message, which has no answer."""

    folder: Path | None
    """None while the profile is not being saved."""
    language: str


@dataclass(frozen=True)
class PrepareToHear:
    """Answered with Ready, as are the next one and those that keep or take back."""


@dataclass(frozen=True)
class PrepareToMeasure:
    pass


@dataclass(frozen=True)
class Hear:
    speech: Speech
    request: DictateRequest
    insisted: bool = False
    """The user has said that it is all their own voice."""


@dataclass(frozen=True)
class Heard:
    hearings: tuple[Hearing, ...]
    left_out: bool = False
    """Some of it, or all, sounded like someone else."""
    problem: str = ""
    """Why there are no hearings."""
    needs_initials: bool = False
    """It is speech, but too unclear to be made out without them."""


@dataclass(frozen=True)
class CheckSentence:
    """One that dictation is to learn from. Answered with Checked, as is the next."""

    speech: Speech


@dataclass(frozen=True)
class CheckForDiary:
    speech: Speech
    task: Task
    text: str


@dataclass(frozen=True)
class Checked:
    result: str | None
    """What to keep with the recording: the words that were heard, or its measurement. None if it cannot be used."""
    remark: str = ""
    is_doubted: bool = False
    """It seems to be another voice or other words, but so can speech that has changed. The user decides."""


@dataclass(frozen=True)
class KeepUtterance:
    sound: Sound
    text: str
    source: Source
    heard: str | None
    partner: int | None = None


@dataclass(frozen=True)
class KeepInDiary:
    sound: Sound
    check: str
    task: Task
    text: str
    result: str


@dataclass(frozen=True)
class TakeBackUtterance:
    """The latest sentence that was read aloud, if it has this text."""

    text: str


@dataclass(frozen=True)
class TakeBackFromDiary:
    check: str
    text: str
