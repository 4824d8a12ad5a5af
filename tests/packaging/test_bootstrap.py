"""The bootstrap, on a tiny project that installs with no network."""

import os
import runpy
import shutil
import socket
import subprocess
import sys
import threading
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "packaging" / "bootstrap.py"
bootstrap = runpy.run_path(str(SCRIPT))
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Debian's tools")

PROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]
"""
BACKEND = """
import zipfile

def build_editable(folder, *_, **__):
    with zipfile.ZipFile(f"{folder}/tiny-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("tiny.py", "import sys\\ndef main(): print(sys.argv[1:])")
        for name, text in {
            "METADATA": "Metadata-Version: 2.1\\nName: tiny\\nVersion: 1\\nProvides-Extra: piper\\n"
            "Requires-Dist: unavailable; extra == 'piper'",
            "WHEEL": "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any",
            "entry_points.txt": "[console_scripts]\\nsayso = tiny:main",
            "RECORD": "",
        }.items():
            wheel.writestr(f"tiny-1.dist-info/{name}", text)
    return "tiny-1-py3-none-any.whl"
"""


def test_run_installs_once_survives_failures_and_explains_a_missing_display(tmp_path):
    (tmp_path / "packaging").mkdir()
    shutil.copy(SCRIPT, tmp_path / "packaging")
    (tmp_path / "pyproject.toml").write_text(PROJECT)
    (tmp_path / "backend.py").write_text(BACKEND)
    (tmp_path / "packaging" / "bundle.py").write_text("import sys, tiny; print('bundle', sys.argv[1:])")
    (lock := tmp_path / "packaging" / "constraints.txt").write_text("")

    def run(*arguments, action="run"):
        # An empty PATH keeps it away from this computer's system packages.
        environment = {"PATH": str(tmp_path), "PIP_NO_INDEX": "1", "PIP_CONFIG_FILE": os.devnull, "PYTHONUTF8": "1"}
        command = [sys.executable, tmp_path / "packaging" / "bootstrap.py", action, *arguments]
        return subprocess.run(command, env=environment, capture_output=True, text=True, check=True)

    first = run()
    assert "Going on without piper" in first.stderr
    assert "There is no display" in first.stderr
    assert first.stdout.startswith("['expand', 'n,imf'")

    second = run("say", "hello there")
    assert (second.stdout, second.stderr) == ("['say', 'hello there']\n", "")

    assert run("--with-model", action="bundle").stdout == "bundle ['--with-model']\n"

    lock.write_text("tiny==2")  # a version that cannot be had
    third = run("say")
    assert "Could not update" in third.stderr
    assert third.stdout == "['say']\n"


@pytest.mark.skipif(not shutil.which("dpkg-query"), reason="not Debian")
def test_only_missing_system_packages_are_named():
    assert bootstrap["missing_system_packages"](["dpkg", "awk", "no-such-package"]) == ["no-such-package"]
    assert "xvfb" in set(bootstrap["needed_system_packages"]("test")) - set(bootstrap["needed_system_packages"]("run"))


def test_an_index_is_used_only_if_it_answers(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        assert not bootstrap["answers_quickly"](f"http://127.0.0.1:{silent.getsockname()[1]}/", 0.2)
    with HTTPServer(("127.0.0.1", 0), SimpleHTTPRequestHandler) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        assert bootstrap["answers_quickly"](f"http://127.0.0.1:{server.server_port}/", 30)


def test_on_windows_a_long_folder_gets_an_environment_in_which_torchs_paths_fit(monkeypatch, tmp_path):
    place, home = bootstrap["environment_folder"], Path("/Users/Margaret Okonkwo-Smith")
    folders = [Path("/", "a" * length, ".venv") for length in range(1, 200)]
    assert [place(folder, home) for folder in folders] == folders
    (installed := tmp_path / ("a" * 80) / ".venv" / "installed").mkdir(parents=True)
    monkeypatch.setattr(sys, "platform", "win32")
    chosen = [place(folder, home) for folder in folders]
    assert chosen[:60] == folders[:60] and len(set(chosen)) == len(folders)
    assert max(len(f"{folder}/Lib/site-packages/") + 167 for folder in chosen) < 260
    assert place(installed.parent, home) == installed.parent
