"""How much slower suggestions come while the listening process transcribes without a break.

    python -m benchmarks.listening.load

Both run as they do in the window: in child processes, at their own priorities.
"""

import statistics
import threading
import time
from contextlib import closing

from PySide6.QtCore import QCoreApplication

from aac_app.audio.sound import Sound
from aac_app.audio.turns import RATE
from aac_app.speech.messages import Gap, LoadWhisper, Transcribed
from aac_app.workers.pipe import Child
from aac_app.workers.prediction import PredictionService
from predictors.options import PredictorOptions
from predictors.requests import ExpandRequest, Turn, exact_keys
from tests.support.speech import speech
from tests.support.waiting import wait_until

CASES = [
    ("Would you like some tea?", "n,imf"),
    ("How did you sleep?", "isvw"),
    ("What shall we watch?", "idm"),
    ("Are you comfortable?", "cymmp"),
    ("Your sister called.", "wdss"),
    ("It's sunny today.", "lsgo"),
    ("Is there anything you need?", "swp"),
    ("The nurse is running late.", "tif"),
]
LOAD_S = 1500


def median_wait(service, greeting, cases=CASES):
    """A different greeting in each round keeps the model from reusing an earlier round's work."""
    waits = []
    for partner, keys in cases:
        start = time.perf_counter()
        ticket = service.ask(ExpandRequest(context=(Turn("partner", f"{greeting}. {partner}"),), keys=exact_keys(keys)))
        wait_until(lambda ticket=ticket: any(a.final and a.ticket == ticket for a in service.poll()), LOAD_S)
        waits.append(time.perf_counter() - start)
    assert service.status.state == "ready", service.status.message
    return 1000 * statistics.median(waits)


def main():
    turn = Sound.from_samples(speech("The doctor will be here some time this afternoon.").samples(RATE), RATE)
    transcribing = threading.Event()

    def talk():
        listener.send(turn.pcm)
        listener.send(Gap())

    def keep_talking(message):
        if isinstance(message, Transcribed):
            transcribing.set()
            talk()

    with closing(PredictionService(QCoreApplication.instance() or QCoreApplication([]))) as service:
        service.configure(PredictorOptions())
        wait_until(lambda: service.status.state in ("ready", "failed"), LOAD_S)
        median_wait(service, "Hey", CASES[:2])  # warms it up
        alone = median_wait(service, "Hello")
        listener = Child("aac_app.speech.worker", keep_talking, lambda: None)
        listener.send(LoadWhisper("base", "en"))
        talk()
        assert transcribing.wait(LOAD_S), "listening did not start"
        together = median_wait(service, "Hi")
        listener.kill()
    print(f"median wait: {alone:.0f} ms alone, {together:.0f} ms while listening ({together / alone:.2f}x)")


if __name__ == "__main__":
    main()
