"""The child process that listens. Audio lives only in its memory, and only until it is transcribed."""

import sys
from collections import deque

import psutil

from aac_app.listening.messages import Activity, Begin, Gap, Heard, Load, Names
from aac_app.voice.messages import Progress, Ready, Trouble
from aac_app.voice.sound import Sound
from predictors.child import Parent
from predictors.requests import PredictorError

# Where speech comes faster than this computer can transcribe it, the oldest turns are dropped.
WAITING_TURNS = 3


def give_way_to_suggestions() -> None:
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        psutil.Process().nice(min(19, psutil.Process().nice() + 7))


def listen(parent: Parent, load: Load) -> None:
    from aac_app.listening.turns import TurnDetector
    from aac_app.listening.whisper import Transcriber

    transcriber = Transcriber(load.model, load.language, lambda share: parent.send(Progress(share)))
    detector = TurnDetector()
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
    give_way_to_suggestions()  # first, so that every thread inherits it
    parent = Parent()
    try:
        listen(parent, parent.inbox.get())
    except PredictorError as error:
        parent.send(Trouble(str(error)))
    except Exception as error:  # its message may quote the partner's words, so only its kind is passed on
        parent.send(Trouble(f"Listening failed ({type(error).__name__})."))


if __name__ == "__main__":
    main()
