"""The child process that reads files, listens to recordings and writes an import, so that set-up never waits."""

import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from aac_app.caregiver import clips, importing
from aac_app.caregiver.preview import Preview
from aac_app.profile.schema import ProfileError
from aac_app.profile.store import Profile
from aac_app.voice.banking import import_recording
from aac_app.workers.messages import Trouble
from aac_app.workers.pipe import Parent

MODULE = "aac_app.ui.setup.import_worker"
_STEP_SECONDS = 0.1


@dataclass(frozen=True)
class Doing:
    """What is being done, in words for the caregiver."""

    line: str


@dataclass(frozen=True)
class Transcribe:
    files: Sequence[Path]


@dataclass(frozen=True)
class Transcribed:
    file: Path | None
    """None when there is no more."""
    text: str = ""


@dataclass(frozen=True)
class Imported:
    summary: str


def _serve(parent: Parent, folder: Path, job: object) -> None:
    last_step = 0.0

    def step(line: str) -> None:
        nonlocal last_step
        if time.monotonic() - last_step > _STEP_SECONDS:
            last_step = time.monotonic()
            parent.send(Doing(line))

    with closing(Profile.open(folder) if isinstance(job, Preview) else Profile.snapshot(folder)) as profile:
        match job:
            case importing.Request():
                answer: object = importing.preview(profile, job, import_recording, step)
            case Preview():
                answer = Imported(importing.accept(profile, job))
            case Transcribe(files):
                texts = clips.hear(profile.settings(), files, profile.background().vocabulary)
                for file, text in zip(files, texts, strict=False):
                    parent.send(Transcribed(file, text))
                answer = Transcribed(None)
    parent.send(answer)


def main() -> None:
    parent = Parent()
    while True:
        try:
            _serve(parent, *parent.inbox.get())
        except ProfileError as error:
            parent.send(Trouble(str(error)))
        except Exception as error:  # its message may quote the files, so only its kind is passed on
            parent.send(Trouble(f"The import failed ({type(error).__name__}). Nothing was changed."))


if __name__ == "__main__":
    from aac_app.ui.setup import import_worker  # so that the messages' classes have the names that the window knows

    import_worker.main()
