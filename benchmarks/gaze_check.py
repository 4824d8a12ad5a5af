"""The nine-point check's maths on real recordings of people looking at nine dots.

python -m benchmarks.gaze_check RECORDINGS
"""

import argparse
from pathlib import Path

from aac_app.gaze.accuracy import measure
from benchmarks.gaze_common import RECORDED_VIEW, looks_at_dots


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", type=Path, help="a folder with targets/*.csv")
    for path in sorted((parser.parse_args().recordings / "targets").glob("*.csv")):
        looks = {dot: [s.point for s in samples if s.point] for dot, samples in looks_at_dots(path).items()}
        if found := measure(looks, RECORDED_VIEW):
            print(
                f"{path.stem}: accuracy {found.accuracy_deg:.2f}°, corrected {found.corrected_deg:.2f}°, "
                f"precision {found.precision_deg:.2f}°"
            )
        else:
            print(f"{path.stem}: too few dots were looked at")


if __name__ == "__main__":
    main()
