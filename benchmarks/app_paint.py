"""The delay from a gaze sample to the end of the paint that shows it, with the language model idle and busy.

    python -m benchmarks.app_paint [--seconds 60] [--model default]

The gaze moves between two keys without selecting, so that a ring is always filling. Idle and busy spells alternate.
"""

import argparse
import random
import string
import time
from collections.abc import Callable
from contextlib import closing
from statistics import quantiles

from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer
from PySide6.QtWidgets import QApplication

from aac_app.shell.app import App
from benchmarks.app_common import Tracker, desk
from predictors.requests import ExpandRequest, exact_keys

SPELL_S, LOOK_S = 5, 2.5


class Stopwatch(QObject):
    def __init__(self, app: App, tracker: Tracker) -> None:
        super().__init__()
        self.delays: list[float] = []
        self._unpainted: list[float] = []
        poll = app.gaze.poll

        def timed_poll(now: float) -> None:
            sent, before = [tracker.times.popleft() for _ in range(len(tracker.times))], app.gaze.input.progress
            poll(now)
            if app.gaze.input.progress != before:
                self._unpainted += sent

        app.gaze.poll = timed_poll
        app.window.installEventFilter(self)

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.UpdateRequest:
            return False
        window.event(event)  # paints, and hands the picture to the display
        self.delays += [time.monotonic() - sent for sent in self._unpainted]
        self._unpainted = []
        return True


def run_until(done: Callable[[], object]) -> None:
    loop, timer = QEventLoop(), QTimer(interval=20)
    timer.timeout.connect(lambda: done() and loop.quit())
    timer.start()
    loop.exec()


def spell(app: App, tracker: Tracker, rng: random.Random, *, busy: bool) -> None:
    start = time.monotonic()

    def step() -> bool:
        elapsed = time.monotonic() - start
        key = app.composer.screen.target("key:a" if elapsed // LOOK_S % 2 else "key:l")
        tracker.aim = app.window.on_desktop(key.rect).center().toTuple()
        if busy and not app.predictions.busy:
            app.predictions.ask(ExpandRequest(keys=exact_keys("".join(rng.choices(string.ascii_lowercase, k=10)))))
        return elapsed > SPELL_S

    run_until(step)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seconds", type=int, default=60, help="of each")
    parser.add_argument("--model", default="default")
    args, rng = parser.parse_args(), random.Random(0)
    delays: dict[bool, list[float]] = {False: [], True: []}
    with desk(args.model, 5000) as (folder, tracker, _):
        application = QApplication(["sayso"])
        with closing(App(folder)) as app:
            app.open()
            watch = Stopwatch(app, tracker)
            for busy in [False, True] * max(1, args.seconds // SPELL_S):
                tracker.aim = 960, 50
                run_until(lambda: not app.predictions.busy)
                watch.delays = []
                spell(app, tracker, rng, busy=busy)
                delays[busy] += watch.delays
            print(f"Language model: {app.predictions.status.state}")
        application.shutdown()
    cuts = {busy: quantiles(values, n=100) for busy, values in delays.items()}
    for busy, cut in cuts.items():
        figures = f"median {1000 * cut[49]:.1f} ms, 99th percentile {1000 * cut[98]:.1f} ms"
        print(f"{'busy' if busy else 'idle'}: {len(delays[busy])} samples, {figures}")
    print(f"busy / idle at the 99th percentile: {cuts[True][98] / cuts[False][98]:.2f}")


if __name__ == "__main__":
    main()
