"""The Tracker tab: where gaze comes from, whether the keyboard sees it, and the way to its accuracy check."""

from PySide6.QtCore import QTimer

from aac_app.gaze.feed import POINTER
from aac_app.gaze.sources import SourceState, SourceStatus
from aac_app.ui.forms.tab import Tab
from aac_app.ui.forms.widgets import button, column, named, note, row, show_as, side_by_side
from aac_app.ui.forms.workspace import Workspace
from aac_app.ui.setup.setting_menus import SettingMenus

SILENT_MS = 3000
SOURCES = {
    POINTER: "The pointer (most trackers)",
    "tobii": "Tobii Pro",
    "gazepoint": "Gazepoint",
    "dasher": "A bridge for Dasher",
    "replay": "A recording",
}
METHODS = {
    "dwell": "Dwell (keep looking at a key)",
    "glance": "Glance (look quickly over the letters)",
    "switch": "Look and press (a switch)",
    "scan": "Scanning (press a switch as keys light up)",
}
ADVICE = {
    POINTER: "This suits PCEye, I-Series, Irisbond, EyeTech, Alea and head mice. Calibrate the tracker in its own "
    "software, and set it to move the pointer.",
    "tobii": "This is only for Tobii Pro Spectrum, Fusion and Spark. Fill in Tobii Python under Settings, Gaze.",
    "gazepoint": "Start Gazepoint Control, and calibrate there.",
    "dasher": "Close Dasher, and start the tracker’s bridge program.",
    "replay": "Fill in Replay file under Settings, Gaze.",
}
TRY_IT = "Let go of the mouse, and ask the user to look at Yes, above this window. Sayso should say it."
NO_KEYBOARD = "Sayso’s keyboard is not open. Open it to try the tracker, or go on and try it later."


class TrackerTab(Tab):
    title = "Tracker"
    introduction = (
        "Tell Sayso how the user selects. If the tracker already moves the pointer, there is nothing to change."
    )

    def __init__(self, session: Workspace) -> None:
        super().__init__(session)
        names = "gaze.source", "gaze.method", "gaze.dwell_ms", "display.large_keys"
        self._menus = SettingMenus(session, *names, labels={"gaze.source": SOURCES, "gaze.method": METHODS})
        self._advice, self._status = note(), named(note(), "Tracker’s state")
        self._try_it = note(TRY_IT, "")
        self._check = button("Check accuracy", session.check_wanted.emit)
        self._about_check = note(
            "If keys are hard to hit, choose Check accuracy. The user looks at nine dots, and Sayso corrects the aim. "
            "Press F2 afterwards to come back here."
        )
        self._silence = QTimer(self, singleShot=True, interval=SILENT_MS)
        self._silence.timeout.connect(self._miss_keyboard)
        session.tracker_seen.connect(self._show_status)
        right = column(self._status, self._try_it, self._about_check, row(self._check, None), None)
        self.body.addLayout(side_by_side(column(self._menus, self._advice, None), right, (1, 1)), 1)
        self._show_status(None)

    def refresh(self) -> None:
        self._menus.refresh()
        self._advice.setText(ADVICE.get(self.session.settings.current.gaze.source, ""))

    def _miss_keyboard(self) -> None:
        """It only answers a window that someone is at."""
        if self.isActiveWindow():
            self._show_status(None)
        else:
            self._silence.start()

    def _show_status(self, status: SourceStatus | None) -> None:
        for part in self._try_it, self._about_check, self._check:
            part.setVisible(status is not None)
        if status:
            self._silence.start()
        show_as(self._status, *_described(status))


def _described(status: SourceStatus | None) -> tuple[str, str]:
    """A line, and its role."""
    if status is None:
        return NO_KEYBOARD, "doubt"
    if status.source == POINTER:  # which cannot tell the eyes from the caregiver's mouse
        return "Sayso follows the pointer.", "done"
    if status.state is SourceState.TRACKING:
        return "The tracker sees the eyes.", "done"
    if status.state is SourceState.EYES_LOST:
        return "The tracker is connected, but sees no eyes. Aim it at the face.", "doubt"
    return status.message or "Looking for the tracker…", "problem" if status.message else "doubt"
