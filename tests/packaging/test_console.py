"""Children and the console: a Windows program may have none, and Ctrl+C reaches every process on one."""

import os
import queue
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from aac_app.workers.pipe import Child, python_command

PARENT = """
import queue
from aac_app.workers.pipe import Child
answers = queue.SimpleQueue()
child = Child("chatty", answers.put, lambda: answers.put("it died"))
print(answers.get())
"""
ECHO = """
from aac_app.workers.pipe import Parent
parent = Parent()
while True:
    parent.send(parent.inbox.get())
"""
CHATTY = """
import os
from aac_app.workers.pipe import Parent
parent = Parent()
parent.send(os.readlink("/proc/self/fd/2"))
"""


@pytest.mark.parametrize(
    ("program", "twin"), [("PythonW.exe", "python.exe"), ("sayso-window.exe", "sayso.exe"), ("python3", "python3")]
)
def test_children_run_in_the_program_that_has_standard_streams(monkeypatch, tmp_path, program, twin):
    monkeypatch.setattr(sys, "executable", str(tmp_path / program))
    assert Path(python_command("any")[0]) == tmp_path / twin


@pytest.mark.skipif(sys.platform != "linux", reason="uses /proc")
def test_a_child_has_somewhere_to_write_errors_when_its_parent_has_not(monkeypatch, tmp_path):
    (tmp_path / "chatty.py").write_text(CHATTY)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    without_stderr = ["sh", "-c", '"$@" 2>&-', "sh", sys.executable, "-c", PARENT]
    assert subprocess.check_output(without_stderr, text=True) == "/dev/null\n"


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_a_child_leaves_ctrl_c_to_its_parent(monkeypatch, tmp_path):
    (tmp_path / "echo.py").write_text(ECHO)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    answers = queue.SimpleQueue()
    child = Child("echo", answers.put, lambda: answers.put("it died"))
    for word in "before", "after":
        child.send(word)
        assert answers.get() == word
        os.kill(child.pid, signal.SIGINT)
    child.kill()
