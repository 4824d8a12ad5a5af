import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from aac_app.profile.storage.files import DATABASE
from aac_app.profile.store import Profile
from aac_app.settings.schema import Settings
from aac_app.shell import doctor as checks


def doctor(folder, settings=None, **environment):
    """The exit status, and each part's line."""
    if settings:
        with closing(Profile.open(folder)) as profile:
            profile.save_settings(Settings().changed(**settings))
    command = [sys.executable, "-m", "aac_app", "--profile", folder, "doctor"]
    result = subprocess.run(command, capture_output=True, text=True, env={**os.environ, **environment}, timeout=200)
    assert "Traceback" not in result.stderr
    return result.returncode, {line.split()[1]: line for line in result.stdout.splitlines()}


def test_a_working_set_up_passes(display, pulse, tmp_path):
    status, lines = doctor(tmp_path, {"prediction": {"model": "off"}, "dictation": {"on": True}})
    assert status == 0
    assert "download whisper-small" in lines["Dictation"] and "Listening" not in lines
    assert all(lines[part].startswith("ok") for part in ("Profile", "Screen", "Audio", "Voice", "Model")), lines


def test_each_fault_is_named_with_what_to_do(display, pulse, tmp_path):
    settings = {
        "gaze": {"source": "tobii"},
        "voice": {"voice": "system:Nobody", "call_device": "Bedroom"},
        "prediction": {"model": "off", "plugins": "missing"},
    }
    status, lines = doctor(tmp_path, settings, QT_QPA_PLATFORM="no-such-platform")
    faults = {"Screen": "desktop", "Tracker": "tobii_python", "Audio": "Bedroom", "Voice": "--list", "Model": "Plugins"}
    assert status == 1
    assert all(lines[part].startswith("PROBLEM") and words in lines[part] for part, words in faults.items()), lines


def test_a_damaged_profile_is_reported_untouched_and_nothing_is_downloaded(display, pulse, tmp_path):
    (tmp_path / DATABASE).write_bytes(b"not a database" * 100)
    status, lines = doctor(tmp_path, SAYSO_CACHE=str(tmp_path / "cache"), HF_HUB_OFFLINE="1")
    assert status == 1 and "damaged" in lines["Profile"] and "not downloaded" in lines["Model"]
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"not a database" * 100]


def test_a_bundle_is_not_sent_to_the_source_code(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setenv("QT_QPA_PLATFORM", "no-such-platform")
    finding = next(finding for part, finding in checks.examine(tmp_path) if part == "Screen")
    assert "install" in finding.text and "python" not in finding.text


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has drives")
def test_a_profile_on_an_unplugged_drive_is_reported():
    folder = next(path for letter in "QRSTUVW" if not (path := Path(f"{letter}:/")).exists()) / "profile"
    _, finding = next(checks.examine(folder))
    assert finding.verdict is checks.Verdict.PROBLEM and f"{folder.drive} is missing" in finding.text
