"""How the dot to follow and the head-position guide look."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPen

from aac_app.composer.screen import HeadPanel
from aac_app.ui.canvas import Canvas


def paint_dot(canvas: Canvas, centre: QPointF) -> None:
    """A pinpoint in a disc holds the eye more exactly than the disc alone."""
    _disc(canvas, centre, 0.2 * canvas.unit, canvas.theme.accent)
    _disc(canvas, centre, 0.04 * canvas.unit, canvas.theme.background)


def paint_head(canvas: Canvas, panel: HeadPanel, rect: QRectF) -> None:
    """The disc fills the ring when the head is in the middle, at the right distance."""
    ideal, painter = rect.height() / 5, canvas.painter
    canvas.box(rect, canvas.theme.panel, canvas.theme.muted)
    if panel.head:
        x, y, z = (min(max(axis, 0), 1) for axis in panel.head)
        painter.save()
        painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
        centre = QPointF(rect.left() + x * rect.width(), rect.top() + y * rect.height())
        _disc(canvas, centre, ideal * (1.5 - z), canvas.theme.accent)
        painter.restore()
    painter.setPen(QPen(QColor(canvas.theme.text), 0.03 * canvas.unit, Qt.PenStyle.DashLine))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(rect.center(), ideal, ideal)


def _disc(canvas: Canvas, centre: QPointF, radius: float, colour: str) -> None:
    canvas.painter.setPen(Qt.PenStyle.NoPen)
    canvas.painter.setBrush(QColor(colour))
    canvas.painter.drawEllipse(centre, radius, radius)
