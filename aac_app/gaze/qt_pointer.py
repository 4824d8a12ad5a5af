"""The one part of gaze handling that needs Qt."""

from PySide6.QtGui import QCursor

from keyboards.geometry import Point


def system_pointer() -> Point:
    """Where the pointer is, in Qt's global coordinates (those of `QWidget.mapToGlobal` and `QScreen.geometry`)."""
    position = QCursor.pos()
    return Point(position.x(), position.y())
