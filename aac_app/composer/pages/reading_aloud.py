"""Reading aloud by gaze, a step at a time. The microphone opens only when asked, so any gap is a rest."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from aac_app.composer.composer import Composer
from aac_app.composer.own_speech import Jobs, OwnSpeech
from aac_app.composer.pages import parts
from aac_app.composer.pages.listing import AnswersPage
from aac_app.composer.recording import Recording
from aac_app.composer.screen import Panel, Screen, TextPanel
from aac_app.speech.measures.results import Task
from aac_app.speech.own.jobs import Checked, Speech
from aac_app.workers.messages import Trouble
from assets.translation import later, retold, tr
from keyboards.geometry import Rect
from keyboards.targets import Button, Target

HEADING, STATUS = replace(parts.READING, height=0.4), replace(parts.READING, y=0.4, height=1.6)
TO_READ = Rect(0.5, 2.05, 10, 2.2)
SETTLING_S = 0.5
"""The room is judged from the quiet before the first word."""
IN_PRIVATE = later("Nothing is recorded or learned while Private is on.")
INTERRUPTED = later("Sayso made a sound while you spoke.")
HOLES = later("Some of the sound was lost. Close other programs, or try another microphone.")
TOO_LONG = later("That went on too long. If the room is noisy, choose Done when you finish.")


class Step(NamedTuple):
    task: Task
    instruction: str
    text: str
    longest_s: float
    pause_s: float


class _Accepted(NamedTuple):
    speech: Speech
    result: str


class ReadingPage(AnswersPage):
    """A good recording is kept at once. Until the next one starts, it can be taken back and done again."""

    columns = 3
    kept_in_doubt = later("That one is recorded.")

    def __init__(self, composer: Composer, speech: OwnSpeech, jobs: Jobs, steps: Sequence[Step], at: int = 0) -> None:
        super().__init__(composer)
        self.speech, self.jobs, self.steps, self.at = speech, jobs, list(steps), at
        self._recording: Recording | None = None
        self._is_checking = False
        self._doubted: _Accepted | None = None
        self._can_redo = False
        self._remark = ""
        self._is_settled = False
        jobs.prepare()

    @abstractmethod
    def heading(self) -> str: ...

    @abstractmethod
    def check(self, step: Step, speech: Speech) -> object:
        """The job that says whether the recording is good."""

    @abstractmethod
    def keep(self, step: Step, speech: Speech, result: str) -> None: ...

    @abstractmethod
    def take_back(self, step: Step) -> None:
        """Undo the latest `keep`."""

    @abstractmethod
    def finish(self) -> None:
        """Open what follows the last step. This page has been closed."""

    def describe(self, result: str) -> str:
        return tr("That one is recorded.")

    def skip(self) -> None:
        self.at += 1

    def entries(self) -> list[Button]:
        """Three keys, always in the same places."""
        is_idle, has_step = not (self._recording or self._is_checking), self.at < len(self.steps)
        if self._recording:
            main = Button("record", tr("Done"), self._recording.close, "check", active=True)
        elif has_step:
            main = Button("record", tr("Record"), self._record if is_idle else None, "mic")
        else:
            main = Button("record", tr("Finish"), self._finish, "arrow-right")
        if self._doubted:
            left = Button("insist", tr("Keep anyway"), partial(self._insist, self._doubted), "check")
        elif self._recording:
            left = Button("again", tr("Cancel"), self._abandon, "x")
        else:
            left = Button("again", tr("Redo the last"), self._redo if self._can_redo else None, "repeat")
        return [left, main, Button("skip", tr("Skip"), self._skip if is_idle and has_step else None, "chevron-last")]

    def standing_keys(self) -> list[Target]:
        """With large keys, six fit in one row, which leaves room for a passage."""
        keys = [parts.rest_key(self.composer), parts.call_key(self.composer)]
        return keys if self.composer.settings.display.large_keys else [*keys, parts.keyboard_key(self.composer)]

    def panels(self) -> tuple[Panel, ...]:
        """The text lights up when it is time to speak, since that is where the eyes are."""
        text = self.steps[self.at].text if self.at < len(self.steps) else tr("That is all of them.")
        problems = [
            retold(notice.detail) for notice in self.composer.notices.all() if notice.leading and notice.problem
        ]
        return (
            TextPanel(HEADING, self.heading(), 0.2, muted=True),
            TextPanel(STATUS, " ".join([*problems, self._status()]), 0.24),
            TextPanel(TO_READ, text, 0.4, muted=not self._is_live()),
        )

    def screen(self) -> Screen:
        return replace(super().screen(), microphone_open=bool(self._recording))

    def advance(self, now: float) -> None:
        if self._recording and not self._is_settled and self._recording.seconds >= SETTLING_S:
            with self.composer.updating():
                self._is_settled = True

    def leave(self) -> None:
        self._abandon()
        self._can_redo = False

    def _is_live(self) -> bool:
        return bool(self._recording and self._recording.state == "listening" and self._is_settled)

    def _status(self) -> str:
        if self._recording:
            return tr("Speak now. Then wait, or choose Done.") if self._is_live() else tr("Wait to speak.")
        if (progress := self.jobs.progress) is not None:
            return tr("Downloading the model, once only: {share}.", share=f"{progress:.0%}")
        if self._is_checking:
            return tr("Checking the recording.")
        step = f"{tr('Choose Record.')} {tr(self.steps[self.at].instruction)}" if self.at < len(self.steps) else ""
        return f"{self._remark}\n{step}".strip()

    def _record(self) -> None:
        step = self.steps[self.at]
        self._can_redo = False
        self._remark, self._doubted, self._is_settled = "", None, False
        self._recording = Recording(self.speech, self._follow_recording, step.pause_s, step.longest_s)

    def _follow_recording(self) -> None:
        with self.composer.updating():
            if not (recording := self._recording):
                return
            problem = _problem_of(recording, self.steps[self.at])
            if problem or recording.state == "closed":
                self._abandon()
                self._remark = retold(problem)
                if recording.speech and not problem:
                    self._is_checking, job = True, self.check(self.steps[self.at], recording.speech)
                    self.jobs.ask(job, partial(self._take_verdict, recording.speech))

    def _take_verdict(self, speech: Speech, verdict: object) -> None:
        with self.composer.updating():
            self._is_checking = False
            match verdict:
                case Checked(str(result), remark, False):
                    self._accept(_Accepted(speech, result), retold(remark) or self.describe(result))
                case Checked(str(result), remark):
                    self._doubted, self._remark = _Accepted(speech, result), retold(remark)
                case Checked(_, reason) | Trouble(reason):
                    self._remark = f"{tr('Not kept.')} {retold(reason)}"

    def _accept(self, accepted: _Accepted, remark: str) -> None:
        self.keep(self.steps[self.at], accepted.speech, accepted.result)
        self._can_redo, self._doubted, self._remark, self.at = True, None, remark, self.at + 1

    def _insist(self, doubted: _Accepted) -> None:
        self._accept(doubted, tr(self.kept_in_doubt))

    def _abandon(self) -> None:
        recording, self._recording = self._recording, None
        if recording:
            recording.close()

    def _redo(self) -> None:
        if self._can_redo:
            self.at, self._can_redo, self._remark = self.at - 1, False, ""
            self.take_back(self.steps[self.at])

    def _skip(self) -> None:
        self._can_redo = False
        self._remark, self._doubted = "", None
        self.skip()

    def _finish(self) -> None:
        self.composer.back()
        self.finish()


def _problem_of(recording: Recording, step: Step) -> str:
    if recording.failure:
        return recording.failure
    if recording.was_interrupted:
        return INTERRUPTED
    if recording.was_too_long and step.task != "syllables":  # their rate needs no end
        return TOO_LONG
    return HOLES if recording.state == "closed" and recording.has_holes else ""
