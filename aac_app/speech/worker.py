"""The child process that listens. Audio lives only in its memory, and only until it is transcribed."""

from collections import deque

from aac_app.audio.sound import Sound
from aac_app.speech.messages import Activity, Begin, Gap, LoadWhisper, Names, Transcribed
from aac_app.speech.trouble import trouble_of
from aac_app.workers.messages import Progress, Ready
from aac_app.workers.pipe import Parent
from aac_app.workers.policy import Priority

# Where speech comes faster than this computer can transcribe it, the oldest turns are dropped.
WAITING_TURNS = 3


def listen(parent: Parent, load: LoadWhisper) -> None:
    from aac_app.audio.turns import TurnDetector
    from aac_app.speech.whisper import Transcriber

    detector = TurnDetector()  # first, so that nothing is downloaded for a computer that cannot listen
    transcriber = Transcriber(load.model, load.language, lambda share: parent.send(Progress(share)))
    Priority.BACKGROUND.adopt()  # only now, so that a busy computer does not starve the loading
    waiting: deque[Sound] = deque(maxlen=WAITING_TURNS)
    names: tuple[str, ...] = ()
    opening = 0
    parent.send(Ready())
    while True:
        match message := parent.inbox.get():
            case bytes():
                waiting += detector.feed(message)
            case Gap(user_speaks=True):
                detector.finish()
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
                parent.send(Transcribed(text, opening))


def main() -> None:
    parent = Parent()
    try:
        listen(parent, parent.inbox.get())
    except Exception as error:
        parent.send(trouble_of(error))


if __name__ == "__main__":
    main()
