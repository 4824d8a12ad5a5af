"""A clinician and a client, each at their real window."""

import csv
import json
import re
import subprocess
import sys
from contextlib import closing

import pytest

from aac_app.clinic import KEY_BY_KEY, Condition
from aac_app.clinic.live import Task
from aac_app.clinic.live.records import Records
from aac_app.clinic.phrases import Phrase
from aac_app.profile.store import Profile
from predictors.initials import comparable
from tests.support.clinician import Clinician
from tests.support.display import require
from tests.support.gazing import AppGazer
from tests.support.waiting import wait_until


class Copier(AppGazer):
    def pick(self, kind, text):
        def offered():
            keys = (key for key in self.composer.screen.targets if key.id.startswith(kind))
            return next((key.id for key in keys if comparable(key.label) == text), None)

        wait_until(lambda: not self.composer.busy and offered())
        self.select(offered())

    def copy(self, condition):
        """Returns the selections and seconds that it took."""
        self.select("session:start")
        count, start = len(self.selected), self.now
        if condition is Condition.LETTERS:
            self.select(*(f"key:{key}" for key in "thanx"), "backspace", "key:k", "key:space")
            self.freeze(2)
            self.select("key:y", "key:o", "key:i")
        elif condition is Condition.WORDS:
            self.select("key:t", "key:h", "key:a")
            self.pick("word", "thank")
            self.pick("word", "you")
        else:
            self.select("key:t", "key:y")
            wait_until(lambda: not self.composer.busy)
            self.look(self.at(5, 1.6), 1.5)
            self.pick("sentence", "thank you")
        with self.composer.updating():
            self.composer.services.sounds.stop()  # the last phrase plays in real time, in which no time has passed
        self.select("speak")
        return len(self.selected) - count, self.now - start


@pytest.fixture
def clinician(qapp, folder, clients):
    with closing(Clinician(folder)) as person:
        yield person


def read_sessions(folder):
    with closing(Profile.snapshot(folder)) as profile:
        return Records(profile).sessions()


def sayso(*arguments):
    return subprocess.run([sys.executable, "-m", "aac_app", *map(str, arguments)], capture_output=True, text=True)


def test_a_glanced_phrase_is_counted_and_leaves_the_way_of_selecting_as_it_was(qapp, folder):
    with closing(Profile.open(folder)) as profile:
        Records(profile).request(Task.COPY, [Condition.GLANCE], [Phrase(text="Open the window.")], 1, 0)
    with closing(Copier(folder)) as client:
        wait_until(lambda: client.composer.session_keys)
        client.look(client.at(5, 0.5), 4)
        client.select("session:yes", "session:start")
        start = client.now
        client.glance_over("open the window")
        client.read()
        wait_until(lambda: not client.composer.suggestions.busy)
        client.read()
        client.select("say:0")
        assert client.composer.settings.gaze.method == "dwell"
    (trial,) = read_sessions(folder)[0].scored
    assert (trial.step.condition, comparable(trial.text)) == (Condition.GLANCE, "open the window")
    assert (trial.counts.selections, trial.counts.taken, trial.counts.not_fixed) == (1, 1, 0)
    assert trial.counts.seconds == pytest.approx(client.now - start, abs=0.1)


def test_a_whole_session_and_its_reports(clinician, folder, tmp_path):
    (tmp_path / "phrases.csv").write_text("Prompt,Phrase\n=<b>Here is your tea.,Thank you.\n")
    clinician.open_tab("Typing session")
    clinician.find("Phrases").use_file(tmp_path / "phrases.csv")
    clinician.find("Messages in each way").setValue(1)
    clinician.press("Start session")
    took = {}
    with closing(Copier(folder)) as client:
        wait_until(lambda: client.composer.session_keys)
        client.look(client.at(5, 0.5), 4)
        client.select("session:yes")
        for number, (condition, _) in enumerate(read_sessions(folder)[0].plan.order):
            if number:
                client.select("session:ready")
            client.copy(Condition.LETTERS)  # the practice, which must not count
            took[condition] = client.copy(condition)
        assert client.composer.profile.stored.lessons() == []

    clinician.window.showNormal()
    wait_until(lambda: "Finished" in clinician.find("Progress").text())
    clinician.open_tab("Typing report")
    for suffix in "json", "pdf", "html", "csv":
        clinician.save_typing_report(tmp_path / f"report.{suffix}")
    report = json.loads((tmp_path / "report.json").read_text())
    found = {
        name: {m: e and e["value"] for m, e in each["measures"].items()}
        for name, each in report["tasks"]["copy"].items()
    }
    for condition in KEY_BY_KEY[1:]:
        selections, seconds = took[condition]
        assert found[condition]["wpm"] == pytest.approx(len("Thank you") / 5 / (seconds / 60), abs=0.01)
        assert found[condition]["savings"] == pytest.approx(100 * (1 - selections / 10), abs=0.01)
        assert found[condition]["selections_per_character"] == pytest.approx(selections / 9, abs=0.01)
    assert (found["letters"]["wpm"], found["letters"]["savings"]) == (0, None)  # "Thank yoi"
    assert [selections for selections, _ in map(took.get, KEY_BY_KEY)] == [12, 6, 4, 4]
    assert (found["letters"]["corrected_errors"], found["letters"]["uncorrected_errors"]) == (10, 10)
    assert found["letters"]["tracking_loss"] == pytest.approx(100 * 2 / took["letters"][1], abs=2)
    assert (found["both"]["corrected_errors"], found["both"]["tracking_loss"]) == (0, 0)
    assert found["initials"]["reading_seconds"] == pytest.approx(1.5, abs=0.1)
    assert all(0 < region["distance"] < 0.1 for region in report["visits"][0]["gaze"] if not region["wrong"])

    html = (tmp_path / "report.html").read_text(encoding="utf-8")
    require("pdftotext")
    pdf = subprocess.run(["pdftotext", tmp_path / "report.pdf", "-"], capture_output=True, text=True, check=True).stdout
    for page in html, pdf:
        assert f"{found['both']['wpm']:.1f}" in page
    assert [source[:10] for source in re.findall(r'(?:src|href)="([^"]*)', html)] == ["data:image"] * html.count("<img")
    for text in html, pdf, json.dumps(report), (tmp_path / "report.csv").read_text(encoding="utf-8"):
        assert "Thank yo" not in text and "your tea" not in text

    files = tmp_path / "text.html", tmp_path / "text.csv"
    assert sayso("clinic", "report", *files, "--include-text", "--profile", folder).returncode == 0
    assert "=&lt;b&gt;Here is your tea." in files[0].read_text(encoding="utf-8")
    rows = list(csv.DictReader(files[1].read_text(encoding="utf-8-sig").splitlines()))
    assert (len(rows), rows[0]["prompt"], rows[0]["typed"]) == (8, "'=<b>Here is your tea.", "Thank yoi")
    assert (rows[0]["outcome"], rows[0]["tracker"], rows[0]["method"]) == ("wrong", "pointer", "dwell")

    fitted = sayso("simulate", "short", "--limit", 1, "--only", "wpm", "--fit", "--json", "--profile", folder)
    assert json.loads(fitted.stdout)["time_model"]["move_ms"] == pytest.approx(400, abs=100)


def test_the_window_simulates_and_the_report_says_so(clinician, tmp_path):
    clinician.open_tab("Simulation")
    clinician.find("Messages, at most").setValue(2)
    clinician.press("Simulate")
    wait_until(lambda: clinician.status.startswith("Done"), 120)
    letters = clinician.find("Simulated figures").items[0]
    clinician.open_tab("Typing report")
    assert "nothing to report" in clinician.find("Summary").toPlainText()
    clinician.find("Include the simulation").setChecked(True)
    assert clinician.find("Summary").toPlainText().startswith("Simulated, not measured")
    clinician.save_typing_report(tmp_path / "report.html")
    assert letters[:3:2] == ["Letters only", "0.0%"]  # it saves nothing
    assert "not from the client" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_a_session_from_the_command_line(folder):
    assert "letters only" in sayso("clinic", "--profile", folder, "start", "--condition", "letters").stdout
    assert "Waiting" in sayso("clinic", "list", "--profile", folder).stdout
    assert sayso("clinic", "stop", "--profile", folder).returncode == 0
    refused = sayso("clinic", "report", "--profile", folder)
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
    assert "nothing to report" in refused.stderr
