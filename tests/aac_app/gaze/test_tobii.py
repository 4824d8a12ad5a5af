"""The real child process, under this Python, with a fake SDK ahead of any real one."""

import json
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from aac_app.gaze import procedures
from aac_app.gaze.sources import SourceState, tobii_child
from tests.aac_app.gaze.eyes import SCREEN, centre, reach, run_until

G, H, J = (SCREEN.fraction(centre(key)) for key in "ghj")


class Device:
    def __init__(self, folder):
        self.script = folder / "tobii.json"
        self.set()

    def set(self, **state):
        draft = self.script.with_suffix(".new")
        draft.write_text(json.dumps(state))
        draft.replace(self.script)

    @property
    def log(self):
        return self.script.with_suffix(".log").read_text().splitlines()

    @property
    def pid(self):
        return [int(line.split()[1]) for line in self.log if line.startswith("pid")][-1]


@pytest.fixture(autouse=True)
def device(tmp_path, monkeypatch):
    device = Device(tmp_path)
    monkeypatch.setenv("FAKE_TOBII", str(device.script))
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).with_name("fake_sdk")))
    monkeypatch.setattr(procedures, "_SETTLE_S", 0.01)
    return device


@pytest.fixture
def open_tobii(open_gaze):
    return lambda **settings: open_gaze(**{"source": "tobii", "tobii_python": sys.executable, **settings})


def calibrate(gaze):
    run_until(gaze, lambda _: gaze.can_calibrate)
    gaze.start_calibration()
    run_until(gaze, lambda _: gaze.outcome)
    return gaze.outcome


@pytest.mark.parametrize(
    ("eye", "seen", "key"),
    [("both", {"left": G, "right": J}, "h"), ("both", {"right": J}, "j"), ("left", {"left": G, "right": J}, "g")],
)
def test_it_follows_both_eyes_or_one(device, open_tobii, eye, seen, key):
    device.set(**seen)
    assert run_until(open_tobii(eye=eye), bool) == [key]


def test_it_comes_back_after_lost_eyes_an_unplugging_and_a_crash(device, open_tobii):
    gaze = open_tobii()
    reach(gaze, SourceState.EYES_LOST)
    device.set(left=G)
    reach(gaze, SourceState.TRACKING)
    device.set(plugged=False)
    run_until(gaze, lambda _: "cable" in gaze.status.message)
    assert gaze.status.state is SourceState.DISCONNECTED
    device.set(left=H)
    assert run_until(gaze, bool) == ["h"]
    psutil.Process(device.pid).kill()
    reach(gaze, SourceState.DISCONNECTED)
    reach(gaze, SourceState.TRACKING)
    assert gaze.status.message == ""


def test_it_gives_the_head_position_as_in_a_mirror(device, open_tobii):
    device.set(left=G, head=[0.4, 0.5, 0.1])
    gaze = open_tobii()
    run_until(gaze, lambda _: gaze.head)
    assert gaze.head == pytest.approx((0.6, 0.5, 0.1))
    assert "further" in gaze.head.advice


@pytest.mark.parametrize(("eye", "step"), [("both", "collect"), ("left", "selected_eye_left")])
def test_a_calibration_is_saved_and_restored(device, open_tobii, eye, step):
    device.set(left=G)
    gaze = open_tobii(eye=eye)
    assert calibrate(gaze).succeeded
    assert device.log[1:] == ["enter", *[step] * 9, "leave"]
    gaze.close()
    reach(open_tobii(eye=eye), SourceState.TRACKING)
    assert device.log[-1] == "applied b'calibration'"


def test_a_calibration_without_eyes_ends_and_saves_nothing(device, open_tobii, tmp_path):
    gaze = open_tobii()
    assert not calibrate(gaze).succeeded
    run_until(gaze, lambda _: device.log[-1] == "leave")
    assert not list(tmp_path.rglob("*.bin"))


@pytest.mark.parametrize(
    ("state", "settings", "words"),
    [
        ({}, {"tobii_python": ""}, "Set tobii_python"),
        ({}, {"tobii_python": "no-such-python"}, "cannot be run"),
        ({"plugged": False}, {}, "No Tobii Pro tracker"),
        ({"licensed": False}, {}, "no licence"),
    ],
)
def test_what_is_missing_is_named(device, open_tobii, state, settings, words):
    device.set(**state)
    gaze = open_tobii(**settings)
    reach(gaze, SourceState.DISCONNECTED)
    assert words in gaze.status.message


def test_a_missing_sdk_is_named(open_tobii, tmp_path, monkeypatch):
    (tmp_path / "tobii_research.py").write_text("raise ImportError")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    gaze = open_tobii()
    reach(gaze, SourceState.DISCONNECTED)
    assert "tobii-research is not installed" in gaze.status.message


def test_the_child_ends_with_its_parents_pipe():
    command = [sys.executable, tobii_child.__file__, "", "both", ""]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        assert json.loads(child.stdout.readline()) == {"gaze": []}
        child.stdin.close()
        assert child.wait(30) == 0
