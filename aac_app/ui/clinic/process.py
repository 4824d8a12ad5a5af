"""The Clinic window's process: `sayso clinic`, or a child of the keyboard."""

from aac_app.ui.clinic.window import ClinicWindow
from aac_app.ui.setup.process import run_as_child

if __name__ == "__main__":
    run_as_child(ClinicWindow)
