"""A long conversation with the language model, listening and dictation all on. It reports memory each minute.

    python -m benchmarks.app_soak [--minutes 60]

The tracker sends 120 samples a second. The partner and the user are two Piper voices, played into a virtual microphone.
"""

import argparse
import random
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from statistics import linear_regression

import psutil

from benchmarks.app_common import Sayso, desk
from benchmarks.everyday.subject import letter_keys, messages
from predictors.initials import comparable, initials
from tests.support.audio import SoundServer
from tests.support.speech import MAN, speech_file

MICROPHONE, DWELL_MS, PATIENCE_S = "lapel", 400, 20
QUESTIONS = "Is there anything that you need?", "How are you feeling now?", "What shall we do this afternoon?"
OUTINGS = ("more", "history", "keyboard"), ("more", "settings", "keyboard"), ("rest", "wake"), ("undo", "clear"), ()


class Conversation:
    def __init__(self, sayso: Sayso, sound: SoundServer, scratch: Path) -> None:
        self.counts: Counter[str] = Counter()
        self._sayso, self._sound, self._file, self._rng = sayso, sound, scratch / "said.wav", random.Random(0)
        self._messages = messages(200, seed=0)

    def take_turns(self) -> None:
        self._play(self._rng.choice(QUESTIONS), MAN)
        self.counts["partner spoke"] += 1
        self.counts["partner heard"] += self._wait_for(lambda: "dismiss" in self._sayso.targets)
        message = self._rng.choice(self._messages)
        if self._rng.random() < 0.5:
            self._dictate(message)
        else:
            self._select(*letter_keys(initials(message)))
            self.counts["typed"] += 1
        self._wait_for(lambda: not self._sayso.busy)
        self._select("sentence:0", "speak")
        self._wait_for(lambda: self._sayso.labels.get("speak") != "Stop")
        self._select(*self._rng.choice(OUTINGS), "wake", "keyboard")

    def _dictate(self, message: str) -> None:
        self._select("talk")
        time.sleep(1)
        self._play(message)
        self._wait_for(lambda: "sentence:0" in self._sayso.targets and not self._sayso.busy)
        self.counts["dictated"] += 1
        self.counts["dictated right"] += comparable(self._sayso.labels.get("sentence:0", "")) == comparable(message)

    def _play(self, text: str, *voice: str) -> None:
        self._sayso.glance_away()
        time.sleep(1)  # Sayso ignores the microphone just after its own sound
        with self._sound.playing(speech_file(self._file, text, *voice)) as player:
            player.wait()

    def _select(self, *keys: str) -> None:
        """Those that are there."""
        for key in keys:
            self._sayso.glance_away()
            self._sayso.read()
            if key in self._sayso.targets:
                self._sayso.select(key, time.monotonic() + PATIENCE_S)
        self._sayso.glance_away()

    def _wait_for(self, condition) -> bool:
        deadline = time.monotonic() + PATIENCE_S
        self._sayso.read()
        while not condition() and time.monotonic() < deadline:
            self._sayso.read(0.1)
        return bool(condition())


def note_processes(sayso: Sayso, seen: dict[int, str]) -> None:
    for process in sayso.processes():
        with suppress(psutil.NoSuchProcess, IndexError):
            seen.setdefault(process.pid, process.cmdline()[3])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--minutes", type=int, default=60)
    minutes = parser.parse_args().minutes
    speech = {"listening": {"mode": "always", "device": MICROPHONE}, "dictation": {"on": True}}
    rows, seen = [], {}
    with (
        desk("default", DWELL_MS, **speech) as (folder, tracker, sound),
        sound.microphone(MICROPHONE),
        closing(Sayso(folder, tracker)) as sayso,
    ):
        sayso.settle()
        conversation, start = Conversation(sayso, sound, folder.parent), time.monotonic()
        for minute in range(1, minutes + 1):
            while time.monotonic() < start + 60 * minute:
                conversation.take_turns()
                note_processes(sayso, seen)
            window, total = sayso.processes()[1].memory_full_info().pss / 1e6, sayso.megabytes()
            rows.append((minute, window, total))
            print(f"Minute {minute}: window {window:.0f} MB, all {total:.0f} MB, {sayso.spoken} spoken", flush=True)
        alive = {process.pid for process in sayso.processes()}
    if len(settled := rows[len(rows) // 3 :]) > 1:
        times, *series = zip(*settled, strict=True)
        in_window, in_all = (60 * linear_regression(times, sizes).slope for sizes in series)
        print(f"From minute {times[0]}, MB an hour: window {in_window:+.1f}, all processes {in_all:+.1f}")
    print(f"{sayso.selections} selections; {dict(conversation.counts)}")
    print(f"Processes that ended early: {dict(Counter(module for pid, module in seen.items() if pid not in alive))}")


if __name__ == "__main__":
    main()
