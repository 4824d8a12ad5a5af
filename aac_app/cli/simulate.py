"""`sayso simulate`: a simulated typist at the real composer."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from math import isnan
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from aac_app.cli.clinic import Overwrite, check_reports, print_table, save
from aac_app.cli.predict import ModelOption, PredictorOption
from aac_app.clinic import ClinicError, Condition
from aac_app.clinic.simulation import MOST_SUGGESTIONS, NOISES, Part
from predictors.protocols import ModelStatus

if TYPE_CHECKING:
    from aac_app.clinic.simulation.jobs import Setup
    from aac_app.clinic.time_model import TimeModel

TIMES = "The time model"
LONGEST_MS = 60_000
LINE_EVERY_S = 10


def simulate(
    context: typer.Context,
    corpus: Annotated[
        str, typer.Argument(help="A .txt, .jsonl, .jsonl.gz or phrase .csv file, or a set: everyday, care, short.")
    ],
    profile: Annotated[Path | None, typer.Option(help="Use this client's settings, words and history.")] = None,
    predictor: PredictorOption = None,
    model: ModelOption = None,
    beams: Annotated[int | None, typer.Option(min=1, max=512, help="How wide the search for sentences is.")] = None,
    run: Annotated[str | None, typer.Option(help="Use this program, which speaks the line protocol.")] = None,
    suggestions: Annotated[
        int, typer.Option("--suggestions", "-n", min=1, max=MOST_SUGGESTIONS, help="Words and sentences on screen.")
    ] = 5,
    limit: Annotated[int | None, typer.Option(min=1, help="Sample this many turns.")] = None,
    seed: Annotated[int, typer.Option(help="For the sample and the typos.")] = 0,
    turn: Annotated[int | None, typer.Option(min=1, help="Only this turn of each conversation, from 1.")] = None,
    earlier: Annotated[int, typer.Option("--context", min=0, max=20, help="Earlier turns to give.")] = 5,
    only: Annotated[list[Part] | None, typer.Option(help="Work out only this part. Repeatable.")] = None,
    condition: Annotated[list[Condition] | None, typer.Option(help="Type only in this condition. Repeatable.")] = None,
    noise: Annotated[
        list[float] | None, typer.Option(min=0, max=2, help="Typo noise in key widths, in place of 0, 0.3 and 0.5.")
    ] = None,
    table: Annotated[str | None, typer.Option(help="A corpus to make the look-up table from.")] = None,
    dwell_ms: Annotated[
        int | None,
        typer.Option(min=1, max=LONGEST_MS, help="One dwell for every key.", rich_help_panel=TIMES),
    ] = None,
    move_ms: Annotated[
        int | None, typer.Option(min=0, max=LONGEST_MS, help="Moving to a key (250).", rich_help_panel=TIMES)
    ] = None,
    scan_ms: Annotated[
        int | None, typer.Option(min=0, max=LONGEST_MS, help="Scanning five words (700).", rich_help_panel=TIMES)
    ] = None,
    read_ms: Annotated[
        int | None, typer.Option(min=0, max=LONGEST_MS, help="Reading five sentences (2000).", rich_help_panel=TIMES)
    ] = None,
    wait_ms: Annotated[
        int | None, typer.Option(min=0, max=LONGEST_MS, help="Waiting for suggestions (200).", rich_help_panel=TIMES)
    ] = None,
    slips: Annotated[
        float | None, typer.Option(min=0, max=50, help="Wrong selections in 100 (2).", rich_help_panel=TIMES)
    ] = None,
    practised: Annotated[
        bool, typer.Option("--practised", help="Take dwell to have adapted as far as it can.", rich_help_panel=TIMES)
    ] = False,
    fit: Annotated[
        bool, typer.Option("--fit", help="Fit the times from the client's latest session.", rich_help_panel=TIMES)
    ] = False,
    workers: Annotated[int | None, typer.Option(min=1, max=64, help="Processes; by default as many as help.")] = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Start again, rather than resume a stopped run.")] = False,
    report: Annotated[
        list[Path] | None, typer.Option(help="Also save a .pdf, .docx, .html, .csv or .json file.")
    ] = None,
    overwrite: Overwrite = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Estimate typing speed and savings with a simulated typist. The profile is left unchanged."""
    from msgspec import structs, to_builtins

    from aac_app.clinic.report.figures import make_report
    from aac_app.clinic.report.tables import simulation_tables
    from aac_app.clinic.simulation.runner import run_jobs
    from aac_app.clinic.simulation.study import Study

    profile = profile or context.find_root().params.get("profile")
    if run is not None and (predictor or model or beams):
        raise typer.BadParameter("--run takes the place of --predictor, --model and --beams.")
    if practised and (fit or dwell_ms):
        raise typer.BadParameter("--practised sets the dwell, so it cannot go with --fit or --dwell-ms.")
    if slips is not None and isnan(slips):
        raise typer.BadParameter("--slips must be a number.")
    check_reports(report or (), overwrite)
    setup, time_model = _client(profile, suggestions, fit=fit, practised=practised)
    chosen = {"predictors": tuple(predictor or ()), "model": model, "beams": beams}
    options = replace(setup.options, **{name: value for name, value in chosen.items() if value})  # type: ignore[arg-type]
    times: dict[str, object] = {"move_ms": move_ms, "scan_ms": scan_ms, "read_ms": read_ms, "wait_ms": wait_ms}
    times |= {"slip_percent": slips, "dwell_ms": dwell_ms, "key_ms": {} if dwell_ms else None}
    parts = only or list(Part)
    study = Study(
        corpus,
        replace(setup, options=options, program=run),
        structs.replace(time_model, **{name: value for name, value in times.items() if value is not None}),
        limit=limit,
        seed=seed,
        turn=turn,
        context=earlier,
        conditions=tuple(each for each in Condition if Part.WPM in parts and each in (condition or Condition)),
        savings=Part.SAVINGS in parts,
        noises=tuple(noise or NOISES) if Part.EXPANSION in parts else (),
        table_corpus=table,
    )
    with _progress() as (show, loading):
        result = study.run(partial(run_jobs, workers=workers, resume=not fresh, progress=show, loading=loading))
    if as_json:
        typer.echo(json.dumps(to_builtins(result)))
    else:
        for each in simulation_tables(result):
            print_table(each)
    for file in report or ():
        save(make_report([], result), file)


def _client(folder: Path | None, suggestions: int, *, fit: bool, practised: bool) -> "tuple[Setup, TimeModel]":
    from aac_app.clinic.simulation.client_times import client_times
    from aac_app.clinic.simulation.jobs import Setup
    from aac_app.profile.store import Profile

    if fit and not folder:
        raise ClinicError("--fit needs --profile, for the client's typing sessions.")
    with closing(Profile.snapshot(Path(folder)) if folder else Profile.temporary()) as profile:
        return Setup.of(profile, suggestions), client_times(profile, fit=fit, practised=practised)


@contextmanager
def _progress() -> Iterator[tuple[Callable[[int, int], None], Callable[[ModelStatus], None]]]:
    """A bar in a terminal, and elsewhere a line now and then."""
    from rich.console import Console
    from rich.progress import Progress

    console, told = Console(stderr=True), time.monotonic()
    bar = Progress(console=console, transient=True, disable=not console.is_terminal)

    def show(done: int, total: int) -> None:
        nonlocal told
        if not bar.tasks:
            bar.add_task("Simulating", total=total, completed=done)
            if done:
                console.out(f"sayso: resuming, with {done} of {total} steps done.", highlight=False)
        bar.update(bar.task_ids[0], completed=done, description="Simulating")
        if not console.is_terminal and time.monotonic() - told > LINE_EVERY_S:
            told = time.monotonic()
            console.out(f"sayso: {done} of {total} steps done.")

    def loading(status: ModelStatus) -> None:
        share = "" if status.progress is None else f" {status.progress:.0%}"
        bar.update(bar.task_ids[0], description=status.message + share)

    try:
        with bar:
            yield show, loading
    except KeyboardInterrupt:
        typer.echo("sayso: stopped. Run the same command to go on from here.", err=True)
        raise typer.Exit(130) from None
