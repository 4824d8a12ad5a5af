"""What the composer asks of the page that is showing. Most of it has a default in `pages.base.BasePage`."""

from abc import ABC, abstractmethod

from aac_app.composer.screen import Screen
from aac_app.composer.suggestions import Question
from predictors.requests import Key


class Page(ABC):
    @abstractmethod
    def screen(self) -> Screen:
        """Called after every change, so it only reads state. Call must be on it."""

    @abstractmethod
    def question(self) -> Question:
        """What to ask the predictors. The composer adds the conversation and the profile's background."""

    @abstractmethod
    def likely_speech(self) -> str:
        """What to synthesise ahead."""

    @abstractmethod
    def speak(self) -> None:
        """What Speak and Enter do: say the message as this page shows it."""

    @abstractmethod
    def type(self, character: str, press: Key | None = None) -> None: ...

    @abstractmethod
    def backspace(self) -> None: ...

    @abstractmethod
    def pick_word(self, word: str) -> None: ...

    @abstractmethod
    def pick_sentence(self, sentence: str) -> None: ...

    def guess(self) -> str:
        """What Speak would say, if it has words that the user has neither written nor chosen."""
        return ""

    def is_outdated(self) -> bool:
        """Whether what the page is about has gone, so that the keyboard should come back."""
        return False

    def advance(self, now: float) -> None:  # noqa: B027 (most pages have no clock)
        """Called at each poll of the gaze."""

    def leave(self) -> None:  # noqa: B027
        """The page was closed, or another now covers it."""
