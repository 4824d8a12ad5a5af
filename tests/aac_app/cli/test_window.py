import os
import subprocess
import sys
from importlib.metadata import version

import pytest


def sayso(*arguments, **environment):
    command = [sys.executable, "-m", "aac_app", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", env={**os.environ, **environment}, timeout=60)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--dwell-ms", "5"], "--dwell-ms"),
        (["--profile", __file__], "is a file"),
        (["--events", "no/such/folder/events.jsonl"], "events.jsonl"),
        (["--replay", "no-such.csv"], "no-such.csv"),
        (["--nonsense"], "--nonsense"),
        (["frobnicate"], "frobnicate"),
    ],
)
def test_a_mistake_gets_one_line(arguments, cause):
    result = sayso(*arguments, QT_QPA_PLATFORM="offscreen")
    (line,) = result.stderr.splitlines()
    assert result.returncode and cause in line


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_says_so():
    result = sayso(DISPLAY="", WAYLAND_DISPLAY="", QT_QPA_PLATFORM="")
    (line,) = result.stderr.splitlines()
    assert result.returncode and "no display" in line


def test_the_supervisor_starts_without_the_libraries_that_the_window_loads_again():
    modules = "{'msgspec', 'PySide6', 'sqlite3', 'numpy'}"
    check = f"import sys, aac_app.cli.commands, aac_app.shell.supervisor; print({modules} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "set()"


def test_the_window_starts_without_the_heavy_libraries():
    modules = "{'numpy', 'torch', 'onnxruntime'}"
    check = f"import sys, aac_app.shell.watched_app; print({modules} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "set()"


def test_a_window_started_ahead_for_another_command_opens_nothing(tmp_path):
    (tmp_path / "words.txt").write_text("Marisol\n", encoding="utf-8")
    result = sayso("--profile", tmp_path / "profile", "import", tmp_path / "words.txt", QT_QPA_PLATFORM="offscreen")
    assert (result.returncode, result.stderr) == (0, "")
    assert not (tmp_path / "profile" / "logs").exists()


def test_a_name_outside_the_code_page_is_printed_whole(tmp_path):
    (tmp_path / "words.txt").write_text("Yiğit\n", encoding="utf-8")
    result = sayso("import", tmp_path / "words.txt", "--preview", "--profile", tmp_path, PYTHONIOENCODING="cp1252")
    assert "Yiğit" in result.stdout


def test_the_version_is_printed():
    assert sayso("--version").stdout.strip() == version("sayso-aac")
