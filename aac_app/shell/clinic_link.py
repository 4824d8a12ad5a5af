"""Which client the Clinic window has open, and keeping the gaze keyboard on the same one."""

import sys
from contextlib import closing
from pathlib import Path

from PySide6.QtCore import QProcess

from aac_app.clinic.clients import Clients
from aac_app.profile.store import Profile
from aac_app.shell.channel import Line
from aac_app.shell.channel_messages import OpenClient
from aac_app.ui.clinic.window import ClinicWindow

WAIT_MS = 200


class ClinicLink:
    def __init__(self, folder: Path, first_folder: Path | None = None) -> None:
        self._clients, self._folder = Clients(first_folder or folder), folder
        self._next: Path | None = folder

    def take_next(self) -> Path | None:
        """The profile to show. None once the window has been closed with no other client chosen."""
        folder, self._next = self._next, None
        if folder and folder != self._folder:
            self._folder = folder
            self._change_keyboard()
        return folder

    def make_window(self, profile: Profile) -> ClinicWindow:
        window = ClinicWindow(profile, self._clients)

        def change_to(folder: Path) -> None:
            if window.close():
                self._next = folder

        window.client_chosen.connect(change_to)
        window.keyboard_wanted.connect(self._bring_keyboard)
        return window

    def _bring_keyboard(self) -> None:
        if not self._change_keyboard():
            QProcess.startDetached(sys.executable, ["-P", "-m", "aac_app", "--profile", str(self._folder.absolute())])

    def _change_keyboard(self) -> bool:
        """False if no keyboard is open, on any client's profile."""
        for open_on in (self._folder, *self._clients.folders()):
            line = Line()
            with closing(line.socket):
                if line.reach(open_on) or (line.socket.isValid() and line.socket.waitForConnected(WAIT_MS)):
                    line.send(OpenClient(str(self._folder.absolute())))
                    line.socket.waitForBytesWritten(WAIT_MS)
                    return True
        return False
