import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.audio import sound_server, sounding_seconds
from tests.support.speech import speech_file


def sayso(*arguments, env=None):
    command = [Path(sys.executable).with_name("sayso"), *arguments]
    return subprocess.run(command, env=env, capture_output=True, text=True, check=False)


def test_say_is_heard_and_prints_nothing(recorder):
    result = sayso("say", "Hello", "there")
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    assert sounding_seconds(recorder.take()) > 0.3


def test_say_lists_voices_and_speakers(pulse):
    assert {"  system:English (America)", "  room"} <= set(sayso("say", "--list").stdout.splitlines())


def test_say_reports_that_there_is_no_speaker(pulse):
    with sound_server(with_speaker=False) as server:
        result = sayso("say", "Hello", env=server.env)
    assert result.returncode == 1
    assert result.stderr == "sayso: No speaker was found. Check that one is plugged in and switched on.\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["say"], "Give the text"),
        (["say", "Hi", "--voice", "Nobody"], "not installed"),
        (["say", "Hi", "--device", "attic"], "no speaker named"),
        (["listen", __file__], "not a WAV"),
    ],
)
def test_a_mistake_gets_one_line(pulse, arguments, cause):
    result = sayso(*arguments)
    assert result.returncode == 1
    assert [cause in line for line in result.stderr.splitlines()] == [True]


def test_a_damaged_voice_memo_gets_one_line(pulse, tmp_path):
    (tmp_path / "memo.m4a").write_text("not audio")
    result = sayso("listen", tmp_path / "memo.m4a")
    assert (result.returncode, ["damaged" in line for line in result.stderr.splitlines()]) == (1, [True])


@pytest.mark.model
def test_listen_prints_what_was_said(tmp_path):
    result = sayso("listen", speech_file(tmp_path / "visit.mp3", "The doctor will be here this afternoon."))
    assert (result.stdout.lower().strip(".\n"), result.stderr) == ("the doctor will be here this afternoon", "")
