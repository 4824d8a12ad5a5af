"""What Sayso does about other makers' libraries, in processes that start with nothing prepared."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.desktop import running_sayso
from tests.support.waiting import wait_until

WATCH_IMPORTS = """
import os, sys

def check(event, arguments):
    if event == "import" and arguments[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"), os.environ.get("HF_HUB_DISABLE_TELEMETRY"), flush=True)
        os._exit(0)

sys.addaudithook(check)
"""


@pytest.mark.model
@pytest.mark.parametrize(
    "use",
    [
        "from predictors.engine import *; Engine(PredictorOptions())",
        "from aac_app.voice import piper_voices; piper_voices.load('en_US-ljspeech-medium', print)",
    ],
)
def test_telemetry_is_off_before_the_runtime_loads_in_a_program_that_imports_sayso(use):
    environment = {name: value for name, value in os.environ.items() if "TELEMETRY" not in name}
    result = subprocess.run(
        [sys.executable, "-c", WATCH_IMPORTS + use], env=environment, capture_output=True, text=True
    )
    assert result.stdout.splitlines()[-1:] == ["1 1"], result.stderr


@pytest.mark.model
@pytest.mark.timeout(1800)
def test_the_keyboard_sentences_and_voice_work_with_a_broken_torch(display, recorder, tmp_path):
    for library in "torch", "transformers", "peft":
        (tmp_path / f"{library}.py").write_text("raise OSError('a library of this one cannot be loaded')")
    path = os.pathsep.join([str(tmp_path), *sys.path])
    with running_sayso(tmp_path / "profile", tmp_path / "events.jsonl", PYTHONPATH=path) as sayso:
        sayso.settled_targets(1500)
        assert max(child.memory_info().rss for child in sayso.window_process().children()) > 250e6, "no model loaded"
        for key in "ty":
            sayso.dwell(f"key:{key}")
        sayso.dwell(sayso.offered("sentence", "Thank you"))
        recorder.take()
        sayso.dwell("speak")
        wait_until(lambda: recorder.audible_seconds > 0.3)


@pytest.mark.parametrize("trouble", [ModuleNotFoundError, OSError])
def test_a_computer_with_a_graphics_card_and_no_working_torch_uses_the_processor(monkeypatch, trouble):
    from predictors.llm import loading

    def version(_):
        raise trouble

    monkeypatch.setattr(loading, "which", lambda program: program)
    monkeypatch.setattr(loading, "version", version)
    assert loading._has_cuda() is False


def test_pocketsphinx_is_given_a_path_that_windows_can_open_under_an_accented_user_name(monkeypatch, tmp_path):
    from aac_app.speech.measures import edges

    shutil.copytree(edges.get_model_path("en-us/en-us"), tmp_path / "José" / "en-us")
    monkeypatch.setattr(edges, "get_model_path", lambda _: str(tmp_path / "José"))
    before = Path.cwd()
    assert edges.load_decoder().config["hmm"] == "en-us" and Path.cwd() == before
