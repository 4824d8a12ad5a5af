"""Plays recordings of people viewing pictures at the real window with glancing on, and counts what is spoken.

    python -m benchmarks.glancing_idle RECORDINGS

RECORDINGS has labelled_gpl/*.csv (Lund 2013, 1024 x 768 pixels). Time is simulated, and the word model answers at
once. Each loop is moved by a random amount with --shift, so that the same looks fall on every key.
"""

import argparse
import random
from collections import Counter
from itertools import cycle, islice
from pathlib import Path

from PySide6.QtWidgets import QApplication

from aac_app.composer.screen import COLUMNS, ROWS
from aac_app.gaze.sources.recordings import read_recording
from benchmarks.gaze_common import RATE, polled
from keyboards.geometry import Point
from tests.support.gazing import Gazer
from tests.support.typist import Typist


def view(
    fractions: list[Point | None], minutes: float, dwell_ms: int, *, shift: bool
) -> tuple[list[str], Counter[str]]:
    """What was spoken, and what was selected."""
    user, rng = Typist(), random.Random(0)
    eyes = Gazer(user.composer)
    user.composer.change_settings(gaze={"method": "glance", "dwell_ms": dwell_ms})
    across = down = 0.0
    for poll, fraction in enumerate(islice(cycle(fractions), round(minutes * 60 * RATE))):
        if shift and poll % len(fractions) == 0:
            across, down = rng.random(), rng.random()
        if fraction:
            x, y = ((fraction.x + across) % 1, (fraction.y + down) % 1) if shift else fraction
            eyes.sample(Point(*map(round, eyes.at(x * COLUMNS, y * ROWS))))
        else:
            eyes.sample(eyes.pointer)
    eyes.link.close()
    return user.sounds.said, Counter(name.partition(":")[0] for name in eyes.selected)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("recordings", type=Path)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--dwell-ms", type=int, default=0, help="0 is Automatic, as Sayso starts")
    parser.add_argument("--shift", action="store_true")
    parser.add_argument("--each", action="store_true", help="also loop each recording alone")
    args = parser.parse_args()
    application = QApplication(["glancing", "-platform", "offscreen"])
    paths = sorted((args.recordings / "labelled_gpl").glob("*.csv"))
    each = {path.stem: polled(list(read_recording(path, (1024, 768)))) for path in paths}
    recordings = {**(each if args.each else {}), "all in turn": [point for points in each.values() for point in points]}
    for name, points in recordings.items():
        said, selected = view(points, args.minutes, args.dwell_ms, shift=args.shift)
        print(f"{name}, {args.minutes:g} minutes: spoke {len(said)} times, selected {dict(selected)}", flush=True)
    application.quit()


if __name__ == "__main__":
    main()
