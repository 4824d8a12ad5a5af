"""A simulated user reads the five sentences through a tracker that reads low. Whatever is selected is an accident.

    python -m benchmarks.gaze_reading RECORDINGS

RECORDINGS has targets/*.csv, whose scatter is added. Each line has 2 to 8 words, read at about 250 ms each.
"""

import argparse
import random
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from aac_app.composer.pages import parts
from aac_app.gaze.dwell import DwellSelector
from aac_app.gaze.pace import DwellTimes
from aac_app.gaze.samples import Sample
from aac_app.settings.schema import GazeSettings
from benchmarks.gaze_common import DEGREE, RATE, Tracker, main_screen, place
from keyboards.geometry import Point, Rect
from keyboards.targets import Kind, Target

READINGS = 300
TIMES = {
    "800 ms": DwellTimes(GazeSettings()),
    "practised": DwellTimes.practised(GazeSettings()),
    "500 ms": DwellTimes(GazeSettings(dwell_ms=500)),
}
_TOP = parts.READING.height * parts.MESSAGE_SHARE
SENTENCES = Rect(parts.READING.x, _TOP, parts.BESIDE_SIDE.width, parts.READING.height - _TOP)


def fixations(rng: random.Random) -> Iterator[tuple[Point, float]]:
    yield place(parts.LETTERS).centre, 0.2
    words = rng.randint(2, 8)
    for line in SENTENCES.cells(1, 5):
        for word in range(words):
            spot = Rect(line.x + 0.5 + 0.55 * word, line.y, 0.55, line.height)
            yield place(spot).centre, 0.25 * rng.lognormvariate(0, 0.35)


def has_accident(rng: random.Random, tracker: Tracker, offset: float, times: DwellTimes, *, guarded: bool) -> bool:
    dwell = DwellSelector(times.settings)
    dwell.times.learned = times.learned
    dwell.set_targets(
        [*main_screen().values(), Target("text", "", Kind.TEXT if guarded else Kind.BLANK, place(SENTENCES))]
    )
    scatter, t = islice(cycle(tracker.scatter), rng.randrange(len(tracker.scatter)), None), 0.0
    for spot, seconds in fixations(rng):
        for x, y in islice(scatter, round(seconds * RATE)):
            t += 1 / RATE
            if dwell.feed(Sample(t, Point(spot.x + x, spot.y + y + offset * DEGREE))):
                return True
    return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("recordings", type=Path)
    parser.add_argument("--plain", action="store_true", help="turn the reading rules off")
    args = parser.parse_args()
    trackers = [Tracker.read(path) for path in sorted((args.recordings / "targets").glob("*.csv"))]
    print(f"Readings with an accident, of {READINGS}\ndwell      degrees low")
    for name, times in TIMES.items():
        for offset in 0.5, 1, 1.5:
            accidents = sum(
                has_accident(random.Random(n), trackers[n % len(trackers)], offset, times, guarded=not args.plain)
                for n in range(READINGS)
            )
            print(f"{name:<10} {offset:<12} {accidents}", flush=True)


if __name__ == "__main__":
    main()
