"""A new and a practised user, by dwell and by glance, against 0.2.0's defaults on the same turns with the same times.

    python -m benchmarks.words_a_minute CORPUS LIMIT CONTEXT EARLIER

EARLIER is what words_a_minute_0_2_0.py printed for the same three arguments. Each turn is typed once and timed twice.
"""

import argparse
import json
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import fmean

from aac_app.clinic import Condition
from aac_app.clinic.estimates import ratio, words_a_minute
from aac_app.clinic.report.tables import with_interval
from aac_app.clinic.simulation.corpus import typeable
from aac_app.clinic.simulation.jobs import Setup
from aac_app.clinic.simulation.runner import run_jobs
from aac_app.clinic.simulation.study import Study
from aac_app.clinic.time_model import Effort, TimeModel
from aac_app.gaze.pace import DwellTimes, Timing
from aac_app.settings.schema import GazeSettings
from benchmarks.words_a_minute_0_2_0 import BEAMS
from keyboards.geometry import Rect
from keyboards.targets import Kind, Target
from predictors.options import PredictorOptions

NEW, PRACTISED = (TimeModel.of(times(GazeSettings())) for times in (DwellTimes, DwellTimes.practised))


def earlier_speed(file: Path) -> float:
    """0.2.0's dwell did not adapt, and its times for each kind of key are a new user's today."""
    turns, efforts = json.loads(file.read_text(encoding="utf-8")), []
    for turn in turns:
        efforts.append(effort := Effort(0, turn["word_scans"], turn["sentence_reads"]))
        for name, kind in turn["keys"]:
            effort.count(Timing.of(Target(name, "", Kind[kind], Rect(0, 0))))
    wpm = ratio(map(words_a_minute, (len(typeable(turn["text"])) for turn in turns), map(NEW.seconds, efforts)))
    assert wpm
    shares = list(map(NEW.shares, efforts))
    seconds = {name: round(fmean(each[name] for each in shares), 2) for name in shares[0]}
    print("0.2.0", *with_interval(wpm).split(), f"{fmean(e.selections for e in efforts):.1f} selections", seconds)
    return wpm.value


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus")
    parser.add_argument("limit", type=int)
    parser.add_argument("context", type=int)
    parser.add_argument("earlier", type=Path)
    parser.add_argument("--conditions", type=Condition, nargs="+", default=[Condition.BOTH, Condition.GLANCE])
    args = parser.parse_args()

    earlier, do_once = earlier_speed(args.earlier), cache(run_jobs)
    study = Study(args.corpus, Setup(PredictorOptions(beams=BEAMS)), limit=args.limit, context=args.context)
    study = replace(study, conditions=tuple(args.conditions), savings=False, noises=())
    for user, times in ("new", NEW), ("practised", PRACTISED):
        result = replace(study, time_model=times).run(lambda setup, jobs: do_once(setup, tuple(jobs)))
        for condition in args.conditions:
            typed = result.typing[condition]
            print(
                user, condition, *with_interval(typed.wpm).split(), f"{typed.wpm.value / earlier:.2f} times", end=", "
            )
            print(f"{typed.selections} selections, {typed.wrong_messages} with other marks", typed.uses, typed.seconds)


if __name__ == "__main__":
    main()
