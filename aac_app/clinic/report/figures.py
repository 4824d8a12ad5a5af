"""Everything that a report says, as plain data. The JSON report is exactly this.

A figure never pools sessions: the client, their settings and the phrases may all have changed between two.
"""

import datetime
from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from aac_app.clinic import ClinicError, Condition
from aac_app.clinic.access import Access, Circumstances, Rating
from aac_app.clinic.estimates import FEWEST, Estimate
from aac_app.clinic.live import Purpose, Task, dwell_search
from aac_app.clinic.live.days import Day, Period, by_week
from aac_app.clinic.live.measures import Aim, Counts, gaze_map, measure
from aac_app.clinic.live.plan import Option
from aac_app.clinic.live.results import FINISHED, Session, Trial
from aac_app.clinic.phrases import own_set_with
from aac_app.clinic.report.weeks import changes_in_use
from aac_app.clinic.simulation.results import Simulation
from aac_app.clinic.wording import day_in_words, in_seconds
from aac_app.profile.wording import counted

UNKNOWN = "unknown"
RELIABLE = 0.75
"""The share of the phrases offered that must be said right before a speed is compared."""


class Result(Struct):
    """One option's trials in one session."""

    label: str
    condition: Condition
    access: Access | None
    trials: int
    right: int | None
    """None in a conversation, where only the client knows what they meant."""
    unfinished: int
    skipped: int
    dictated: int
    measures: dict[str, Estimate | None]
    rating: Rating | None
    ran_with: list[str]
    """Empty where it was not recorded."""
    chosen: list[Circumstances]
    """The same as data, without the time of a dwell that adapted."""
    selections: int
    slips: int | None
    """Only in a dwell assessment."""

    @property
    def wpm(self) -> Estimate:
        return self.measures["wpm"] or Estimate(value=0)

    @property
    def is_enough(self) -> bool:
        return (self.dictated if self.access and self.access.dictation else self.trials) >= FEWEST

    @property
    def is_reliable(self) -> bool:
        return self.right is None or self.right >= RELIABLE * (self.trials + self.skipped)

    @property
    def accuracy(self) -> str:
        """As in "0 of 4 right, 1 skipped"."""
        if self.right is None:
            return counted(self.trials, "message")
        others = {"unfinished": self.unfinished, "skipped": self.skipped}
        extras = (f"{count} {name}" for name, count in others.items() if count)
        return ", ".join((f"{self.right} of {self.trials} right", *extras))


class Visit(Struct):
    session: int
    date: datetime.date
    title: str
    task: Task
    purpose: Purpose
    phrase_set: str
    """Empty in a conversation."""
    state: str
    results: list[Result]
    """In the order done; in a dwell assessment, by time."""
    is_like_for_like: bool
    """False if a setting or the tracker changed other than by the plan."""
    saved_settings: str
    """All that 0.2.0 recorded."""
    best_dwell_ms: int | None
    gaze: list[Aim]

    @property
    def name(self) -> str:
        return f"{self.title} (phrases: {self.phrase_set})" if self.phrase_set else self.title

    @property
    def heading(self) -> str:
        return f"{self.name}, {day_in_words(self.date)}"

    @property
    def is_finished(self) -> bool:
        return self.state == FINISHED

    @property
    def ranked(self) -> list[Result]:
        """Fastest first."""
        return sorted(self.results, key=lambda each: -each.wpm.value)

    def continues(self, other: "Visit") -> bool:
        """Whether the two asked the same of the client, so that a difference may be the client's."""
        return other is self or (self.name == other.name and self.phrase_set != UNKNOWN)

    def outdates(self, earlier: "Visit") -> bool:
        """Whether it tried again all that the other did. A comparison of other things adds to it instead."""
        tried = {(each.condition, each.access) for each in self.results}
        repeats = all((each.condition, each.access) in tried for each in earlier.results)
        return self.continues(earlier) and (repeats or self.purpose is Purpose.DWELL)

    def result_like(self, other: Result) -> Result | None:
        key = other.condition, other.access
        return next((each for each in self.results if (each.condition, each.access) == key and each.trials), None)


class TrialRow(Struct):
    session: int
    date: datetime.date
    task: Task
    phrase_set: str
    condition: Condition
    tried: str
    trial: int
    practice: bool
    outcome: str
    """right, wrong, unfinished, skipped, or unknown in a conversation."""
    characters: int
    seconds: float
    selections: int
    measures: dict[str, float | None]
    ran_with: Circumstances | None
    text: dict[str, str] | None
    """The prompt, the phrase and what was typed, if they were asked for."""


class Report(Struct):
    client: str
    made: datetime.date
    includes_text: bool
    visits: list[Visit]
    """Oldest first."""
    tasks: dict[Task, dict[Condition, Result]]
    """Of each task, the latest visit that compared help."""
    trials: list[TrialRow]
    weeks: list[Period]
    changes_in_use: str
    """Whether everyday typing has got harder, in words. Empty with no figures."""
    simulation: Simulation | None

    @property
    def standing(self) -> list[Visit]:
        """Those that no later one outdates, newest first."""
        newest_first = self.visits[::-1]
        return [v for at, v in enumerate(newest_first) if not any(later.outdates(v) for later in newest_first[:at])]

    @property
    def latest(self) -> list[Visit]:
        """The last day's sessions, newest first. Of two alike, the first counts as an earlier visit."""
        return [visit for visit in self.standing if visit.date == self.visits[-1].date]

    def series(self, visit: Visit) -> list[Visit]:
        return [other for other in self.visits if visit.continues(other)]


def make_report(
    sessions: Sequence[Session],
    simulation: Simulation | None = None,
    *,
    client: str = "",
    include_text: bool = False,
    days: Sequence[Day] = (),
    may_be_empty: bool = False,
) -> Report:
    sessions = [session for session in sessions if session.scored or session.skipped]
    if not (sessions or simulation or days or may_be_empty):
        raise ClinicError("There is nothing to report: no session has a finished trial other than practice.")
    visits = list(map(describe_visit, sessions))
    return Report(
        client=" ".join(client.split()),
        made=datetime.date.today(),
        includes_text=include_text,
        visits=visits,
        tasks={v.task: {each.condition: each for each in v.results} for v in visits if v.purpose is Purpose.HELP},
        trials=[row for session in sessions for row in _rows(session, include_text)],
        weeks=list(map(Period.of, by_week(days))),
        changes_in_use=changes_in_use(days),
        simulation=simulation,
    )


def describe_visit(session: Session) -> Visit:
    plan, is_assessment = session.plan, session.plan.purpose is Purpose.DWELL
    results = [result for option in plan.order if (result := _result(session, option)).trials or result.skipped]
    if is_assessment:
        results.sort(key=lambda result: result.access.dwell_ms if result.access else 0)
    return Visit(
        session=session.id,
        date=session.date,
        title=plan.title,
        task=plan.task,
        purpose=plan.purpose,
        phrase_set=_phrase_set(session),
        state=session.progress(),
        results=results,
        is_like_for_like=_is_like_for_like(session),
        saved_settings=session.saved_settings,
        best_dwell_ms=dwell_search.recommended(session) if is_assessment else None,
        gaze=gaze_map([trial.counts for trial in session.scored]),
    )


def _phrase_set(session: Session) -> str:
    """0.2.0 kept the phrases but not their set's name, which they give away only if it is one of Sayso's."""
    if session.plan.task is not Task.COPY or session.plan.phrase_set:
        return session.plan.phrase_set
    return own_set_with([step.phrase for step in session.plan.steps if step.phrase]) or UNKNOWN


def _result(session: Session, option: Option) -> Result:
    trials = [trial for trial in session.scored if trial.step.option == option]
    counts, is_assessment = [trial.counts for trial in trials], session.plan.purpose is Purpose.DWELL
    return Result(
        label=option.label,
        condition=option.condition,
        access=option.access,
        trials=len(trials),
        right=sum(bool(each.right) for each in counts) if session.plan.task is Task.COPY else None,
        unfinished=sum(not each.finished for each in counts),
        skipped=sum(step.option == option for step in session.skipped.values()),
        dictated=sum(each.dictated for each in counts),
        measures=measure(counts),
        rating=session.rating(option),
        ran_with=_ran_with(trials),
        chosen=list(dict.fromkeys(trial.ran_with.chosen for trial in trials if trial.ran_with)),
        selections=sum(each.selections for each in counts),
        slips=round(sum(dwell_search.Attempt.of(trial).slips for trial in trials)) if is_assessment else None,
    )


def _ran_with(trials: Sequence[Trial]) -> list[str]:
    """A dwell that adapted is given as its range."""
    times = defaultdict(list)
    for each in filter(None, (trial.ran_with for trial in trials)):
        times[each.chosen].append(each.time_ms)
    return [chosen.describe(_range_in_seconds(min(each), max(each))) for chosen, each in times.items()]


def _range_in_seconds(shortest_ms: int, longest_ms: int) -> str:
    shortest, longest = in_seconds(shortest_ms), in_seconds(longest_ms)
    return shortest if shortest == longest else f"{shortest} to {longest}"


def _is_like_for_like(session: Session) -> bool:
    """Help is compared at one setting. Ways of selecting differ by design, but share the tracker."""
    known = [(trial.step, trial.ran_with) for trial in session.scored if trial.ran_with]
    planned = defaultdict(set)
    for step, ran_with in known:
        planned[step.access, step.condition is Condition.GLANCE].add(ran_with.selecting)
    trackers = {ran_with.tracker for _, ran_with in known}
    models = {ran_with.model for step, ran_with in known if step.condition is not Condition.LETTERS}
    is_steady = not any(ran_with.changed for _, ran_with in known)
    return is_steady and max(len(trackers), len(models), *map(len, planned.values())) <= 1


def _rows(session: Session, include_text: bool) -> list[TrialRow]:
    skips = (Trial(step, number, "", Counts()) for number, step in session.skipped.items())
    trials, phrase_set = sorted((*session.trials, *skips), key=lambda trial: trial.number), _phrase_set(session)
    return [_row(session, trial, phrase_set, include_text) for trial in trials]


def _row(session: Session, trial: Trial, phrase_set: str, include_text: bool) -> TrialRow:
    step, counts, is_skipped = trial.step, trial.counts, trial.number in session.skipped
    prompt, phrase = (step.phrase.prompt, step.phrase.text) if step.phrase else ("", "")
    said = {True: "right", False: "wrong", None: UNKNOWN}[counts.right] if counts.finished else "unfinished"
    return TrialRow(
        session=session.id,
        date=session.date,
        task=session.plan.task,
        phrase_set=phrase_set,
        condition=step.condition,
        tried=step.option.label,
        trial=trial.number + 1,
        practice=step.practice,
        outcome="skipped" if is_skipped else said,
        characters=counts.characters,
        seconds=round(counts.seconds, 2),
        selections=counts.selections,
        measures={name: estimate.value if estimate else None for name, estimate in measure([counts]).items()},
        ran_with=trial.ran_with,
        text={"prompt": prompt, "phrase": phrase, "typed": trial.text} if include_text else None,
    )
