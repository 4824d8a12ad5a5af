"""Waiting on conditions, with Qt's events running meanwhile."""

import time

from PySide6.QtCore import QCoreApplication, QEvent


def wait_until(condition, timeout=60, message="the condition never held"):
    """Return the condition's first true value."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, message
        if QCoreApplication.instance():
            QCoreApplication.processEvents()
            QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        time.sleep(0.005)
    return value


def emissions(signal):
    """A list that grows with each emission: the argument, or a tuple of them if there is not exactly one."""
    seen = []
    signal.connect(lambda *arguments: seen.append(arguments[0] if len(arguments) == 1 else arguments))
    return seen
