"""`sayso measure` on one minute and on ten, made by joining a set's clips: time, memory, and word edges.

python -m benchmarks.diary.scale ARCTIC_SLT [MINUTES...]
"""

import csv
import json
import resource
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

import numpy as np
import soundfile

from aac_app.audio.turns import RATE
from benchmarks.recordings import reference_times, rows_of, share, sound_of


def joined(folder, minutes):
    known, rows = reference_times(folder), cycle(rows_of(folder))
    clips, words, seconds = [], [], 0
    while seconds < 60 * minutes:
        row = next(rows)
        clips.append(sound_of(row).samples())
        words += [(text, seconds + start, seconds + end) for text, start, end in known[row["prompt"]]]
        seconds += len(clips[-1]) / RATE
    return np.concatenate(clips), words


def measure(folder, minutes):
    samples, words = joined(folder, minutes)
    with tempfile.TemporaryDirectory() as scratch:
        soundfile.write(Path(scratch, "long.flac"), samples, RATE)
        with Path(scratch, "list.csv").open("w", newline="") as file:
            csv.writer(file).writerows([("path", "text"), ("long.flac", " ".join(word[0] for word in words))])
        before, began = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
        result = json.loads(subprocess.check_output([sys.executable, "-m", "aac_app", "measure", file.name, "--json"]))
        seconds, after = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
    errors = abs(np.array([word[1:] for word in result["words"]]) - [word[1:] for word in words]).ravel()
    processor = sum(after[:2]) - sum(before[:2])
    print(f"{minutes} min: {seconds:.1f} s, {processor:.1f} s of processor, {after.ru_maxrss / 1024:.0f} MB at most")
    print(f"  edges within 50 ms: {share(errors <= 0.05)};", result["words_per_minute"], "words a minute")
    print("  problems:", [problem["message"] for problem in result["problems"]])


if __name__ == "__main__":
    for each in map(int, sys.argv[2:] or (1, 10)):
        measure(sys.argv[1], each)
