"""The installed `sayso` command in a process of its own, seen through --events and driven by the X pointer."""

import json
import os
import random
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psutil

from predictors.initials import comparable
from tests.support.display import require
from tests.support.waiting import wait_until

THIS_SAYSO = (sys.executable, "-m", "aac_app")


class Desktop:
    def __init__(self, process, events, xdotool):
        self.process, self._file, self._xdotool = process, events, xdotool
        self._random = random.Random(0)

    def events(self, kind=None):
        assert self.process.poll() is None, "sayso ended"
        *lines, _unfinished = self._file.read_text(encoding="utf-8").split("\n")
        return [event for event in map(json.loads, lines) if kind in (None, event["event"])]

    def window_process(self, other_than=None):
        """The supervisor's child."""
        supervisor = psutil.Process(self.process.pid)
        return wait_until(lambda: next((child for child in supervisor.children() if child != other_than), None))

    def settled_targets(self, timeout=60):
        """The targets by id, once the suggestions are final."""
        screen = wait_until(lambda: next((s for s in self.events("screen")[-1:] if not s["busy"]), None), timeout)
        return {target["id"]: target for target in screen["targets"]}

    def offered(self, kind, text):
        targets = self.settled_targets().values()
        return next(t["id"] for t in targets if t["id"].startswith(kind) and comparable(t["label"]) == comparable(text))

    def look(self, rect, seconds):
        x, y, width, height = rect
        for _ in range(round(seconds * 100)):
            spot = (round(self._random.gauss(centre, 8)) for centre in (x + width / 2, y + height / 2))
            print("mousemove", *spot, file=self._xdotool.stdin, flush=True)
            time.sleep(0.01)

    def dwell(self, target_id):
        rect = self.settled_targets()[target_id]["rect"]
        count = len(self.events("selected"))

        def look():
            self.look(rect, 0.01)
            return self.events("selected")[count:]

        assert [event["id"] for event in wait_until(look)] == [target_id]


@contextmanager
def running_sayso(folder, events, *flags, command=THIS_SAYSO, **environment):
    require("xdotool")
    events.write_text("")
    command = [*command, "--profile", folder, "--events", events, "--dwell-ms", "300"]
    with (
        subprocess.Popen(["xdotool", "-"], stdin=subprocess.PIPE, text=True) as xdotool,
        subprocess.Popen([*command, *flags], start_new_session=True, env={**os.environ, **environment}) as process,
    ):
        try:
            yield Desktop(process, events, xdotool)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
