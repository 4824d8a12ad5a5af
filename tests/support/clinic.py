"""A client in a live session, and sessions made without a window."""

import random
import subprocess
from math import log
from statistics import NormalDist

import docx

from aac_app.clinic import Condition, actions
from aac_app.clinic.live import Task
from aac_app.clinic.live.pages import QUIET_S
from aac_app.clinic.live.records import Records
from aac_app.clinic.live.requests import SessionRequests
from aac_app.clinic.phrases import Phrase
from aac_app.clinic.report.recommendation import recommend
from aac_app.clinic.report.summary import summary_text
from aac_app.composer.two_step import opens_group
from aac_app.profile.store import Profile
from predictors.initials import comparable
from tests.support.display import require
from tests.support.typist import Typist

PHRASES = [Phrase(text="Thank you.", prompt="Here is your tea.")]


class Client(Typist):
    """Every selection takes a second: 0.4 s on the message, then 0.6 s on the key."""

    pause_s = 0.4

    def __init__(self, folder, predictions=None):
        super().__init__(predictions, Profile.open(folder))
        self.clinician = Profile.open(folder)
        self.records, self.requests, self.now = Records(self.clinician), SessionRequests(self.composer), 0.0

    def close(self):
        self.clinician.close()
        self.composer.profile.stored.close()

    def is_asked(self, conditions=(Condition.LETTERS,), phrases=PHRASES, task=Task.COPY, trials=1, practice=0):
        self.records.request(task, conditions, phrases, trials, practice)
        self.waits()

    def waits(self):
        self.requests.catch_up()
        self.look(None, 0)
        self.look(None, QUIET_S + 1)

    def look(self, point, seconds):
        self.now += seconds
        self.composer.gazed(self.now, point)

    def select(self, *ids):
        for target_id in ids:
            if self.composer.settings.display.large_keys:
                for group in groups_to(self.composer, target_id):
                    self.select(group)
            assert self.composer.screen.target(target_id), f"{target_id} is not on the screen"
            self.look((5, 0.5), self.pause_s)
            self.look(self.composer.screen.target(target_id).rect.centre, 0.6)
            super().select(target_id)

    def spell_phrase(self):
        self.select("session:start")
        self.type(comparable(self.composer.copying.phrase))
        self.select("speak")

    def report(self, sessions=(), **options):
        return actions.report(self.clinician, sessions, None, **{"client": "", "include_text": False, **options})

    @property
    def summary(self):
        return summary_text(self.report())

    @property
    def session(self):
        return self.records.sessions()[-1]

    @property
    def counts(self):
        return [trial.counts for trial in self.session.scored]


class Strays:
    """Someone whose stray looks have log-normal lengths, and select if they outlast the dwell."""

    def __init__(self, stray_ms, moving_s):
        self._lengths, self._moving_s = NormalDist(log(stray_ms), 0.3), moving_s

    def slip_rate(self, dwell_ms):
        return 0.005 + 0.4 * (1 - self._lengths.cdf(log(dwell_ms)))

    def seconds(self, dwell_ms):
        return self._moving_s + dwell_ms / 1000

    def speed(self, dwell_ms):
        return (1 - 2 * self.slip_rate(dwell_ms)) / self.seconds(dwell_ms)


def assess(client, person, answer_at=lambda dwell_ms: 1, seed=0):
    """Returns the recommendation, and the minutes that it took with 8 s for each page."""
    rng, composer, start, dwell_ms = random.Random(seed), client.composer, client.now, 0
    actions.assess_dwell(client.clinician)
    client.waits()
    client.select("session:yes")
    while composer.session_keys:
        client.look(None, 8)
        composer.select(
            "session:start" if composer.screen.target("session:start") else f"session:answer:{answer_at(dwell_ms)}"
        )
        while copying := composer.copying:
            dwell_ms, wanted, typed = composer.settings.gaze.dwell_ms, comparable(copying.phrase), client.text.lower()
            key = f"key:{wanted[len(typed) :][:1].replace(' ', 'space')}" if wanted.startswith(typed) else "backspace"
            key = "key:q" if rng.random() < person.slip_rate(dwell_ms) else "speak" if typed == wanted else key
            client.look(None, person.seconds(dwell_ms))
            composer.select(key)
    return recommend(client.report().visits[-1]), (client.now - start) / 60


def groups_to(composer, target_id):
    """The large keys that lead to this one, each as it is needed."""
    while not composer.screen.target(target_id):
        groups = (key for key in composer.screen.targets if opens_group(key) and key.action)
        yield next(key.id for key in groups if target_id in (member.id for member in key.action.args[0]))


def move_back(profile, days):
    """The sessions so far took place that long ago."""
    profile.run("UPDATE clinic_sessions SET started_at = started_at - ?", days * 86400)


def pdf_pages(file):
    require("pdftotext")
    text = subprocess.run(["pdftotext", "-layout", "-enc", "UTF-8", file, "-"], capture_output=True, check=True).stdout
    return [" ".join(page.split()) for page in text.decode().split("\f")[:-1]]


def word_text(file):
    content = docx.Document(file)
    cells = (cell.text for table in content.tables for row in table.rows for cell in row.cells)
    return " ".join((*(paragraph.text for paragraph in content.paragraphs), *cells))
