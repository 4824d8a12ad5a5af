"""How much slower suggestions come while the listening process transcribes without a break.

python -m benchmarks.listening_load
"""

import statistics
import threading
import time

from aac_app.listening.messages import RATE, Gap, Heard, Load
from aac_app.voice.sound import Sound
from predictors.child import Child
from predictors.engine import Engine
from predictors.options import PredictorOptions
from predictors.requests import ExpandRequest, Turn, exact_keys
from tests.support.speech import speech

CASES = [
    ("Would you like some tea?", "n,imf"),
    ("How did you sleep?", "isvw"),
    ("What shall we watch?", "idm"),
    ("Are you comfortable?", "cymmp"),
    ("Your sister called.", "wdss"),
    ("It's sunny today.", "lsgo"),
]


def median_wait(engine):
    waits = []
    for partner, keys in CASES * 2:
        request = ExpandRequest(context=(Turn("partner", partner),), keys=exact_keys(keys))
        start = time.perf_counter()
        engine.answer(request)
        waits.append(time.perf_counter() - start)
    return statistics.median(waits)


def main():
    turn = Sound.from_samples(speech("The doctor will be here some time this afternoon.").samples(RATE), RATE)
    engine = Engine(PredictorOptions())
    median_wait(engine)  # warms it up
    alone = median_wait(engine)
    transcribing = threading.Event()

    def talk():
        listener.send(turn.pcm)
        listener.send(Gap())

    def keep_talking(message):
        if isinstance(message, Heard):
            transcribing.set()
            talk()

    listener = Child("aac_app.listening.worker", keep_talking, lambda: None)
    listener.send(Load("base", "en"))
    talk()
    assert transcribing.wait(600), "listening did not start"
    together = median_wait(engine)
    listener.kill()
    print(
        f"median wait: {1000 * alone:.0f} ms alone, {1000 * together:.0f} ms while listening ({together / alone:.2f}x)"
    )


if __name__ == "__main__":
    main()
