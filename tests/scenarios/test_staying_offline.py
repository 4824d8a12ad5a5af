"""Once its models are here, no process of Sayso's opens a network socket. strace sees native code's too."""

import socket
import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from aac_app.profile.store import Profile
from aac_app.speech.whisper import WHISPERS
from assets.downloads import places, store
from predictors.initials import initials
from predictors.llm.catalog import locate
from tests.support.desktop import THIS_SAYSO, running_sayso
from tests.support.speech import speech_file
from tests.support.tracer import Tracer
from tests.support.waiting import wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs strace")
SLOW = 280


def test_the_tracer_sees_a_connection_made_by_native_code_in_a_grandchild(tmp_path):
    tracer = Tracer(tmp_path / "trace")
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
        script = f"import subprocess; subprocess.run(['bash', '-c', ': > /dev/tcp/127.0.0.1/{port}'], check=True)"
        subprocess.run([*tracer.command, sys.executable, "-c", script], check=True)
    assert any(f"htons({port})" in call for call in tracer.network_calls)


@pytest.mark.model
@pytest.mark.timeout(1800)
def test_a_conversation_opens_no_network_socket_and_queues_no_telemetry(display, pulse, folder, tmp_path, monkeypatch):
    question = speech_file(tmp_path / "question.wav", "Would you like water or lemonade?")  # and downloads the voice
    locate("default")
    store.fetch(WHISPERS["base"])
    with closing(Profile.open(folder)) as profile:
        choices = {"prediction": {"model": "default"}, "voice": {"voice": "piper:en_US-ljspeech-medium"}}
        profile.save_settings(profile.settings().changed(**choices, listening={"mode": "always", "device": "lapel"}))
    for switch in "ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY", "HF_HUB_OFFLINE":  # Sayso must need no help
        monkeypatch.delenv(switch, raising=False)
    home = tmp_path / "home"
    home.mkdir()
    elsewhere = {"HOME": str(home), "XDG_CACHE_HOME": str(home), "SAYSO_CACHE": str(places.cache_folder())}
    tracer = Tracer(tmp_path / "trace")
    with (
        pulse.microphone("lapel"),
        running_sayso(folder, tmp_path / "events.jsonl", command=[*tracer.command, *THIS_SAYSO], **elsewhere) as sayso,
    ):
        sayso.settled_targets(SLOW)
        wait_until(lambda: "protocol-native" in pulse.control("list", "short", "source-outputs"), SLOW)
        pulse.play(question)
        wait_until(lambda: "dismiss" in sayso.settled_targets(), SLOW)
        for key in "lp":
            sayso.dwell(f"key:{key}")
        sayso.dwell("sentence:0")
        sayso.dwell("speak")
        assert initials(wait_until(lambda: sayso.events("spoke"))[0]["text"]) == "lp"
        processes = psutil.Process(sayso.process.pid).children(recursive=True)
        loaded = [file.path for process in processes for file in process.memory_maps()]
    assert sum("onnxruntime_pybind" in path for path in loaded) >= 2, "the language model and Piper both use it"
    assert all(
        tracer.lines(worker) for worker in ("aac_app.workers.prediction_process", "voice.worker", "speech.worker")
    )
    assert tracer.network_calls == []
    assert not list(home.rglob("*onnxruntime*"))
