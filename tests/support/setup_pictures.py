"""The pictures of set-up in the caregiver's guide: python -m tests.support.setup_pictures

The family and its files are made up, and the recordings are tones. It needs Linux, for a speaker of its own.
"""

import os
import tempfile
from contextlib import closing
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.support.audio import sound_server
from tests.support.caregiver import Caregiver
from tests.support.importing import phrase_file, wav, write
from tests.support.pictures import save_small
from tests.support.waiting import wait_until

WIDTH, HEIGHT = 1264, 400
SHORT_HEIGHT = 298
CHAT = "12/03/24, 9:15 AM - Maria: Tea?\n12/03/24, 9:16 AM - Frank: Put the kettle on\n"


def save(helper, name, height=HEIGHT):
    QTest.qWait(100)  # for the layout to settle
    save_small(helper.window.grab().toImage().copy(0, 0, WIDTH, height), f"setup-{name}")


def go_through_the_guide(helper, old_device):
    helper.press("Next")
    wait_until(lambda: len(helper.find("Voices").items) > 1)
    save(helper, "voice")

    write(old_device, "Garden.phr", phrase_file(["Please water the tomatoes.", "Shut the gate."]))
    write(old_device, "Family.csv", "Name,Relationship,Sounds like\nMaria,wife,\nSiobhan,daughter,shiv awn")
    write(old_device, "Chat with Maria.txt", CHAT)
    helper.drop(old_device)
    wait_until(lambda: helper.find("Preview").items)
    helper.pick("Which sender is the user?", "Frank")
    save(helper, "import")
    helper.press("Add these")
    wait_until(lambda: helper.status.startswith("Imported"))


def add_people_words_and_phrases(helper):
    helper.open_tab("People")
    helper.fill({"Name": "Tom", "Relationship": "neighbour", "Notes": "Tom keeps bees. His dog is called Rolo."})
    save(helper, "people")
    helper.press("Add")

    helper.open_tab("Words")
    for word, sound in ("Biscuit", ""), ("Nuedexta", "new dex tah"):
        helper.fill({"Word or name": word, "Sounds like": sound})
        helper.press("Add")
    wait_until(lambda: "Nuedexta" in helper.find("Words offered").text())
    save(helper, "words")

    helper.open_tab("Phrases")
    helper.fill({"Phrase": "Has Biscuit had his walk?", "Page": "Garden"})
    helper.press("Add")
    wait_until(lambda: "Has Biscuit" in helper.find("Sentences offered").text())
    save(helper, "phrases")

    helper.open_tab("Pages")
    helper.click_row("Pages", 5)
    helper.click_row("Phrases on the page", 2)
    helper.press("Move the phrase up")
    save(helper, "pages")


def see_to_sound_and_backups(helper, folder):
    helper.open_tab("Recordings")
    for name, seconds in ("Good night, pet.wav", 1.6), ("I love you.wav", 1.2):
        helper.choose_file("Use a sound file…", write(folder, name, wav(440, seconds)))
    helper.click_row("Recordings", 0)
    save(helper, "recordings")
    for tab in "Listening", "Call", "Backup":
        helper.open_tab(tab)
        save(helper, tab.lower(), SHORT_HEIGHT)


if __name__ == "__main__":
    application = QApplication(["pictures", "-platform", "offscreen", "-style", "Fusion"])
    with tempfile.TemporaryDirectory() as scratch, sound_server() as sound:
        os.environ.update(PULSE_SERVER=sound.address, QT_AUDIO_BACKEND="pulseaudio")
        with closing(Caregiver(Path(scratch, "profile"))) as caregiver:
            caregiver.window.resize(WIDTH, HEIGHT)
            go_through_the_guide(caregiver, Path(scratch, "Old device"))
            add_people_words_and_phrases(caregiver)
            see_to_sound_and_backups(caregiver, Path(scratch))
