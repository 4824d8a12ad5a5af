"""What only macOS does, with stand-ins for its services. Real keys are pressed in scenarios/test_other_windows.py."""

import sys
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from aac_app.desktop import worker
from aac_app.desktop.messages import Chord, Write

NAMED_KEYS = ("alt", "cmd", "ctrl", "shift", "tab", "up", "page_down")


@pytest.fixture
def mac(monkeypatch):
    mac = SimpleNamespace(allowed=True, keys=[])

    @contextmanager
    def pressed(*keys):
        mac.keys += keys
        yield

    controller = SimpleNamespace(pressed=pressed, tap=mac.keys.append)
    pynput = SimpleNamespace(Controller=lambda: controller, Key={name: name for name in NAMED_KEYS})
    monkeypatch.setitem(sys.modules, "pynput.keyboard", pynput)
    monkeypatch.setitem(sys.modules, "HIServices", SimpleNamespace(AXIsProcessTrusted=lambda: mac.allowed))
    monkeypatch.setattr(worker, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(worker, "focus_reader", lambda: lambda: None)
    return mac


def test_a_message_that_macos_would_drop_is_not_reported_as_sent(mac):
    keyboard, mac.allowed = worker.Keyboard(), False
    assert "Accessibility" in keyboard.perform(Write("Hi")) and mac.keys == []
    mac.allowed = True
    assert keyboard.perform(Write("Hi")) == "" and mac.keys == ["H", "i"]


@pytest.mark.parametrize(
    ("chord", "pressed"),
    [
        ("alt tab", "cmd tab"),
        ("ctrl v", "cmd v"),
        ("ctrl y", "cmd shift z"),
        ("ctrl home", "cmd up"),
        ("ctrl tab", "ctrl tab"),
        ("page_down", "page_down"),
    ],
)
def test_shortcuts_are_those_of_macos(mac, chord, pressed):
    worker.Keyboard().perform(Chord(tuple(chord.split())))
    assert mac.keys == pressed.split()
