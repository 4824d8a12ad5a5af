"""The Clinic window: start a session, simulate, and report."""

from PySide6.QtGui import QCloseEvent

from aac_app.profile.store import Profile
from aac_app.ui.clinic.reports import ReportTab
from aac_app.ui.clinic.sessions import SessionTab
from aac_app.ui.clinic.simulation import SimulationTab
from aac_app.ui.setup.tab import TabbedWindow


class ClinicWindow(TabbedWindow):
    def __init__(self, profile: Profile) -> None:
        super().__init__(profile, "Clinic")
        self._simulation = SimulationTab(self.session)
        self.lay_out([SessionTab(self.session), self._simulation, ReportTab(self.session, self._simulation)])

    def closeEvent(self, event: QCloseEvent) -> None:
        self._simulation.stop()
        super().closeEvent(event)
