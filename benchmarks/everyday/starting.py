"""The keyboard's start, beside an empty window's."""

import subprocess
import sys
import time
from collections import defaultdict
from contextlib import closing
from statistics import median

from benchmarks.everyday.subject import Figures, Subject, screens, words

EMPTY_WINDOW = """
from PySide6.QtWidgets import QApplication, QWidget
application = QApplication([])
window = QWidget()
window.setGeometry(window.screen().geometry())
window.showFullScreen()
application.exec()
"""


def in_turns(subjects: list[Subject], runs: int) -> list[Figures]:
    """So that a slow spell of the computer falls on all alike. Each first start, which makes files, is left out."""
    waits: list[dict[str, list[float]]] = [defaultdict(list) for _ in subjects]
    for _ in range(1 + runs):
        for subject, noted in zip(subjects, waits, strict=True):
            for what, seconds in {"Start of an empty window, ms": _empty_window(subject), **_start(subject)}.items():
                noted[what].append(1000 * seconds)
    return [{what: median(each[1:]) for what, each in noted.items()} for noted in waits]


def _empty_window(subject: Subject) -> float:
    subject.wait_for_screen(painted=False)
    started = time.monotonic()
    with subprocess.Popen([sys.executable, "-c", EMPTY_WINDOW]) as empty:
        painted = subject.wait_for_screen(painted=True)
        empty.kill()
    return painted - started


def _start(subject: Subject) -> Figures:
    subject.wait_for_screen(painted=False)
    with closing(subject.open()) as sayso:
        painted = subject.wait_for_screen(painted=True)
        shown = screens(sayso.settle())
    moments = {
        "Start to first usable key, ms": max(painted, shown[0]["arrived"]),
        "Start to first words, ms": next(screen["arrived"] for screen in shown if words(screen)),
        "Start to model ready, ms": next(screen["arrived"] for screen in shown if not screen["busy"]),
    }
    return {what: moment - sayso.started for what, moment in moments.items()}
