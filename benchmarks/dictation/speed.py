"""How quick hearing is beside transformers' own pipeline, and what enrolment's training takes.

    python -m benchmarks.dictation.speed FOLDER [--clips 12] [--enrol 50]

FOLDER's manifest.csv has the columns path, speaker, role (enrol or eval), seconds and text.
Each way of hearing has one clip to warm up, which is not timed.
"""

import argparse
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from aac_app.speech.whisper import Transcriber
from benchmarks.dictation.commands import dictating, enrol_command, pipeline
from benchmarks.recordings import rows_of, sound_of


def processor_seconds():
    return time.process_time() + sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children())


def timed(name, hear, rows):
    assert hear(rows[-1])
    wall, processor = time.perf_counter(), processor_seconds()
    for row in rows:
        hear(row)
    wall, processor = (time.perf_counter() - wall) / len(rows), (processor_seconds() - processor) / len(rows)
    print(f"{name}: {1000 * wall:.0f} ms a clip ({1000 * processor:.0f} ms of processor time)", flush=True)


def enrolment(rows, folder):
    began, peak = time.perf_counter(), 0
    with psutil.Popen(enrol_command(rows, folder), stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.1)
    took, audio = time.perf_counter() - began, sum(float(row["seconds"]) for row in rows)
    assert process.returncode == 0
    print(f"enrolment: {took:.0f} s for {audio:.0f} s of audio ({took / audio:.2f} times), {peak / 1e9:.1f} GB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--clips", type=int, default=12)
    parser.add_argument("--enrol", type=int, default=50, help="how many of the first speaker's recordings; 0 for none")
    options = parser.parse_args()
    rows = rows_of(options.folder)
    tests = [row for row in rows if row["role"] == "eval"]
    tests = tests[:: len(tests) // options.clips][: options.clips]
    print(f"{len(tests)} clips of {sum(float(row['seconds']) for row in tests) / len(tests):.1f} s on average")
    with dictating() as dictate:
        timed("dictation, with the language model", dictate, tests)
    transcriber = Transcriber("base", "en")
    timed("listening", lambda row: transcriber.transcribe(sound_of(row)), tests)
    timed("pipeline, base", pipeline("base"), tests)
    timed("pipeline, base, one beam", pipeline("base", num_beams=1), tests)
    if options.enrol:
        own = [row for row in rows if row["role"] == "enrol" and row["speaker"] == rows[0]["speaker"]]
        with tempfile.TemporaryDirectory() as folder:
            enrolment(own[: options.enrol], Path(folder))


if __name__ == "__main__":
    main()
