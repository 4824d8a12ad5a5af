"""The real app on a private display and speaker, with the pointer or a simulated Gazepoint tracker. Linux only."""

import json
import os
import queue
import random
import signal
import socket
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from Xlib.display import Display

from aac_app.profile.store import Profile
from aac_app.settings.schema import Settings
from tests.support.audio import SoundServer, sound_server
from tests.support.display import virtual_display

RATE = 120
WIDTH, HEIGHT = 1920, 1080
SCATTER = 10  # pixels
AWAY = (WIDTH / 2, 50.0)  # the message, which is never a target
COMMAND = (sys.executable, "-m", "aac_app")


class Tracker:
    """Sends RATE samples a second around `aim`, over loopback."""

    def __init__(self) -> None:
        self.aim = AWAY
        self.sent = 0
        self.times: deque[float] = deque(maxlen=10 * RATE)
        self._server = socket.create_server(("127.0.0.1", 0))
        self.port = self._server.getsockname()[1]
        threading.Thread(target=self._serve, daemon=True).start()

    def _serve(self) -> None:
        rng = random.Random(0)
        while True:
            with suppress(OSError), self._server.accept()[0] as link:
                link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                due = time.monotonic()
                while True:
                    due += 1 / RATE
                    time.sleep(max(0, due - time.monotonic()))
                    x, y = (rng.gauss(axis, SCATTER) for axis in self.aim)
                    link.sendall(b'<REC BPOGX="%f" BPOGY="%f" BPOGV="1" />\r\n' % (x / WIDTH, y / HEIGHT))
                    self.times.append(due)
                    self.sent += 1


class Pointer:
    """The X pointer, which is the default gaze source."""

    def __init__(self) -> None:
        self.display, self._rng = Display(), random.Random(0)
        self.tremble = 0.0
        """Pixels. A pointer that has trembled is taken for eyes, and must go on trembling to select."""
        self.aim = AWAY

    @property
    def aim(self) -> tuple[float, float]:
        return self._aim

    @aim.setter
    def aim(self, point: tuple[float, float]) -> None:
        self._aim = point
        self.display.screen().root.warp_pointer(*(round(self._rng.gauss(axis, self.tremble)) for axis in point))
        self.display.sync()


@contextmanager
def desktop() -> Iterator[tuple[Path, SoundServer]]:
    """A scratch folder, with a display and a speaker for the programs started meanwhile."""
    with TemporaryDirectory() as scratch, virtual_display(WIDTH, HEIGHT) as display, sound_server() as sound:
        for name in "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS":
            os.environ.pop(name, None)
        os.environ.update(
            DISPLAY=display, QT_QPA_PLATFORM="xcb", PULSE_SERVER=sound.address, QT_AUDIO_BACKEND="pulseaudio"
        )
        yield Path(scratch), sound


@contextmanager
def desk(model: str, dwell_ms: int, **sections: dict) -> Iterator[tuple[Path, Tracker, SoundServer]]:
    """A new profile that follows the tracker."""
    with desktop() as (scratch, sound):
        folder, tracker = scratch / "profile", Tracker()
        gaze = {"source": "gazepoint", "gazepoint_port": tracker.port, "dwell_ms": dwell_ms}
        with closing(Profile.open(folder)) as profile:
            profile.save_settings(Settings().changed(gaze=gaze, prediction={"model": model}, **sections))
        yield folder, tracker, sound


class Sayso:
    """The `sayso` command, seen through --events. Each event gets `arrived`, on this process's clock."""

    def __init__(self, folder: Path, eyes: Tracker | Pointer, command: Sequence[str] = COMMAND) -> None:
        self.targets: dict[str, list[int]] = {}
        self.labels: dict[str, str] = {}
        self.drafts: list[str] = []
        self.selections = self.spoken = 0
        self.busy = True
        self._eyes, self._events = eyes, queue.SimpleQueue()
        arguments = [*command, "--profile", str(folder), "--events", "/dev/stdout"]
        self.started = time.monotonic()
        self.process = subprocess.Popen(arguments, stdout=subprocess.PIPE, start_new_session=True)
        self._reader = threading.Thread(target=self._receive, daemon=True)
        self._reader.start()

    def _receive(self) -> None:
        with self.process.stdout as lines:
            for line in lines:
                with suppress(ValueError):  # a kill cut it short
                    self._events.put({"arrived": time.monotonic(), **json.loads(line)})

    def read(self, wait: float = 0) -> list[dict]:
        """The events since the last call, waiting this long for a first."""
        events = []
        with suppress(queue.Empty):
            while True:
                events.append(self._events.get(timeout=0 if events else wait))
        for event in events:
            if event["event"] == "screen":
                self.targets, self.busy = {target["id"]: target["rect"] for target in event["targets"]}, event["busy"]
                self.labels = {target["id"]: target["label"] for target in event["targets"]}
            elif event["event"] == "draft":
                self.drafts.append(event["text"])
            self.selections += event["event"] == "selected"
            self.spoken += event["event"] == "spoke"
        return events

    def select(self, target_id: str, deadline: float) -> list[dict]:
        """Look at a key, if it is there, until something is selected or the deadline passes."""
        count, events = self.selections, []
        while self.selections == count and (left := deadline - time.monotonic()) > 0:
            if rect := self.targets.get(target_id):
                self._eyes.aim = rect[0] + rect[2] / 2, rect[1] + rect[3] / 2
            events += self.read(min(left, 1 / 60))
        return events

    def settle(self) -> list[dict]:
        """Wait for the final suggestions."""
        events = self.read()
        while self.busy and self.process.poll() is None:
            events += self.read(1)
        return events

    def processes(self) -> list[psutil.Process]:
        supervisor = psutil.Process(self.process.pid)
        return [supervisor, *supervisor.children(recursive=True)]

    def megabytes(self) -> float:
        """Of all its processes. Memory that they share counts once."""
        total = 0
        for process in self.processes():
            with suppress(psutil.NoSuchProcess):
                total += process.memory_full_info().pss
        return total / 1e6

    def glance_away(self) -> None:
        self._eyes.aim = AWAY
        time.sleep(0.25)

    def close(self) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self._reader.join()
        self.read()
