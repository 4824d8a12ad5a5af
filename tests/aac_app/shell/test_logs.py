import subprocess
import sys

from aac_app.shell.logs import LOG

FAILING = """
import logging, pathlib, sys, threading
from aac_app.shell.logs import Log

Log(pathlib.Path(sys.argv[1]))
typed = sys.argv[2]

def fail():
    try:
        int(typed)
    except ValueError as error:
        raise KeyError(typed) from error

thread = threading.Thread(target=fail)
thread.start()
thread.join()
logging.getLogger("some.library").debug(typed)
for _ in range(int(sys.argv[3])):
    try:
        fail()
    except KeyError:
        sys.excepthook(*sys.exc_info())  # as Qt does for a slot
"""


def fail(folder, times):
    (folder / "failing.py").write_text(FAILING)
    command = [sys.executable, folder / "failing.py", folder, "my secret words", str(times)]
    return subprocess.run(command, capture_output=True, text=True)


def test_an_exception_is_logged_with_its_place_and_without_the_text_it_quotes(tmp_path):
    result = fail(tmp_path, 1)
    log = (tmp_path / LOG).read_text()
    assert log.count("KeyError\n") == 2 and "in fail" in log
    assert "secret" not in log + result.stderr and result.returncode == 0


def test_a_window_that_keeps_raising_ends_so_that_it_is_restarted(tmp_path):
    assert fail(tmp_path, 3).returncode == 1
