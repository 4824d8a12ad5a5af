"""The real app on a private display and speaker, with a simulated Gazepoint tracker. Linux only."""

import json
import os
import random
import signal
import socket
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from aac_app.profile.settings import Settings
from aac_app.profile.store import Profile
from tests.support.audio import sound_server
from tests.support.display import virtual_display

RATE = 120
WIDTH, HEIGHT = 1920, 1080
SCATTER = 10  # pixels


class Tracker:
    """Sends RATE samples a second around `aim`, over loopback."""

    def __init__(self) -> None:
        self.aim = (WIDTH / 2, 50.0)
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


@contextmanager
def desk(model: str, dwell_ms: int) -> Iterator[tuple[Path, Tracker]]:
    """A new profile that follows the tracker."""
    with TemporaryDirectory() as scratch, virtual_display(WIDTH, HEIGHT) as display, sound_server() as sound:
        for name in "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS":
            os.environ.pop(name, None)
        os.environ.update(
            DISPLAY=display, QT_QPA_PLATFORM="xcb", PULSE_SERVER=sound.address, QT_AUDIO_BACKEND="pulseaudio"
        )
        folder, tracker = Path(scratch, "profile"), Tracker()
        gaze = {"source": "gazepoint", "gazepoint_port": tracker.port, "dwell_ms": dwell_ms}
        with closing(Profile.open(folder)) as profile:
            profile.save_settings(Settings().changed(gaze=gaze, prediction={"model": model}))
        yield folder, tracker


class Sayso:
    """The `sayso` command, seen through --events."""

    def __init__(self, folder: Path, tracker: Tracker) -> None:
        events = folder.with_name("events.jsonl")
        events.write_bytes(b"")
        command = [sys.executable, "-m", "aac_app", "--profile", str(folder), "--events", str(events)]
        self.process = subprocess.Popen(command, start_new_session=True)
        self.targets: dict[str, list[int]] = {}
        self.drafts: list[str] = []
        self.selections = self.spoken = 0
        self._tracker, self._events, self._unread = tracker, events.open("rb"), b""

    def read(self) -> None:
        *lines, self._unread = (self._unread + self._events.read()).split(b"\n")
        for event in map(json.loads, lines):
            if event["event"] == "screen":
                self.targets = {target["id"]: target["rect"] for target in event["targets"]}
            elif event["event"] == "draft":
                self.drafts.append(event["text"])
            self.selections += event["event"] == "selected"
            self.spoken += event["event"] == "spoke"

    def select(self, target_id: str, deadline: float) -> None:
        """Look at a key, if it is there, until something is selected or the deadline passes."""
        count = self.selections
        while self.selections == count and (left := deadline - time.monotonic()) > 0:
            if rect := self.targets.get(target_id):
                self._tracker.aim = rect[0] + rect[2] / 2, rect[1] + rect[3] / 2
            time.sleep(min(left, 0.02))
            self.read()

    def glance_away(self) -> None:
        self._tracker.aim = WIDTH / 2, 50
        time.sleep(0.25)

    def close(self) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.read()
        self._events.close()
