"""The child process that does `jobs`. A model is loaded by the first job that needs it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from aac_app.profile.schema import ProfileError
from aac_app.profile.store import Profile
from aac_app.speech.measures.trends import usual_pitch
from aac_app.speech.own import jobs
from aac_app.speech.own.ear import Ear
from aac_app.speech.trouble import trouble_of
from aac_app.workers.messages import Progress, Ready
from aac_app.workers.pipe import Parent
from assets.translation import later

if TYPE_CHECKING:
    from aac_app.speech.measures.measurer import Measurer

NOT_SAVING = later("Nothing can be recorded while the profile is not being saved.")
MOST_REMARKS = 2
"""More would not fit above the text."""
MANY_SLIPS = later("Several words were misread, skipped or added, and are left out.")
MAY_BE_WRONG = {"other_voice", "other_task", "skipped", "misread", "added"}
"""Changed speech can be taken for these. Silence, clipping and noise are beyond doubt."""


class JobRunner:
    def __init__(self, parent: Parent, greeting: jobs.Greeting) -> None:
        self._parent, self._greeting = parent, greeting
        self._ear: Ear | None = None

    def do(self, job: object) -> object:
        match job:
            case jobs.PrepareToHear():
                self._current_ear()
            case jobs.PrepareToMeasure():
                self._measurer.load()
            case jobs.Hear():
                return self._current_ear().hear(job)
            case jobs.CheckSentence():
                return self._current_ear().check(job)
            case jobs.CheckForDiary():
                return self._measure(job)
            case jobs.KeepUtterance(sound, text, source, heard, partner):
                with self._writing() as profile:
                    profile.utterances.add(text, sound.encode(), source, heard, partner)
            case jobs.KeepInDiary(sound, check, task, text, result):
                with self._writing() as profile:
                    profile.diary.add(check, task, text, sound.encode(), result)
            case jobs.TakeBackUtterance(text):
                with self._writing() as profile:
                    read = [each for each in profile.utterances.all() if each.source == "read"]
                    profile.utterances.remove(each for each in read[-1:] if each.text == text)
            case jobs.TakeBackFromDiary(check, text):
                with self._writing() as profile:
                    profile.diary.remove([t.uid for t in profile.diary.takes() if (t.check, t.text) == (check, text)])
        return Ready()

    @cached_property
    def _measurer(self) -> "Measurer":
        from aac_app.speech.measures.measurer import Measurer

        return Measurer(self._report)

    def _report(self, share: float) -> None:
        self._parent.send(Progress(share))

    def _current_ear(self) -> Ear:
        with self._reading() as profile:
            self._ear = self._ear or Ear(self._greeting.language, profile, self._report)
            self._ear.follow(profile)
        return self._ear

    def _measure(self, job: jobs.CheckForDiary) -> jobs.Checked:
        with self._reading() as profile:
            pitch = usual_pitch(profile.diary.takes())
        found = self._measurer.measure(job.task, job.speech.sound, job.text, usual_pitch=pitch)
        messages = dict.fromkeys(problem.message for problem in found.problems)
        remark = MANY_SLIPS if len(messages) > MOST_REMARKS else " ".join(messages)
        if found.is_usable:
            return jobs.Checked(found.to_json(), remark)
        if all(problem.kind in MAY_BE_WRONG for problem in found.problems):
            return jobs.Checked(found.to_json(), remark, is_doubted=True)
        return jobs.Checked(None, remark)

    def _reading(self) -> closing[Profile]:
        """The profile is never held open, as a restore or the keyboard's closing needs it to itself."""
        folder = self._greeting.folder
        return closing(Profile.snapshot(folder) if folder else Profile.temporary())

    @contextmanager
    def _writing(self) -> Iterator[Profile]:
        if not self._greeting.folder:
            raise ProfileError(NOT_SAVING)
        with closing(Profile.open(self._greeting.folder)) as profile:
            yield profile


def main() -> None:
    parent = Parent()
    worker = JobRunner(parent, parent.inbox.get())
    while True:
        try:
            parent.send(worker.do(parent.inbox.get()))
        except Exception as error:
            parent.send(trouble_of(error))


if __name__ == "__main__":
    main()
