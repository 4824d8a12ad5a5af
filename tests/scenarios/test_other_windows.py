"""The real command on a desktop with a window manager, other programs and a second monitor."""

import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager

import numpy as np
import pytest

from aac_app.profile.store import Profile
from tests.support import other_program
from tests.support.desktop import running_sayso
from tests.support.display import virtual_display
from tests.support.waiting import wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Xvfb and openbox")


def ask(*command):
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()


def focused():
    return ask("xdotool", "getwindowfocus", "getwindowname")


def add_monitor(x11, name, left, outputs):
    """What `xrandr --setmonitor` does. python-xlib's own request for it cannot be packed."""
    from Xlib.protocol import rq

    class SetMonitor(rq.Request):
        _request = rq.Struct(
            *(rq.Card8("opcode"), rq.Opcode(43), rq.RequestLength(), rq.Window("root"), rq.Card32("name")),
            *(rq.Bool("primary"), rq.Bool("automatic"), rq.LengthOf("outputs", 2)),
            *map(rq.Int16, ("x", "y", "width", "height")),
            *(rq.Card32("width_mm"), rq.Card32("height_mm"), rq.List("outputs", rq.Card32Obj)),
        )

    opcode, root, atom = x11.display.get_extension_major("RANDR"), x11.screen().root, x11.intern_atom(name)
    SetMonitor(x11.display, None, opcode, root, atom, not left, False, left, 0, 1280, 720, 266, 150, outputs)
    x11.sync()


@contextmanager
def running(*command):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            yield
        finally:
            process.kill()


@pytest.fixture
def desktop(pulse, monkeypatch):
    """Starts a desktop, and gives the stack that ends it."""

    def start(monitors=1):
        pytest.importorskip("Xlib", reason="needs the pynput extra")
        from Xlib.display import Display

        monkeypatch.setenv("DISPLAY", stack.enter_context(virtual_display(1280 * monitors, 720)))
        monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
        x11 = stack.enter_context(closing(Display()))
        root = x11.screen().root
        if monitors == 2:
            add_monitor(x11, "user", 0, root.xrandr_get_screen_resources().outputs)
            add_monitor(x11, "partner", 1280, [])
        stack.enter_context(running("openbox", "--sm-disable"))
        wait_until(lambda: "window id" in ask("xprop", "-root", "_NET_SUPPORTING_WM_CHECK"))
        return stack, root

    with ExitStack() as stack:
        yield start


def dwell(sayso, *ids):
    for target_id in ids:
        wait_until(lambda target_id=target_id: target_id in sayso.settled_targets())
        sayso.dwell(target_id)


def test_a_docked_keyboard_types_into_another_program_and_never_falls_out_of_step(desktop, folder, tmp_path):
    stack, _ = desktop()
    letter, chat = tmp_path / "Letter.txt", tmp_path / "Chat.txt"
    with closing(Profile.open(folder)) as profile:
        profile.save_draft("Dear Muñoz, it's 5 €!", "")
    windows = {}
    for file in chat, letter:
        stack.enter_context(running(sys.executable, other_program.__file__, file))
        wait_until(lambda file=file: focused() == file.stem)
        windows[file] = ask("xdotool", "getwindowfocus")
    sayso = stack.enter_context(running_sayso(folder, tmp_path / "events.jsonl"))

    def holds(file, text):
        wait_until(lambda: file.read_text(encoding="utf-8") == text, message=f"{file.stem} never held {text!r}")

    def send(expected):
        dwell(sayso, "send")
        holds(letter, expected)
        wait_until(lambda: sayso.events("draft")[-1]["text"] == "")

    wait_until(lambda: focused() == "Sayso")
    dwell(sayso, "more", "tools", "dock")
    wait_until(lambda: focused() == "Letter")
    assert sayso.settled_targets()["rest"]["rect"][:2] == [0, 288]
    send("Dear Muñoz, it's 5 €!")

    x, y, width, height = sayso.settled_targets()["key:a"]["rect"]
    ask("xdotool", "mousemove", str(x + width // 2), str(y + height // 2), "click", "1", "mousemove", "640", "5")
    wait_until(lambda: sayso.events("draft")[-1]["text"] == "A")
    assert focused() == "Letter"
    send("Dear Muñoz, it's 5 €! A")
    dwell(sayso, "undo")
    holds(letter, "Dear Muñoz, it's 5 €!")

    send("Dear Muñoz, it's 5 €! A")
    ask("xdotool", "windowactivate", windows[chat])
    wait_until(lambda: focused() == "Chat")
    ask("xdotool", "type", "mine")
    dwell(sayso, "undo", "program", "press:space", "press:enter")
    holds(chat, "mine \n")
    holds(letter, "Dear Muñoz, it's 5 €! A")

    dwell(sayso, "press:switch")
    wait_until(lambda: focused() == "Letter")
    dwell(sayso, "rest")
    wait_until(lambda: sayso.settled_targets()["wake"]["rect"][1] == 0)  # Rest darkens the whole screen
    dwell(sayso, "wake")
    wait_until(lambda: focused() == "Letter")
    dwell(sayso, "more", "tools", "dock")
    wait_until(lambda: focused() == "Sayso" and sayso.settled_targets()["rest"]["rect"] == [0, 0, 116, 120])
    with closing(Profile.snapshot(folder)) as profile:
        assert profile.history.is_empty()


def choose(folder, **sections):
    with closing(Profile.open(folder)) as profile:
        profile.save_settings(profile.settings().changed(**sections))


def open_program(stack, file, *flags):
    stack.enter_context(running(sys.executable, other_program.__file__, file, *flags))
    wait_until(lambda: focused() == file.stem)


def shown(sayso):
    return set(sayso.settled_targets())


def point_at(sayso, target_id, *then):
    x, y, width, height = wait_until(lambda: sayso.settled_targets().get(target_id))["rect"]
    ask("xdotool", "mousemove", str(x + width // 2), str(y + height // 2), *then)


def click(sayso, *ids):
    for target_id in ids:
        count = len(sayso.events("selected"))
        point_at(sayso, target_id, "sleep", "0.1", "click", "1")
        wait_until(lambda count=count: sayso.events("selected")[count:], 10, f"{target_id} took no click")


def test_the_keyboard_makes_way_for_a_calibration_and_the_user_can_still_call_and_return(desktop, folder, tmp_path):
    stack, _ = desktop()
    sayso = stack.enter_context(running_sayso(folder, tmp_path / "events.jsonl"))
    wait_until(lambda: focused() == "Sayso")
    dwell(sayso, "key:a")
    ask("xdotool", "mousemove", "640", "40")
    with ExitStack() as calibration:
        open_program(calibration, tmp_path / "Calibration.txt", "--full-screen")
        wait_until(lambda: shown(sayso) == {"call", "wake"})
        dwell(sayso, "call")
        assert focused() == "Calibration"
    wait_until(lambda: focused() == "Sayso" and "key:a" in shown(sayso))

    open_program(stack, tmp_path / "Update.txt", "--full-screen")
    dwell(sayso, "wake")
    wait_until(lambda: focused() == "Sayso" and "key:a" in shown(sayso))
    assert sayso.events("draft")[-1]["text"] == "A"


def test_every_switch_works_docked_and_aside_and_stays_out_of_the_other_program(desktop, folder, tmp_path):
    stack, _ = desktop()
    letter = tmp_path / "Letter.txt"
    choose(folder, gaze={"method": "switch", "still_pointer": "dwell", "wake_ms": 6000})
    open_program(stack, letter)
    sayso = stack.enter_context(running_sayso(folder, tmp_path / "events.jsonl"))
    wait_until(lambda: focused() == "Sayso")
    click(sayso, "more", "tools", "dock")
    wait_until(lambda: focused() == "Letter")
    click(sayso, "key:a", "undo")  # the docked keyboard is up, and keeping pace

    def press(target_id, *switch):
        count = len(sayso.events("selected"))

        def pressed():
            point_at(sayso, target_id, "sleep", "0.7", *switch, "sleep", "0.2")
            return sayso.events("selected")[count:]

        assert [event["id"] for event in wait_until(pressed, 20)] == [target_id]

    press("key:a", "key", "F8")
    press("key:space", "key", "space")
    press("key:b", "click", "3")
    press("send", "key", "F8")
    wait_until(lambda: letter.read_text() == "A b")
    press("program", "key", "space")
    press("press:space", "key", "space")
    press("press:enter", "keydown", "F8", "sleep", "1", "keyup", "F8")  # a weak hand, through the key's repeats
    ask("xdotool", "key", "shift+space")
    wait_until(lambda: letter.read_text() == "A b \n ", 10, letter.read_text())
    press("aside", "key", "space")
    press("wake", "key", "space")
    click(sayso, "more", "tools", "dock")
    wait_until(lambda: focused() == "Sayso")
    assert letter.read_text() == "A b \n "


def test_a_second_monitor_shows_the_partner_that_the_user_is_typing(desktop, folder, tmp_path):
    stack, root = desktop(monitors=2)
    with closing(Profile.open(folder)) as profile:
        profile.save_settings(profile.settings().changed(sharing={"partner_screen": "spoken"}))

    def lit(top, height):
        pixels = np.frombuffer(root.get_image(1280, top, 1280, height, 2, 0xFFFFFFFF).data, np.uint8)
        return bool((pixels[::4] > 200).any())

    def shows(*, message, sign):
        wait_until(lambda: (lit(0, 560), lit(600, 100)) == (message, sign))

    sayso = stack.enter_context(running_sayso(folder, tmp_path / "events.jsonl"))
    dwell(sayso, "key:a")
    shows(message=False, sign=True)
    dwell(sayso, "speak")
    shows(message=True, sign=False)
    assert focused() == "Sayso"
    dwell(sayso, "more", "private")
    shows(message=False, sign=False)
