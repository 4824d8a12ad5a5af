"""The therapist's and the diary's pictures, of a made-up client: python -m tests.support.clinic_pictures"""

import tempfile
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

from PySide6.QtWidgets import QApplication, QDialog

from aac_app.clinic.clients import Clients
from aac_app.profile import store
from aac_app.settings.schema import Settings
from tests.support.clinician import Clinician
from tests.support.made_up_client import MadeUpClient
from tests.support.pictures import picture, save_small
from tests.support.talker import Talker

BELOW_THE_KEYS = 1264, 432
TABS = {
    "Clients": "clinic-clients",
    "Typing session": "clinic-session",
    "Everyday use": "clinic-everyday",
    "Speech diary": "diary-review",
    "Typing report": "clinic-report",
    "Funding report": "clinic-funding",
}


def save_widget(widget, name):
    QApplication.processEvents()
    save_small(widget.grab().toImage(), name)


def save_clinic_window(clients):
    clients.add("Bob Example", Settings())
    with closing(MadeUpClient(folder := clients.add("Ann Example", Settings()))) as ann:
        ann.make_everything_up()
    with closing(Clinician(folder)) as therapist:
        therapist.window.resize(*BELOW_THE_KEYS)
        for tab, name in TABS.items():
            therapist.open_tab(tab)
            save_widget(therapist.window, name)
        therapist.open_tab("Access")
        therapist.find("Session").setCurrentIndex(1)
        therapist.pick("Session", "Dwell assessment")
        save_widget(therapist.window, "clinic-dwell")
        therapist.press("Compare ways of selecting…")
        for way in "Large keys", "Look and press":
            therapist.find(way).setChecked(True)
        save_widget(therapist.window.findChild(QDialog), "clinic-compare")


def save_diary_check():
    user = Talker()
    user.select("more", "tools", "diary", "agree", "start-check")
    save_small(picture(user.composer.screen), "diary-check")


if __name__ == "__main__":
    application = QApplication(["pictures", "-platform", "offscreen", "-style", "Fusion"])
    with tempfile.TemporaryDirectory() as scratch, patch.object(store, "default_folder", lambda: Path(scratch, "own")):
        save_clinic_window(Clients(store.default_folder()))
    save_diary_check()
