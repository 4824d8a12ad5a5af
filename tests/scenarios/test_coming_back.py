"""The real `sayso` command, when its window crashes, hangs, is covered or is opened twice."""

import json
import os
import signal
import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from aac_app.profile.store import Profile
from aac_app.shell.logs import LOG, STACKS
from aac_app.shell.peer import SUPERVISOR
from tests.support.desktop import running_sayso
from tests.support.display import virtual_display
from tests.support.waiting import wait_until


@pytest.fixture
def sayso(display, pulse, folder, tmp_path):
    with running_sayso(folder, tmp_path / "events.jsonl") as sayso:
        sayso.settled_targets()
        yield sayso


def brought_back(sayso, request="SIGKILL"):
    """Send the window this signal, and return the message in the window that takes its place."""
    window, drafts = sayso.window_process(), len(sayso.events("draft"))
    family = [window, *window.children(recursive=True)]
    window.send_signal(signal.Signals[request])
    (draft,) = wait_until(lambda: sayso.events("draft")[drafts:])
    wait_until(lambda: sayso.events()[-1]["event"] == "screen" and have_ended(family))
    return draft["text"]


def have_ended(processes):
    return all(map(_has_ended, processes))


def _has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_crash_brings_back_the_message_and_repeated_crashes_a_safe_mode(sayso, folder):
    sayso.dwell("key:z")
    sayso.dwell("key:q")
    assert brought_back(sayso, "SIGSEGV") == "Zq"
    assert [brought_back(sayso), brought_back(sayso)] == ["Zq", "Zq"]
    family = psutil.Process(sayso.process.pid).children(recursive=True)
    assert {os.getpgid(process.pid) for process in family} == {sayso.process.pid}
    window = sayso.window_process()
    for target_id in "key:x", "more", "settings", "leave-safe-mode":
        sayso.dwell(target_id)
    sayso.window_process(other_than=window)
    wait_until(lambda: (folder / LOG).read_text().count("Starting") == 5)
    log = (folder / LOG).read_text()
    assert [line.split()[-2] for line in log.splitlines() if "Starting" in line] == [*["normal"] * 3, "safe", "normal"]
    assert "Segmentation" in (folder / STACKS).read_text() and "zq" not in log.lower()


def test_a_hung_window_is_replaced_still_resting_and_still_calling(sayso, recorder):
    for target_id in "key:w", "call", "rest":
        sayso.dwell(target_id)
    assert brought_back(sayso, "SIGSTOP") == "W"
    assert {name: key["label"] for name, key in sayso.settled_targets().items()} == {
        "call": "Stop call",
        "wake": "Wake",
    }
    recorder.take()
    wait_until(lambda: recorder.audible_seconds > 0.5)


def written_events(file, kind):
    *lines, _unfinished = file.read_text(encoding="utf-8").split("\n")
    return [event for event in map(json.loads, lines) if event["event"] == kind]


def supervisor_started_by(window):
    return next((child for child in window.children() if SUPERVISOR in child.cmdline()), None)


@pytest.mark.parametrize("request_name", ["SIGKILL", "SIGSTOP"])
def test_the_window_and_its_supervisor_each_bring_the_other_back_and_call_rings_on(
    sayso, recorder, tmp_path, request_name
):
    for target_id in "key:w", "call":
        sayso.dwell(target_id)
    window, events = sayso.window_process(), tmp_path / "events.jsonl"
    sayso.process.send_signal(signal.Signals[request_name])
    subprocess.run(["xdotool", "type", "--delay", "5", "ater" * 30], check=True)  # more events than a pipe holds
    supervisor = wait_until(lambda: supervisor_started_by(window))
    wait_until(lambda: len(written_events(events, "draft")[-1]["text"]) == 121)
    assert [len(event["text"]) for event in written_events(events, "draft")] == list(range(122))
    assert sayso.process.wait(10) == -signal.SIGKILL and not have_ended([window])

    window.kill()
    wait_until(lambda: written_events(events, "draft")[122:])
    assert written_events(events, "draft")[-1]["text"] == "W" + "ater" * 30
    recorder.take()
    wait_until(lambda: recorder.audible_seconds > 0.5)

    family = [supervisor, *supervisor.children(recursive=True)]
    supervisor.terminate()
    wait_until(lambda: have_ended(family))


def test_a_second_copy_hands_over_to_the_first(sayso, folder):
    second = subprocess.run([sys.executable, "-m", "aac_app", "--profile", folder], capture_output=True, timeout=60)
    assert second.returncode == 0
    sayso.dwell("key:h")


def test_a_second_copy_stands_in_for_a_first_that_is_stuck_and_then_gives_way(sayso, folder, tmp_path):
    first = [psutil.Process(sayso.process.pid), sayso.window_process()]
    for process in first:
        process.suspend()
    with running_sayso(folder, tmp_path / "second.jsonl") as second:
        second.settled_targets()
        for process in reversed(first):
            process.resume()
        assert second.process.wait(60) == 0


def test_typing_and_speech_go_on_after_every_helper_process_dies(sayso, recorder):
    window = sayso.window_process()
    wait_until(lambda: len(window.children()) >= 4)  # prediction, the voice and two players
    for helper in window.children():
        helper.kill()
    for target_id in "key:t", "key:y":
        sayso.dwell(target_id)
    sayso.dwell(sayso.offered("sentence", "Thank you"))
    sayso.dwell("speak")
    wait_until(lambda: recorder.audible_seconds > 0.2)
    assert sayso.window_process() == window


def test_a_disk_that_fills_leaves_the_user_typing_and_speaking(sayso):
    window = sayso.window_process()
    window.rlimit(psutil.RLIMIT_FSIZE, (0, 0))  # from now on, its every write to a file fails
    for target_id in "key:n", "key:o", "speak":
        sayso.dwell(target_id)
    assert wait_until(lambda: sayso.events("spoke"))[0]["text"] == "No"
    assert sayso.window_process() == window


def test_a_profile_folder_that_cannot_be_made_leaves_the_user_speaking(display, pulse, tmp_path):
    (tmp_path / "file").touch()
    offline = {"HF_HUB_OFFLINE": "1", "SAYSO_CACHE": str(tmp_path / "cache")}  # so that no model loads
    with running_sayso(tmp_path / "file" / "profile", tmp_path / "events.jsonl", **offline) as sayso:
        for target_id in "more", "yes":
            sayso.dwell(target_id)
        assert wait_until(lambda: sayso.events("spoke"))[0]["text"] == "Yes"


def test_a_second_copy_on_another_desktop_speaks_and_leaves_the_profile_alone(sayso, folder, tmp_path, monkeypatch):
    sayso.dwell("key:n")
    with virtual_display() as other:
        monkeypatch.setenv("DISPLAY", other)
        with running_sayso(folder, tmp_path / "second.jsonl") as second:
            second.dwell("key:o")
            second.dwell("speak")
            assert wait_until(lambda: second.events("spoke"))[0]["text"] == "No"
    with closing(Profile.snapshot(folder)) as profile:
        assert (profile.draft(), profile.lessons()) == (("N", ""), [])


@pytest.mark.skipif(sys.platform == "win32", reason="there Qt names the missing plug-in in a box, and waits")
def test_a_window_that_can_never_open_ends_in_one_message_and_not_a_loop(folder):
    environment = {**os.environ, "QT_QPA_PLATFORM": "no-such-platform"}
    command = [sys.executable, "-m", "aac_app", "--profile", folder]
    result = subprocess.run(command, capture_output=True, text=True, env=environment, timeout=120)
    assert result.returncode == 1 and result.stderr.splitlines()[-1].endswith("sayso doctor")


def test_a_covered_keyboard_comes_back_on_top_and_quitting_stays_quit(pulse, folder, tmp_path, monkeypatch):
    def ask(*command):
        return subprocess.run(command, capture_output=True, text=True).stdout

    def top_title():
        top = ask("xprop", "-root", "_NET_CLIENT_LIST_STACKING").split()[-1]
        return ask("xprop", "-id", top, "_NET_WM_NAME")

    cover = "from PySide6.QtWidgets import *; a = QApplication(['Update']); w = QWidget(); w.show(); a.exec()"
    with virtual_display() as display:
        monkeypatch.setenv("DISPLAY", display)
        monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
        started = [subprocess.Popen(["openbox", "--sm-disable"], stderr=subprocess.DEVNULL)]
        try:
            wait_until(lambda: "window id" in ask("xprop", "-root", "_NET_SUPPORTING_WM_CHECK"))
            with running_sayso(folder, tmp_path / "events.jsonl") as sayso:
                wait_until(lambda: "Sayso" in top_title())
                started.append(subprocess.Popen([sys.executable, "-c", cover]))
                wait_until(lambda: "Update" in top_title())
                wait_until(lambda: "Sayso" in top_title())
                wait_until(lambda: "Sayso" in ask("xdotool", "getwindowfocus", "getwindowname"))
                ask("xdotool", "key", "ctrl+q")
                assert sayso.process.wait(60) == 0
        finally:
            for process in started:
                process.kill()
                process.wait()


def test_private_outlasts_a_crash_even_if_the_profile_could_not_note_it(sayso, folder):
    for target_id in "more", "private":
        sayso.dwell(target_id)
    sayso.dwell("more")
    assert sayso.settled_targets()["private"]["label"] == "End Private"
    (folder / "private-on").rename(folder / "private-off")
    brought_back(sayso)
    assert (folder / "private-on").exists() and {event["text"] for event in sayso.events("draft")} == {""}
