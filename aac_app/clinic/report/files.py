"""A report as HTML, CSV or JSON, and saving it."""

from collections.abc import Callable, Iterator
from pathlib import Path

from msgspec import json, to_builtins

from aac_app.clinic import ClinicError, Condition
from aac_app.clinic.report import tables
from aac_app.clinic.report.figures import Report
from aac_app.clinic.report.summary import summarise
from aac_app.clinic.simulation.results import Simulation
from aac_app.profile.files import failing_as, replacing
from aac_app.profile.formats.reading import MEGABYTE, read_text, reading
from aac_app.profile.formats.tables import spreadsheet
from assets import ASSETS

FORMATS = (".pdf", ".html", ".csv", ".json")


def check_destination(file: Path) -> None:
    if file.suffix.lower() not in FORMATS:
        raise ClinicError(f"A report's name must end in one of {', '.join(FORMATS)}; {file.name} does not.")
    if not file.parent.is_dir():
        raise ClinicError(f"There is no folder {file.parent} to save the report in.")


def save_report(report: Report, file: Path, to_pdf: Callable[[str], bytes]) -> None:
    """The suffix chooses the format. The file is private to this account, and is replaced whole or not at all."""
    check_destination(file)
    writers: dict[str, Callable[[], bytes]] = {
        ".html": lambda: to_html(report).encode(),
        ".pdf": lambda: to_pdf(to_html(report)),
        ".csv": lambda: to_csv(report),
        ".json": lambda: json.format(json.encode(report), indent=2),
    }
    content = writers[file.suffix.lower()]()
    with failing_as(f"{file} cannot be saved"), replacing(file) as part:
        part.write_bytes(content)


def read_simulation(file: Path) -> Simulation:
    with reading(file, "what `sayso simulate --json` prints", MEGABYTE):
        return json.decode(read_text(file), type=Simulation)


def to_html(report: Report) -> str:
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    from aac_app.clinic.report import charts

    environment = Environment(
        loader=FileSystemLoader(ASSETS / "clinic"), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    typing = report.simulation.typing if report.simulation else {}
    speeds = {condition: typing[condition].wpm for condition in Condition if condition in typing}
    return environment.get_template("report.html").render(
        report=report, summary=summarise(report), charts=charts, tables=tables, simulated_speeds=speeds
    )


def to_csv(report: Report) -> bytes:
    """A row for each trial, then one for each simulated condition and each level of noise."""
    rows = list(_rows(report))
    columns = list(dict.fromkeys(column for row in rows for column in row))
    return spreadsheet([columns, *([row.get(column) for column in columns] for row in rows)])


def _rows(report: Report) -> Iterator[dict[str, object]]:
    for trial in report.trials:
        plain = {name: value for name, value in to_builtins(trial).items() if name not in ("measures", "text")}
        yield {"source": "live", **plain, **trial.measures, **(trial.text or {})}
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
