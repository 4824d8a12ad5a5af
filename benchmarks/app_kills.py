"""Kills Sayso at random moments of fast typing, and checks that each letter that was shown is in the profile.

    python -m benchmarks.app_kills [--kills 100]

Kills alternate between the window alone, which the supervisor brings back, and every process at once.
"""

import argparse
import random
import sys
import time
from contextlib import closing
from itertools import cycle
from pathlib import Path

import psutil

from aac_app.profile.storage.files import check_sound
from aac_app.profile.store import Profile
from benchmarks.app_common import Sayso, desk

LETTERS = cycle("qhcoz")  # far apart, and never a deletion: so the message only grows
PATIENCE_S = 60


def type_awhile(sayso: Sayso, rng: random.Random, drafts_before: int) -> str:
    """Wait for a window, and type in it for a random time. Returns the message that it opened with."""
    deadline = time.monotonic() + PATIENCE_S
    while len(sayso.drafts) <= drafts_before:
        if time.monotonic() > deadline:
            sys.exit("The window did not come back.")
        time.sleep(0.02)
        sayso.read()
    deadline = time.monotonic() + rng.uniform(0, 1.5)
    while time.monotonic() < deadline:
        sayso.select(f"key:{next(LETTERS)}", deadline)
    return sayso.drafts[drafts_before]


def saved_message(folder: Path) -> str:
    """Raises if the profile does not open, or is not sound."""
    with closing(Profile.open(folder)) as profile:
        check_sound(profile.connection)
        return "".join(profile.draft())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--kills", type=int, default=100)
    rng, rounds, lost, shown = random.Random(0), parser.parse_args().kills // 2, 0, ""
    with desk("off", 100) as (folder, tracker, _):
        for _ in range(rounds):
            with closing(Sayso(folder, tracker)) as sayso:
                lost += not type_awhile(sayso, rng, 0).startswith(shown)
                psutil.Process(sayso.process.pid).children()[0].kill()
                time.sleep(0.1)  # for the supervisor to write the last events; a new window takes far longer
                sayso.read()
                shown = sayso.drafts[-1]
                lost += not type_awhile(sayso, rng, len(sayso.drafts)).startswith(shown)
            shown = sayso.drafts[-1]
            lost += not saved_message(folder).startswith(shown)
    print(f"{2 * rounds} kills, {len(shown)} letters shown, {lost} losses. The profile opened each time.")
    sys.exit(bool(lost) or not shown)


if __name__ == "__main__":
    main()
