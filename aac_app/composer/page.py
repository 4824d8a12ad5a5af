"""What every page can do. A page needs only `screen`; the rest defaults to working on the message."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING

from aac_app.composer.draft import Draft
from aac_app.composer.notices import Notice
from aac_app.composer.screen import Screen
from aac_app.composer.suggestions import Question
from aac_app.gaze.settings import GazeSettings
from predictors.initials import fold
from predictors.requests import MAX_KEYS, ExpandRequest, Key, WordsRequest

if TYPE_CHECKING:
    from aac_app.composer.composer import Composer


class Page(ABC):
    def __init__(self, composer: "Composer") -> None:
        self.composer = composer

    @abstractmethod
    def screen(self) -> Screen:
        """Called after every change, so it only reads state. Call must be on it."""

    def question(self) -> Question:
        """What to ask the predictors. The composer adds the conversation and the profile's background."""
        return self.question_about(self.composer.draft)

    def question_about(self, draft: Draft) -> Question:
        draft = draft.with_point_closed()
        wanted, keys = self.composer.offering, draft.initial_keys()
        return Question(
            WordsRequest(text=draft.before, keys=draft.word_keys()) if wanted.words else None,
            # With no keys yet, this has the model read the context while the user looks for the first one.
            ExpandRequest(text=draft.stem, keys=keys) if wanted.sentences and len(keys) <= MAX_KEYS else None,
            typed=draft.word,
            own_sentence=self.composer.memory.shortcuts.get(fold(draft.pending), ""),
        )

    def guess(self) -> str:
        """What Speak would say, if it has words that the user has neither written nor chosen."""
        return ""

    def has_read_guess(self) -> bool:
        """Asked when Speak is selected. If not, the user is told to."""
        if not (has_read := self.composer.unseen.may_speak()):
            self.composer.announce(Notice("Read it, then Speak", "The sentence is new.", problem=True))
        return has_read

    def speak(self) -> None:
        """What Speak and Enter do: say the message as this page shows it."""
        self.composer.speak()

    def likely_speech(self) -> str:
        """What to synthesise ahead. Pending keys are seldom what gets spoken, unless the eyes are on Speak."""
        draft = self.composer.draft
        return "" if draft.pending and not self.composer.is_attending("speak") else draft.finished()

    def gaze_settings(self) -> GazeSettings:
        """How keys are selected while this page shows."""
        return self.composer.settings.gaze

    def advance(self, now: float) -> None:  # noqa: B027 (most pages have no clock)
        """Called at each poll of the gaze."""

    def is_outdated(self) -> bool:
        """Whether what the page is about has gone, so that the keyboard should come back."""
        return False

    def leave(self) -> None:  # noqa: B027
        """The page was closed, or another now covers it."""

    def then_home(self, action: Callable[[], object]) -> Callable[[], None]:
        """A key's action that also goes back to the keyboard."""

        def act() -> None:
            self.composer.home()
            action()

        return act

    def type(self, character: str, press: Key | None = None) -> None:
        self.composer.write(lambda draft: draft.type(character, press))

    def backspace(self) -> None:
        self.composer.edit(lambda draft: draft.backspace())

    def pick_word(self, word: str) -> None:
        self.composer.write(lambda draft: draft.pick_word(word), picked=word)

    def pick_sentence(self, sentence: str) -> None:
        self.composer.write(lambda draft: draft.pick_sentence(sentence), picked=sentence)
