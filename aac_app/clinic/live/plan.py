"""What a session asks of the client, in which order."""

import random
from collections import Counter
from collections.abc import Sequence
from itertools import cycle

from msgspec import Struct

from aac_app.clinic import ClinicError, Condition
from aac_app.clinic.live import PRACTICE, TRIALS, Task
from aac_app.clinic.phrases import Phrase
from aac_app.profile.imports import counted


class Step(Struct, frozen=True):
    condition: Condition
    practice: bool
    phrase: Phrase | None
    """None in a conversation."""


class Plan(Struct, frozen=True):
    task: Task
    steps: tuple[Step, ...]

    @property
    def order(self) -> list[Condition]:
        return list(dict.fromkeys(step.condition for step in self.steps))

    def describe(self) -> str:
        order = ", ".join(condition.label.lower() for condition in self.order)
        phrases = [step.phrase for step in self.steps if step.phrase]
        repeats = " There are too few phrases, so some come twice." if len(set(phrases)) < len(phrases) else ""
        return f"{self.task.label}, {counted(len(self.steps), 'message')}, in this order: {order}.{repeats}"


def balanced_order(conditions: Sequence[Condition], row: int) -> list[Condition]:
    """A row of a Williams square: over its rows each condition takes each place, and follows each other, equally."""
    count = len(conditions)
    first = [(place + 1) // 2 if place % 2 else -(place // 2) for place in range(count)]
    order = [conditions[(index + row) % count] for index in first]
    return order[::-1] if count % 2 and row // count % 2 else order


def make_plan(
    task: Task,
    conditions: Sequence[Condition],
    phrases: Sequence[Phrase],
    *,
    trials: int = TRIALS,
    practice: int = PRACTICE,
    row: int = 0,
    earlier: Sequence[Phrase] = (),
) -> Plan:
    """`earlier` are the phrases that the client has copied before; they come last."""
    if not conditions:
        raise ClinicError("Choose at least one condition.")
    uses = Counter(earlier)
    fresh = sorted(random.Random(row).sample(phrases, len(phrases)), key=uses.__getitem__)
    supply = cycle(fresh if task is Task.COPY else ())
    order = balanced_order([condition for condition in Condition if condition in conditions], row)
    steps = (
        Step(condition=condition, practice=number < practice, phrase=next(supply, None))
        for condition in order
        for number in range(practice + trials)
    )
    return Plan(task=task, steps=tuple(steps))
