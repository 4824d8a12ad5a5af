"""The child process that trains dictation once. It is given the profile's folder, and then `Orders`."""

import queue
import time
from contextlib import closing, suppress
from pathlib import Path

from aac_app.profile.store import Profile
from aac_app.speech.own.learning import StandStill, Stop, note_try
from aac_app.speech.trouble import trouble_of
from aac_app.workers.messages import Progress, Ready
from aac_app.workers.pipe import Parent


class Orders:
    def __init__(self, parent: Parent) -> None:
        self._inbox, self._still_until, self._stopped = parent.inbox, 0.0, False

    def should_stop(self) -> bool:
        """Asked between the steps of training, so it is also where training waits for the user."""
        with suppress(queue.Empty):
            while not self._stopped:
                match self._inbox.get(timeout=max(0, self._still_until - time.monotonic())):
                    case StandStill(seconds):
                        self._still_until = time.monotonic() + seconds
                    case Stop():
                        self._stopped = True
        return self._stopped


def learn(parent: Parent, folder: Path) -> None:
    from aac_app.speech.training.enrolment import enrol

    with closing(Profile.open(folder)) as profile:
        utterances = profile.utterances.all()
        if outcome := enrol(profile, lambda share: parent.send(Progress(share)), Orders(parent).should_stop):
            note_try(profile, utterances, outcome.before if outcome.held_out and not outcome.model else None)


def main() -> None:
    parent = Parent()
    try:
        learn(parent, parent.inbox.get())
    except Exception as error:
        parent.send(trouble_of(error))
    else:
        parent.send(Ready())
    parent.inbox.get()  # the window ends it


if __name__ == "__main__":
    main()
