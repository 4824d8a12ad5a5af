"""Dictation's word errors before and after enrolment, and with initials, beside those of plain Whisper base.

    python -m benchmarks.dictation.accuracy FOLDER WORK [--speaker NAME ...] [--stage NAME ...]

FOLDER's manifest.csv has the columns path, speaker, role (enrol or eval), seconds and text.
WORK keeps the profiles and the options, so a stopped run goes on.
"""

import argparse
import json
import random
import re
import subprocess
from functools import cache
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from aac_app.speech.study.learning import with_interval
from benchmarks.dictation.commands import dictating, enrol_command, pipeline
from benchmarks.recordings import rows_of, shown, word_errors, words
from predictors.initials import initials

STAGES = "plain", "before", "after", "initials", "slip"
CONTROLS = {"before": ["plain"], "after": ["plain", "before"], "initials": ["plain"], "slip": ["plain"]}
plain_whisper = cache(lambda: pipeline("base", "bfloat16", num_beams=1))


class Scored(NamedTuple):
    sentence: str
    words: int
    errors: int
    """In the first option."""
    is_offered: bool


def keys_for(stage, text):
    """A slip is one key in every sentence: wrong, extra or left out."""
    keys, chance = re.sub("[^a-z]", "", initials(text)), random.Random(text)
    at, other = chance.randrange(len(keys)), chance.choice(ascii_lowercase)
    slipped = keys[:at] + chance.choice([other, other + keys[at], ""]) + keys[at + 1 :]
    return {"initials": keys, "slip": slipped}.get(stage, "")


def hear(rows, stages, folder):
    """One speaker's options, by stage."""
    tests, file = [row for row in rows if row["role"] == "eval"], folder / "options.json"
    folder.mkdir(parents=True, exist_ok=True)
    heard = json.loads(file.read_text()) if file.exists() else {}
    wanted = [stage for stage in stages if stage not in heard]
    if "plain" in wanted:
        heard["plain"] = [[plain_whisper()(row)] for row in tests]
    if "before" in wanted:
        with dictating() as options:
            heard["before"] = list(map(options, tests))
    if personal := [stage for stage in wanted if stage not in heard]:
        if not (folder / "profile").exists():
            subprocess.run(enrol_command([row for row in rows if row["role"] == "enrol"], folder), check=True)
        with dictating(folder / "profile") as options:
            by_row = [[options(row, keys_for(stage, row["text"])) for stage in personal] for row in tests]
        heard |= dict(zip(personal, zip(*by_row, strict=True), strict=True))
    file.write_text(json.dumps(heard))
    return {stage: list(map(score, tests, heard[stage])) for stage in stages}


def score(row, options):
    said = row["text"]
    return Scored(said, len(words(said)), word_errors(said, "".join(options[:1])), words(said) in map(words, options))


def fewer_errors(scores, controls):
    """As a share of the control's. For the 95% interval, all the readings of a sentence are drawn together."""
    errors, control_errors = (np.array([each.errors for each in some]) for some in (scores, controls))
    sentences = [each.sentence for each in scores]
    return with_interval(lambda rows: 1 - errors[rows].sum() / control_errors[rows].sum(), sentences)


def report(name, by_stage):
    for stage, scores in by_stage.items():
        count, errors = sum(each.words for each in scores), sum(each.errors for each in scores)
        offered = np.mean([each.is_offered for each in scores])
        line = f"{name:6} {stage:9} {count:5} words {errors / count:6.1%} wrong; sentence offered {offered:.0%}"
        for control in CONTROLS.get(stage, ()):
            if control in by_stage:
                line += f"; {shown(fewer_errors(scores, by_stage[control]), '.0%')} fewer than {control}"
        print(line, flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--speaker", action="append")
    parser.add_argument("--stage", action="append", choices=STAGES)
    options = parser.parse_args()
    rows, stages = rows_of(options.folder), options.stage or STAGES
    pooled = {stage: [] for stage in stages}
    for speaker in options.speaker or sorted({row["speaker"] for row in rows}):
        scores = hear([row for row in rows if row["speaker"] == speaker], stages, options.work / speaker)
        report(speaker, scores)
        for stage in stages:
            pooled[stage] += scores[stage]
    report("all", pooled)


if __name__ == "__main__":
    main()
