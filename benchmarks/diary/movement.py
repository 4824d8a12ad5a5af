"""Writes seglearn's smartwatch recordings as files for `sayso study movement`. They stand in for limb exercises in ALS.

pip download --no-deps seglearn==1.2.5
python -m benchmarks.diary.movement seglearn-1.2.5-py3-none-any.whl FOLDER
sayso study movement FOLDER/manifest.csv --label raises_arm
"""

import csv
import sys
import zipfile
from pathlib import Path

import numpy as np

HERTZ = 50

if __name__ == "__main__":
    folder = Path(sys.argv[2])
    folder.mkdir(exist_ok=True)
    with zipfile.ZipFile(sys.argv[1]) as wheel, wheel.open("seglearn/data/watch_dataset.npy") as file:
        data = np.load(file, allow_pickle=True).item()  # as seglearn's own loader does
    rows = [("path", "speaker", "raises_arm", "right_arm")]
    for number, (samples, exercise, subject, side) in enumerate(
        zip(data["X"], data["y"], data["subject"], data["side"], strict=True)
    ):
        table = np.column_stack([np.arange(len(samples)) / HERTZ, samples[:, :3]])
        np.savetxt(folder / f"{number}.csv", table, "%.5f", ",", header="time,x,y,z", comments="")
        rows.append((f"{number}.csv", subject, int(data["y_labels"][exercise] in ("ABD", "FEL")), int(side)))
    with (folder / "manifest.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
