"""Everything that a report says, as plain data. The JSON report is exactly this."""

import time
from collections.abc import Sequence

from msgspec import Struct

from aac_app.clinic import ClinicError, Condition
from aac_app.clinic.estimates import Estimate
from aac_app.clinic.live import Task
from aac_app.clinic.live.measures import Aim, gaze_map, measure
from aac_app.clinic.live.records import Session, Trial
from aac_app.clinic.simulation.results import Simulation


class Result(Struct):
    """One condition's trials, pooled."""

    trials: int
    measures: dict[str, Estimate | None]

    @property
    def wpm(self) -> Estimate:
        return self.measures["wpm"] or Estimate(value=0)


class Visit(Struct):
    session: int
    date: str
    task: Task
    state: str
    settings: str
    order: list[Condition]
    conditions: dict[Condition, Result]


class TrialRow(Struct):
    session: int
    date: str
    task: Task
    condition: Condition
    trial: int
    practice: bool
    characters: int
    seconds: float
    selections: int
    measures: dict[str, float | None]
    text: dict[str, str] | None
    """The prompt, the phrase and what was typed, if they were asked for."""


class Report(Struct):
    client: str
    made: str
    includes_text: bool
    tasks: dict[Task, dict[Condition, Result]]
    visits: list[Visit]
    gaze: list[Aim]
    trials: list[TrialRow]
    simulation: Simulation | None


def make_report(
    sessions: Sequence[Session], simulation: Simulation | None = None, *, client: str = "", include_text: bool = False
) -> Report:
    sessions = [session for session in sessions if session.scored]
    if not (sessions or simulation):
        raise ClinicError("There is nothing to report: no session has a finished trial other than practice.")
    by_task = {task: [t for each in sessions if each.plan.task is task for t in each.scored] for task in Task}
    return Report(
        client=" ".join(client.split()),
        made=time.strftime("%Y-%m-%d"),
        includes_text=include_text,
        tasks={task: by_condition(trials) for task, trials in by_task.items() if trials},
        visits=list(map(_visit, sessions)),
        gaze=gaze_map([trial.counts for session in sessions for trial in session.scored]),
        trials=[_row(session, trial, include_text) for session in sessions for trial in session.trials],
        simulation=simulation,
    )


def by_condition(trials: Sequence[Trial]) -> dict[Condition, Result]:
    groups = {each: [trial.counts for trial in trials if trial.step.condition is each] for each in Condition}
    return {each: Result(trials=len(counts), measures=measure(counts)) for each, counts in groups.items() if counts}


def _visit(session: Session) -> Visit:
    return Visit(
        session=session.id,
        date=session.date,
        task=session.plan.task,
        state=session.progress(),
        settings=session.settings,
        order=session.plan.order,
        conditions=by_condition(session.scored),
    )


def _row(session: Session, trial: Trial, include_text: bool) -> TrialRow:
    step, counts = trial.step, trial.counts
    prompt, phrase = (step.phrase.prompt, step.phrase.text) if step.phrase else ("", "")
    return TrialRow(
        session=session.id,
        date=session.date,
        task=session.plan.task,
        condition=step.condition,
        trial=trial.number + 1,
        practice=step.practice,
        characters=counts.characters,
        seconds=round(counts.seconds, 2),
        selections=counts.selections,
        measures={name: estimate.value if estimate else None for name, estimate in measure([counts]).items()},
        text={"prompt": prompt, "phrase": phrase, "typed": trial.text} if include_text else None,
    )
