"""What a session asks of the client, in which order."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import NamedTuple, TypeVar

from msgspec import Struct

from aac_app.clinic import ClinicError, Condition
from aac_app.clinic.access import Access
from aac_app.clinic.live import PRACTICE, TRIALS, Purpose, Task
from aac_app.clinic.phrases import Phrase, name_of_set
from aac_app.profile.wording import counted
from aac_app.settings.schema import Settings

T = TypeVar("T")
MOST_OPTIONS = 6


class Option(NamedTuple):
    """One of the things that a session compares."""

    condition: Condition
    access: Access | None = None

    @property
    def label(self) -> str:
        return self.access.label if self.access else self.condition.label

    @classmethod
    def of(cls, access: Access, usual: Settings, *, letters_only: bool = False) -> "Option":
        """With the help that the client usually has, unless they are to spell."""
        if access.dictation:  # what is heard comes as sentences
            return cls(Condition.BOTH, access)
        settings = usual.changed(**access.changes(usual))
        if settings.gaze.method == "glance" and not (settings.display.large_keys or access.dwell_ms):
            return cls(Condition.GLANCE, access)
        suggestions = Condition.of(words=settings.prediction.words, sentences=settings.prediction.sentences)
        return cls(Condition.LETTERS if letters_only else suggestions, access)

    @property
    def allows_dictation(self) -> bool:
        """For a client who dictates, that is part of their usual settings, and of nothing else that is tried."""
        return self.condition.sentences and self.access in (Access(), Access(dictation=True))

    def changes(self, usual: Settings) -> dict[str, dict[str, object]]:
        """The settings for one of its trials."""
        changes = (self.access or Access()).changes(usual)
        changes["gaze"]["method"] = self.condition.method(usual.changed(**changes).gaze)
        return changes


class Step(Struct, frozen=True):
    condition: Condition
    practice: bool
    phrase: Phrase | None
    """None in a conversation."""
    access: Access | None = None

    @property
    def option(self) -> Option:
        return Option(self.condition, self.access)


class Plan(Struct, frozen=True):
    task: Task
    steps: tuple[Step, ...]
    """Those of a dwell assessment are added one at a time."""
    purpose: Purpose = Purpose.HELP
    phrase_set: str = ""
    """Empty in a conversation, and from 0.2.0."""
    spare: tuple[Phrase, ...] = ()
    """For the steps that are still to be added."""

    @property
    def order(self) -> list[Option]:
        return list(dict.fromkeys(step.option for step in self.steps))

    @property
    def title(self) -> str:
        titles = {Purpose.ACCESS: "Access comparison", Purpose.DWELL: "Dwell assessment"}
        return titles.get(self.purpose, self.task.label)

    def describe(self) -> str:
        if self.purpose is Purpose.DWELL:
            return f"{self.title}: short phrases, for less than ten minutes."
        order = ", ".join(option.label.lower() for option in self.order)
        phrases = [step.phrase for step in self.steps if step.phrase]
        repeats = " There are too few phrases, so some come twice." if len(set(phrases)) < len(phrases) else ""
        return f"{self.title}, {counted(len(self.steps), 'message')}, in this order: {order}.{repeats}"


def balanced_order(options: Sequence[T], row: int) -> list[T]:
    """A row of a Williams square: over its rows each option takes each place, and follows each other, equally."""
    count = len(options)
    first = [(place + 1) // 2 if place % 2 else -(place // 2) for place in range(count)]
    order = [options[(index + row) % count] for index in first]
    return order[::-1] if count % 2 and row // count % 2 else order


def fresh_first(phrases: Sequence[Phrase], earlier: Sequence[Phrase], seed: int) -> Iterator[Phrase]:
    """Shuffled, and without end. Those that the client has copied before come last."""
    uses = Counter(earlier)
    return cycle(sorted(random.Random(seed).sample(phrases, len(phrases)), key=uses.__getitem__))


def make_plan(
    task: Task,
    options: Sequence[Option],
    phrases: Sequence[Phrase],
    *,
    trials: int = TRIALS,
    practice: int = PRACTICE,
    row: int = 0,
    earlier: Sequence[Phrase] = (),
) -> Plan:
    if not options:
        raise ClinicError("Choose at least one thing to try.")
    if len(options) > MOST_OPTIONS:
        raise ClinicError(f"Choose at most {MOST_OPTIONS} things to compare: more would tire the client.")
    phrases = phrases if task is Task.COPY else ()
    supply = fresh_first(phrases, earlier, row)
    steps = tuple(
        Step(option.condition, number < practice, next(supply, None), option.access)
        for option in balanced_order(options, row)
        for number in range(practice + trials)
    )
    purpose = Purpose.ACCESS if options[0].access else Purpose.HELP
    return Plan(task, steps, purpose, name_of_set(phrases) if phrases else "")
