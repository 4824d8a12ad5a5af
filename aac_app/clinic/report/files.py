"""Saving a report in each of its formats."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from msgspec import json, to_builtins

from aac_app.clinic import ClinicError, Condition, Paper
from aac_app.clinic.access import Circumstances
from aac_app.clinic.report.document import Document, to_html
from aac_app.clinic.report.figures import UNKNOWN, Report
from aac_app.clinic.saving import save_file
from aac_app.clinic.simulation.results import Simulation
from aac_app.profile.formats.reading import MEGABYTE, read_text, reading
from aac_app.profile.formats.tables import spreadsheet

PAGED = (".pdf", ".docx")
FORMATS = (*PAGED, ".html", ".csv", ".json")
_NESTED = ("measures", "ran_with", "text")
ToPdf = Callable[[Document, Paper], bytes]
"""It needs Qt, so it is handed in."""


def check_destination(file: Path, formats: Sequence[str] = FORMATS) -> None:
    if file.suffix.lower() not in formats:
        raise ClinicError(f"A report's name must end in one of {', '.join(formats)}; {file.name} does not.")
    if not file.parent.is_dir():
        raise ClinicError(f"There is no folder {file.parent} to save the report in.")


def save_report(report: Report, file: Path, paper: Paper, to_pdf: ToPdf) -> str:
    """The suffix chooses the format."""
    check_destination(file)
    if file.suffix.lower() == ".csv":
        return save_file(file, to_csv(report))
    if file.suffix.lower() == ".json":
        return save_file(file, json.format(json.encode(report), indent=2))
    from aac_app.clinic.report.typing_report import typing_document  # its charts are slow to import

    return save_document(typing_document(report), file, paper, to_pdf)


def save_document(document: Document, file: Path, paper: Paper, to_pdf: ToPdf) -> str:
    check_destination(file, (*PAGED, ".html"))
    if file.suffix.lower() == ".html":
        return save_file(file, to_html(document).encode())
    if file.suffix.lower() == ".pdf":
        return save_file(file, to_pdf(document, paper))
    from aac_app.clinic.report.word import to_docx

    return save_file(file, to_docx(document, paper))


def read_simulation(file: Path) -> Simulation:
    with reading(file, "what `sayso simulate --json` prints", MEGABYTE):
        simulation = json.decode(read_text(file), type=Simulation)
    letters = simulation.typing.get(Condition.LETTERS)
    if letters and letters.keystroke_savings and letters.selections:  # 0.2.0 measured against a key a character
        for each in simulation.typing.values():
            each.keystroke_savings = round(100 * (1 - each.selections / letters.selections), 1)
    return simulation


def to_csv(report: Report) -> bytes:
    """A row for each trial, each week of everyday use, each simulated condition and each level of noise."""
    rows = list(_rows(report))
    columns = list(dict.fromkeys(column for row in rows for column in row))
    return spreadsheet([columns, *([row.get(column) for column in columns] for row in rows)])


def _rows(report: Report) -> Iterator[dict[str, object]]:
    for trial in report.trials:
        plain = {name: value for name, value in to_builtins(trial).items() if name not in _NESTED}
        ran_with = to_builtins(trial.ran_with) or dict.fromkeys(Circumstances.__struct_fields__, UNKNOWN)
        yield {"source": "live", **plain, **trial.measures, **ran_with, **(trial.text or {}), "client": report.client}
    for week in report.weeks:
        measures = {"wpm": week.wpm, "corrected_errors": week.corrections, "tracking_loss": week.tracking_loss}
        values = {name: estimate.value for name, estimate in measures.items() if estimate}
        yield {
            "source": "everyday",
            "date": str(week.start),
            "messages": week.messages,
            **values,
            "client": report.client,
        }
    if not (simulation := report.simulation):
        return
    for name, typing in simulation.typing.items():
        figures = {"selections": typing.selections, "wpm": typing.wpm.value, "savings": typing.keystroke_savings}
        yield {"source": "simulated", "task": "typing", "condition": name, **figures}
    if words := simulation.words:
        yield {"source": "simulated", "task": "word prediction", "savings": words.savings, "limit": words.limit}
    for each in simulation.expansions:
        for name, accuracy in ("predictor", each.predictor), ("look-up table", each.look_up_table):
            yield {
                "source": "simulated",
                "task": "expansion",
                "condition": name,
                "noise": each.noise,
                **to_builtins(accuracy),
            }
