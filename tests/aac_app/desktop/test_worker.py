"""What only macOS does, with stand-ins for its services. Real keys are pressed in scenarios/test_other_windows.py."""

import sys
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from aac_app.desktop import worker
from aac_app.desktop.messages import Chord, Write


@pytest.fixture
def mac(monkeypatch):
    mac = SimpleNamespace(allowed=True, keys=[])

    @contextmanager
    def pressed(*keys):
        mac.keys += keys
        yield

    controller = SimpleNamespace(pressed=pressed, tap=mac.keys.append)
    pynput = SimpleNamespace(Controller=lambda: controller, Key={name: name for name in ("alt", "cmd", "tab")})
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


def test_switch_is_command_tab_on_macos(mac):
    worker.Keyboard().perform(Chord(("alt", "tab")))
    assert mac.keys == ["cmd", "tab"]
