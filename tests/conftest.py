"""Fixtures that keep the tests off the developer's own screen and speakers.

`display` and `pulse` set DISPLAY and PULSE_SERVER, so programs that a test starts use them too.
"""

import atexit
import os
import sys
from contextlib import ExitStack
from traceback import format_exception

import pytest
from huggingface_hub import constants as hub_constants
from PySide6.QtCore import QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from assets.libraries import prepare_libraries
from assets.translation import use_language
from tests.support.audio import sound_server
from tests.support.display import virtual_display

prepare_libraries()  # some tests import ONNX Runtime themselves
# On a busy machine, torch's spinning threads make a test ten times slower.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
IN_PARALLEL = "PYTEST_XDIST_WORKER" in os.environ
if IN_PARALLEL:
    os.environ.setdefault("OMP_NUM_THREADS", "1")

# These mostly wait, for minutes. Run last, they would leave the other workers with nothing to do.
FILES_TO_RUN_FIRST = ("test_talking.py", "test_coming_back.py")
LINUX = sys.platform == "linux"
# Qt's own complaints about the machine, which say nothing of Sayso.
HARMLESS_WARNINGS = ("XDG_RUNTIME_DIR", "pipewire", "PipeWire", "Couldn't load", "propagateSizeHints")
if not LINUX:  # there the windows are off screen
    HARMLESS_WARNINGS += ("This plugin does not support", "Cannot find font directory", "downgrading to a coarse one")


def pytest_configure():
    if LINUX and IN_PARALLEL:
        os.setsid()  # Linux shares cores out by session, so other workers cannot starve this one's background jobs


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.path.name not in FILES_TO_RUN_FIRST)
    for item in items:
        chosen = getattr(item, "callspec", None) and item.callspec.params.get("either")
        if {"llm", "tiny_model"} & {*item.fixturenames, chosen}:
            item.add_marker(pytest.mark.model)


@pytest.fixture(autouse=True)
def _no_model_unless_marked(request, monkeypatch, tmp_path_factory):
    """So a test that lacks the mark fails everywhere, and `-m "not model"` can never start a download."""
    if not request.node.get_closest_marker("model"):
        monkeypatch.setenv("SAYSO_CACHE", str(tmp_path_factory.getbasetemp() / "no models"))
        monkeypatch.setenv("HF_HUB_OFFLINE", "1")
        monkeypatch.setattr(hub_constants, "HF_HUB_OFFLINE", True)


@pytest.fixture(autouse=True, scope="session")
def _one_thread_in_parallel():
    """The other cores have tests of their own, and threads that wait for them take half as long again."""
    with pytest.MonkeyPatch.context() as patch:
        if IN_PARALLEL:
            patch.setattr("predictors.llm.onnx_network.usable_cores", lambda: 1)
        yield


@pytest.fixture(autouse=True)
def _keyboard_in_english():
    use_language("en")


@pytest.fixture(scope="session")
def _servers():
    """Stopped only at exit, since Qt aborts when its X server goes away."""
    servers = ExitStack()
    atexit.register(servers.close)
    return servers


@pytest.fixture(scope="session")
def display(_servers):
    """The name of a private 1920x1080 X display."""
    name = _servers.enter_context(virtual_display())
    for desktop in "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS":
        os.environ.pop(desktop, None)
    os.environ.update(DISPLAY=name, QT_QPA_PLATFORM="xcb")
    return name


@pytest.fixture(scope="session")
def pulse(_servers):
    """A private sound server with one speaker: see `tests.support.audio.SoundServer`."""
    server = _servers.enter_context(sound_server())
    # Qt prefers PipeWire where there is one, and that would be the real speakers.
    os.environ.update(PULSE_SERVER=server.address, QT_AUDIO_BACKEND="pulseaudio")
    return server


@pytest.fixture
def recorder(pulse):
    """Records the default speaker: see `tests.support.audio.Recorder`."""
    with pulse.record() as recording:
        yield recording


@pytest.fixture(scope="session")
def _application(request):
    if LINUX:
        request.getfixturevalue("display")
        request.getfixturevalue("pulse")
    return QApplication.instance() or QApplication(["tests", *([] if LINUX else ["-platform", "offscreen"])])


@pytest.fixture
def qt_warnings(monkeypatch):
    """Qt's warnings and exceptions in slots. Any left in the list fail the test."""
    warnings = []

    def collect(kind, _context, message):
        serious = kind not in (QtMsgType.QtDebugMsg, QtMsgType.QtInfoMsg)
        if serious and not any(harmless in message for harmless in HARMLESS_WARNINGS):
            warnings.append(message)

    monkeypatch.setattr(sys, "excepthook", lambda *error: warnings.append("".join(format_exception(*error))))
    previous = qInstallMessageHandler(collect)
    yield warnings
    qInstallMessageHandler(previous)
    assert not warnings, "\n".join(warnings)


@pytest.fixture
def qapp(_application, qt_warnings):
    """The QApplication, on the private display and sound server."""
    return _application


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    """Makes a folder with a small untrained model of some architecture."""

    def make(architecture):
        import torch
        from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer

        from predictors.llm.catalog import locate

        folder = tmp_path_factory.mktemp(architecture)
        tokenizer = AutoTokenizer.from_pretrained(locate("default").folder)
        sizes = {"hidden_size": 64, "num_hidden_layers": 2, "num_attention_heads": 4, "vocab_size": len(tokenizer)}
        llama = {"intermediate_size": 128, "num_key_value_heads": 2} if architecture == "llama" else {}
        config = AutoConfig.for_model(
            architecture, **sizes, **llama, initializer_range=0.1, bos_token_id=0, eos_token_id=0
        )
        torch.manual_seed(0)
        AutoModelForCausalLM.from_config(config).save_pretrained(folder)
        tokenizer.save_pretrained(folder)
        return folder

    return make


@pytest.fixture
def clients(tmp_path, monkeypatch):
    """A clinic's list, apart from the developer's own. The computer's own profile is in `tmp_path / "profile"`."""
    from aac_app.clinic import clients
    from aac_app.profile import store

    monkeypatch.setattr(store, "default_folder", lambda: tmp_path / "profile")
    return clients.Clients(tmp_path / "profile")
