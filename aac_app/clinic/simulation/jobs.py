"""A simulation's smallest pieces of work. Each result is plain numbers, with none of the text."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import astuple, dataclass, field, replace
from typing import Any, Literal, NamedTuple

from aac_app.clinic import ClinicError, Condition
from aac_app.clinic.simulation import scores
from aac_app.clinic.simulation.corpus import Case, typeable
from aac_app.clinic.simulation.counted_screen import CountedScreen
from aac_app.clinic.simulation.program import Program
from aac_app.clinic.simulation.typist import Habit, Typist, says_the_same
from aac_app.profile.store import Profile
from aac_app.settings.schema import Settings
from predictors.lines import as_turns
from predictors.options import PredictorOptions
from predictors.protocols import ModelStatus
from predictors.requests import Background, ExpandRequest, Lesson, Request, exact_keys

HABITS = {
    Condition.LETTERS: (Habit(),),
    # When to look depends on how good the predictor is, so each is tried and the run's fastest is reported.
    Condition.WORDS: (Habit(0, 1), Habit(1, 1), Habit(1, 2), Habit(2, 2), Habit(2, 3), Habit(3, 2)),
    Condition.INITIALS: (Habit(fewest_initials=2),),
    Condition.BOTH: (Habit(first_scan=0, least_saved=1),),
}


@dataclass(frozen=True)
class Setup:
    """The predictor and the person."""

    options: PredictorOptions
    program: str | None = None
    settings: Settings = field(default_factory=Settings)
    background: Background = field(default_factory=Background)
    lessons: tuple[Lesson, ...] = ()
    suggestions: int = 5

    @classmethod
    def of(cls, profile: Profile, suggestions: int) -> "Setup":
        settings = profile.settings()
        return cls(
            settings.prediction.options(), None, settings, profile.background(), tuple(profile.lessons()), suggestions
        )


class Job(NamedTuple):
    kind: Literal["typing", "savings", "expansion"]
    case: Case
    conditions: tuple[Condition, ...] = ()
    hits: str = ""
    noise: float = 0


class Bench:
    """One loaded predictor, which does jobs."""

    def __init__(self, setup: Setup, report: Callable[[ModelStatus], None] = lambda _: None) -> None:
        from predictors.engine import Engine

        self._setup = setup
        self._predictor = Program(setup.program) if setup.program is not None else Engine(setup.options, report)
        self._answers: dict[str, list[str]] = {}
        if not isinstance(self._predictor, Program):
            self._predictor.learn(setup.lessons)
        self._expands: bool | None = None

    def close(self) -> None:
        if isinstance(self._predictor, Program):
            self._predictor.close()

    def do(self, job: Job) -> Any:
        self._answers.clear()
        if job.kind == "savings":
            return scores.word_savings(self._ask, job.case, self._setup.suggestions)
        if job.kind == "expansion":
            return scores.expand(self._ask, job.case, job.hits, job.noise)
        if self._expands is None:
            self._expands = any(self._ask(ExpandRequest(keys=exact_keys(keys))) for keys in ("ty", "hay"))
        # Nobody types initials at a predictor that never expands them.
        used = {
            each: Condition.of(words=each.words, sentences=each.sentences and self._expands) for each in job.conditions
        }
        typed = {condition: self._type(job.case, condition) for condition in dict.fromkeys(used.values())}
        return {condition: typed[used[condition]] for condition in job.conditions}

    def _type(self, case: Case, condition: Condition) -> list[tuple[Any, ...]]:
        """For each habit: the effort, and whether the right message was spoken."""
        setup, text, results = self._setup, typeable(case.text), []
        settings = setup.settings.changed(prediction=condition.prediction)
        for habit in HABITS[condition]:
            with closing(CountedScreen(self._ask, as_turns(case.context), settings, setup.suggestions)) as screen:
                Typist(screen, condition, habit).say(text)
                results.append((*astuple(screen.effort), says_the_same(screen.spoken, text)))
        return results

    def _ask(self, request: Request) -> list[str]:
        informed = replace(request, background=self._setup.background)
        if isinstance(self._predictor, Program):  # it may remember what it has offered, so it hears every request
            return self._predictor.answer(informed)
        if (name := repr(request)) not in self._answers:
            self._answers[name] = self._predictor.answer(informed)
            if self._predictor.faults:
                raise ClinicError(self._predictor.faults[0])
        return self._answers[name]
