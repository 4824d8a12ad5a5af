"""Plays recordings of people viewing pictures at the Rest page, and counts what they select.

    python -m benchmarks.gaze_rest RECORDINGS

RECORDINGS has labelled_gpl/*.csv (Lund 2013, 1024 x 768 pixels). Every cell of the grid is a Wake key, so the
result does not depend on where the page puts its own. With --large, the top row is filled with large Wake keys.
"""

import argparse
from collections.abc import Iterable
from itertools import cycle, islice
from pathlib import Path

from aac_app.composer.pages.parts import LARGE_SIDE
from aac_app.composer.screen import COLUMNS, ROWS
from aac_app.gaze.gaze_input import GazeInput
from aac_app.gaze.sources.recordings import read_recording
from aac_app.settings.schema import GazeSettings
from aac_app.shell.gaze_link import POLL_MS, RESTING_POLL_MS
from benchmarks.gaze_common import RATE, SCREEN, as_pointer, place, polled
from keyboards.geometry import Point, Rect
from keyboards.targets import Kind, Target

MINUTES = 10


def rest(fractions: Iterable[Point | None], *, large: bool) -> tuple[int, dict[int, float]]:
    """The number of selections, and the most progress made in each row."""
    pointer, selections, closest = Point(0, 0), 0, dict.fromkeys(range(ROWS), 0.0)
    gaze = GazeInput(GazeSettings(), lambda: pointer, SCREEN)
    cells = Rect(0, 0, COLUMNS, ROWS).cells(COLUMNS, ROWS)
    if large:
        cells = Rect(0, 0, COLUMNS, LARGE_SIDE).cells(int(COLUMNS / LARGE_SIDE))
    gaze.set_targets(Target(str(n), "", Kind.COMMAND, place(cell), long_look=True) for n, cell in enumerate(cells))
    for poll, fraction in enumerate(islice(cycle(fractions), MINUTES * 60 * RATE)):
        pointer = as_pointer(*SCREEN.at(fraction)) if fraction else pointer
        if poll % round(RESTING_POLL_MS / POLL_MS):
            continue
        selections += len(gaze.poll(poll / RATE))
        for name, share in gaze.progress.items():
            closest[int(name) // COLUMNS] = max(closest[int(name) // COLUMNS], share)
    return selections, closest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("recordings", type=Path)
    parser.add_argument("--large", action="store_true")
    args = parser.parse_args()
    paths = sorted((args.recordings / "labelled_gpl").glob("*.csv"))
    recordings = {path.stem: polled(list(read_recording(path, (1024, 768)))) for path in paths}
    recordings["all in turn"] = [point for points in recordings.values() for point in points]
    print(f"{MINUTES} minutes of{'':<12} selections  most progress in each row, top first")
    for name, points in recordings.items():
        selections, closest = rest(points, large=args.large)
        print(f"{name:<25} {selections:<11}", *(f"{share:4.0%}" for share in closest.values()), flush=True)


if __name__ == "__main__":
    main()
