"""On the system's own kind of window, which the other tests use only on Linux."""

import subprocess
import sys

RISING = """
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from aac_app.shell.on_top import OnTop
from aac_app.ui.window import Window

application, window = QApplication([]), Window()
window.fill_monitor()
QTest.qWaitForWindowExposed(window)
OnTop(window).come_forward()
QTest.qWait(100)
assert window.geometry() == window.screen().geometry(), window.geometry()
"""


def test_a_keyboard_that_comes_forward_still_fills_the_screen(request):
    if sys.platform == "linux":
        request.getfixturevalue("display")
    subprocess.run([sys.executable, "-c", RISING], check=True)
