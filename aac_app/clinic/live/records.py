"""Sessions and their trials in the client's profile, through which the Clinic window and the keyboard talk."""

import secrets
import sqlite3
import time
from collections.abc import Iterable, Sequence

from msgspec import DecodeError, json

from aac_app.clinic import BY_LOOKING, ClinicError, Condition
from aac_app.clinic.access import Access, Circumstances, Rating
from aac_app.clinic.live import Purpose, Task, dwell_search, open_session
from aac_app.clinic.live.measures import Counts
from aac_app.clinic.live.plan import Option, Plan, fresh_first, make_plan
from aac_app.clinic.live.results import Session, State, Trial
from aac_app.clinic.phrases import Phrase, read_phrases
from aac_app.gaze.pace import PACE, DwellTimes, Pace, Timing
from aac_app.profile.schema import ProfileError
from aac_app.profile.store import Profile

_FIRST_ROW = "clinic first row"
_ROWS = 60  # a multiple of the number of rows in the square for one to six options
_COLUMNS = "started_at, state, plan, next_step, settings, ratings"


class Records:
    """The keyboard, now or when it next opens, asks the client whether they agree to what is requested."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile

    def request(
        self, task: Task, conditions: Sequence[Condition], phrases: Sequence[Phrase], trials: int, practice: int
    ) -> Plan:
        """Compare kinds of help."""
        settings = self._profile.settings()
        if Condition.GLANCE in conditions and (settings.display.large_keys or settings.gaze.method not in BY_LOOKING):
            raise ClinicError("Glance needs a client who selects by dwell or by glance, with Large keys off.")
        options = [Option(condition) for condition in Condition if condition in conditions]
        row, used = self._history(task, Purpose.HELP)
        return self._open(make_plan(task, options, phrases, trials=trials, practice=practice, row=row, earlier=used))

    def request_access(
        self, ways: Sequence[Access], phrases: Sequence[Phrase], trials: int, practice: int, *, letters_only: bool
    ) -> Plan:
        settings = self._profile.settings()
        options = [Option.of(way, settings, letters_only=letters_only) for way in dict.fromkeys(ways)]
        row, used = self._history(Task.COPY, Purpose.ACCESS)
        plan = make_plan(Task.COPY, options, phrases, trials=trials, practice=practice, row=row, earlier=used)
        return self._open(plan)

    def request_assessment(self) -> Plan:
        row, used = self._history(Task.COPY, Purpose.DWELL)
        phrases = fresh_first(read_phrases(dwell_search.PHRASE_SET), used, row)
        times = DwellTimes(self._profile.settings().gaze, Pace.read(self._profile.state(PACE)))
        return self._open(dwell_search.first_plan(1000 * times.usual_seconds(Timing.LETTER), phrases))

    def open_id(self) -> int | None:
        return open_session(self._profile)

    def sessions(self, only: int | None = None) -> list[Session]:
        """Oldest first."""
        sql = f"SELECT id, {_COLUMNS} FROM clinic_sessions WHERE id = coalesce(?, id) ORDER BY started_at, id"
        try:
            return [self._session(*row) for row in self._profile.run(sql, only)]
        except (DecodeError, ValueError, IndexError) as error:
            raise ProfileError("The profile's clinic sessions are damaged.") from error

    def begin(self, session: int) -> None:
        self._profile.run("UPDATE clinic_sessions SET state = 'running' WHERE id = ? AND state = 'waiting'", session)

    def end(self, session: int, state: State) -> None:
        sql = "UPDATE clinic_sessions SET state = ? WHERE id = ? AND state IN ('waiting', 'running')"
        self._profile.run(sql, state.value, session)

    def stop(self) -> None:
        if not (session := self.open_id()):
            raise ClinicError("No session is open.")
        self.end(session, State.STOPPED)

    def save_progress(self, session: Session, trial: Trial | None = None) -> None:
        """A conversation's words stay in the history alone, so that erasing them there erases them here."""
        sql = "UPDATE clinic_sessions SET plan = ?, next_step = ?, ratings = ? WHERE id = ?"
        with self._profile.transaction() as database:
            values = _text(session.plan), session.next_step, _text(session.ratings), session.id
            if database.execute(sql, values).rowcount and trial:
                latest = "SELECT id FROM messages WHERE id = (SELECT max(id) FROM messages) AND text = ?"
                said = None if trial.step.phrase else database.execute(latest, (trial.text,)).fetchone()
                _add_trial(database, session.id, trial, said and said[0])

    def lacking(self, sessions: Iterable[Session]) -> list[Session]:
        """Those of another computer's sessions that are not here."""
        known = set(self._profile.column("SELECT started_at FROM clinic_sessions"))
        return list({each.started_at: each for each in sessions if each.started_at not in known}.values())

    def delete(self, session: int) -> None:
        """From the automatic backups too."""
        if not self.sessions(session):
            raise ClinicError(f"There is no session {session}.")
        sql = "SELECT id || ' ' || started_at FROM clinic_sessions WHERE id = ?"
        self._profile.erase({"session": self._profile.column(sql, session)})

    def _history(self, task: Task, purpose: Purpose) -> tuple[int, list[Phrase]]:
        """The row of the square whose turn it is, and the phrases that the client has copied."""
        if self.open_id():
            raise ClinicError("A session is already open. Stop it before starting another.")
        if not self._profile.state(_FIRST_ROW):  # so that order is balanced across clients too
            self._profile.set_state(_FIRST_ROW, str(secrets.randbelow(_ROWS)))
        earlier = [session for session in self.sessions() if session.trials]
        alike = sum((session.plan.task, session.plan.purpose) == (task, purpose) for session in earlier)
        used = [trial.step.phrase for session in earlier for trial in session.trials if trial.step.phrase]
        return int(self._profile.state(_FIRST_ROW)) + alike, used

    def _open(self, plan: Plan) -> Plan:
        with self._profile.transaction() as database:
            add_session(database, Session(0, time.time(), State.WAITING, plan, 0))
        return plan

    def _session(
        self, id: int, started_at: float, state: str, plan: str, next_step: int, settings: str, ratings: str
    ) -> Session:
        lapsed = state in (State.WAITING, State.RUNNING) and id != self.open_id()
        now = State.STOPPED if lapsed else State(state)
        session = Session(id, started_at, now, json.decode(plan, type=Plan), next_step, settings)
        session.ratings = json.decode(ratings, type=dict[int, Rating])
        sql = (
            "SELECT step, coalesce(copied, text, ''), counts, ran_with FROM clinic_trials "
            "LEFT JOIN messages ON messages.id = message WHERE session = ? ORDER BY step"
        )
        for number, text, counts, ran_with in self._profile.run(sql, id):
            found = json.decode(counts, type=Counts), json.decode(ran_with, type=Circumstances | None)
            session.trials.append(Trial.marked(session.plan.steps[number], number, text, *found))
        return session


def add_session(database: sqlite3.Connection, session: Session) -> None:
    """Under a new id."""
    values = session.started_at, session.state.value, _text(session.plan), session.next_step, session.saved_settings
    sql = f"INSERT INTO clinic_sessions ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?) RETURNING id"
    ((new_id,),) = database.execute(sql, (*values, _text(session.ratings))).fetchall()
    for trial in session.trials:
        _add_trial(database, new_id, trial)


def _add_trial(database: sqlite3.Connection, session: int, trial: Trial, message: int | None = None) -> None:
    sql = "REPLACE INTO clinic_trials (session, step, copied, message, counts, ran_with) VALUES (?, ?, ?, ?, ?, ?)"
    copied = trial.text if trial.step.phrase else None
    database.execute(sql, (session, trial.number, copied, message, _text(trial.counts), _text(trial.ran_with)))


def _text(value: object) -> str:
    return json.encode(value).decode()
