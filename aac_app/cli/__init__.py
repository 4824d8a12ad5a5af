"""The `sayso` command."""

import sys
from contextlib import suppress

from aac_app.shell.peer import WINDOW, Peer


def main() -> None:
    if sys.platform == "win32":
        import msvcrt

        # Gaze cannot close Windows's "has stopped working" box. Children inherit this.
        msvcrt.SetErrorMode(msvcrt.SEM_FAILCRITICALERRORS | msvcrt.SEM_NOGPFAULTERRORBOX)
    # The window's process loads Qt on one core while this one reads the command line on another.
    window, arguments = None, sys.argv[1:]
    if not arguments or (arguments[0].startswith("--") and "--help" not in arguments):
        with suppress(OSError):  # the supervisor tries again
            window = Peer(WINDOW)
    try:
        from aac_app.cli.commands import run

        run(window)
    finally:
        if window:
            window.kill()
