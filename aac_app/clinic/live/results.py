"""A session and its trials, as they are read back."""

import datetime
from enum import StrEnum

from msgspec import Struct

from aac_app.clinic.access import Circumstances, Rating
from aac_app.clinic.live import Purpose
from aac_app.clinic.live.measures import Counts
from aac_app.clinic.live.plan import Option, Plan, Step
from aac_app.clinic.wording import day_in_words

FINISHED = "Finished"


class State(StrEnum):
    WAITING = "waiting"
    RUNNING = "running"
    FINISHED = "finished"
    STOPPED = "stopped"
    DECLINED = "declined"


class Trial(Struct):
    step: Step
    number: int
    """Its place in the plan, from 0."""
    text: str
    counts: Counts
    ran_with: Circumstances | None = None
    """None from 0.2.0."""

    @classmethod
    def marked(cls, step: Step, number: int, text: str, counts: Counts, ran_with: Circumstances | None) -> "Trial":
        had_help = step.condition.words or step.condition.sentences
        counts = counts.marked(text, step.phrase.text if step.phrase else None, had_help=had_help)
        return cls(step, number, text, counts, ran_with)


class Session(Struct):
    id: int
    started_at: float
    """It also names the session on another computer."""
    state: State
    plan: Plan
    next_step: int
    saved_settings: str = ""
    """From 0.2.0, in words. The keyboard may have run with others."""
    trials: list[Trial] = []
    ratings: dict[int, Rating] = {}
    """By the step after which each was asked for."""

    @property
    def scored(self) -> list[Trial]:
        return [trial for trial in self.trials if not trial.step.practice]

    @property
    def skipped(self) -> dict[int, Step]:
        """The scored steps that the client passed over, by their place."""
        reached = len(self.plan.steps) if self.state is State.FINISHED else self.next_step
        done = {trial.number for trial in self.trials}
        return {at: step for at, step in enumerate(self.plan.steps[:reached]) if not (step.practice or at in done)}

    @property
    def date(self) -> datetime.date:
        return datetime.date.fromtimestamp(self.started_at)

    @property
    def caption(self) -> str:
        return f"{self.plan.title}, {day_in_words(self.started_at)}: {self.progress()}"

    def rating(self, option: Option) -> Rating | None:
        rated = (rating for at, rating in reversed(self.ratings.items()) if self.plan.steps[at].option == option)
        return next(rated, None)

    def progress(self) -> str:
        total = "" if self.plan.purpose is Purpose.DWELL else f" of {len(self.plan.steps)}"
        return {
            State.WAITING: "Waiting for the client to agree",
            State.RUNNING: f"At message {min(self.next_step + 1, len(self.plan.steps))}{total}",
            State.FINISHED: FINISHED,
            State.STOPPED: "Stopped early",
            State.DECLINED: "The client said no",
        }[self.state]
