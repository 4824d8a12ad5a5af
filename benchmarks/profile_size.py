"""Start-up and suggestions with a large profile, against a new one. Linux only.

    python -m benchmarks.profile_size [--model default] [--runs 5]

The large profile has 10,000 made-up names, and 5,000 phrases and 100,000 past messages spliced from the shipped care
sentences. All the messages may be offered, which is the costliest case. The rows marked "afterwards" are work
done once suggestions are showing; a key pressed meanwhile waits for it.
"""

import argparse
import json
import os
import random
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from aac_app.composer.composer import Composer
from aac_app.composer.pages.keyboard import KeyboardPage
from aac_app.composer.sounds import Transcript
from aac_app.profile.entries import Entry
from aac_app.profile.settings import Settings
from aac_app.profile.store import Profile
from assets import ASSETS
from predictors.initials import initials
from predictors.service import PredictionService
from tests.support.audio import sound_server
from tests.support.display import virtual_display

WORDS, PHRASES, MESSAGES, TURNS_IN_A_CONVERSATION = 10_000, 5_000, 100_000, 20
TYPED = 12
SYLLABLES = [start + vowel for start in "bdfgklmnprstvz" for vowel in "aeiou"]


def sentences() -> list[str]:
    lines = (ASSETS / "corpora" / "care_sentences.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if 4 <= len(line.split()) <= 10 and not line.startswith("#")]


def make(folder: Path, model: str, *, large: bool) -> None:
    rng, pool = random.Random(0), [line.split() for line in sentences()]
    names: dict[str, None] = {}
    while len(names) < WORDS:
        names["".join(rng.choices(SYLLABLES, k=3)).capitalize()] = None
    listed = list(names)

    def spliced() -> str:
        head, tail = rng.sample(pool, 2)
        return " ".join([*head[: len(head) // 2], *rng.choices(listed, k=rng.random() < 0.2), *tail[len(tail) // 2 :]])

    with closing(Profile.open(folder)) as profile:
        profile.save_settings(Settings().changed(prediction={"model": model}))
        if large:
            phrases = [Entry("phrase", spliced(), f"Page {number % 100}") for number in range(PHRASES)]
            profile.imports.apply([*(Entry("word", name) for name in names), *phrases], "benchmark")
            rows = [(str(number // TURNS_IN_A_CONVERSATION), spliced()) for number in range(MESSAGES)]
            with profile.transaction() as database:
                database.executemany("INSERT INTO messages (conversation, text) VALUES (?, ?)", rows)


def start_up(folder: Path) -> dict[str, float]:
    """Of the real command, as its events show."""
    (events := folder.with_suffix(".jsonl")).write_text("")
    command = [sys.executable, "-m", "aac_app", "--profile", str(folder), "--events", str(events)]
    times: dict[str, float] = {}
    started = time.monotonic()
    with subprocess.Popen(command, start_new_session=True) as process:
        try:
            while len(times) < 2 and process.poll() is None:
                time.sleep(0.01)
                for event in map(json.loads, events.read_text(encoding="utf-8").split("\n")[:-1]):
                    if event["event"] == "screen":
                        times.setdefault("keyboard usable", time.monotonic() - started)
                        if any(target["id"] == "word:0" for target in event["targets"]):
                            times.setdefault("first words offered", time.monotonic() - started)
        finally:
            os.killpg(process.pid, signal.SIGKILL)
    return times


def suggestions(folder: Path) -> dict[str, float]:
    """From a key to its final suggestions, through the real composer and predictor processes."""
    woke, profile = threading.Event(), Profile.snapshot(folder)
    with closing(PredictionService(profile.settings().prediction.options(), woke.set)) as service:
        composer = Composer(profile, service, Transcript(), KeyboardPage)

        def settle(since: float) -> float:
            while composer.busy:
                woke.wait(0.1)
                woke.clear()
                composer.refresh()
            return time.monotonic() - since

        settle(0)
        started = time.monotonic()
        composer.memory.catch_up()
        learning = settle(started)
        keys, after_speak, indexing = [], [], []
        for sentence in random.Random(1).sample(sentences(), TYPED):
            for key in initials(sentence):
                started = time.monotonic()
                composer.select(f"key:{key}")
                keys.append(settle(started))
            composer.edit(lambda draft, sentence=sentence: draft.pick_sentence(sentence))
            settle(0)
            started = time.monotonic()
            composer.speak()
            after_speak.append(settle(started))
            started = time.monotonic()
            composer.memory.catch_up()
            indexing.append(settle(started))
    return {
        "key to suggestions, median": median(keys),
        "key to suggestions, 90th percentile": quantiles(keys, n=10)[-1],
        "Speak to next suggestions, median": median(after_speak),
        "afterwards: indexing after Speak": median(indexing),
        "afterwards: learning the history": learning,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="default", help='the language model, or "off"')
    parser.add_argument("--runs", type=int, default=5, help="start-ups of each profile")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch, virtual_display() as display, sound_server() as sound:
        os.environ.update(DISPLAY=display, QT_QPA_PLATFORM="xcb", PULSE_SERVER=sound.address)
        folders = Path(scratch, "new"), Path(scratch, "large")
        for folder in folders:
            make(folder, options.model, large=folder.name == "large")
        runs = [[start_up(folder) for folder in folders] for _ in range(options.runs)]
        new, large = (
            {name: median(run[at][name] for run in runs) for name in runs[0][at]} | suggestions(folder)
            for at, folder in enumerate(folders)
        )
    print(f"{'':38}{'new':>10}{'large':>10}{'ratio':>8}")
    for name in new:
        print(f"{name:38}{new[name] * 1000:8.0f}ms{large[name] * 1000:8.0f}ms{large[name] / new[name]:8.2f}")


if __name__ == "__main__":
    main()
