"""A simulated user spells sentences through a noisy, offset tracker, and reacts to what the screen shows.

    python -m benchmarks.gaze_typing RECORDINGS SENTENCES

RECORDINGS has targets/*.csv and dropouts/*.csv. SENTENCES is JSON lines (.jsonl.gz), each with a list of `turns`.
docs/measurements/gaze.md describes the user and the baseline.
"""

import argparse
import gzip
import json
import random
from collections import Counter
from collections.abc import Generator, Iterator
from dataclasses import astuple, dataclass
from itertools import cycle, islice, product
from math import cos, dist, sin, tau
from pathlib import Path

from aac_app.gaze.dwell import REARM_S
from aac_app.gaze.gaze_input import GazeInput
from aac_app.gaze.pace import DwellTimes, Pace, Timing
from aac_app.gaze.targets import TargetMap
from aac_app.settings.schema import GazeSettings
from benchmarks.gaze_common import DEGREE, RATE, SCREEN, Tracker, as_pointer, dropouts, main_screen
from keyboards.geometry import Point
from keyboards.targets import Target

KEYS = main_screen()
SITTING = 10  # sentences; then Sayso restarts, keeping only the pace, and the offset points a new way
NUDGE_DEG = 1.0
REACTION_SPREAD = 0.3  # log-normal
TREMOR_HZ = 3


@dataclass(frozen=True)
class Person:
    notice_s: float = 0.225
    """That the last key was selected; give or take a third."""
    strays: float = 0.3
    """The chance of looking at another letter first."""
    stray_s: float = 0.25
    stray_spread: float = 0.12
    """Log-normal."""
    reaction_s: float = 0.35
    landing_deg: float = 0.25
    tremor_deg: float = 0.0
    timeout_s: float = 5

    def towards(self, other: "Person", share: float) -> "Person":
        return Person(*(own + share * (new - own) for own, new in zip(astuple(self), astuple(other), strict=True)))


USUAL = Person()
PRACTISED = Person(notice_s=0.15, strays=0.24, stray_s=0.166, stray_spread=0.32)  # the EyeSwipe 2 study's strays
SHAKY = Person(
    0.45, strays=0.5, stray_s=0.45, stray_spread=0.35, reaction_s=0.7, landing_deg=0.4, tremor_deg=0.4, timeout_s=10
)
PEOPLE = {
    "usual": (USUAL, USUAL),
    "practised": (PRACTISED, PRACTISED),
    "shaky": (SHAKY, SHAKY),
    "tiring": (PRACTISED, SHAKY),
}
"""How each starts, and how they end. The change comes over the third quarter of the sentences."""


class Sayso:
    """The whole gaze input, behind a pointer that freezes when the eyes are lost."""

    def __init__(self, settings: GazeSettings, pace: Pace) -> None:
        self.lit: str | None = None
        self._pointer = Point(0, 0)
        self._input = GazeInput(settings, lambda: self._pointer, SCREEN)
        self._input.set_targets(KEYS.values())
        self.times, self.configure = self._input.times, self._input.configure
        self.times.learned = pace

    def feed(self, t: float, point: Point | None) -> str | None:
        self._pointer, before = point or self._pointer, self._input.progress
        selections = self._input.poll(t)
        self.lit = next((name for name, share in self._input.progress.items() if share > before.get(name, 0)), None)
        return selections[0].target.id if selections else None


class HitTesting:
    """A timer that runs while every sample is in one key. It is told of lost eyes, and has the same repeat rule."""

    def __init__(self, settings: GazeSettings, pace: Pace) -> None:
        self.lit: str | None = None
        self.times, self._map = DwellTimes(settings, pace), TargetMap(KEYS.values())
        self._fired: Target | None = None
        self._since = self._away = 0.0

    def feed(self, t: float, point: Point | None) -> str | None:
        key = self._map.at(point) if point else None
        if point:
            self._away = 0 if key is self._fired else self._away + 1 / RATE
            self._fired = None if self._away >= REARM_S else self._fired
        if key is None or not key.is_key or (key is self._fired and not key.repeats):
            self.lit = None
        elif key.id != self.lit:
            self.lit, self._since = key.id, t
        elif t - self._since >= self.times.seconds(key):
            self._fired, self.lit = key, None
            return key.id
        return None


class User:
    """One sitting."""

    def __init__(
        self, selector: Sayso | HitTesting, tracker: Tracker, lost: list[bool], offset: float, uneven: bool, seed: int
    ) -> None:
        self.counts: Counter[str] = Counter()
        self.person = USUAL
        self._selector, self._rng = selector, random.Random(seed)
        self._local_errors = tracker.local_errors if uneven else {}
        self._scatter = islice(cycle(tracker.scatter), self._rng.randrange(len(tracker.scatter)), None)
        self._lost = islice(cycle(lost), self._rng.randrange(len(lost)), None)
        angle = self._rng.uniform(0, tau)
        self._offset = self._error = Point(offset * DEGREE * cos(angle), offset * DEGREE * sin(angle))
        self._eye, self._t, self._last = SCREEN.centre, 0.0, ""

    def spell(self, keys: list[str]) -> None:
        done = unwanted = 0
        for _ in range(10 * len(keys)):
            if done == len(keys) and not unwanted:
                return
            goal = "backspace" if unwanted else keys[done]
            got = self._select(goal)
            if got is None:  # the user gives up on this key
                self.counts["timeouts"] += 1
            else:
                self.counts.update(selections=1, wrong=got != goal)
            if got in (goal, None):
                done, unwanted = (done, unwanted - 1) if unwanted else (done + 1, 0)
            elif got == "backspace":
                done = max(done - 1, 0)
            else:
                unwanted += 1
        self.counts["timeouts"] += len(keys) - done

    def _select(self, goal: str) -> str | None:
        for _ in islice(self._behave(goal), round(self.person.timeout_s * RATE)):
            self._t += 1 / RATE
            self.counts["polls"] += 1
            (x, y), lost = next(self._scatter), next(self._lost)
            tremor, phase = self.person.tremor_deg * DEGREE, tau * TREMOR_HZ * self._t
            x, y = x + tremor * cos(phase), y + tremor * sin(0.7 * phase)
            seen = as_pointer(self._eye.x + self._error.x + x, self._eye.y + self._error.y + y)
            if got := self._selector.feed(self._t, None if lost else seen):
                self._last = got
                return got
        return None

    def _behave(self, goal: str) -> Iterator[None]:
        """Moves the eye; yields once a poll."""
        person = self.person
        yield from self._wait(person.notice_s * self._rng.uniform(2 / 3, 4 / 3))
        glance = (goal == self._last and not KEYS[goal].repeats) or self._rng.random() < person.strays
        while True:
            if glance:
                yield from self._look_at(self._rng.choice([name for name in KEYS if len(name) == 1 and name != goal]))
                yield from self._wait(person.stray_s * self._rng.lognormvariate(0, person.stray_spread))
            yield from self._look_at(goal)
            while rival := (yield from self._watch(goal)):
                yield from self._wait(person.reaction_s * self._rng.lognormvariate(0, REACTION_SPREAD))
                yield from self._nudge(goal, rival)
            glance = True  # nothing fills, so look away and try again

    def _watch(self, goal: str) -> Generator[None, None, str | None]:
        """Returns another key once it has filled for 0.1 s, or nothing when none has filled for a second."""
        rivals: Counter[str] = Counter()
        idle = 0
        while idle < RATE:
            yield
            lit = self._selector.lit
            idle = 0 if lit else idle + 1
            if lit and lit != goal:
                rivals[lit] += 1
                if rivals[lit] >= 0.1 * RATE:
                    return lit
        return None

    def _nudge(self, goal: str, rival: str) -> Iterator[None]:
        wanted = KEYS[goal].rect.centre
        nearest = KEYS[rival].rect.nearest(wanted, 0)
        share = NUDGE_DEG * DEGREE / dist(wanted, nearest)
        yield from self._saccade(
            Point(*(e + share * (w - n) for e, w, n in zip(self._eye, wanted, nearest, strict=True)))
        )

    def _look_at(self, name: str) -> Iterator[None]:
        spread = self.person.landing_deg * DEGREE
        yield from self._saccade(Point(*(self._rng.gauss(c, spread) for c in KEYS[name].rect.centre)))

    def _saccade(self, to: Point) -> Iterator[None]:
        if self._local_errors:
            weights = {dot: 1 / (1 + dist(dot, to)) ** 2 for dot in self._local_errors}
            total = sum(weights.values())
            local = (sum(w * self._local_errors[dot][axis] for dot, w in weights.items()) / total for axis in (0, 1))
            self._error = Point(*(a + b for a, b in zip(self._offset, local, strict=True)))
        for left in (3, 2, 1):
            self._eye = Point(*(e + (goal - e) / left for e, goal in zip(self._eye, to, strict=True)))
            yield

    def _wait(self, seconds: float) -> Iterator[None]:
        yield from [None] * round(seconds * RATE)


def read_sentences(path: Path, count: int) -> list[list[str]]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        turns = list(islice((turn for line in lines for turn in json.loads(line)["turns"]), count))
    return [[key for key in ("space" if c == " " else c for c in turn.lower()) if key in KEYS] for turn in turns]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("recordings", type=Path)
    parser.add_argument("sentences", type=Path)
    parser.add_argument("--count", type=int, default=80, help="sentences (80)")
    parser.add_argument("--dwell-ms", type=int, default=0, help="a fixed time; by default it is automatic")
    parser.add_argument("--users", nargs="+", choices=PEOPLE, default=list(PEOPLE))
    parser.add_argument("--plain", action="store_true", help="also try plain hit-testing, which never adapts")
    parser.add_argument("--offsets", type=float, nargs="+", default=[0.5, 1, 1.5], help="degrees")
    parser.add_argument("--uneven", action="store_true", help="add the errors that the recordings have from dot to dot")
    parser.add_argument("--no-drift", action="store_true", help="turn drift correction off")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    sentences, lost = read_sentences(args.sentences, args.count), dropouts(args.recordings)
    trackers = [Tracker.read(path) for path in sorted((args.recordings / "targets").glob("*.csv"))]
    settings = GazeSettings(dwell_ms=args.dwell_ms, drift_correction=not args.no_drift)
    print(f"{len(sentences)} sentences, {sum(lost) / len(lost):.1%} of samples lost")
    print("user       offset  selector    selections  wrong          s/selection  timeouts  dwell after each sitting")
    for name, offset, kind in product(args.users, args.offsets, (Sayso, HitTesting) if args.plain else (Sayso,)):
        total: Counter[str] = Counter()
        (first, last), pace, dwells = PEOPLE[name], Pace(), []
        for sitting, start in enumerate(range(0, len(sentences), SITTING)):
            tracker, selector = trackers[sitting % len(trackers)], kind(settings, pace)
            user = User(selector, tracker, lost, offset, args.uneven, 1000 * args.seed + sitting)
            for number, keys in enumerate(sentences[start : start + SITTING], start):
                user.person = first.towards(last, min(max(4 * number / len(sentences) - 2, 0), 1))
                user.spell(keys)
            total, pace = total + user.counts, selector.times.learned
            dwells.append(round(1000 * selector.times.usual_seconds(Timing.LETTER)))
        selections = max(total["selections"], 1)
        print(
            f"{name:<10} {offset:<7} {kind.__name__:<11} {selections:<11} {total['wrong']:<5} "
            f"{total['wrong'] / selections:<8.2%} {total['polls'] / RATE / selections:<12.2f} {total['timeouts']:<9}",
            *dwells,
            flush=True,
        )


if __name__ == "__main__":
    main()
