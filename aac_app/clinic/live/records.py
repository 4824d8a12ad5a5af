"""Sessions and their trials in the client's profile, through which the Clinic window and the keyboard talk."""

import secrets
import time
from collections.abc import Sequence
from contextlib import closing
from enum import StrEnum
from pathlib import Path

from msgspec import DecodeError, Struct, json

from aac_app.clinic import BY_LOOKING, ClinicError, Condition
from aac_app.clinic.live import Task, open_session
from aac_app.clinic.live.measures import Counts, fit_time_model
from aac_app.clinic.live.plan import Plan, Step, make_plan
from aac_app.clinic.phrases import Phrase
from aac_app.clinic.time_model import TimeModel
from aac_app.gaze.pace import PACE, DwellTimes, Pace
from aac_app.profile.schema import ProfileError
from aac_app.profile.store import Profile

_FIRST_ROW = "clinic first row"
_ROWS = 60  # a multiple of the number of rows in the square for one to five conditions


class State(StrEnum):
    WAITING = "waiting"
    RUNNING = "running"
    FINISHED = "finished"
    STOPPED = "stopped"
    DECLINED = "declined"


class Trial(Struct):
    step: Step
    number: int
    """Its place in the plan, from 0."""
    text: str
    counts: Counts


class Session(Struct):
    id: int
    started_at: float
    state: State
    plan: Plan
    next_step: int
    settings: str
    """The settings that shape the figures, in words."""
    trials: list[Trial] = []

    @property
    def scored(self) -> list[Trial]:
        return [trial for trial in self.trials if not trial.step.practice]

    @property
    def date(self) -> str:
        return time.strftime("%Y-%m-%d", time.localtime(self.started_at))

    def progress(self) -> str:
        return {
            State.WAITING: "Waiting for the client to agree",
            State.RUNNING: f"At message {self.next_step + 1} of {len(self.plan.steps)}",
            State.FINISHED: "Finished",
            State.STOPPED: "Stopped early",
            State.DECLINED: "The client said no",
        }[self.state]


class Records:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile

    def request(
        self, task: Task, conditions: Sequence[Condition], phrases: Sequence[Phrase], trials: int, practice: int
    ) -> Plan:
        """Plan a session. The keyboard, now or when it next opens, asks the client whether they agree to it."""
        if self.open_id():
            raise ClinicError("A session is already open. Stop it before starting another.")
        settings = self._profile.settings()
        if Condition.GLANCE in conditions and (settings.display.large_keys or settings.gaze.method not in BY_LOOKING):
            raise ClinicError("Glance needs a client who selects by dwell or by glance, with Large keys off.")
        if not self._profile.state(_FIRST_ROW):  # so that order is balanced across clients too
            self._profile.set_state(_FIRST_ROW, str(secrets.randbelow(_ROWS)))
        earlier = [session for session in self.sessions() if session.trials and session.plan.task is task]
        used = [trial.step.phrase for session in earlier for trial in session.trials if trial.step.phrase]
        row = int(self._profile.state(_FIRST_ROW)) + len(earlier)
        plan = make_plan(task, conditions, phrases, trials=trials, practice=practice, row=row, earlier=used)
        sql = "INSERT INTO clinic_sessions (started_at, state, plan) VALUES (?, ?, ?)"
        self._profile.run(sql, time.time(), State.WAITING.value, json.encode(plan).decode())
        return plan

    def open_id(self) -> int | None:
        return open_session(self._profile)

    def sessions(self, only: int | None = None) -> list[Session]:
        """Oldest first."""
        sql = "SELECT id, started_at, state, plan, next_step, settings FROM clinic_sessions WHERE id = coalesce(?, id)"
        try:
            return [self._session(*row) for row in self._profile.run(f"{sql} ORDER BY id", only)]
        except (DecodeError, ValueError, IndexError) as error:
            raise ProfileError("The profile's clinic sessions are damaged.") from error

    def scored(self) -> list[Counts]:
        """The trials that were typed key by key. Time spent glancing would be taken for moving between keys."""
        trials = (trial for session in self.sessions() for trial in session.scored)
        return [trial.counts for trial in trials if trial.step.condition is not Condition.GLANCE]

    def time_model(self, *, fit: bool, practised: bool = False) -> TimeModel:
        """This client's times: from their settings and the pace that was learned, or fitted to their sessions."""
        if fit:
            return fit_time_model(self.scored())
        gaze, learned = self._profile.settings().gaze, Pace.read(self._profile.state(PACE))
        return TimeModel.of(DwellTimes.practised(gaze) if practised else DwellTimes(gaze, learned))

    def begin(self, session: int, settings: str) -> None:
        sql = "UPDATE clinic_sessions SET state = 'running', settings = ? WHERE id = ? AND state = 'waiting'"
        self._profile.run(sql, settings, session)

    def end(self, session: int, state: State) -> None:
        sql = "UPDATE clinic_sessions SET state = ? WHERE id = ? AND state IN ('waiting', 'running')"
        self._profile.run(sql, state.value, session)

    def stop(self) -> None:
        if not (session := self.open_id()):
            raise ClinicError("No session is open.")
        self.end(session, State.STOPPED)

    def add_trial(self, session: int, number: int, step: Step, text: str, counts: Counts) -> None:
        """A conversation's words stay in the history alone, so that erasing them there erases them here."""
        latest = "(SELECT id FROM messages WHERE id = (SELECT max(id) FROM messages) AND text = :said)"
        sql = (
            f"REPLACE INTO clinic_trials SELECT id, :number, :copied, {latest}, :counts "
            "FROM clinic_sessions WHERE id = :session"
        )
        copied, said = (text, None) if step.phrase else (None, text)
        values = {"session": session, "number": number, "copied": copied, "said": said}
        with self._profile.transaction() as database:
            database.execute(sql, {**values, "counts": json.encode(counts).decode()})
            database.execute("UPDATE clinic_sessions SET next_step = ? WHERE id = ?", (number + 1, session))

    def delete(self, session: int) -> None:
        """From the automatic backups too."""
        if not self.sessions(session):
            raise ClinicError(f"There is no session {session}.")
        sql = "SELECT id || ' ' || started_at FROM clinic_sessions WHERE id = ?"
        self._profile.erase({"session": self._profile.column(sql, session)})

    def _session(self, id: int, started_at: float, state: str, plan: str, next_step: int, settings: str) -> Session:
        steps = json.decode(plan, type=Plan)
        sql = (
            "SELECT step, coalesce(copied, text, ''), counts FROM clinic_trials "
            "LEFT JOIN messages ON messages.id = message WHERE session = ? ORDER BY step"
        )
        trials = [
            Trial(step=steps.steps[number], number=number, text=text, counts=json.decode(counts, type=Counts))
            for number, text, counts in self._profile.run(sql, id)
        ]
        lapsed = state in (State.WAITING, State.RUNNING) and id != self.open_id()
        now = State.STOPPED if lapsed else State(state)
        return Session(
            id=id, started_at=started_at, state=now, plan=steps, next_step=next_step, settings=settings, trials=trials
        )


def read_sessions(folder: Path) -> list[Session]:
    """Changes nothing in the folder."""
    with closing(Profile.snapshot(folder)) as profile:
        return Records(profile).sessions()
