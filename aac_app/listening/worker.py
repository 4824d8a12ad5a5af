"""The child process that listens. Audio lives only in its memory, and only until it is transcribed."""

import os
import sys
from collections import deque
from contextlib import suppress

import psutil

from aac_app.listening.messages import Activity, Begin, Gap, Heard, Load, Names
from aac_app.voice.messages import Progress, Ready, Trouble
from aac_app.voice.sound import Sound
from assets.libraries import ModelError
from predictors.child import Parent

# Where speech comes faster than this computer can transcribe it, the oldest turns are dropped.
WAITING_TURNS = 3
NICENESS = 14


def give_way_to_suggestions() -> None:
    """The predictors already run below the window, so this goes lower still."""
    if sys.platform == "win32":
        psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS)
    else:
        process = psutil.Process()
        # On Linux each thread has its own priority.
        for number in [thread.id for thread in process.threads()] if sys.platform == "linux" else [process.pid]:
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, number, NICENESS)


def listen(parent: Parent, load: Load) -> None:
    from aac_app.listening.turns import TurnDetector
    from aac_app.listening.whisper import Transcriber

    detector = TurnDetector()  # first, so that nothing is downloaded for a computer that cannot listen
    transcriber = Transcriber(load.model, load.language, lambda share: parent.send(Progress(share)))
    give_way_to_suggestions()  # only now, so that a busy computer does not starve the loading
    waiting: deque[Sound] = deque(maxlen=WAITING_TURNS)
    names: tuple[str, ...] = ()
    opening = 0
    parent.send(Ready())
    while True:
        match message := parent.inbox.get():
            case bytes():
                waiting += detector.feed(message)
            case Gap():
                waiting += detector.finish()
            case Names():
                names = message.names
            case Begin():
                detector, opening = TurnDetector(), message.opening
                waiting.clear()
        while parent.inbox.empty():
            parent.send(Activity(speech=detector.in_turn or bool(waiting)))
            if not waiting:
                break
            if text := transcriber.transcribe(waiting.popleft(), names):
                parent.send(Heard(text, opening))


def main() -> None:
    parent = Parent()
    try:
        listen(parent, parent.inbox.get())
    except ModelError as error:
        parent.send(Trouble(str(error)))
    except Exception as error:  # its message may quote the partner's words, so only its kind is passed on
        parent.send(Trouble(f"Listening failed ({type(error).__name__})."))


if __name__ == "__main__":
    main()
