"""A simulation's smallest pieces of work. Each result is plain numbers, with none of the text."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from aac_app.clinic import ClinicError, Condition
from aac_app.clinic.simulation import scores
from aac_app.clinic.simulation.corpus import Case, typeable
from aac_app.clinic.simulation.counted_screen import CountedScreen
from aac_app.clinic.simulation.glancing_typist import GlancingTypist
from aac_app.clinic.simulation.program import Program
from aac_app.clinic.simulation.typist import Habit, Typist, says_the_same
from aac_app.composer.looks import letter_centres
from aac_app.composer.pages.parts import LETTERS
from aac_app.profile.store import Profile
from aac_app.settings.schema import Settings
from predictors.lines import as_turns
from predictors.options import PredictorOptions
from predictors.protocols import ModelStatus
from predictors.requests import Background, ExpandRequest, GlanceRequest, Lesson, Request, exact_keys

USES: tuple[dict[str, bool], ...] = ({}, {"heeds_doubt": True}, {"asks_for_others": True}, {"reads_replies": True})
"""Keys that cost a look, and may or may not pay for it."""
HABITS = {
    Condition.LETTERS: (Habit(),),
    # When to look depends on how good the predictor is, so each is tried and the run's fastest is reported.
    Condition.WORDS: (Habit(0, 1), Habit(1, 1), Habit(1, 2), Habit(2, 2), Habit(2, 3), Habit(3, 2)),
    Condition.INITIALS: tuple(Habit(fewest_initials=2, **use) for use in USES),
    Condition.BOTH: tuple(Habit(first_scan=0, least_saved=1, **use) for use in USES),
    Condition.GLANCE: (Habit(first_scan=0, least_saved=1),),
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

    def close(self) -> None:
        if isinstance(self._predictor, Program):
            self._predictor.close()

    def do(self, job: Job) -> Any:
        self._answers.clear()
        if job.kind == "savings":
            return scores.word_savings(self._ask, job.case, self._setup.suggestions)
        if job.kind == "expansion":
            return scores.expand(self._ask, job.case, job.hits, job.noise)
        used = {each: self._possible(each) for each in job.conditions}
        typed = {condition: self._type(job.case, condition) for condition in dict.fromkeys(used.values())}
        return {condition: typed[used[condition]] for condition in job.conditions}

    def _possible(self, condition: Condition) -> Condition:
        """Nobody types initials or glances at a predictor that never reads them, nor glances over large keys."""
        if condition is Condition.GLANCE and not self._setup.settings.display.large_keys and self._reads_glances:
            return condition
        return Condition.of(words=condition.words, sentences=condition.sentences and self._expands)

    @cached_property
    def _expands(self) -> bool:
        return any(self._ask(ExpandRequest(keys=exact_keys(keys))) for keys in ("ty", "hay"))

    @cached_property
    def _reads_glances(self) -> bool:
        centres = letter_centres("qwerty", LETTERS)
        return bool(self._ask(GlanceRequest(centres=centres, looks=tuple((*centres[key], 300) for key in "no"))))

    def _type(self, case: Case, condition: Condition) -> list[dict[str, Any]]:
        """For each habit: the effort, and whether the right message was spoken."""
        setup, text, results = self._setup, typeable(case.text), []
        glances = condition is Condition.GLANCE
        settings = setup.settings.changed(
            prediction=condition.prediction, gaze={"method": "glance" if glances else "dwell"}
        )
        for habit in HABITS[condition]:
            with closing(CountedScreen(self._ask, as_turns(case.context), settings, setup.suggestions)) as screen:
                (GlancingTypist if glances else Typist)(screen, condition, habit).say(text)
                is_right = says_the_same(screen.spoken, text)
                results.append({"habit": asdict(habit), "effort": asdict(screen.effort), "is_right": is_right})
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
