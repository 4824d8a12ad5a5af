"""What Sayso uses between messages, with default settings."""

import time

from benchmarks.app_common import AWAY, SCATTER
from benchmarks.everyday.subject import Figures, Subject, User, letter_keys

INITIALS = "iwlsw", "cymmp"
IDLE_S = 15


def idle(subject: Subject) -> Figures:
    with subject.in_use() as user:
        for keys in INITIALS:
            for key in letter_keys(keys):
                user.select(key)
            user.say_first_sentence()
        figures = {
            "Idle, pointer still, % of a core": _load(user, 0),
            "Idle, gaze trembling on the message, % of a core": _load(user, SCATTER),
        }
        user.select("rest")
        figures["Idle at Rest, gaze trembling, % of a core"] = _load(user, SCATTER)
        return figures | {"Memory of all processes, MB": user.sayso.megabytes()}


def _load(user: User, tremble: float) -> float:
    user.pointer.tremble, processes = tremble, user.sayso.processes()

    def used() -> float:
        return sum(sum(process.cpu_times()[:2]) for process in processes)

    before, started = used(), time.monotonic()
    while (elapsed := time.monotonic() - started) < IDLE_S:
        user.pointer.aim = AWAY
        time.sleep(1 / 60)
    return 100 * (used() - before) / elapsed
