"""Whatever is done, in whatever order and with whatever faults, nothing kept is lost and nothing erased is left.

SAYSO_SEQUENCES=500 runs that many sequences instead of a few.
"""

import os
import re
import shutil
import sys
import tempfile
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule

from aac_app.clinic.live.records import Records
from aac_app.composer.draft import Draft
from aac_app.profile.archive import restore_backup, write_backup
from aac_app.profile.entries import make_entry
from aac_app.profile.partners import Partner
from aac_app.profile.recordings import Original
from aac_app.profile.recovery import open_for_speaking
from aac_app.profile.schema import ProfileError
from aac_app.profile.storage import backups, copies
from aac_app.profile.store import Profile, forget_word
from aac_app.profile.texts import Text
from predictors.requests import Lesson
from tests.support.faults import Kill, full_disk
from tests.support.typist import HeldBackPredictions, Typist

TOKEN = re.compile(r"zq[a-j]{4}zq")
KILLS = st.tuples(st.just("kill"), st.integers(1, 40) | st.integers(1, 250) | st.integers(1, 900))
FULL = st.tuples(st.just("full"), st.sampled_from([0, 4096, 20_000, 60_000, 120_000, 200_000]))
FAULTS = st.one_of(st.none(), KILLS, *([] if sys.platform == "win32" else [FULL]))
ANY = st.integers(0, 99)


def add_person(profile, token):
    profile.keep_message(Lesson(f"Hello {token}", "a"), profile.partners.save(Partner(token)).uid)


def add_session(profile, token):
    sql = "INSERT INTO clinic_sessions (started_at, state, plan, settings) VALUES (?, 'stopped', ?, ?)"
    profile.run(sql, int.from_bytes(token[2:6].encode()), '{"task": "copy", "steps": []}', token)


def remove_session(profile, token):
    Records(profile).delete(*profile.column("SELECT id FROM clinic_sessions WHERE settings = ?", token))


ADD = {
    "word": lambda profile, token: profile.entries.add(make_entry(token, "word")),
    "phrase": lambda profile, token: profile.entries.add(make_entry(f"Ask {token}.", "phrase")),
    "recording": lambda profile, token: profile.recordings.save(
        "hello", "Hello", f"plays {token}".encode(), Original(f"given {token}".encode(), ".wav", 1, 1)
    ),
    "person": add_person,
    "document": lambda profile, token: profile.documents.add(token, f"Dear {token}"),
    "text": lambda profile, token: profile.texts.save(Text("Toast", f"To {token}")),
    "session": add_session,
}
REMOVE = {
    "message": lambda profile, token: profile.history.erase([token]),
    "word": forget_word,
    "phrase": lambda profile, token: profile.entries.remove([make_entry(f"Ask {token}.", "phrase")]),
    "recording": lambda profile, token: profile.recordings.remove(
        [take for take in profile.recordings.takes() if token.encode() in profile.recordings.sound_of(take.id)]
    ),
    "person": lambda profile, token: profile.partners.remove(
        next(person for person in profile.partners.all() if person.name == token)
    ),
    "document": lambda profile, token: profile.documents.remove(token),
    "text": lambda profile, token: profile.texts.remove(next(t for t in profile.texts.all() if token in t.text)),
    "session": remove_session,
}


def tokens_in(profile):
    """What the user can get at."""
    found = str([profile.run(f"SELECT * FROM {table}") for table in copies.tables(profile.connection)])
    for take in profile.recordings.takes():
        sound = profile.recordings.sound_of(take.id).decode()
        assert profile.recordings.original_of(take).read_text() == sound.replace("plays", "given")
        found += sound
    return set(TOKEN.findall(found.lower()))


class Life(RuleBasedStateMachine):
    """The model is sets of tokens: each thing that is said or added holds one of its own."""

    def __init__(self):
        super().__init__()
        self.root = Path(tempfile.mkdtemp()) / "computer"
        self.folder, self.stick = self.root / "profile", self.root / "stick"
        self.stick.mkdir(parents=True)
        self.numbers, self.kinds = count(), {}
        self.here, self.kept, self.saved = set(), set(), {}
        self.private, self.typed = False, ""
        self.open()

    def open(self):
        self.profile, trouble = open_for_speaking(self.folder)
        assert trouble is None
        self.user = Typist(HeldBackPredictions(), self.profile)
        self.memory = self.user.composer.profile

    def teardown(self):
        self.profile.close()
        shutil.rmtree(self.root.parent)

    def token(self, kind):
        token = "zq" + "".join("abcdefghij"[int(digit)] for digit in f"{next(self.numbers):04}") + "zq"
        self.kinds[token] = kind
        return token

    def attempt(self, work, fault):
        """Returns whether the work is known to be done. If it is not, it must be either done or not begun."""
        kind, amount = fault or (None, 0)
        done = False
        if kind == "kill":
            with Kill(self.root, amount) as kill:
                work()
            self.profile.close()
            kill.leave_files()
            self.open()
            self.typed = "" if self.private else self.typed  # a private message is in no file
            done = not kill.happened
        elif kind == "full":
            with full_disk(amount), suppress(ProfileError):
                work()
                done = True
        else:
            work()
            done = True
        self.user.composer.catch_up()
        if fault:
            backups.back_up(self.folder)
        return done

    def in_set_up(self, work, token):
        with closing(Profile.open(self.folder)) as profile:
            work(profile, token)

    def expect(self, after, done):
        found = tokens_in(self.profile)
        assert found == after or (not done and found == self.here)
        self.here = found
        self.kept |= found
        return found == after

    def check_files(self):
        assert (self.memory.private, self.user.text) == (self.private, self.typed)
        files = [file for file in self.folder.rglob("*") if file.is_file() and not file.name.endswith(("lock", "-shm"))]
        on_disk = {token for file in files for token in TOKEN.findall(file.read_bytes().decode("latin-1").lower())}
        assert on_disk <= self.kept | (set() if self.private else {self.typed})
        assert not list(self.root.rglob("*.part*"))
        within_reach = set(self.here)
        for file in copies.set_aside(self.folder):
            with closing(Profile.copy_of(file, self.folder)) as copy:
                within_reach |= tokens_in(copy)
        assert within_reach == self.kept

    @rule()
    def type_and_leave(self):
        self.typed = self.token("draft")
        self.user.composer.edit(lambda _: Draft(self.typed))
        self.check_files()

    @rule(fault=FAULTS)
    def speak(self, fault):
        token = self.token("message")
        self.user.composer.edit(lambda _: Draft(token))
        done = self.attempt(self.user.composer.speak, fault)
        said = self.expect(self.here if self.private else self.here | {token}, done)
        assert said or self.user.text == token
        assert len(self.profile.history.search(token)) <= 1
        self.typed = self.user.text
        self.check_files()

    @rule(kind=st.sampled_from(list(ADD)), fault=FAULTS)
    def add(self, kind, fault):
        token = self.token(kind)
        if kind == "person" and fault and fault[0] == "full":
            fault = None  # their message would wait in a window that then closes
        done = self.attempt(lambda: self.in_set_up(ADD[kind], token), fault)
        self.expect(self.here | {token}, done)
        self.check_files()

    @precondition(lambda self: self.here)
    @rule(which=ANY, by_gaze=st.booleans(), fault=FAULTS)
    def remove(self, which, by_gaze, fault):
        token = sorted(self.here)[which % len(self.here)]
        remove = REMOVE[self.kinds[token]]
        if token == self.typed:
            self.type_and_leave()
        work = (lambda: remove(self.profile, token)) if by_gaze else (lambda: self.in_set_up(remove, token))
        if self.expect(self.here - {token}, self.attempt(work, fault)):
            self.kept.remove(token)
        self.check_files()

    @rule(fault=FAULTS, then_killed=st.booleans())
    def turn_private(self, fault, then_killed):
        wanted = not self.private
        done = self.attempt(lambda: self.user.composer.set_private(wanted), fault)
        self.private = wanted if done else self.memory.private
        assert self.user.text in ("", self.typed if wanted else "")
        self.typed = self.user.text
        if then_killed:
            self.kill()
        self.check_files()

    @rule()
    def kill(self):
        self.attempt(self.profile.draft, ("kill", 1))
        self.expect(self.here, done=True)
        self.check_files()

    @rule(fault=FAULTS, days_later=st.booleans())
    def back_up(self, fault, days_later):
        if days_later:
            for file in copies.newest_first(self.folder)[:1]:
                file.rename(file.with_name(f"auto-2020-{next(self.numbers)}.sqlite3"))
        self.attempt(lambda: backups.back_up(self.folder), fault)
        with closing(Profile.copy_of(copies.newest_first(self.folder)[0], self.folder)) as newest:
            assert tokens_in(newest) == self.here
        self.check_files()

    @rule(fault=FAULTS)
    def save_a_backup(self, fault):
        file = self.stick / f"{next(self.numbers)}.sayso"
        done = self.attempt(lambda: write_backup(self.folder, file), fault)
        if done or file.exists():
            self.saved[file] = set(self.here)
        self.check_files()

    @precondition(lambda self: self.saved)
    @rule(which=ANY, fault=FAULTS)
    def restore(self, which, fault):
        file = list(self.saved)[which % len(self.saved)]
        self.expect(self.saved[file], self.attempt(lambda: restore_backup(file, self.folder), fault))
        self.check_files()

    @precondition(lambda self: copies.set_aside(self.folder))
    @rule(which=st.just(0) | ANY, fault=FAULTS)
    def undo_a_restore(self, which, fault):
        files = copies.set_aside(self.folder)
        with closing(Profile.copy_of(file := files[which % len(files)], self.folder)) as copy:
            after = tokens_in(copy)
        self.expect(after, self.attempt(lambda: restore_backup(file, self.folder), fault))
        self.check_files()


TestLife = seed(3)(Life).TestCase
TestLife.settings = settings(
    max_examples=int(os.environ.get("SAYSO_SEQUENCES", 6)),
    stateful_step_count=30,
    deadline=None,
    database=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
