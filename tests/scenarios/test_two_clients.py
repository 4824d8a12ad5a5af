"""A therapist's caseload, in the real Clinic window and at the real keyboard."""

import json
import time
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest
from PySide6.QtWidgets import QFileDialog, QTableView

from aac_app.clinic import Condition
from aac_app.clinic.live.days import Day, add_days
from aac_app.clinic.report.funding import LONGEST_NOTE
from aac_app.clinic.wording import day_in_words
from aac_app.profile.owner import clients_folder
from aac_app.profile.store import Profile
from aac_app.settings.schema import Settings
from aac_app.shell.channel import Line
from aac_app.shell.clinic_link import ClinicLink
from aac_app.shell.messages import Launch
from predictors.initials import comparable, initials
from tests.support.clinic import groups_to, move_back, pdf_pages, word_text
from tests.support.clinician import Clinician
from tests.support.desktop import running_sayso
from tests.support.gazing import AppGazer
from tests.support.waiting import wait_until

ANN, BOB = "Ann <b>O’Shea</b> & Co", "=Bob Łukasz"
PHRASES = "Ox zips\nElk jab\nYak vex\nImp fez\n"
"""Nothing that their initials could be taken for."""


class Therapist(Clinician):
    """At the window as `sayso clinic` runs it, except that the test opens the keyboard."""

    def __init__(self, folder):
        self._link = ClinicLink(folder)
        self._open_next()

    def _open_next(self):
        super().__init__(self._link.take_next(), self._link.make_window)
        self.window.keyboard_wanted.disconnect()

    def change_client(self, button):
        self.press(button)
        self.profile.close()
        self._open_next()

    def add(self, name):
        self.open_tab("Clients")
        self.fill({"Name": name})
        self.change_client("Add")

    def pick(self, name):
        self.open_tab("Clients")
        table = self.find("Clients", QTableView)
        table.selectRow([client.name for client in table.items].index(name))

    def open(self, name):
        self.pick(name)
        self.change_client("Open")

    def start(self, phrases, trials, *conditions):
        self.open_tab("Typing session")
        self.find("Phrases").use_file(phrases)
        self.find("Messages in each way").setValue(trials)
        self.find("Practice messages first").setValue(0)
        for condition in Condition:
            self.find(condition.label).setChecked(condition in conditions)
        self.press("Start session")

    def reports(self, folder):
        """The figures, and the text of the typing report and of the funding report in both formats."""
        folder.mkdir()
        self.open_tab("Typing report")
        for suffix in "json", "pdf":
            self.save_typing_report(folder / f"typing.{suffix}")
        self.open_tab("Funding report")
        self.choose_file("Save PDF…", folder / "funding.pdf")
        self.choose_file("Save Word file…", folder / "funding.docx")
        texts = [" ".join(pdf_pages(folder / f"{name}.pdf")) for name in ("typing", "funding")]
        return json.loads((folder / "typing.json").read_bytes()), [*texts, word_text(folder / "funding.docx")]


class Visitor(AppGazer):
    def agree(self):
        wait_until(lambda: self.composer.session_keys)
        self.look(self.at(5, 0.5), 3.2)
        self.select("session:yes")

    def select(self, *ids):
        for target_id in ids:
            for group in groups_to(self.composer, target_id):
                super().select(group)
            super().select(target_id)

    def hush(self):
        with self.composer.updating():
            self.composer.services.sounds.stop()  # the last phrase plays in real time, in which no time has passed

    def press(self, *ids):
        for target_id in ids:
            self.look(target_id, 1.5)
            self.window.switched.emit()

    def speak(self):
        self.hush()
        self.select("speak")

    def spell(self, hesitation=0):
        """Returns the characters and the seconds."""
        self.select("session:start")
        start, text = self.now, comparable(self.composer.copying.phrase)
        for character in text:
            self.look(self.at(5, 0.5), hesitation * self.random.uniform(0.5, 1.5))
            self.select(f"key:{character.replace(' ', 'space')}")
        self.speak()
        return len(text), self.now - start

    def take_first_sentence(self):
        self.select("session:start")
        self.select(*(f"key:{key}" for key in initials(self.composer.copying.phrase)))
        wait_until(lambda: not self.composer.busy and self.composer.suggestions.sentences.first)
        self.select("sentence:0")
        self.speak()


def speed(trials):
    return sum(characters for characters, _ in trials) / 5 / (sum(seconds for _, seconds in trials) / 60)


@pytest.fixture
def therapist(qapp, folder, clients):
    with closing(Therapist(folder)) as person:
        yield person


def test_two_clients_through_two_visits(therapist, tmp_path):
    (phrases := tmp_path / "phrases.txt").write_text(PHRASES)
    ann = []
    for visit, (change_to, hesitation) in enumerate(((therapist.add, 0.1), (therapist.open, 1.5))):
        change_to(ANN)
        move_back(therapist.profile, 30)
        therapist.start(phrases, 3, Condition.LETTERS)
        with closing(Visitor(therapist.profile.folder, Launch(dwell_ms=400))) as client:
            client.agree()
            assert any(notice.title.startswith("Ann") for notice in client.composer.notices.all())
            ann.append(speed([client.spell(hesitation) for _ in range(3)]))
        change_to(BOB)
        assert therapist.find("Open client").text() == BOB and BOB in therapist.window.windowTitle()
        move_back(therapist.profile, 30)
        therapist.start(phrases, 3 + 2 * visit, Condition.INITIALS)
        with closing(Visitor(therapist.profile.folder, Launch(dwell_ms=400))) as client:
            client.agree()
            client.select(*["session:skip"] * visit)
            for _ in range(3 + visit):
                client.take_first_sentence()

    report, texts = therapist.reports(tmp_path / "bob")
    results = [visit["results"][0] for visit in report["visits"]]
    assert [(each["trials"], each["right"], each["skipped"]) for each in results] == [(3, 0, 0), (4, 0, 1)]
    assert [each["measures"]["wpm"]["value"] for each in results] == [0, 0]
    for text in texts:
        assert BOB in text and "0 of 4 right, 1 skipped" in text and "Too many phrases were wrong" in text
        assert not any(claim in text for claim in ("fastest", "decline", "O’Shea", "Letters only"))

    therapist.open(ANN)
    report, texts = therapist.reports(tmp_path / "ann")
    first, latest = (visit["results"][0]["measures"]["wpm"]["value"] for visit in report["visits"])
    assert [first, latest] == pytest.approx(ann, abs=0.03) and latest < 0.6 * first
    assert {(trial["ran_with"]["tracker"], trial["outcome"]) for trial in report["trials"]} == {("pointer", "right")}
    assert f"{day_in_words(time.time())}. • Letters only: {latest:.1f} words a minute (3 of 3 right)" in texts[0]
    for text in texts:
        assert (
            f"fell from {first:.1f} words a minute (3 of 3 right) to {latest:.1f} (3 of 3 right), a clear decline"
            in text
        )
        assert ANN in text and "Łukasz" not in text and "Initials" not in text
        assert "dwell of 0.4 s" in text and "0.8 s" not in text  # this run's time, not the saved one


def test_archiving_hides_a_client_and_keeps_everything(therapist):
    therapist.add("Ann")
    therapist.open_tab("Funding report")
    therapist.fill({"Date of birth": "3 May 1961"})
    therapist.add("Bob")  # before the pause after which it would be saved
    therapist.open_tab("Funding report")
    assert therapist.find("Date of birth").text() == ""
    therapist.pick("Ann")
    therapist.press("Archive")
    therapist.fill({"Name": " ANN "})
    therapist.press("Add")
    assert "Ann (archived) already" in therapist.status
    with pytest.raises(ValueError, match="not in list"):
        therapist.pick("Ann")
    therapist.find("Show archived").setChecked(True)
    therapist.open("Ann")
    therapist.open_tab("Funding report")
    assert therapist.find("Date of birth").text() == "3 May 1961"


def test_a_comparison_by_real_switch_and_eyes_is_applied_with_agreement_and_undone(therapist, folder):
    therapist.open_tab("Access")
    therapist.press("Compare ways of selecting…")
    for name in "Dwell 0.4 s", "Look and press":
        therapist.find(name).setChecked(True)
    therapist.find("Usual settings").setChecked(False)
    therapist.find("Spell, with no suggestions").setChecked(True)
    therapist.find("Phrases with each").setValue(3)
    (phrases := folder.parent / "phrases.txt").write_text("Hi\nNo\nOk\nUp")
    therapist.find("Phrases").use_file(phrases)
    therapist.press("Start comparing")
    with closing(Visitor(folder)) as client:
        client.agree()
        while client.composer.session_keys:
            screen = client.composer.screen
            client.select(next(filter(screen.target, ("session:start", "session:ready", "session:answer:1"))))
            if copying := client.composer.copying:
                client.hush()
                choose = client.press if client.composer.settings.gaze.method == "switch" else client.select
                choose(*(f"key:{key}" for key in copying.phrase.lower()), "speak")
        wait_until(lambda: therapist.find("Apply").text() == "Apply dwell 0.4 s")
        therapist.press("Apply")
        wait_until(lambda: client.composer.session_keys)
        assert therapist.profile.settings().gaze.dwell_ms == 0
        client.hush()
        client.look(client.at(5, 0.5), 3.2)
        client.select("question:yes")
        wait_until(lambda: "The client agreed" in therapist.find("The client’s answer").text())
        assert client.composer.settings.gaze.dwell_ms == 400
        therapist.press("Undo")
        wait_until(lambda: client.composer.settings.gaze.dwell_ms == 0)


def test_glance_and_large_keys_go_through_a_whole_comparison(therapist, folder):
    therapist.pick("This computer’s own user")
    therapist.press("Rename…")
    therapist.fill({"The client’s name, or a code for them": "Ann"})
    therapist.press("Rename")
    therapist.open_tab("Access")
    therapist.press("Compare ways of selecting…")
    for name in "Glance", "Large keys":
        therapist.find(name).setChecked(True)
    therapist.find("Usual settings").setChecked(False)
    therapist.find("Phrases with each").setValue(3)
    (phrases := folder.parent / "phrases.txt").write_text("Thank you\nI am cold\nHelp me\nCome here")
    therapist.find("Phrases").use_file(phrases)
    therapist.press("Start comparing")
    with closing(Visitor(folder, Launch(dwell_ms=400))) as client:
        client.agree()
        composer, usual = client.composer, client.composer.settings
        while composer.session_keys:
            client.select(next(filter(composer.screen.target, ("session:start", "session:ready", "session:answer:1"))))
            if not (copying := composer.copying):
                continue
            client.hush()
            if composer.settings.display.large_keys:
                client.select(*(f"key:{key.replace(' ', 'space')}" for key in copying.phrase.lower()))
            else:
                client.glance_over(copying.phrase)
                client.read()
                wait_until(lambda: not composer.suggestions.busy)
                client.read()
                client.select("sentence:0")
            client.speak()
        assert composer.settings == usual
    wait_until(lambda: therapist.find("Apply").text() == "Apply glance")
    report, (text, *_) = therapist.reports(folder.parent / "reports")
    results = {each["label"]: each for each in report["visits"][0]["results"]}
    assert [each["right"] for each in results.values()] == [3, 3]
    assert "large keys" in results["Large keys"]["ran_with"][0] and "glance with" in results["Glance"]["ran_with"][0]
    assert "The trials support selecting by glance" in text


def test_notes_that_cannot_be_saved_are_left_only_after_a_question(therapist, clients):
    clients.add("Ann", Settings())
    therapist.open_tab("Funding report")
    therapist.fill({"Date of birth": "x" * (LONGEST_NOTE + 1)})
    therapist.press("Close")
    assert "“Date of birth” is not saved" in therapist.status
    therapist.confirm("Go back")
    therapist.pick("Ann")
    therapist.press("Open")
    assert therapist.window.isVisible()
    therapist.confirm("Change client anyway")
    assert not therapist.window.isVisible()


def test_every_tab_fits_below_the_keys_of_a_small_screen(therapist):
    therapist.window.resize(1264, 432)
    for at in range(therapist.window.tabs.count()):
        therapist.window.tabs.setCurrentIndex(at)
        wait_until(lambda: not therapist.window.tabs.currentWidget().verticalScrollBar().maximum())
    therapist.find("Sections").setCurrentRow(1)
    upper, lower = map(therapist.find, ("Communication impairment", "Anticipated course"))
    wait_until(lambda: upper.height() > 50 and upper.geometry().bottom() < lower.y())


def test_a_code_replaces_the_name_in_the_files_name_too(therapist):
    therapist.add("Ann")
    with therapist.profile.transaction() as database:
        add_days(database, [Day(date.today(), "home", 1, 10, 10, 0, 10, 0)])
    therapist.open_tab("Typing report")
    therapist.fill({"Code": "Case 7/b"})
    therapist.press("Save PDF…")
    (suggested,) = therapist.window.findChild(QFileDialog).selectedFiles()
    assert Path(suggested).name.startswith("Case 7_b typing report")


def test_the_profile_that_sayso_was_started_on_stays_in_the_list(qapp, clients, tmp_path):
    Profile.open(elsewhere := tmp_path / "elsewhere").close()
    ann = clients.add("Ann", Settings())
    with closing(Clinician(ann, ClinicLink(ann, elsewhere).make_window)) as therapist:
        assert [client.folder for client in therapist.find("Clients", QTableView).items] == [elsewhere, ann]


def test_the_running_keyboard_follows_the_open_client(therapist, folder, tmp_path):
    with running_sayso(folder, tmp_path / "events.jsonl") as desktop:
        first = desktop.window_process()
        desktop.settled_targets()
        line = Line()
        wait_until(lambda: line.reach(folder))
        therapist.add("Ann")
        desktop.window_process(other_than=first)
        assert therapist.profile.folder.parent == clients_folder()
        other = Line()
        wait_until(lambda: other.reach(therapist.profile.folder))
        assert not Line().reach(folder)
