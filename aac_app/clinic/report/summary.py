"""The report in plain words, claiming no more than the trials show."""

from collections.abc import Iterator, Mapping

from aac_app.clinic import Condition
from aac_app.clinic.estimates import Estimate
from aac_app.clinic.live import Task
from aac_app.clinic.report.figures import Report, Result
from aac_app.clinic.simulation.results import Simulation

NOTABLE_LOSS, NOTABLE_GAP, NOTABLE_ERRORS, NOTABLE_OFFSET = 10, 10, 5, 0.3
FEWEST_TRIALS = 3
"""One slip in one message is no reason to change the dwell."""


def summarise(report: Report) -> list[str]:
    lines = []
    for task, results in report.tasks.items():
        lines.append(" ".join(_speed(task, results)))
        lines += _trend(report, task)
    if advice := " ".join(_advice(report)):
        lines.append(advice)
    if report.simulation and report.simulation.wpm:
        lines.append(_simulated(report.simulation))
    return lines


def _speed(task: Task, results: Mapping[Condition, Result]) -> Iterator[str]:
    best = max(results, key=lambda condition: results[condition].wpm.value)
    result, count = results[best], sum(each.trials for each in results.values())
    lead = "was fastest with" if len(results) > 1 else "used"
    yield (
        f"In {task.label.lower()} ({count} message{'s' * (count != 1)}), the client {lead} {best.label.lower()}: "
        f"{result.wpm.value:.1f} words a minute."
    )
    others = sorted((each for each in results if each is not best), key=lambda each: -results[each].wpm.value)
    if Condition.LETTERS in others and (plain := results[Condition.LETTERS].wpm.value):
        yield f"That is {result.wpm.value / plain:.1f} times the {plain:.1f} reached with letters only."
    savings = result.measures["savings"]
    if savings and savings.value > 0 and best is not Condition.LETTERS:
        yield f"It took {savings.value:.0f}% fewer selections than typing every character."
    if unclear := [each.label.lower() for each in others if not _is_above(result.wpm, results[each].wpm)]:
        *first, last = (f"“{each}”" for each in unclear)
        yield f"More trials are needed to be sure that it beats {', '.join(first)}{' or ' * bool(first)}{last}."
    elif others:
        yield "Its lead is larger than chance variation between messages would explain."


def _is_above(first: Estimate, second: Estimate) -> bool:
    return first.low is not None and second.high is not None and first.low > second.high


def _trend(report: Report, task: Task) -> Iterator[str]:
    results = report.tasks[task]
    best = max(results, key=lambda condition: results[condition].wpm.value)
    visits = [visit for visit in report.visits if visit.task is task and best in visit.conditions]
    if len(visits) > 1:
        first, last = (visit.conditions[best].wpm.value for visit in (visits[0], visits[-1]))
        yield (
            f"Over {len(visits)} visits, speed with {best.label.lower()} went from {first:.1f} ({visits[0].date}) "
            f"to {last:.1f} words a minute ({visits[-1].date})."
        )


def _advice(report: Report) -> Iterator[str]:
    results = [result for task in report.tasks.values() for result in task.values()]

    def value(result: Result, name: str) -> float:
        return (result.measures[name] or Estimate(value=0)).value

    # Initials are also erased when no sentence fits, which says nothing about the dwell.
    spelled = [result for task in report.tasks.values() for each, result in task.items() if not each.sentences]
    erased = max((value(result, "corrected_errors") for result in spelled if result.trials >= FEWEST_TRIALS), default=0)
    lost = max((value(result, "tracking_loss") for result in results), default=0)
    gap = max((value(result, "possible_savings") - value(result, "savings") for result in results), default=0)
    if gap >= NOTABLE_GAP:
        yield f"Taking every useful suggestion would have added up to {gap:.0f} points of savings: practice may help."
    if erased >= NOTABLE_ERRORS:
        yield f"Up to {erased:.0f}% of characters were typed and then erased: try a longer dwell."
    if lost >= NOTABLE_LOSS:
        yield f"The eyes were lost for up to {lost:.0f}% of the time: check position and lighting."
    if any(aim.distance >= NOTABLE_OFFSET and aim.selections > 2 for aim in report.gaze):
        yield "In part of the screen the gaze rested near the edges of keys: try the nine-point check, or large keys."


def _simulated(simulation: Simulation) -> str:
    speeds = ", ".join(
        f"{simulation.wpm[each]:.1f} with {each.label.lower()}" for each in Condition if each in simulation.wpm
    )
    return (
        f"Simulated, not measured: on {simulation.turns} messages, a computer model of a typist "
        f"reaches these words a minute: {speeds}."
    )
