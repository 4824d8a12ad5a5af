"""Evidence for clinicians: live typing sessions, a simulated typist, and reports of both. No Qt."""

from enum import StrEnum


class ClinicError(Exception):
    """A mistake or failure whose message a clinician can act on."""


class Condition(StrEnum):
    LETTERS = "letters"
    WORDS = "words"
    INITIALS = "initials"
    BOTH = "both"

    @classmethod
    def of(cls, *, words: bool, sentences: bool) -> "Condition":
        return next(each for each in cls if (each.words, each.sentences) == (words, sentences))

    @property
    def words(self) -> bool:
        return self in (Condition.WORDS, Condition.BOTH)

    @property
    def sentences(self) -> bool:
        return self in (Condition.INITIALS, Condition.BOTH)

    @property
    def prediction(self) -> dict[str, object]:
        """The prediction settings that make this condition."""
        return {"words": self.words, "sentences": self.sentences}

    @property
    def label(self) -> str:
        return {"letters": "Letters only", "words": "Words", "initials": "Initials", "both": "Words and initials"}[self]
