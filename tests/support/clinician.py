"""Someone at the real Clinic window."""

from aac_app.ui.clinic.reports import OTHER_FORMATS
from aac_app.ui.clinic.window import ClinicWindow
from tests.support.caregiver import Caregiver


class Clinician(Caregiver):
    def __init__(self, folder, kind=ClinicWindow):
        super().__init__(folder, kind)

    def save_from_menu(self, button, action, file):
        self.press(button)
        self.pick_action(action)
        self.give_files(file)

    def save_typing_report(self, file):
        if file.suffix == ".pdf":
            self.choose_file("Save PDF…", file)
        else:
            self.save_from_menu("Other formats…", OTHER_FORMATS[file.suffix], file)
