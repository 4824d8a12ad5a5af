"""Evidence for clinicians: live typing sessions, a simulated typist, and reports of both. No Qt."""

from enum import StrEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from aac_app.settings.schema import GazeSettings

BY_LOOKING = ("dwell", "glance")


class ClinicError(Exception):
    """A mistake or failure whose message a clinician can act on."""


class Condition(StrEnum):
    """A way of typing: which suggestions are on, and whether letters are glanced at."""

    LETTERS = "letters"
    WORDS = "words"
    INITIALS = "initials"
    BOTH = "both"
    GLANCE = "glance"

    @classmethod
    def of(cls, *, words: bool, sentences: bool) -> "Condition":
        return next(each for each in cls if (each.words, each.sentences) == (words, sentences))

    @property
    def words(self) -> bool:
        return self not in (Condition.LETTERS, Condition.INITIALS)

    @property
    def sentences(self) -> bool:
        return self not in (Condition.LETTERS, Condition.WORDS)

    @property
    def prediction(self) -> dict[str, object]:
        """The prediction settings that make this condition."""
        return {"words": self.words, "sentences": self.sentences}

    def method(self, gaze: "GazeSettings") -> str:
        """The way of selecting that makes this condition. A switch or a blink is never taken away."""
        if gaze.method not in BY_LOOKING:
            return gaze.method
        return "glance" if self is Condition.GLANCE else "dwell"

    @property
    def label(self) -> str:
        labels = {"letters": "Letters only", "words": "Word suggestions", "both": "Words and initials"}
        return labels.get(self, self.capitalize())


KEY_BY_KEY = (Condition.LETTERS, Condition.WORDS, Condition.INITIALS, Condition.BOTH)
"""A live session's usual conditions. Glancing has to be learned first, so it is asked for."""


class Paper(StrEnum):
    LETTER = "letter"
    A4 = "a4"

    @property
    def millimetres(self) -> tuple[float, float]:
        return (215.9, 279.4) if self is Paper.LETTER else (210, 297)
