"""What a full message bank costs: typing during a backup to a slow disk, an automatic backup, and memory.

    python -m benchmarks.message_bank [--recordings 20000] [--seconds 30]

The bank is written in format 2 and migrated. Each recording is 4 s of made-up sound, about 170 kB, with a phrase of its
own; 20,000 need about 8 GB of disk for a while. The slow disk is a stand-in, compiled with `cc` and preloaded: the
backup file is written at 10 MB/s, and every flush to any disk, the profile's too, takes 100 ms. Linux only.
"""

import argparse
import os
import subprocess
import sys
import threading
import time
from contextlib import closing
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication

from aac_app.audio.sound import Sound
from aac_app.profile.entries import add_starter_phrases
from aac_app.profile.recorded_words import phrase_key
from aac_app.profile.schema import upgrade
from aac_app.profile.storage import backups
from aac_app.profile.storage.files import DATABASE, connect
from aac_app.profile.store import Profile
from aac_app.shell.app import App
from benchmarks.app_common import COMMAND, Pointer, Sayso, desktop
from benchmarks.profiles import names, sentences
from predictors.requests import Lesson

RATE, SELECTION_MS = 44_100, 80
KEYS = ("key:t", "key:e", "key:a", "key:space", "key:n", "key:o", "key:w", "speak")
SLOW_DISK = r"""
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))
int fsync(int file) { usleep(100000); return REAL(fsync)(file); }
int fdatasync(int file) { usleep(100000); return REAL(fdatasync)(file); }
ssize_t write(int file, const void *bytes, size_t size) {
    char link[32], path[4096] = "";
    sprintf(link, "/proc/self/fd/%d", file);
    if (readlink(link, path, sizeof path - 1) > 0 && strstr(path, "/slow stick/")) usleep(size / 10);
    return REAL(write)(file, bytes, size);
}
"""
# A child's peak counts the memory of the process that forked it, so a small one does that.
PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stdin=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def make_format_2(folder: Path, recordings: int) -> None:
    times = np.arange(4 * RATE) / RATE
    samples = 0.5 * np.sin(2 * np.pi * 140 * times) + np.random.default_rng(0).normal(0, 0.001, len(times))
    flac = Sound.from_samples(samples, RATE).encode()
    folder.mkdir()
    (folder / DATABASE).touch()
    with closing(connect(folder / DATABASE)) as database:
        upgrade(database, add_starter_phrases, to=2)
        with database:
            database.execute("""INSERT INTO settings VALUES ('prediction', '{"model": "off"}', '{}')""")
            for number, (name, sentence) in enumerate(zip(names(recordings, 0), cycle(sentences()))):
                text = f"{name}, {sentence}"
                own = flac[:26] + number.to_bytes(16) + flac[42:]  # in place of the checksum, so that no two are equal
                database.execute("INSERT INTO recordings VALUES (?, ?, ?)", (phrase_key(text), text, own))
                row = f"phrase\tMy own voice\t{text}", text
                database.execute("INSERT INTO entries VALUES (NULL, ?, 'phrase', ?, 'My own voice', '', '', 0)", row)


def peak_megabytes(*arguments: object) -> float:
    command = [sys.executable, "-c", PEAK, *map(str, arguments)]
    return int(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout) / 1000


def start_megabytes(folder: Path) -> float:
    """All of Sayso's processes, once the first backup has been made."""
    with closing(Sayso(folder, Pointer())) as sayso:
        while not sayso.targets:
            sayso.read(1)
        sayso.settle()
        time.sleep(8)
        return sayso.megabytes()


def backup_milliseconds(folder: Path) -> float:
    times = []
    with closing(Profile.open(folder)) as profile:
        for number in range(30):
            profile.keep_message(Lesson(f"Change {number}", "benchmark"))
            start = time.perf_counter()
            backups.back_up(folder)
            times.append(1000 * (time.perf_counter() - start))
    return median(times)


class Typing(QObject):
    """Selects keys at a steady rate. A delay runs from when a selection was due, so a frozen window counts."""

    def __init__(self, app: App) -> None:
        super().__init__()
        self._app, self._keys, self._unpainted, self._delays = app, cycle(KEYS), [], []
        app.window.installEventFilter(self)

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.UpdateRequest:
            return False
        window.event(event)  # paints, and hands the picture to the display
        self._delays += [1000 * (time.monotonic() - due) for due in self._unpainted]
        self._unpainted = []
        return True

    def run(self, seconds: float) -> list[float]:
        self._delays, loop = [], QEventLoop()
        timer = QTimer(singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(loop.quit)
        for _ in range(round(1000 * seconds / SELECTION_MS)):
            due = time.monotonic() + SELECTION_MS / 1000
            timer.start(SELECTION_MS)
            loop.exec()
            self._unpainted.append(due)
            self._app.composer.select(next(self._keys))
        return self._delays


def type_during_backups(folder: Path, seconds: float) -> None:
    stick, done = folder.with_name("slow stick"), threading.Event()
    stick.mkdir()

    def back_up_automatically() -> None:
        while not done.wait(1):
            backups.back_up(folder)

    application = QApplication(["sayso"])
    with closing(App(folder)) as app:
        app.open()
        typing, emptied = Typing(app), []
        # While speech plays the key is Stop, which leaves the message as it is.
        app.composer.selected.connect(lambda key: emptied.append(key.id == "speak" and not app.composer.draft.text))
        (before,) = app.profile.column("SELECT count(*) FROM messages")
        typing.run(10)  # past the start's own backup
        idle, busy = typing.run(seconds / 2), []
        (automatic := threading.Thread(target=back_up_automatically)).start()
        while len(busy) * SELECTION_MS < 1000 * seconds:  # a small bank is saved again and again
            with subprocess.Popen(
                [*COMMAND, "backup", stick / "all.sayso", "--profile", folder], stdout=subprocess.DEVNULL
            ) as saving:
                while saving.poll() is None and len(busy) * SELECTION_MS < 1000 * seconds:
                    busy += typing.run(1)
                saving.kill()
        done.set()
        automatic.join()
        typing.run(1)  # the wait above held up a paint, which must not count as idle
        idle += typing.run(seconds / 2)
    application.shutdown()
    with closing(Profile.snapshot(folder)) as profile:
        kept = profile.column("SELECT count(*) FROM messages")[0] - before
    print(f"Messages: {sum(emptied)} spoken, {kept} in History")
    worst = [quantiles(delays, n=100)[98] for delays in (idle, busy)]
    print(
        f"Selection to paint, 99th percentile: idle {worst[0]:.1f} ms ({len(idle)} selections), "
        f"during backups {worst[1]:.1f} ms ({len(busy)}), ratio {worst[1] / worst[0]:.2f}"
    )


def compare(what: str, unit: str, none: float, full: float) -> None:
    print(f"{what}: {none:.1f} {unit} with none, {full:.1f} {unit} with the bank, ratio {full / none:.2f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--recordings", type=int, default=20_000)
    parser.add_argument("--seconds", type=int, default=30, help="of typing, both idle and during backups")
    parser.add_argument("--type-in", type=Path, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.type_in:
        type_during_backups(args.type_in, args.seconds)
        return
    with desktop() as (scratch, _):
        both = scratch / "none", scratch / "bank"
        make_format_2(both[0], 0)
        make_format_2(both[1], args.recordings)
        migrate = "import sys, pathlib; from aac_app.profile import backups, store; f = pathlib.Path(sys.argv[1]); "
        migrate += "store.Profile.open(f).close(); backups.back_up(f)"
        start = time.monotonic()
        compare(
            "Memory of the migration", "MB", *(peak_megabytes(sys.executable, "-c", migrate, each) for each in both)
        )
        print(f"The migration took {time.monotonic() - start:.0f} s")
        compare("Memory at the start", "MB", *map(start_megabytes, both))
        for command in "export", "doctor":
            peaks = (peak_megabytes(*COMMAND, command, "--profile", each) for each in both)
            compare(f"Memory of {command}", "MB", *peaks)
        compare("An automatic backup after one change", "ms", *map(backup_milliseconds, both))
        slow = scratch / "slow.so"
        subprocess.run(
            ["cc", "-shared", "-fPIC", "-xc", "-", "-o", slow, "-ldl"], input=SLOW_DISK, text=True, check=True
        )
        window = [sys.executable, "-m", __spec__.name, "--type-in", both[1], "--seconds", str(args.seconds)]
        subprocess.run(window, env={**os.environ, "LD_PRELOAD": str(slow)}, check=True)


if __name__ == "__main__":
    main()
