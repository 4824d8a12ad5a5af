"""Tries the desktop for the doctor. It has a process of its own, since Qt aborts when it cannot open a window."""

import os
import time

from PySide6.QtGui import QCursor, QGuiApplication

from aac_app.workers.pipe import Parent

POINTER_S = 3


def main() -> None:
    parent = Parent()
    os.dup2(1, 2)  # the doctor has its own words for Qt's complaints
    screen = QGuiApplication(["sayso"]).primaryScreen()
    size = screen.size() * screen.devicePixelRatio()
    start, deadline = QCursor.pos(), time.monotonic() + POINTER_S
    while not (moved := QCursor.pos() != start) and time.monotonic() < deadline:
        time.sleep(0.05)
    parent.send((size.width(), size.height(), moved))


if __name__ == "__main__":
    main()
