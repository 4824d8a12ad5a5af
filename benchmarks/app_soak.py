"""Types, picks, speaks and changes page for an hour at 120 samples a second, and reports memory each minute.

python -m benchmarks.app_soak [--minutes 60] [--model off]
"""

import argparse
import random
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from statistics import linear_regression

import psutil

from benchmarks.app_common import Sayso, desk

INITIALS = ("ty", "iwlsw", "hay", "ilu", "cyhm", "wtii", "pctn", "idk", "syl", "gm")


def keys(rng: random.Random) -> Iterator[str]:
    while True:
        yield from (f"key:{letter}" for letter in rng.choice(INITIALS))
        yield from (f"sentence:{rng.randrange(3)}", f"word:{rng.randrange(5)}", "backspace", "undo", "speak")
        yield from rng.choice([("more", "yes"), ("more", "settings", "eyes", "keyboard"), ("rest", "wake"), ()])


def megabytes(process: psutil.Process) -> float:
    with suppress(psutil.NoSuchProcess):
        return process.memory_info().rss / 1e6
    return 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--minutes", type=int, default=60)
    parser.add_argument("--model", default="off")
    args = parser.parse_args()
    rows, windows, wanted = [], set(), keys(random.Random(0))
    print("minute  samples  selections  spoken  window MB  all processes MB", flush=True)
    with desk(args.model, 400) as (folder, tracker), closing(Sayso(folder, tracker)) as sayso:
        supervisor, start = psutil.Process(sayso.process.pid), time.monotonic()
        for minute in range(1, args.minutes + 1):
            while time.monotonic() < start + 60 * minute:
                sayso.glance_away()
                way_home = {"wake", "keyboard"} & sayso.targets.keys()
                key = next(wanted)
                sayso.select(key if key in sayso.targets or not way_home else way_home.pop(), time.monotonic() + 4)
            window = supervisor.children()[0]
            windows.add(window.pid)
            total = sum(map(megabytes, [supervisor, *supervisor.children(recursive=True)]))
            rows.append((minute, megabytes(window), total))
            counts = f"{minute:<7} {tracker.sent:<8} {sayso.selections:<11} {sayso.spoken:<7}"
            print(f"{counts} {rows[-1][1]:<10.1f} {total:.1f}", flush=True)
    if len(settled := rows[len(rows) // 6 :]) > 1:
        minutes, *series = zip(*settled, strict=True)
        in_window, in_all = (60 * linear_regression(minutes, sizes).slope for sizes in series)
        print(f"From minute {minutes[0]}, MB an hour: window {in_window:+.1f}, all processes {in_all:+.1f}")
    print(f"Restarts of the window: {len(windows) - 1}")


if __name__ == "__main__":
    main()
