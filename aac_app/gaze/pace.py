"""How long each key has to be looked at, and how that follows the person who is looking."""

from contextlib import suppress
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import DecodeError, Meta, Struct, json, structs

from aac_app.settings.schema import GazeSettings
from keyboards.targets import Kind, Target


class Timing(StrEnum):
    """Keys that share a dwell time."""

    LETTER = "letter"
    NUMBER = "number"
    """Picks a sentence, which was read elsewhere."""
    WORD = "word"
    COMMAND = "command"
    # The rest speak or remove text, or may do, so they never get quicker.
    DELETE = "delete"
    ENTRY = "entry"
    SPEAK = "speak"
    """Call and Undo too."""
    CLEAR = "clear"
    """Also keys that speak with nothing typed first."""

    @classmethod
    def of(cls, target: Target) -> "Timing":
        timing = _TIMINGS.get(target.kind, cls.SPEAK)
        return cls.SPEAK if timing is cls.COMMAND and (target.corrects or target.id.startswith("remove")) else timing


_TIMINGS = {
    Kind.LETTER: Timing.LETTER,
    Kind.SENTENCE: Timing.NUMBER,
    Kind.WORD: Timing.WORD,
    Kind.GROUP: Timing.WORD,
    Kind.COMMAND: Timing.COMMAND,
    Kind.BACKSPACE: Timing.DELETE,
    Kind.ENTRY: Timing.ENTRY,
    Kind.DESTRUCTIVE: Timing.CLEAR,
    Kind.PHRASE: Timing.CLEAR,
}

Part = Literal["letters", "choices"]
_PARTS: dict[Timing, Part] = {
    Timing.LETTER: "letters",
    Timing.NUMBER: "choices",
    Timing.WORD: "choices",
    Timing.COMMAND: "choices",
}

QUICKEST_LETTER_S = 0.3
_QUICKEST_SHARE = 0.75  # of a choice, which has to be read without being selected
_SLOWEST_SHARE = 1.875
_CHOSEN_SHARES = (0.7, 1.5)  # a time that someone chose stays near their choice
PACE = "dwell pace"
"""Its name in the profile's state."""

Share = Annotated[float, Meta(gt=0, le=_SLOWEST_SHARE)]


class Pace(Struct, frozen=True):
    """What is learned, as shares of the first dwell time. Aiming and reading are different skills, so each has one."""

    letters: Share = 1.0
    choices: Share = 1.0
    dwell_ms: int = 0
    """The setting that it was learned under."""

    @classmethod
    def read(cls, text: str) -> "Pace":
        with suppress(DecodeError):
            return json.decode(text, type=cls)
        return cls()

    def as_text(self) -> str:
        return json.encode(self).decode()

    def is_close_to(self, other: "Pace") -> bool:
        gap = max(abs(self.letters - other.letters), abs(self.choices - other.choices))
        return self.dwell_ms == other.dwell_ms and gap < 0.02


_LIKELY_SAVING = 0.35  # a certain letter takes this much less
# Each selection takes a little off, and less as the time gets short, so every rate of trouble has its own balance.
_EASING, _EASES_TOWARDS = 0.005, 0.1
_AFTER_CORRECTION = 0.06
_AFTER_NEAR_MISS = 0.15
_RECENT_S = 5.0  # an older look was not on the way to this key, and an older selection was no slip


def _nearness(progress: float, share: float) -> float:
    """0 for a passing look, and 1 for one that all but selected. Slow eyes vary more, so they get a wider margin."""
    harmless = max(0.8 - 0.25 * share, 0.55)
    return (min(progress, 1) - harmless) / (1 - harmless)


class DwellTimes:
    def __init__(self, settings: GazeSettings, learned: Pace | None = None) -> None:
        self.settings = settings
        self.learned = learned or Pace()
        self._near_misses: dict[str, tuple[Part, float, float]] = {}
        """By key, since the last selection: how near it was, and when."""
        self._latest: tuple[Part, float] | None = None
        """The selection that a correction would take back."""

    @classmethod
    def practised(cls, settings: GazeSettings) -> "DwellTimes":
        """As quick as these settings can get."""
        return cls(settings, Pace(0, 0, settings.dwell_ms))

    def seconds(self, target: Target) -> float:
        if target.glanced_s:
            return target.glanced_s
        if target.long_look:
            return self.settings.wake_ms / 1000
        seconds = self.usual_seconds(Timing.of(target))
        if self.settings.adapts and target.kind is Kind.LETTER:
            return max(seconds * (1 - _LIKELY_SAVING * target.likelihood), min(seconds, QUICKEST_LETTER_S))
        return seconds

    def unhurried_seconds(self, target: Target) -> float:
        """No quicker than before anything was learned."""
        return max(self.seconds(target), DwellTimes(self.settings).seconds(target))

    def usual_seconds(self, timing: Timing) -> float:
        settings = self.settings
        match timing:
            case Timing.LETTER | Timing.NUMBER | Timing.DELETE:
                factor = 1.0
            case Timing.WORD | Timing.ENTRY:
                factor = settings.suggestion_factor
            case Timing.CLEAR:
                factor = settings.destructive_factor
            case _:
                factor = settings.command_factor
        part = _PARTS.get(timing)
        share = self._share(part) if part else max(1, self._share("letters"), self._share("choices"))
        return share * factor * settings.letter_ms / 1000

    def passed_over(self, target: Target, progress: float, t: float) -> None:
        """A look filled this much of a key, and ended. Near misses warn of slips before there are any."""
        if (part := self._part(target)) and (nearness := _nearness(progress, self._share(part))) > 0:
            self._near_misses[target.id] = part, nearness, t

    def selected(self, target: Target, t: float) -> None:
        """A dwell ran to its end."""
        near_misses, self._near_misses = self._near_misses, {}
        earlier, self._latest = self._latest, None
        if not self.settings.adapts:
            return
        near_misses.pop(target.id, None)  # they wanted that key, and only left it too soon
        if recent := [(nearness, part) for part, nearness, at in near_misses.values() if t - at <= _RECENT_S]:
            nearness, missed = max(recent)
            self._add(missed, self._share(missed) * _AFTER_NEAR_MISS * nearness)
        if target.corrects:  # deleting on and on is one correction
            if earlier and t - earlier[1] <= _RECENT_S + self.seconds(target):
                self._add(earlier[0], _AFTER_CORRECTION)
        elif part := self._part(target):
            self._add(part, -_EASING * (self._share(part) - _EASES_TOWARDS))
            self._latest = part, t

    def _part(self, target: Target) -> Part | None:
        return None if target.glanced_s or target.long_look else _PARTS.get(Timing.of(target))

    def _pace(self) -> Pace:
        dwell_ms = self.settings.dwell_ms
        return self.learned if self.learned.dwell_ms == dwell_ms else Pace(dwell_ms=dwell_ms)

    def _share(self, part: Part) -> float:
        return self._bounded(part, getattr(self._pace(), part)) if self.settings.adapts else 1.0

    def _add(self, part: Part, step: float) -> None:
        self.learned = structs.replace(self._pace(), **{part: self._bounded(part, self._share(part) + step)})

    def _bounded(self, part: Part, share: float) -> float:
        quickest = 1000 * QUICKEST_LETTER_S / self.settings.letter_ms if part == "letters" else _QUICKEST_SHARE
        low, high = _CHOSEN_SHARES if self.settings.dwell_ms else (quickest, _SLOWEST_SHARE)
        return min(max(share, low), high)
