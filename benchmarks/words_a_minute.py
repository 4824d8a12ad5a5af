"""A new and a practised user, by dwell and by glance, against 0.2.0's defaults on the same turns with the same times.

    python -m benchmarks.words_a_minute EARLIER

EARLIER is what words_a_minute_0_2_0.py printed, and gives the turns. Each is typed once and timed for both users.
"""

import argparse
import json
import time
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from aac_app.clinic import Condition
from aac_app.clinic.report.tables import with_interval
from aac_app.clinic.simulation.corpus import Case
from aac_app.clinic.simulation.jobs import Bench, Job, Setup
from aac_app.clinic.simulation.results import Typing
from aac_app.clinic.simulation.study import fastest_typing
from aac_app.clinic.simulation.typist import Habit
from aac_app.clinic.time_model import Effort, TimeModel
from aac_app.gaze.pace import DwellTimes, Timing
from aac_app.settings.schema import GazeSettings
from benchmarks.words_a_minute_0_2_0 import BEAMS
from keyboards.geometry import Rect
from keyboards.targets import Kind, Target
from predictors.options import MODEL, QUICK, PredictorOptions

NEW, PRACTISED = (TimeModel.of(times(GazeSettings())) for times in (DwellTimes, DwellTimes.practised))
"""0.2.0's dwell did not adapt, and its time for each kind of key was a new user's today."""


def as_result(turn: dict[str, Any]) -> list[dict[str, Any]]:
    effort = Effort(0, turn["word_scans"], turn["sentence_reads"])
    for name, kind in turn["keys"]:
        effort.count(Timing.of(Target(name, "", Kind[kind], Rect(0, 0))))
    return [{"habit": asdict(Habit()), "effort": asdict(effort), "is_right": True}]


def print_table(rows: Sequence[tuple[str, Typing]]) -> None:
    first = rows[0][1]
    print("| | words a minute | × 0.2.0 | selections |", " | ".join(first.seconds), "| other marks | uses |")
    for name, typed in rows:
        speed, gain = " ".join(with_interval(typed.wpm).split()), typed.wpm.value / first.wpm.value
        seconds = " | ".join(f"{each:.1f}" for each in typed.seconds.values())
        uses = ", ".join(typed.uses)
        print(
            f"| {name} | {speed} | {gain:.2f} | {typed.selections:.1f} | {seconds} | {typed.wrong_messages} | {uses} |"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("earlier", type=Path)
    parser.add_argument("--limit", type=int, help="only the first turns")
    parser.add_argument("--seconds", type=float, default=float("inf"), help="start no turn after this long")
    parser.add_argument("--conditions", type=Condition, nargs="+", default=[Condition.BOTH, Condition.GLANCE])
    parser.add_argument("--no-model", action="store_true", help="type without the language model")
    args = parser.parse_args()

    turns = list(map(json.loads, args.earlier.read_text(encoding="utf-8").splitlines()))[: args.limit]
    cases = [Case(tuple(turn["context"]), turn["text"], number) for number, turn in enumerate(turns)]
    deadline, results = time.monotonic() + args.seconds, []
    bench = Bench(Setup(PredictorOptions(predictors=(QUICK,) if args.no_model else (QUICK, MODEL), beams=BEAMS)))
    for case in cases:
        results.append(bench.do(Job("typing", case, tuple(args.conditions))))
        if time.monotonic() > deadline:
            break
    cases, turns = cases[: len(results)], turns[: len(results)]
    rows = [("0.2.0", fastest_typing(cases, list(map(as_result, turns)), NEW))]
    rows += [
        (f"{user}, {condition}", fastest_typing(cases, [result[condition] for result in results], times))
        for user, times in (("new", NEW), ("practised", PRACTISED))
        for condition in args.conditions
    ]
    print(f"{len(cases)} turns. Selections and seconds are for a turn.")
    print_table(rows)


if __name__ == "__main__":
    main()
