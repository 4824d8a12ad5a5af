"""How a whole screen looks."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from aac_app.composer.screen import COLUMNS, ROWS, Screen
from aac_app.ui.canvas import Canvas, to_pixels
from aac_app.ui.keys import paint_highlight, paint_key
from aac_app.ui.panels import paint_panel
from aac_app.ui.theme import THEMES, Theme

RESTING_OPACITY = 0.6
MICROPHONE_FRAME = 0.06


@dataclass
class Feedback:
    """What is happening to the keys, by their ids."""

    progress: Mapping[str, float] = field(default_factory=dict)
    highlighted: frozenset[str] = frozenset()
    flashing: str = ""


def paint_screen(
    painter: QPainter, screen: Screen, theme: Theme, size: QSize, feedback: Feedback, dirty: QRectF
) -> None:
    """Only what touches `dirty` is painted, so that a dwell's ring costs one key."""
    whole_grid = QSize(round(size.width() * COLUMNS / screen.columns), round(size.height() * ROWS / screen.rows))
    canvas = Canvas(painter, THEMES["dark"] if screen.resting else theme, whole_grid)
    painter.fillRect(dirty, QColor("black" if screen.resting else theme.background))
    painter.setOpacity(RESTING_OPACITY if screen.resting and not screen.aside else 1)
    for panel in screen.panels:
        if (rect := to_pixels(panel.rect, screen, size)).intersects(dirty):
            paint_panel(canvas, panel, rect)
    canvas.unit *= screen.key_zoom
    for target in screen.targets:
        if (rect := to_pixels(target.rect, screen, size)).intersects(dirty):
            paint_key(canvas, target, rect, feedback.progress.get(target.id, 0), flash=target.id == feedback.flashing)
            if target.id in feedback.highlighted:
                paint_highlight(canvas, rect)
    if screen.microphone_open:  # on every page, since some have no room for notices
        painter.setPen(QPen(QColor(canvas.theme.alarm), MICROPHONE_FRAME * canvas.unit))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(0, 0, size.width(), size.height())
