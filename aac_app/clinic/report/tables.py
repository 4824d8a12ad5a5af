"""Figures laid out in rows, for the page, the terminal and the Clinic window alike."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from aac_app.clinic import Condition
from aac_app.clinic.estimates import FEWEST, Estimate
from aac_app.clinic.live import Purpose, Task
from aac_app.clinic.live.days import FEWEST_MESSAGES, Period
from aac_app.clinic.live.measures import MEASURES
from aac_app.clinic.live.results import Session
from aac_app.clinic.report.figures import UNKNOWN, Report, Result, Visit
from aac_app.clinic.simulation.results import DEFAULT, Expansions, ExpansionScore, Simulation
from aac_app.clinic.wording import day_in_words, listed
from aac_app.profile.wording import counted

NONE = "-"


class Table(NamedTuple):
    title: str
    headings: list[str]
    rows: list[list[str]]
    note: str = ""
    shares: tuple[int, ...] = ()
    """For a table of text: each column's width, in hundredths. A table of figures sizes itself."""


NO_TABLE = Table("", [], [])


def with_interval(estimate: Estimate | None, unit: str = "", places: int = 1) -> str:
    if estimate is None:
        return NONE
    value = f"{estimate.value:.{places}f}{' s' if unit == 's' else unit}"
    ends = {f"{end:.{places}f}": None for end in (estimate.low, estimate.high) if end is not None}
    return f"{value}\n({' to '.join(ends)})" if len(ends) == 2 else value


def visit_table(visit: Visit, *, brief: bool = False) -> Table:
    """Every measure of a session that compared help, unless it is to be brief."""
    if brief or visit.purpose is not Purpose.HELP:
        return _options_table(visit)
    results = visit.results
    rows = [["Messages", *(str(result.trials) for result in results)]]
    if visit.task is Task.COPY:
        rows += [["Said right", *map(_right, results)], ["Skipped", *(str(result.skipped) for result in results)]]
    for name, measure in MEASURES.items():
        places = 2 if name == "selections_per_character" else 1
        rows.append([measure.title, *(with_interval(r.measures[name], measure.unit, places) for r in results)])
    return Table("", ["", *(result.label for result in results)], rows, _note(visit))


def _options_table(visit: Visit) -> Table:
    columns: dict[str, Callable[[Result], str]] = {
        "Tried": lambda each: each.label,
        "Words a minute": lambda each: with_interval(each.measures["wpm"]),
        "Said right": _right,
        "Skipped": lambda each: str(each.skipped),
    }
    if visit.purpose is Purpose.DWELL:
        columns["Slips"] = lambda each: f"{each.slips} of {each.selections}"
    else:
        columns["Corrected"] = lambda each: with_interval(each.measures["corrected_errors"], "%")
    if visit.purpose is not Purpose.HELP:
        columns["Effort"] = lambda each: each.rating.answers[0] if each.rating else NONE
        columns["Comfort"] = lambda each: each.rating.answers[1] if each.rating else NONE
    rows = [[cell(result) for cell in columns.values()] for result in visit.results]
    return Table("", list(columns), rows, _note(visit))


def _right(result: Result) -> str:
    unfinished = f"\n({result.unfinished} unfinished)" if result.unfinished else ""
    return UNKNOWN if result.right is None else f"{result.right} of {result.trials}{unfinished}"


def _note(visit: Visit) -> str:
    speed = "A wrong message adds time, but no words, to the speed. " if visit.task is Task.COPY else ""
    return f"{speed}Brackets are 95% confidence intervals, which need {FEWEST} messages. Settings: {_settings(visit)}."


def _settings(visit: Visit) -> str:
    """What all the options shared is said once. Then comes what was different about each."""
    if not any(result.trials for result in visit.results):
        return "no message was typed"
    described = [(result.label, line.split(", ")) for result in visit.results for line in result.ran_with]
    if not described:
        saved = f" (the saved ones, which may not have been in use, were {visit.saved_settings})"
        return f"not recorded by Sayso 0.2.0{saved if visit.saved_settings else ''}"
    shared = [part for part in described[0][1] if all(part in parts for _, parts in described)]
    if visit.purpose is Purpose.DWELL and visit.is_like_for_like:  # only the times differ, and the labels give them
        return ", ".join(shared)
    labels_with = defaultdict(list)
    for label, parts in described:
        if own := ", ".join(part for part in parts if part not in (*shared, label.lower())):
            labels_with[own].append(label)
    differing = (f"{listed(labels)}: {own}" for own, labels in labels_with.items())
    return ". ".join(filter(None, (", ".join(shared), *differing)))


def sessions_table(sessions: Sequence[Session]) -> Table:
    rows = [[str(s.id), day_in_words(s.date), s.plan.title, str(len(s.scored)), s.progress()] for s in sessions]
    return Table("", ["Session", "Date", "Task", "Messages", "State"], rows)


def visits_table(visits: Sequence[Visit]) -> Table:
    rows = [
        [
            f"{day_in_words(visit.date)}\nSession {visit.session}",
            f"{visit.name}\n{visit.state}",
            "; ".join(f"{each.label}: {each.wpm.value:.1f} ({each.accuracy})" for each in visit.results),
            _settings(visit),
        ]
        for visit in reversed(visits)
    ]
    return Table("", ["Date", "Task", "Words a minute", "Settings"], rows, shares=(14, 20, 31, 35))


def weeks_table(weeks: Sequence[Period]) -> Table:
    rows = [
        [
            day_in_words(week.start),
            f"{week.messages} (too few)" if week.messages < FEWEST_MESSAGES else str(week.messages),
            f"{week.days} (too few)" if week.days < FEWEST else str(week.days),
            with_interval(week.wpm),
            with_interval(week.corrections, "%"),
            with_interval(week.tracking_loss, "%"),
        ]
        for week in reversed(weeks)
    ]
    note = (
        "Each everyday message is timed from its first key to Speak. Whether it said what was meant is unknown, so "
        "these speeds are not compared with copy typing. Brackets are 95% confidence intervals over days."
    )
    return Table("", ["Week of", "Messages", "Days", "Words a minute", "Corrections", "Tracking loss"], rows, note)


def messages_table(report: Report) -> Table:
    rows = [
        [f"{row.session}.{row.trial}", row.tried + " (practice)" * row.practice, row.outcome, *row.text.values()]
        for row in report.trials
        if row.text
    ]
    return Table("", ["Trial", "Tried", "Result", "Prompt", "Phrase", "Typed"], rows, shares=(7, 18, 11, 18, 23, 23))


def simulation_tables(simulation: Simulation) -> Iterator[Table]:
    if simulation.typing:
        yield simulated_typing_table(simulation)
    if words := simulation.words:
        rows = [[str(words.words), f"{words.savings:.1f}%", f"{words.limit:.1f}%"]]
        yield Table("Simulated word prediction (Trnka)", ["Words", "Keystroke savings", "Theoretical limit"], rows)
    if simulation.expansions:
        yield from _expansion_tables(simulation.expansions)


def simulated_typing_table(simulation: Simulation) -> Table:
    rows = [
        [
            "Usual settings" if name == DEFAULT else Condition(name).label,
            with_interval(each.wpm),
            NONE if each.keystroke_savings is None else f"{each.keystroke_savings:.1f}%",
            *(f"{count:.1f}" for count in (each.selections, each.word_scans, each.sentence_reads)),
        ]
        for name, each in simulation.typing.items()
    ]
    note = (
        "Savings are the selections saved against letters only. "
        f"Selections and looks are per message. Times: {simulation.time_model}."
    )
    if Condition.GLANCE in simulation.typing:
        note += " Glance uses another person’s recorded eye movements."
    if wrong := max(each.wrong_messages for each in simulation.typing.values()):
        note += f" Up to {counted(wrong, 'message')} came out with different punctuation."
    headings = ["", "Words a minute", "Savings", "Selections", "Word looks", "Sentence looks"]
    return Table("Simulated typing", headings, rows, note)


def _expansion_tables(levels: Sequence[Expansions]) -> Iterator[Table]:
    overall, by_context, by_length = [], [], []
    for level in levels:
        noise = f"{level.noise:g}"
        overall.append([f"Predictor, noise {noise}", *_accuracy(level.predictor)])
        overall.append([f"Look-up table, noise {noise}", *_accuracy(level.look_up_table)])
        by_context += [[str(turns), noise, *_accuracy(score)] for turns, score in level.by_context.items()]
        by_length += [[initials, noise, *_accuracy(score)] for initials, score in level.by_length.items()]
    scores = ["Cases", "Top 5", "BLEU", "KSR-all", "KSR-success"]
    note = "First sentences of up to ten initials. Noise is in key widths."
    yield Table("Simulated expansion of initials (Cai et al.)", ["", *scores], overall, note)
    yield Table("Simulated expansion by context", ["Earlier turns", "Noise", *scores], by_context)
    yield Table("Simulated expansion by length", ["Initials", "Noise", *scores], by_length)


def _accuracy(accuracy: ExpansionScore) -> list[str]:
    success = NONE if accuracy.ksr_success is None else f"{accuracy.ksr_success:.1f}%"
    return [str(accuracy.cases), f"{accuracy.top5:.1f}%", f"{accuracy.bleu:.1f}", f"{accuracy.ksr_all:.1f}%", success]
