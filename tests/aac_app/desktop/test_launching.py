import sys

import pytest

from aac_app.desktop.launching import launch
from aac_app.desktop.messages import Launch
from tests.support.waiting import wait_until

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a script that runs by itself")


def script(file, body):
    file.write_text(f"#!/bin/sh\n{body}\n")
    file.chmod(0o700)
    return str(file)


@posix
def test_a_name_and_a_document_reach_the_program_exactly_as_they_were_listed(tmp_path):
    told, document = tmp_path / "told", "Tom & Ann's $HOME; *.txt"
    assert launch(Launch(script(tmp_path / "my $editor; 2", f'printf %s "$#:$1" > "{told}"'), document)) == ""
    wait_until(lambda: told.exists() and told.read_text() == f"1:{document}")


@pytest.mark.parametrize(
    ("name", "exists", "trouble"),
    [("mail", False, "is not on this computer"), ("notes.txt", True, "is not a program"), ("go.bat", True, "batch")],
)
def test_what_cannot_be_opened_is_named_with_the_reason(tmp_path, name, exists, trouble):
    if exists:
        (tmp_path / name).touch()
    said = launch(Launch(str(tmp_path / name)))
    assert name in said and trouble in said and "set-up" in said


@posix
def test_a_program_that_fails_at_once_is_reported(tmp_path, monkeypatch):
    monkeypatch.setattr("aac_app.desktop.launching.EARLY_END_S", 30)
    assert "stopped at once, with error 3" in launch(Launch(script(tmp_path / "broken", "exit 3")))
