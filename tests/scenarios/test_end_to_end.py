"""The real command, pointer, language model and speaker."""

import os

import psutil
import pytest

from tests.support.desktop import running_sayso
from tests.support.waiting import wait_until

FIRST_DOWNLOAD_S = 1500


@pytest.mark.model
@pytest.mark.timeout(FIRST_DOWNLOAD_S + 300)
def test_initials_typed_by_gaze_are_heard_as_a_sentence(display, recorder, tmp_path):
    with running_sayso(tmp_path / "profile", tmp_path / "events.jsonl") as sayso:
        sayso.settled_targets(FIRST_DOWNLOAD_S)
        children = psutil.Process(sayso.process.pid).children(recursive=True)
        assert max(child.memory_info().rss for child in children) > 250e6, "the language model is not loaded"
        assert {os.getpgid(child.pid) for child in children} == {sayso.process.pid}
        for key in "iwlsw":
            sayso.dwell(f"key:{key}")
        sayso.dwell(sayso.offered("sentence", "I would like some water"))
        recorder.take()
        sayso.dwell("speak")
        (spoke,) = wait_until(lambda: sayso.events("spoke"))
        assert spoke["text"].rstrip(".!") == "I would like some water"
        wait_until(lambda: recorder.audible_seconds > 0.8)  # far more than the click of Speak


@pytest.mark.parametrize("scale", ["1", "1.5"])
def test_events_locate_keys_in_physical_pixels_and_a_kill_loses_nothing(display, pulse, folder, tmp_path, scale):
    with running_sayso(folder, tmp_path / "first.jsonl", QT_SCALE_FACTOR=scale) as sayso:
        x, y, width, height = sayso.settled_targets()["key:space"]["rect"]
        assert (x + width, y + height) == (1920, 1080)
        sayso.dwell("key:w")
        order = [event["event"] for event in sayso.events()]
        assert order[order.index("selected") - 2 :][:3] == ["draft", "screen", "selected"]
    with running_sayso(folder, tmp_path / "second.jsonl") as sayso:
        assert wait_until(lambda: sayso.events("draft"))[0]["text"] == "W"
        children = psutil.Process(sayso.process.pid).children(recursive=True)
        sayso.process.terminate()
        assert sayso.process.wait() == 0
        wait_until(lambda: not any(child.is_running() and child.status() != "zombie" for child in children))
