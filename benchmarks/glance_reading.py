"""How well sentences are read from glances, and how long each look waits.

    python -m benchmarks.glance_reading simulated CORPUS [--trouble scatter] [--each-look]
    python -m benchmarks.glance_reading recorded RECORDINGS [--trouble offset]
    python -m benchmarks.glance_reading pictures RECORDINGS

CORPUS has JSON lines with `turns`. RECORDINGS is the folder with `swipe/` and `labelled_gpl/`.
Marks and capitals are not scored.
"""

import argparse
import gzip
import json
import math
import random
import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from statistics import fmean, median, quantiles

from rapidfuzz.distance import Levenshtein

from aac_app.gaze.sources.recordings import read_recording
from keyboards.glances import Glancer, seconds
from predictors.engine import Engine
from predictors.glance.habit import learn_habit
from predictors.initials import WORD, initials, plain
from predictors.options import PredictorOptions
from predictors.punctuation import split_sentences
from predictors.requests import ExpandRequest, GlanceHabit, GlanceRequest, Look, Reading, exact_keys

ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
STRAIGHT = {key: (float(x), float(y)) for y, row in enumerate(ROWS) for x, key in enumerate(row)}
STAGGERED = {key: (x + y / 2, y) for key, (x, y) in STRAIGHT.items()}
KEY_DEGREES = 2.3
"""One of eleven columns, on a 12-inch screen at 60 cm."""
USUAL = Glancer()
TROUBLES = ("none", "scatter", "strays", "offset", "thinking", "first-letters")
Case = tuple[str, list[Look]]


def words(text: str) -> list[str]:
    return WORD.findall(plain(text))


def read_lines(path: Path) -> list[dict]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def simulated(path: Path, trouble: str, limit: int | None, rng: random.Random) -> Iterator[Case]:
    firsts = [each for row in read_lines(path) for turn in row["turns"] for each in split_sentences(turn)[:1]]
    sentences = [each for each in firsts if 0 < len(words(each)) <= 10 and re.sub(r"[ ',.?!¿¡]", "", each).isalpha()]
    glancer = {
        "scatter": replace(USUAL, scatter=(2 * USUAL.scatter[0], 2 * USUAL.scatter[1])),
        "strays": replace(USUAL, strays=2 * USUAL.strays, second_looks=2 * USUAL.second_looks),
        "first-letters": replace(USUAL, first_letters=4),
    }.get(trouble, USUAL)
    for sentence in rng.sample(sentences, min(limit or len(sentences), len(sentences))):
        yield sentence, glancer.looks(sentence, STRAIGHT, rng)


def fixations(samples: Sequence[Sequence[float]], longest_ms: float) -> Iterator[Look]:
    """Runs of at least 80 ms within 0.4 key of their centre. A sample is (ms, x, y)."""
    run: list[Sequence[float]] = []
    x = y = 0.0
    for sample in [*samples, (math.inf, math.inf, math.inf)]:
        if run and math.hypot(sample[1] - x, sample[2] - y) > 0.4:
            if (ms := (run[-1][0] - run[0][0]) * len(run) / max(1, len(run) - 1)) >= 80:
                yield x, y, min(ms, longest_ms)
            run, x, y = [], 0.0, 0.0
        run.append(sample)
        x, y = x + (sample[1] - x) / len(run), y + (sample[2] - y) / len(run)


def recorded(folder: Path, trouble: str, rng: random.Random) -> Iterator[Case]:
    """The study began each word with a long look, which is cut down so that it does not mark the word."""
    rows = read_lines(folder / "swipe" / "dev.jsonl.gz")
    for _, group in groupby(rows, key=lambda row: (row["session"], row["trial"])):
        phrase = list(group)
        looks = [look for row in phrase for look in fixations([s for s in row["samples"] if s[0] >= 0], 600)]
        if trouble == "scatter":  # three times the variance more makes twice the scatter
            across, down = (math.sqrt(3) * scatter for scatter in USUAL.scatter)
            looks = [(rng.gauss(x, across), rng.gauss(y, down), ms) for x, y, ms in looks]
        if trouble == "strays":
            looks = list(with_strays(looks, rng))
        yield " ".join(row["word"] for row in phrase), looks


def with_strays(looks: Sequence[Look], rng: random.Random) -> Iterator[Look]:
    for before, look in zip([looks[0], *looks], looks, strict=False):
        if rng.random() < USUAL.strays:
            share = rng.uniform(0.3, 0.9)
            x, y = (start + (end - start) * share for start, end in zip(before[:2], look[:2], strict=True))
            yield rng.gauss(x, 0.6), rng.gauss(y, 0.4), rng.lognormvariate(math.log(166), 0.32)
        yield look


def troubled(looks: list[Look], trouble: str, direction: float, rng: random.Random) -> list[Look]:
    if trouble == "offset":
        dx, dy = (1.5 / KEY_DEGREES * part(direction) for part in (math.cos, math.sin))
        return [(x + dx, y + dy, ms) for x, y, ms in looks]
    if trouble == "thinking":
        at = rng.randrange(len(looks) + 1)
        spell = [(rng.uniform(0, 9), rng.uniform(-0.4, 2.4), rng.lognormvariate(5.5, 0.45)) for _ in range(8)]
        return [*looks[:at], *spell, *looks[at:]]
    return looks


def pictures(folder: Path) -> Iterator[Case]:
    """Picture viewing, as if the keyboard filled the picture, and as if it were the lower half of it."""
    for path in sorted((folder / "labelled_gpl").glob("*.csv")):
        samples = [sample for sample in read_recording(path, (1024, 768)) if sample.point]
        for rows in 3, 6:
            places = [(s.t * 1000, s.point.x * 11 - 0.5, (s.point.y - 1) * rows + 2.5) for s in samples]
            yield "", list(fixations(places, 900))


def timed(engine: Engine, request: GlanceRequest | ExpandRequest, waits: list[float]) -> list[Reading]:
    start = time.perf_counter()
    options = engine.answer(request)
    waits.append(1000 * (time.perf_counter() - start))
    return options


def waiting(engine: Engine, cases: Sequence[Case], centres: dict) -> dict[str, float]:
    """Each look against the last key of the same sentence's initials, and the late looks of one very long sentence."""
    looks_ms: list[float] = []
    keys_ms: list[float] = []
    for sentence, looks in cases:
        for count in range(1, len(looks) + 1):
            timed(engine, GlanceRequest(centres=centres, looks=tuple(looks[:count])), looks_ms)
        keys = exact_keys(initials(sentence))
        for count in range(1, len(keys) + 1):
            timed(engine, ExpandRequest(keys=keys[:count]), keys_ms)
    long, long_ms = [look for _, looks in reversed(cases) for look in looks][:150], []
    for count in range(1, len(long) + 1):
        timed(engine, GlanceRequest(centres=centres, looks=tuple(long[:count])), long_ms)
    return {
        "look_median_ms": median(looks_ms),
        "look_mean_ms": fmean(looks_ms),
        "look_p95_ms": quantiles(looks_ms, n=20)[-1],
        "key_median_ms": median(keys_ms),
        "last_50_of_150_looks_mean_ms": fmean(long_ms[-50:]),
    }


def accuracy(engine: Engine, cases: Sequence[Case], centres: dict, learns: bool, show: bool) -> dict[str, float]:
    habit, first, in_five, errors, chances = GlanceHabit(), 0, 0, 0, []
    for sentence, looks in cases:
        readings = engine.answer(GlanceRequest(centres=centres, looks=tuple(looks), habit=habit))
        wanted, options = words(sentence), [words(reading) for reading in readings] or [[]]
        first, in_five = first + (wanted == options[0]), in_five + (wanted in options)
        errors += Levenshtein.distance(wanted, options[0])
        chances.append(readings[0].chance if readings else 0)
        if show and wanted != options[0]:
            print(f"{sentence} -> {readings[:3]} {chances[-1]:.3f}")
        if learns:
            habit = learn_habit(habit, centres, looks, sentence)
    if not any(sentence for sentence, _ in cases):
        return {"cases": len(cases), "given_nothing": first, "highest_chance": 100 * max(chances)}
    return {
        "cases": len(cases),
        "top1": 100 * first / len(cases),
        "top5": 100 * in_five / len(cases),
        "words_right": 100 - 100 * errors / sum(len(words(sentence)) for sentence, _ in cases),
        "mean_chance": 100 * fmean(chances),
        "seconds_looking": fmean(seconds(looks) for _, looks in cases),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("kind", choices=["simulated", "recorded", "pictures"])
    parser.add_argument("path", type=Path)
    parser.add_argument("--trouble", nargs="+", choices=TROUBLES, default=["none"], help="one run for each")
    parser.add_argument("--predictor", choices=["llm", "ngram"], default="llm")
    parser.add_argument("--language", choices=["en", "es", "en+es"], default="en")
    parser.add_argument("--limit", type=int, help="a seeded sample of this many sentences")
    parser.add_argument("--learn", action="store_true", help="learn the habit from each sentence after scoring it")
    parser.add_argument("--each-look", action="store_true", help="time each look instead of scoring")
    parser.add_argument("--show", action="store_true", help="print the sentences that were misread")
    args = parser.parse_args()

    engine = Engine(PredictorOptions((args.predictor,), args.language))
    centres = STAGGERED if args.kind == "recorded" else STRAIGHT
    engine.answer(GlanceRequest(centres=centres))
    for trouble in args.trouble:
        rng = random.Random(0)
        if args.kind == "simulated":
            cases = list(simulated(args.path, trouble, args.limit, rng))
        else:
            cases = list(recorded(args.path, trouble, rng) if args.kind == "recorded" else pictures(args.path))
        # One who learns keeps one tracker's offset; otherwise each sentence has another direction.
        directions = [1.0 if args.learn else rng.uniform(0, 2 * math.pi) for _ in cases]
        cases = [(s, troubled(looks, trouble, way, rng)) for (s, looks), way in zip(cases, directions, strict=True)]
        if args.each_look:
            figures = waiting(engine, cases, centres)
        else:
            figures = accuracy(engine, cases, centres, args.learn, args.show)
        print(json.dumps({"trouble": trouble} | {name: round(value, 1) for name, value in figures.items()}), flush=True)


if __name__ == "__main__":
    main()
