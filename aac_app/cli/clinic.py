"""`sayso clinic`: sessions and their reports. A session is run by the keyboard that has the same profile open."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from aac_app.cli.profile import Folder, profile_folder
from aac_app.clinic import KEY_BY_KEY, Condition, Paper
from aac_app.clinic.live import MOST_PRACTICE, MOST_TRIALS, PRACTICE, TRIALS, Task

if TYPE_CHECKING:
    from aac_app.clinic.report.figures import Report
    from aac_app.clinic.report.tables import Table
    from aac_app.profile.store import Profile

app = typer.Typer()
PHRASES_HELP = "A .txt or .csv file, or one of Sayso's sets: everyday, care, short."
PaperOption = Annotated[Paper | None, typer.Option(case_sensitive=False, help="By default, this region's.")]
Overwrite = Annotated[bool, typer.Option("--replace", help="Write over files that exist.")]


@app.callback(invoke_without_command=True)
def open_clinic(context: typer.Context, profile: Folder = None) -> None:
    """For therapists: assess a client, and report. With no command, this opens the Clinic window."""
    from aac_app.cli.window import has_display

    if context.invoked_subcommand:
        return
    if not has_display():
        raise OSError("There is no display to open the Clinic window on. Without one, try: sayso clinic --help")
    from aac_app.clinic.clients import Clients
    from aac_app.shell.helper_window import run_window

    folder = _folder(context, profile)
    if not (profile or context.find_root().params.get("profile")):  # a keyboard makes way only for its own client
        folder = Clients(folder).on_the_keyboard()
    raise typer.Exit(run_window("Clinic", folder))


@app.command()
def start(
    context: typer.Context,
    profile: Folder = None,
    task: Annotated[Task, typer.Option(help="Copy phrases, or talk as usual.")] = Task.COPY,
    condition: Annotated[list[Condition] | None, typer.Option(help="Repeatable. By default, all but glance.")] = None,
    phrases: Annotated[str, typer.Option(help=PHRASES_HELP)] = "everyday",
    trials: Annotated[int, typer.Option(min=1, max=MOST_TRIALS, help="Messages in each condition.")] = TRIALS,
    practice: Annotated[int, typer.Option(min=0, max=MOST_PRACTICE, help="Unscored messages before them.")] = PRACTICE,
) -> None:
    """Ask the client, on their keyboard, to take part in a session."""
    from aac_app.clinic import actions
    from aac_app.clinic.phrases import read_phrases

    chosen = read_phrases(phrases)
    with _opened(context, profile, create=True) as opened:
        typer.echo(actions.start(opened, task, condition or KEY_BY_KEY, chosen, trials, practice))


@app.command()
def stop(context: typer.Context, profile: Folder = None) -> None:
    """End the open session, keeping its finished trials."""
    from aac_app.clinic import actions

    with _opened(context, profile) as opened:
        typer.echo(actions.stop(opened))


@app.command("list")
def list_sessions(context: typer.Context, profile: Folder = None) -> None:
    """List the sessions."""
    from aac_app.clinic.live.records import Records
    from aac_app.clinic.report.tables import sessions_table
    from aac_app.profile.store import Profile

    with closing(Profile.snapshot(_folder(context, profile))) as opened:
        sessions = Records(opened).sessions()
    if sessions:
        print_table(sessions_table(sessions))
    else:
        typer.echo("No sessions yet.")


@app.command()
def clients(context: typer.Context, profile: Folder = None) -> None:
    """List the clients, each with the folder to give as --profile."""
    from aac_app.clinic.clients import Clients

    for client in Clients(_folder(context, profile)).all():
        typer.echo(f"{client.name}{' (archived)' * client.identity.archived}\t{client.folder}")


@app.command()
def delete(context: typer.Context, session: int, profile: Folder = None) -> None:
    """Erase a session, from the automatic backups too."""
    from aac_app.clinic import actions
    from aac_app.profile.storage.damaged import erasure_warning

    with _opened(context, profile) as opened:
        erasure = actions.erasure(opened, [session])
        if warning := erasure_warning(opened.folder):
            typer.confirm(f"{warning} Go on?", abort=True)
        typer.echo(erasure.agree())


@app.command("phrases")
def show_phrases(source: Annotated[str, typer.Argument(help=PHRASES_HELP)]) -> None:
    """Print phrases as a session would use them, each after its prompt and a tab."""
    from aac_app.clinic.phrases import read_phrases

    for phrase in read_phrases(source):
        typer.echo(f"{phrase.prompt}\t{phrase.text}".lstrip())


@app.command()
def report(
    context: typer.Context,
    files: Annotated[
        list[Path] | None, typer.Argument(help=".pdf, .docx, .html, .csv or .json. With none, it is printed.")
    ] = None,
    profile: Folder = None,
    session: Annotated[list[int] | None, typer.Option(help="Only this session. Repeatable.")] = None,
    client: Annotated[str, typer.Option(help="A name or code, in place of the client's name.")] = "",
    include_text: Annotated[bool, typer.Option("--include-text", help="Put in the text of messages.")] = False,
    simulation: Annotated[Path | None, typer.Option(help="Add what `sayso simulate --json` printed.")] = None,
    paper: PaperOption = None,
    overwrite: Overwrite = False,
) -> None:
    """Report the sessions' figures."""
    from aac_app.clinic import actions
    from aac_app.clinic.report.files import read_simulation
    from aac_app.clinic.report.summary import summary_text
    from aac_app.clinic.report.tables import visit_table, weeks_table
    from aac_app.profile.store import Profile

    check_reports(files or (), overwrite)
    simulated = read_simulation(simulation) if simulation else None
    with closing(Profile.snapshot(_folder(context, profile))) as opened:
        made = actions.report(opened, session or (), simulated, client=client, include_text=include_text)
    for file in files or ():
        save(made, file, paper)
    if not files:
        typer.echo(summary_text(made))
        for visit in made.latest:
            print_table(visit_table(visit)._replace(title=visit.heading))
        if made.weeks:
            print_table(weeks_table(made.weeks)._replace(title="Everyday use"))


@app.command()
def funding(
    context: typer.Context,
    files: Annotated[list[Path], typer.Argument(help=".docx or .pdf.")],
    profile: Folder = None,
    paper: PaperOption = None,
    overwrite: Overwrite = False,
) -> None:
    """Save the funding report, with what has been written for it in the Clinic window."""
    from aac_app.clinic.report.files import PAGED, check_destination, save_document
    from aac_app.clinic.report.funding import document_for
    from aac_app.profile.store import Profile
    from aac_app.ui.clinic.pdf import local_paper, to_pdf

    for file in files:
        check_destination(file, PAGED)
    check_reports(files, overwrite)
    with closing(Profile.snapshot(_folder(context, profile))) as opened:
        document = document_for(opened)
    for file in files:
        save_document(document, file, paper or local_paper(), to_pdf)
        typer.echo(f"Saved {file}", err=True)


@app.command()
def assess(context: typer.Context, profile: Folder = None) -> None:
    """Ask the client, on their keyboard, to take the dwell assessment."""
    from aac_app.clinic import actions

    with _opened(context, profile, create=True) as opened:
        typer.echo(actions.assess_dwell(opened))


def check_reports(files: Iterable[Path], overwrite: bool) -> None:
    """Before any work is done, and before any of them is written."""
    from aac_app.clinic.report.files import check_destination

    for file in files:
        check_destination(file)
        if file.exists() and not overwrite:
            raise FileExistsError(f"{file} already exists. Choose another name, or add --replace.")


def save(made: "Report", file: Path, paper: Paper | None = None) -> None:
    from aac_app.clinic.report.files import save_report
    from aac_app.ui.clinic.pdf import local_paper, to_pdf

    save_report(made, file, paper or local_paper(), to_pdf)
    typer.echo(f"Saved {file}", err=True)


def print_table(content: "Table") -> None:
    from rich.box import SIMPLE_HEAD
    from rich.console import Console
    from rich.table import Table

    table = Table(*content.headings, title=content.title, caption=content.note, box=SIMPLE_HEAD)
    for row in content.rows:
        table.add_row(*row)
    Console(markup=False).print(table)


def _folder(context: typer.Context, given: Path | None) -> Path:
    return profile_folder(context, given or (context.parent and context.parent.params.get("profile")) or None)


@contextmanager
def _opened(context: typer.Context, given: Path | None, *, create: bool = False) -> Iterator["Profile"]:
    from aac_app.profile.store import Profile, require_profile

    folder = _folder(context, given)
    if not create:
        require_profile(folder)
    with closing(Profile.open(folder)) as profile:
        yield profile
