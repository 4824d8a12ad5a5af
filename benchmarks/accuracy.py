"""How often a predictor is right, and how soon. It drives any program that speaks `sayso suggest`'s line protocol.

python -m benchmarks.accuracy sentences CORPUS [--turn 2] [--noise keys|points|slips] [--each-key]
python -m benchmarks.accuracy repair CORPUS
python -m benchmarks.accuracy learning CORPUS [--limit 100]
python -m benchmarks.accuracy words CORPUS

Cases, samples and scores are those of `sayso simulate`, which this extends with waits, gaze points, slips and repair.
`learning` takes the last turns of one speaker in the longest conversation, with and without their earlier ones.
"""

import argparse
import json
import math
import random
import shlex
import string
import sys
import time
from collections import Counter
from contextlib import closing
from dataclasses import replace
from statistics import fmean, median

from aac_app.clinic.simulation import scores
from aac_app.clinic.simulation.corpus import read_cases, sample
from aac_app.clinic.simulation.program import Program
from aac_app.profile.store import PAST_MESSAGES
from keyboards.likelihood import NEGLIGIBLE
from predictors.initials import PART, comparable, initials
from predictors.lines import as_turns
from predictors.requests import Background, ExpandRequest, WordsRequest, exact_keys

AIMING_ERROR = 0.3
"""In key widths on each axis, as in Cai et al."""


class TimedProgram(Program):
    def __init__(self, command):
        super().__init__(command)
        self.answer(WordsRequest())  # waits for the model, which is not timed
        self.waits_ms = []

    def timed(self, request):
        start = time.perf_counter()
        options = self.answer(request)
        self.waits_ms.append(1000 * (time.perf_counter() - start))
        return options


def gaze_point_key(meant, rng):
    """The likelihood of each key, knowing where a look that was aimed at `meant` landed."""
    if meant not in scores.PLACES:
        return {meant: 1.0}
    landed = [rng.gauss(axis, AIMING_ERROR) for axis in scores.PLACES[meant]]
    density = {key: math.exp(-((math.dist(landed, at) / AIMING_ERROR) ** 2) / 2) for key, at in scores.PLACES.items()}
    total = sum(density.values())
    return {key: value / total for key, value in density.items() if value > NEGLIGIBLE * total}


def slipped(keys, rng):
    """With one letter left out, if there are more than three, or else with one added."""
    letters = [at for at, key in enumerate(keys) if key.isalpha()]
    if len(letters) > 3 and rng.random() < 0.5:
        at = rng.choice(letters)
        return keys[:at] + keys[at + 1 :]
    at = rng.randint(0, len(keys))
    return keys[:at] + rng.choice(string.ascii_lowercase) + keys[at:]


def typed_keys(cases, noise):
    rng = random.Random(0)
    if noise == "slips":
        return [exact_keys(slipped(initials(case.text), rng)) for case in cases]
    if noise == "keys":
        hits = scores.mistype(cases, AIMING_ERROR, seed=0)
        return [tuple(scores.likelihoods(hit, AIMING_ERROR) for hit in keys) for keys in hits]
    if noise == "points":
        return [tuple(gaze_point_key(key, rng) for key in initials(case.text)) for case in cases]
    return [exact_keys(initials(case.text)) for case in cases]


def sentences(program, cases, arguments):
    first, among = [], []
    for case, keys in zip(cases, typed_keys(cases, arguments.noise), strict=True):
        context = as_turns(case.context)
        for count in range(1, len(keys)) if arguments.each_key else ():
            program.answer(ExpandRequest(context=context, keys=keys[:count]))
        options = [comparable(option) for option in program.timed(ExpandRequest(context=context, keys=keys))]
        first.append(comparable(case.text) in options[:1])
        among.append(comparable(case.text) in options)
    return {"top1": 100 * fmean(first), "top5": 100 * fmean(among)}


def repair_one(program, case):
    """Selections, looks at the options, and whether the sentence was reached without typing it out."""
    goal = comparable(case.text)
    parts, keys = PART.findall(goal), exact_keys(initials(goal))
    selections, looks, spelled, last_fixed = len(keys) + 1, 0, {}, None

    def wrong_parts(option):
        offered = PART.findall(option)
        return [at for at, part in enumerate(parts) if offered[at : at + 1] != [part]]

    while True:
        request = ExpandRequest(context=as_turns(case.context), keys=keys, spelled=dict(spelled))
        options, looks = [comparable(option) for option in program.timed(request)], looks + 1
        if goal in options:
            return selections, looks, True
        wrong = min(map(wrong_parts, options or [""]), key=len)
        at = next((at for at in wrong if parts[at].isalpha() and spelled.get(at) != f"{parts[at]} "), None)
        if at is None:
            return selections + len(goal), looks, False
        letters = len(spelled.get(at, parts[at][0])) + 1
        spelled[at] = f"{parts[at]} "[:letters]
        selections += 1 if at == last_fixed else 2  # another word has first to be chosen
        last_fixed = at


def repair(program, cases, _):
    selections, looks, reached = zip(*(repair_one(program, case) for case in cases), strict=True)
    typed_out = sum(len(comparable(case.text)) + 1 for case in cases)
    return {"reached": 100 * fmean(reached), "savings": 100 * (1 - sum(selections) / typed_out), "looks": fmean(looks)}


def learning(program, cases, arguments):
    """Top 5 for a speaker's last sentences, by whether their earlier turns go along as a profile's would."""
    longest = Counter(case.conversation for case in cases).most_common(1)[0][0]
    turns = [case for case in cases if case.conversation == longest][::2]
    short = [(at, first) for at, turn in enumerate(turns) for first in scores.first_sentences([turn])]
    hits = {"top5_new": [], "top5_learned": []}
    for at, case in short[-(arguments.limit or len(short)) :]:
        request = ExpandRequest(context=as_turns(case.context), keys=exact_keys(initials(case.text)))
        past = Background(phrases=tuple(turn.text for turn in turns[:at][-PAST_MESSAGES:]))
        for name, background in zip(hits, (Background(), past), strict=True):
            hits[name].append(
                comparable(case.text) in map(comparable, program.timed(replace(request, background=background)))
            )
    return {"cases": len(hits["top5_new"]), "turns": len(turns)} | {
        name: 100 * fmean(each) for name, each in hits.items()
    }


def words(program, cases, _):
    counts = [scores.word_savings(program.timed, case, scores.TOP) for case in cases]
    return {"savings": 100 * (1 - sum(each.keystrokes for each in counts) / sum(each.characters for each in counts))}


def main():
    tasks = {task.__name__: task for task in (sentences, repair, learning, words)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("task", choices=tasks)
    parser.add_argument("corpus", help="as for `sayso simulate`")
    parser.add_argument("--run", default=shlex.join([sys.executable, "-m", "aac_app", "suggest"]))
    parser.add_argument("--turn", type=int, help="only this turn of each conversation, from 1")
    parser.add_argument("--context", type=int, default=5, help="earlier turns to give")
    parser.add_argument("--limit", type=int, help="a seeded sample of this many")
    parser.add_argument("--noise", choices=["keys", "points", "slips"], help="aim badly, or leave out or add a key")
    parser.add_argument("--each-key", action="store_true", help="ask after every key, and time the last")
    arguments = parser.parse_args()
    cases = read_cases(arguments.corpus, arguments.context, arguments.turn)
    if arguments.task != "learning":
        cases = sample(cases if arguments.task == "words" else scores.first_sentences(cases), arguments.limit, seed=0)
    with closing(TimedProgram(arguments.run)) as program:
        figures = tasks[arguments.task](program, cases, arguments) | {"median_ms": median(program.waits_ms)}
    print(json.dumps({"cases": len(cases), **{name: round(value, 2) for name, value in figures.items()}}))


if __name__ == "__main__":
    main()
