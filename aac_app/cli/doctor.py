"""`sayso doctor`: check each part, and say what to do."""

from pathlib import Path
from typing import Annotated

import typer

COLOURS = {"ok": "green", "note": "yellow", "PROBLEM": "red"}


def doctor(
    profile: Annotated[Path | None, typer.Option(file_okay=False, help="The profile's folder.")] = None,
) -> None:
    """Check the tracker, audio, voices, model and profile, and say what to do."""
    from aac_app.lifeline.doctor import Verdict, examine
    from aac_app.profile.store import default_folder

    verdicts = set()
    for part, finding in examine(profile or default_folder()):
        verdicts.add(finding.verdict)
        mark = typer.style(f"{finding.verdict.value:<8}", fg=COLOURS[finding.verdict.value])
        typer.echo(f"{mark} {part:<8} {finding.text}")
    raise typer.Exit(int(Verdict.PROBLEM in verdicts))
