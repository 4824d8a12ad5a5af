"""The Clinic window. It shows one client, and is made afresh for another, so that nothing can be left over."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal

from aac_app.clinic.clients import Clients, shown_name
from aac_app.profile.owner import identity
from aac_app.profile.schema import ProfileError
from aac_app.profile.store import Profile, default_folder
from aac_app.ui.clinic.access import AccessTab
from aac_app.ui.clinic.clients import ClientsTab
from aac_app.ui.clinic.diary import DiaryTab
from aac_app.ui.clinic.everyday import EverydayTab
from aac_app.ui.clinic.funding import FundingTab
from aac_app.ui.clinic.reports import ReportTab
from aac_app.ui.clinic.sessions import SessionTab
from aac_app.ui.clinic.simulation import SimulationTab
from aac_app.ui.forms.widgets import named, note
from aac_app.ui.forms.window import TabbedWindow

NAME_WIDTH = 240


class ClinicWindow(TabbedWindow):
    client_chosen = Signal(Path)
    keyboard_wanted = Signal()
    """Something has been asked of the client, for which their keyboard must be open."""

    def __init__(self, profile: Profile, clients: Clients | None = None) -> None:
        super().__init__(profile, "Clinic")
        session = self.session
        listing = ClientsTab(session, clients or Clients(profile.folder or default_folder()))
        listing.chosen.connect(self._change_client)
        asking = AccessTab(session), SessionTab(session), EverydayTab(session)
        for tab in asking:
            tab.asked.connect(self.keyboard_wanted)
        simulation, self._funding = SimulationTab(session), FundingTab(session)
        self._name = named(note("", "heading"), "Open client")
        self._name.setWordWrap(False)
        self._name.setContentsMargins(6, 0, 16, 10)
        self.tabs.setCornerWidget(self._name, Qt.Corner.TopLeftCorner)
        self.lay_out([listing, *asking, DiaryTab(session), simulation, ReportTab(session, simulation), self._funding])
        session.changed.connect(self._show_name)
        self._show_name()

    def _change_client(self, folder: Path) -> None:
        change = partial(self.client_chosen.emit, folder)
        if unsaved := self._funding.unfinished():
            self._funding.ask_first(unsaved, "Change client anyway", change, refusal="Go back")
        else:
            change()

    def _show_name(self) -> None:
        try:
            name = shown_name(identity(self.session.profile), self.session.profile.folder)
        except ProfileError:
            return
        self.setWindowTitle(f"{name} – Sayso clinic")
        self._name.ensurePolished()
        self._name.setText(self._name.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, NAME_WIDTH))
