"""`sayso`: open the window."""

import os
import sys
import time
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer


def has_display() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))


def open_window(
    context: typer.Context,
    profile: Annotated[
        Path | None, typer.Option(file_okay=False, help="Keep everything in this folder, which is made if missing.")
    ] = None,
    dwell_ms: Annotated[
        int | None, typer.Option(min=100, max=5000, help="A fixed dwell time for letters, in this run only.")
    ] = None,
    events: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Append what the window shows and does, as JSON lines.")
    ] = None,
    replay: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="Take gaze from this CSV recording, in this run only."),
    ] = None,
    glance: Annotated[bool, typer.Option("--glance", help="Type by glancing, in this run only.")] = False,
    windowed: Annotated[bool, typer.Option("--windowed", help="Open in a window, not on the whole screen.")] = False,
    version: Annotated[bool, typer.Option("--version", help="Print Sayso's version.")] = False,
) -> None:
    """Speak by gaze. With no command, Sayso opens its keyboard."""
    if version:
        from importlib import metadata

        typer.echo(metadata.version("sayso-aac"))
        raise typer.Exit
    if context.invoked_subcommand:
        if context.obj:
            context.obj.kill()
        return
    if not has_display():
        raise OSError('There is no display to open the window on. Without one, try: sayso expand "hay"')

    from aac_app.shell.messages import Launch
    from aac_app.shell.supervisor import Supervisor, open_events

    launch = Launch(profile, dwell_ms, replay, not windowed, events, started_at=time.monotonic(), glance=glance)
    with open_events(events) if events else nullcontext() as file:
        Supervisor(launch, file).run(context.obj)
