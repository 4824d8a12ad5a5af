"""The report in plain words, claiming no more than the trials show."""

from collections.abc import Iterator, Sequence

from aac_app.clinic import Condition
from aac_app.clinic.estimates import FEWEST, Estimate
from aac_app.clinic.live import Purpose, Task
from aac_app.clinic.report.document import Paragraph
from aac_app.clinic.report.figures import Report, Result, Visit
from aac_app.clinic.report.recommendation import UNSTEADY, evidence, recommend, setting_in_words
from aac_app.clinic.report.weeks import WARNING
from aac_app.clinic.simulation.results import Simulation
from aac_app.clinic.wording import day_in_words, listed

NOTABLE_LOSS, NOTABLE_GAP, NOTABLE_ERRORS = 10, 10, 5
"""In points: of tracking loss, of savings that were not taken, and of characters that were erased."""
NOTABLE_OFFSET_KEYS, NOTABLE_SHARE_MISSED = 0.3, 0.1
FEWEST_AIMS = 5
"""Selections in one region of the gaze map."""


def summarise(report: Report) -> Iterator[Paragraph]:
    """The latest visit comes first."""
    for visit in report.latest:
        yield Paragraph(_bulleted(verdict(visit), _evidence(visit)), label=f"{visit.heading}.")
        yield from map(Paragraph, changes(report, visit))
    if advice := list(_advice(report.latest)):
        yield Paragraph(_bulleted("", advice), label="What may help:")
    if line := report.changes_in_use:
        label = WARNING if line.startswith(WARNING) else ""
        yield Paragraph(line.removeprefix(label).lstrip(), label=label)
    if report.simulation and report.simulation.wpm:
        yield _simulated(report.simulation)


def summary_text(report: Report) -> str:
    return "\n\n".join(f"{each.label} {each.text}".lstrip() for each in summarise(report))


def verdict(visit: Visit) -> str:
    """What one session shows, without its figures. It is empty if there was nothing to compare."""
    sentences = [] if visit.is_finished else ["The session was not finished."]
    if visit.purpose is Purpose.HELP:
        sentences += _conclusions(visit)
    else:
        sentences.append(str(recommend(visit)))
    return " ".join(sentences)


def changes(report: Report, visit: Visit) -> Iterator[str]:
    """Only against sessions with the same task and phrase set: the one before, and the first."""
    series = report.series(visit)
    earlier = series[: series.index(visit)]
    if not earlier and any(other.title == visit.title for other in report.visits[: report.visits.index(visit)]):
        yield "Earlier sessions used another or an unknown phrase set, so their speeds are not compared with this one."
    if visit.purpose is not Purpose.DWELL:
        earlier = [other for other in earlier if any(map(other.result_like, visit.results))]
    for other in [earlier[-1], earlier[0]] if len(earlier) > 1 else earlier:
        yield _dwell_then(other) if visit.purpose is Purpose.DWELL else _speed_change(other, visit)


def _bulleted(lead: str, points: Sequence[str]) -> str:
    return "\n• ".join((lead, *points))


def _evidence(visit: Visit) -> Sequence[str]:
    return list(map(evidence, visit.ranked)) if visit.purpose is Purpose.HELP else recommend(visit).evidence


def _conclusions(visit: Visit) -> Iterator[str]:
    ranked = visit.ranked
    if visit.task is Task.CONVERSATION:
        yield "Whether these messages said what the client meant is unknown."
    if few := [each for each in ranked if not each.is_enough]:
        yield f"There are too few trials of {_named(few)} to conclude anything: that takes {FEWEST} messages."
    if wrong := [each for each in ranked if each.is_enough and not each.is_reliable]:
        yield f"Too many phrases were wrong or skipped with {_named(wrong)}."
    if len(ranked) > 1:
        yield from _comparison(visit, [each for each in ranked if each.is_enough and each.is_reliable])


def _comparison(visit: Visit, usable: Sequence[Result]) -> Iterator[str]:
    if not visit.is_like_for_like:
        yield UNSTEADY
        return
    if len(usable) < 2:
        yield "So there is no winner."
        return
    best, *others = usable
    if unclear := [each for each in others if not best.wpm.is_clearly_above(each.wpm)]:
        yield f"There is no clear winner: more trials are needed to tell {_named([best, *unclear])} apart."
    else:
        subject = "The client" if len(usable) == len(visit.results) else "Of the others, the client"
        yield f"{subject} was fastest with {_named([best])}, by more than chance would explain."
    letters = next((each for each in others if each.condition is Condition.LETTERS and each not in unclear), None)
    if letters:
        yield f"{best.label} gave {best.wpm.value / letters.wpm.value:.1f} times the speed of letters only."


def _named(results: Sequence[Result]) -> str:
    return listed(f"“{each.label.lower()}”" for each in results)


def _speed_change(earlier: Visit, visit: Visit) -> str:
    pairs = [(then, now) for now in visit.results if (then := earlier.result_like(now))]
    points = [f"{now.label}: {_difference(then, now)}" for then, now in pairs]
    if not all(then.ran_with for then, _ in pairs):
        points.append("The settings at that visit are unknown.")
    elif any(now.trials and then.chosen != now.chosen for then, now in pairs):
        points.append("The settings, the tracker or the version differed too, which may explain a change.")
    return _bulleted(f"Compared with {day_in_words(earlier.date)}:", points)


def _difference(then: Result, now: Result) -> str:
    speeds = f"from {then.wpm.value:.1f} words a minute ({then.accuracy}) to {now.wpm.value:.1f} ({now.accuracy})"
    if not (then.is_enough and now.is_enough):
        return f"speed went {speeds}, on too few trials to judge."
    if then.wpm.is_clearly_above(now.wpm):
        return f"speed fell {speeds}, a clear decline."
    if now.wpm.is_clearly_above(then.wpm):
        return f"speed rose {speeds}, a clear gain."
    return f"speed went {speeds}, which may be chance."


def _dwell_then(earlier: Visit) -> str:
    opening = f"The assessment of {day_in_words(earlier.date)} supported"
    if not (best := recommend(earlier).result):
        return f"{opening} no dwell time."
    return f"{opening} {setting_in_words(best)}, at {best.wpm.value:.1f} words a minute ({best.accuracy})."


def _advice(visits: Sequence[Visit]) -> Iterator[str]:
    """Not from settings that were only being tried, nor from too few trials."""
    usual = [visit for visit in visits if visit.purpose is Purpose.HELP]
    results = [result for visit in usual for result in visit.results if result.is_enough]

    def value(result: Result, name: str) -> float:
        return (result.measures[name] or Estimate(value=0)).value

    # Initials are also erased when no sentence fits, which says nothing about the dwell.
    erased = max((value(each, "corrected_errors") for each in results if not each.condition.sentences), default=0)
    lost = max((value(result, "tracking_loss") for result in results), default=0)
    gap = max((value(result, "possible_savings") - value(result, "savings") for result in results), default=0)
    if gap >= NOTABLE_GAP:
        yield f"Practise taking suggestions. Those that were missed could have saved up to {gap:.0f}% of the keys."
    if erased >= NOTABLE_ERRORS and not any(visit.purpose is Purpose.DWELL for visit in visits):
        yield f"Try the dwell assessment. Up to {erased:.0f}% of characters were typed and then erased."
    if lost >= NOTABLE_LOSS:
        yield f"Check position and lighting. The tracker lost the eyes for up to {lost:.0f}% of the time."
    if any(
        aim.distance >= NOTABLE_OFFSET_KEYS or (aim.wrong or 0) > max(1, NOTABLE_SHARE_MISSED * aim.selections)
        for visit in usual
        for aim in visit.gaze
        if aim.selections >= FEWEST_AIMS
    ):
        yield "Try the nine-point check, or large keys. In part of the screen the gaze rested off the wanted keys."


def _simulated(simulation: Simulation) -> Paragraph:
    lead = f"a computer model of a typist typed {simulation.turns} messages."
    speeds = [
        f"{each.label}: {simulation.wpm[each]:.1f} words a minute." for each in Condition if each in simulation.wpm
    ]
    return Paragraph(_bulleted(lead, speeds), label="Simulated, not measured:")
