"""Does a list of jobs on as many cores as help, keeping each result so that a stopped run can go on."""

import hashlib
import json
import queue
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from aac_app.clinic import ClinicError
from aac_app.clinic.simulation.jobs import HABITS, Bench, Job, Setup
from aac_app.workers.pipe import Child
from assets.downloads.places import cache_folder
from predictors.llm.network import usable_cores
from predictors.options import MODEL
from predictors.protocols import ModelStatus

JOBS_WORTH_A_PROCESS = 100
KEPT_S = 7 * 24 * 3600

Numbered = tuple[int, Any]


def worker_count(setup: Setup, jobs: int) -> int:
    """The language model uses every core by itself, and another program may too."""
    if setup.program is not None or MODEL in setup.options.in_use:
        return 1
    return max(1, min(usable_cores(), jobs // JOBS_WORTH_A_PROCESS))


def run_jobs(
    setup: Setup,
    jobs: Sequence[Job],
    *,
    workers: int | None = None,
    resume: bool = True,
    progress: Callable[[int, int], None] = lambda done, total: None,
    loading: Callable[[ModelStatus], None] = lambda status: None,
) -> list[Any]:
    file = _checkpoint(setup, jobs)
    results = _read_checkpoint(file) if resume else {}
    left = [(number, job) for number, job in enumerate(jobs) if number not in results]
    workers = min(len(left), workers or worker_count(setup, len(left)))
    progress(len(results), len(jobs))
    work = _in_processes(setup, left, workers) if workers > 1 else _here(setup, left, loading)
    with file.open("a" if resume else "w", encoding="utf-8") as checkpoint, closing(work):  # type: ignore[type-var]
        for number, result in work:
            # The line break comes first, so that a line cut short by a crash spoils no other.
            print(f"\n{json.dumps([number, result])}", end="", file=checkpoint, flush=True)
            results[number] = result
            progress(len(results), len(jobs))
    file.unlink(missing_ok=True)
    return [results[number] for number in range(len(jobs))]


def _here(setup: Setup, jobs: Sequence[Numbered], loading: Callable[[ModelStatus], None]) -> Iterator[Numbered]:
    with closing(Bench(setup, loading)) as bench:
        for number, job in jobs:
            yield number, bench.do(job)


def _in_processes(setup: Setup, jobs: Sequence[Numbered], count: int) -> Iterator[Numbered]:
    news: queue.SimpleQueue[tuple[int, Numbered | str]] = queue.SimpleQueue()
    waiting, children = list(reversed(jobs)), []

    def tell(worker: int, message: Numbered | str) -> None:
        news.put((worker, message))

    with ExitStack() as stack:
        for worker in range(count):
            ended = partial(tell, worker, "A simulation process ended unexpectedly. Run the command again to go on.")
            children.append(child := Child("aac_app.clinic.simulation.worker", partial(tell, worker), ended))
            stack.callback(child.kill)
            child.send(setup)
            child.send(waiting.pop())
        for _ in jobs:
            worker, message = news.get()
            if isinstance(message, str):
                raise ClinicError(message)
            if waiting:
                children[worker].send(waiting.pop())
            yield message


def _checkpoint(setup: Setup, jobs: Sequence[Job]) -> Path:
    """It outlives an erased client, so its name is a digest and its results are numbers with no text."""
    folder = cache_folder() / "simulations"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for old in folder.iterdir():
        with suppress(OSError):
            if time.time() - old.stat().st_mtime > KEPT_S:
                old.unlink()
    name = hashlib.sha256(ascii((version("sayso-aac"), HABITS, setup, jobs)).encode()).hexdigest()
    return folder / f"{name[:32]}.jsonl"


def _read_checkpoint(file: Path) -> dict[int, Any]:
    results = {}
    for line in file.read_bytes().splitlines() if file.exists() else ():
        with suppress(ValueError):
            number, result = json.loads(line)
            results[number] = result
    return results
