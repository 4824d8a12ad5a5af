"""The prediction workers' memory over 2,000 requests with the default model, asked as the window asks them.

python -m benchmarks.prediction_memory FILE        conversations, as `sayso train` reads them
"""

import sys
from itertools import islice
from pathlib import Path

import psutil
from PySide6.QtCore import QCoreApplication

from aac_app.workers.prediction import PredictionService
from predictors.initials import initials
from predictors.lines import as_turns
from predictors.options import PredictorOptions
from predictors.requests import MAX_KEYS, ExpandRequest, WordsRequest, exact_keys
from predictors.training.corpus import read_conversations
from tests.support.waiting import wait_until

REQUESTS, EVERY = 2000, 250


def key_presses(file):
    for conversation in read_conversations(file):
        for index, turn in enumerate(conversation.turns):
            context, keys = as_turns(conversation.turns[:index]), initials(turn)[:MAX_KEYS]
            for typed in (keys[:length] for length in range(len(keys) + 1)):
                yield WordsRequest(context=context, text=typed), ExpandRequest(context=context, keys=exact_keys(typed))


def main():
    service, peak = PredictionService(QCoreApplication([])), 0
    service.configure(PredictorOptions())
    for number, requests in enumerate(islice(key_presses(Path(sys.argv[1])), REQUESTS // 2), 1):
        service.ask(*requests)
        wait_until(lambda: not (service.poll() or service.busy), 600)
        peak = max(peak, sum(psutil.Process(pid).memory_info().rss for pid in service.process_ids))
        if 2 * number % EVERY == 0:
            print(f"requests {2 * number - EVERY + 1} to {2 * number}: at most {peak / 1e6:.0f} MB", flush=True)
            peak = 0
    service.close()


if __name__ == "__main__":
    main()
