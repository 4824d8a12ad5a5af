"""The speech diary by gaze: consent, the check, and what it found."""

import os
import time
from collections.abc import Callable
from functools import partial

from aac_app.composer.composer import Composer
from aac_app.composer.own_speech import OwnSpeech
from aac_app.composer.pages.choosing import choice_entries
from aac_app.composer.pages.listing import AnswersPage, ErasePage
from aac_app.composer.pages.reading_aloud import IN_PRIVATE, ReadingPage, Step
from aac_app.profile.diary import DiaryTake
from aac_app.speech.measures import prompts, trends
from aac_app.speech.own.jobs import CheckForDiary, KeepInDiary, Speech, TakeBackFromDiary
from assets.translation import later, retold, tr
from keyboards.targets import Button, Kind

ONE_SITTING_S = 3600
"""A check that was left, as for a rest, goes on where it stopped for this long."""
ONE_BREATH_PAUSE_S = 2.0
SHOWN_RATES = 8
CONSENT = later(
    "A three-minute check shows whether your speech is changing. You read aloud in English and make two sounds. "
    "Sayso records this and keeps it on this computer, where a helper or clinician can listen. Do you agree?"
)


class DiaryPage(AnswersPage):
    """It also shows the result, as soon as the last recording is saved."""

    title = later("Speech diary")

    def __init__(self, composer: Composer, speech: OwnSpeech) -> None:
        super().__init__(composer)
        self._speech, self._revision = speech, -1
        self._takes: list[DiaryTake] = []
        self._result = self._trend = ""
        self._finished = ""
        """The check that the user has ended, whatever they skipped."""

    def entries(self) -> list[Button]:
        composer, profile = self.composer, self.composer.profile
        if self._revision != profile.revision:
            self._revision, self._takes = profile.revision, profile.read(profile.stored.diary.takes, [])
            self._describe()
        erase = partial(profile.erase, profile.stored.diary.erase_all, later("Erased"), "")
        question = tr("Erase every check, with its recordings and scores?")
        ask = partial(composer.open, ErasePage(composer, question, tr("Erase"), erase))
        erase_key = Button("erase-diary", tr("Erase diary"), ask, "trash-2", kind=Kind.DESTRUCTIVE)
        erasing = [erase_key] if self._takes else []
        if not composer.settings.diary.consent:
            self.text, self.hint = tr(CONSENT), ""
            agree = partial(composer.change_settings, diary={"consent": True})
            return [
                Button("agree", tr("I agree"), agree, "check"),
                Button("no", tr("No"), composer.back, "x"),
                *erasing,
            ]
        self.text = self._result or tr("Find a quiet room, and sit as you usually do. You can rest between the steps.")
        if self._speech.measuring.is_busy and self._finished:
            self.text = tr("Saving the check.")
        self.hint = IN_PRIVATE if profile.private else self._trend
        label = tr("Go on") if self._unfinished() else tr("Start a check")
        start = Button("start-check", label, None if profile.private else self._start, "mic")
        return [start, *choice_entries(composer, "diary"), *erasing]

    def _describe(self) -> None:
        self._result = " ".join(map(retold, trends.latest_in_words(self._takes))) if self._takes else ""
        points = trends.series(trends.checks(self._takes), "words_per_minute")[-SHOWN_RATES:]
        rates = ", ".join(f"{point.value:.0f}" for point in points)
        self._trend = tr("Words a minute, oldest first: {rates}.", rates=rates) if points[1:] else ""

    def _unfinished(self) -> list[DiaryTake]:
        latest = [take for take in self._takes if take.check == self._takes[-1].check]
        if not latest or latest[-1].check == self._finished or not 0 <= time.time() - latest[-1].at < ONE_SITTING_S:
            return []
        return [] if latest[-1].task == prompts.check(0)[-1].task else latest

    def _start(self) -> None:
        done = self._unfinished()
        check = done[-1].check if done else os.urandom(12).hex()
        asked = prompts.check(len({take.check for take in self._takes} - {check}))
        recorded = {(take.task, take.text) for take in done}
        at = max((at + 1 for at, each in enumerate(asked) if (each.task, each.text) in recorded), default=0)
        self.composer.open(CheckPage(self.composer, self._speech, check, asked, at, self._note_finished))

    def _note_finished(self, check: str) -> None:
        self._finished = check


class CheckPage(ReadingPage):
    kept_in_doubt = later("It is kept for a clinician to listen to, and gives no figure until they confirm it.")

    def __init__(
        self,
        composer: Composer,
        speech: OwnSpeech,
        check: str,
        asked: list[prompts.Prompt],
        at: int,
        finished: Callable[[str], None],
    ) -> None:
        reading_s = composer.settings.dictation.wait_s
        steps = [
            Step(*each, reading_s if each.task in ("passage", "sentence") else ONE_BREATH_PAUSE_S) for each in asked
        ]
        super().__init__(composer, speech, speech.measuring, steps, at)
        self._check_id, self._finished = check, finished

    def heading(self) -> str:
        count = len(self.steps)
        return tr("Speech check, step {number} of {count}", number=min(self.at + 1, count), count=count)

    def check(self, step: Step, speech: Speech) -> object:
        return CheckForDiary(speech, step.task, step.text)

    def keep(self, step: Step, speech: Speech, result: str) -> None:
        if self.composer.settings.diary.consent:
            self.jobs.keep(KeepInDiary(speech.sound, self._check_id, step.task, step.text, result))

    def take_back(self, step: Step) -> None:
        self.jobs.keep(TakeBackFromDiary(self._check_id, step.text))

    def finish(self) -> None:
        self._finished(self._check_id)
