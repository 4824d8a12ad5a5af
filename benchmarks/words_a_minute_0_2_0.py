"""Notes all that 0.2.0's own simulated typist selects and reads, for `benchmarks.words_a_minute` to put times on.

PYTHONPATH=SOURCE_OF_0.2.0 python -P benchmarks/words_a_minute_0_2_0.py CORPUS LIMIT CONTEXT > earlier.jsonl

The turns come in a seeded random order, so a run that is stopped early is still a fair sample.
"""

import json
import random
import sys
from importlib import import_module
from typing import Any

BEAMS = 80


def main(source: str, limit: str, context: str) -> None:
    # By name, since these are 0.2.0's modules and not today's.
    corpus, desk, jobs = (import_module(f"aac_app.clinic.simulation.{name}") for name in ("corpus", "desk", "jobs"))
    keys: list[tuple[str, str]] = []
    select = desk.Desk.select

    def noted(self: Any, target_id: str) -> None:
        keys.append((target_id, self._composer.screen.target(target_id).kind.name))
        select(self, target_id)

    desk.Desk.select = noted
    bench = jobs.Bench(jobs.Setup(jobs.PredictorOptions(beams=BEAMS)))
    cases = corpus.sample(corpus.read_cases(source, int(context)), int(limit), 0)
    random.Random(0).shuffle(cases)
    for case in cases:
        keys.clear()
        ((_, scans, reads, _),) = bench.do(jobs.Job("typing", case, (jobs.Condition.BOTH,)))["both"]
        turn = {"context": case.context, "text": case.text, "keys": keys, "word_scans": scans, "sentence_reads": reads}
        print(json.dumps(turn), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
