import subprocess
import sys
from contextlib import closing

import pytest

from tests.support.clinic import Client


@pytest.mark.parametrize("agreed", [False, True])
def test_deleting_a_session_asks_before_a_damaged_profile_goes_with_it(tmp_path, agreed):
    kept = tmp_path / "damaged-2026-01-01-a" / "profile.sqlite3"
    with closing(Client(tmp_path)) as client:
        client.is_asked()
        client.select("session:no")
        kept.parent.mkdir()
        kept.write_bytes(b"the only copy of some phrases")
        command = [sys.executable, "-m", "aac_app", "clinic", "delete", "1", "--profile", tmp_path]
        subprocess.run(command, input=b"y\n" if agreed else b"", capture_output=True, check=False)
        assert kept.exists() == bool(client.records.sessions()) != agreed


@pytest.mark.parametrize(
    "command", [["clinic", "report"], ["simulate", "short", "--limit", "1", "--predictor", "ngram", "--report"]]
)
def test_a_report_writes_over_a_file_only_when_told_to(tmp_path, command):
    with closing(Client(tmp_path / "profile")) as client:
        client.is_asked()
        client.select("session:yes", "session:start")
        client.type("thank you")
        client.select("speak")
    file = tmp_path / "report.json"
    file.write_text("last visit")
    command = [sys.executable, "-m", "aac_app", "--profile", tmp_path / "profile", *command, file]
    refused = subprocess.run(command, capture_output=True, text=True, check=False)
    assert refused.returncode == 1 and "--replace" in refused.stderr and file.read_text() == "last visit"
    subprocess.run([*command, "--replace"], check=True)
    assert file.read_text().startswith("{")
