"""Figures laid out in rows, for the page, the terminal and the Clinic window alike."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from aac_app.clinic import Condition
from aac_app.clinic.estimates import Estimate
from aac_app.clinic.live.measures import MEASURES
from aac_app.clinic.live.records import Session
from aac_app.clinic.report.figures import Report, Result
from aac_app.clinic.simulation.results import DEFAULT, ExpansionScore, Simulation

NONE = "-"


class Table(NamedTuple):
    title: str
    headings: list[str]
    rows: list[list[str]]
    note: str = ""


NO_TABLE = Table("", [], [])


def with_interval(estimate: Estimate | None, unit: str = "", places: int = 1) -> str:
    if estimate is None:
        return NONE
    value = f"{estimate.value:.{places}f}{' s' if unit == 's' else unit}"
    return value if estimate.low is None else f"{value}\n({estimate.low:.{places}f} to {estimate.high:.{places}f})"


def conditions_table(results: Mapping[Condition, Result]) -> Table:
    rows = [["Messages", *(str(result.trials) for result in results.values())]]
    for name, measure in MEASURES.items():
        places = 2 if name == "selections_per_character" else 1
        rows.append([measure.title, *(with_interval(r.measures[name], measure.unit, places) for r in results.values())])
    return Table("", ["", *(condition.label for condition in results)], rows)


def sessions_table(sessions: Sequence[Session]) -> Table:
    rows = [[str(s.id), s.date, s.plan.task.label, str(len(s.scored)), s.progress()] for s in sessions]
    return Table("", ["Session", "Date", "Task", "Scored trials", "State"], rows)


def visits_table(report: Report) -> Table:
    rows = [
        [
            f"{visit.date}\nSession {visit.session}",
            f"{visit.task.label}\n{visit.state}",
            ", ".join(
                f"{each.label} {visit.conditions[each].wpm.value:.1f}"
                for each in visit.order
                if each in visit.conditions
            ),
            visit.settings,
        ]
        for visit in report.visits
    ]
    return Table("", ["Date", "Task", "Words a minute, in the order done", "Settings"], rows)


def messages_table(report: Report) -> Table:
    rows = [
        [f"{row.session}.{row.trial}", row.condition.label + " (practice)" * row.practice, *row.text.values()]
        for row in report.trials
        if row.text
    ]
    return Table("Messages", ["Trial", "Condition", "Prompt", "Phrase", "Typed"], rows)


def simulation_tables(simulation: Simulation) -> Iterator[Table]:
    if simulation.typing:
        rows = [
            [
                "Default settings" if name == DEFAULT else Condition(name).label,
                with_interval(each.wpm).replace("\n", " "),
                f"{each.keystroke_savings:.1f}%",
                *(f"{count:.1f}" for count in (each.selections, each.word_scans, each.sentence_reads)),
            ]
            for name, each in simulation.typing.items()
        ]
        note = f"Selections and looks are per message. Times: {simulation.time_model}."
        if wrong := max(each.wrong_messages for each in simulation.typing.values()):
            note += f" Up to {wrong} messages came out with other marks than the corpus has."
        headings = ["", "Words a minute", "Savings", "Selections", "Word looks", "Sentence looks"]
        yield Table("Simulated typing", headings, rows, note)
    if words := simulation.words:
        rows = [[str(words.words), f"{words.savings:.1f}%", f"{words.limit:.1f}%"]]
        yield Table("Simulated word prediction (Trnka)", ["Words", "Keystroke savings", "Theoretical limit"], rows)
    headings = ["Cases", "Top 5", "BLEU", "KSR-all", "KSR-success"]
    if simulation.expansions:
        rows = [
            [f"{name}, noise {each.noise:g}", *_accuracy(accuracy)]
            for each in simulation.expansions
            for name, accuracy in (("Predictor", each.predictor), ("Look-up table", each.look_up_table))
        ]
        note = "First sentences of up to ten initials. Noise is in key widths."
        yield Table("Simulated expansion of initials (Cai et al.)", ["", *headings], rows, note)
        for title, column, field in ("context", "Earlier turns", "by_context"), ("length", "Initials", "by_length"):
            rows = [
                [str(group), f"{each.noise:g}", *_accuracy(accuracy)]
                for each in simulation.expansions
                for group, accuracy in getattr(each, field).items()
            ]
            yield Table(f"Simulated expansion by {title}", [column, "Noise", *headings], rows)


def _accuracy(accuracy: ExpansionScore) -> list[str]:
    success = NONE if accuracy.ksr_success is None else f"{accuracy.ksr_success:.1f}%"
    return [str(accuracy.cases), f"{accuracy.top5:.1f}%", f"{accuracy.bleu:.1f}", f"{accuracy.ksr_all:.1f}%", success]
