"""The window's side of being supervised."""

import queue
import time
from collections import deque
from contextlib import suppress
from dataclasses import replace

from aac_app.shell.messages import BEAT_S, HUNG_S, Beat, ChangeProfile, Exit, Launch, Received
from aac_app.shell.peer import SUPERVISOR, Peer

MOST_UNANSWERED = 1000
FAREWELL_S = 2


class Supervision:
    """It reports, and replaces a supervisor that has died or hangs."""

    def __init__(self, supervisor: Peer, launch: Launch) -> None:
        self.asked_to_quit = False
        self._supervisor, self._launch = supervisor, launch
        self._unanswered: deque[object] = deque(maxlen=MOST_UNANSWERED)
        """A new supervisor is sent these again, so that no event is lost."""
        self._silent_s = 0

    def send(self, message: Beat | ChangeProfile | Exit | str) -> None:
        if isinstance(message, Beat):
            self._launch = replace(self._launch, resume=message)
        self._unanswered.append(message)
        self._supervisor.send(message)

    def check(self) -> None:
        """Call it at each beat. Silence is counted in beats, since the clock may run on while the computer sleeps."""
        self._silent_s += BEAT_S
        self._take_answers()
        if self._silent_s > HUNG_S and not self.asked_to_quit:
            self._replace()

    def say_farewell(self, ending: Exit) -> None:
        """Wait a little for the answer: an end that the supervisor has not heard of passes for a crash."""
        self.send(ending)
        deadline = time.monotonic() + FAREWELL_S
        while self._unanswered and self._silent_s <= HUNG_S and time.monotonic() < deadline:
            time.sleep(0.01)
            self._take_answers()

    def _take_answers(self) -> None:
        with suppress(queue.Empty):
            while True:
                match self._supervisor.inbox.get_nowait():
                    case Received() if self._unanswered:
                        self._silent_s = 0
                        self._unanswered.popleft()
                    case Exit.QUIT:
                        self.asked_to_quit = True
                    case None:
                        self._silent_s = HUNG_S + BEAT_S

    def _replace(self) -> None:
        self._silent_s = 0
        self._supervisor.kill()
        with suppress(OSError):  # out of memory or of processes: the silence goes on, and so there is another try
            self._supervisor = Peer(SUPERVISOR)
            self._supervisor.launch(self._launch)
            for message in self._unanswered:
                self._supervisor.send(message)
