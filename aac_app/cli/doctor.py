"""`sayso doctor`: check each part, and say what to do."""

import typer

from aac_app.cli.profile import Folder, profile_folder

COLOURS = {"ok": "green", "note": "yellow", "PROBLEM": "red"}


def doctor(context: typer.Context, profile: Folder = None) -> None:
    """Check the tracker, audio, voices, model and profile, and say what to do."""
    from aac_app.shell.doctor import Verdict, examine

    verdicts = set()
    for part, finding in examine(profile_folder(context, profile)):
        verdicts.add(finding.verdict)
        mark = typer.style(f"{finding.verdict.value:<8}", fg=COLOURS[finding.verdict.value])
        typer.echo(f"{mark} {part:<8} {finding.text}")
    raise typer.Exit(int(Verdict.PROBLEM in verdicts))
