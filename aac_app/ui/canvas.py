"""Drawing in the grid's units, so that one design serves every resolution."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen
from PySide6.QtSvg import QSvgRenderer

from aac_app.composer.screen import COLUMNS, ROWS, Screen
from aac_app.ui.theme import Theme, font
from assets import ASSETS
from keyboards.geometry import Rect

Colour = str | QColor
CENTRE = Qt.AlignmentFlag.AlignCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
TOP = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop
BOTTOM = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
GAP = 0.028
"""Drawn around each key. It is only drawn: it still belongs to the key."""
LONGEST_PARAGRAPH = 12_000
"""Characters: more than a screen holds."""


def to_pixels(rect: Rect, screen: Screen, size: QSize) -> QRectF:
    across, down = size.width() / screen.columns, size.height() / screen.rows
    return QRectF(rect.x * across, rect.y * down, rect.width * across, rect.height * down)


def inset(rect: QRectF, across: float, down: float) -> QRectF:
    return rect.adjusted(across, down, -across, -down)


@cache
def _icon(name: str, colour: str) -> QSvgRenderer:
    return QSvgRenderer((ASSETS / "icons" / f"{name}.svg").read_bytes().replace(b"currentColor", colour.encode()))


class Canvas:
    """Rectangles are in pixels. Sizes of type are in units: one unit is a letter key's shorter side."""

    def __init__(self, painter: QPainter, theme: Theme, size: QSize) -> None:
        self.painter, self.theme, self.width = painter, theme, size.width()
        self.unit = min(size.width() / COLUMNS, size.height() / ROWS)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def font(self, size: float, *, bold: bool = False) -> QFont:
        return font(size * self.unit, bold=bold)

    def shrinking(self, size: float, smallest: float, *, bold: bool = False) -> Iterator[QFont]:
        """Fonts to try in turn, until the text fits."""
        while size > smallest:
            yield self.font(size, bold=bold)
            size *= 0.92
        yield self.font(smallest, bold=bold)

    def box(self, rect: QRectF, fill: Colour, outline: Colour = "#00000000", radius: float = 0.1) -> None:
        self.painter.setPen(QPen(QColor(outline), self.unit * 0.018))
        self.painter.setBrush(QColor(fill))
        self.painter.drawRoundedRect(rect, radius * self.unit, radius * self.unit)

    def icon(self, rect: QRectF, name: str, colour: Colour) -> None:
        _icon(name, QColor(colour).name()).render(self.painter, rect)

    def write(self, rect: QRectF, text: str, font: QFont, colour: Colour, flags: int = LEFT) -> None:
        self.painter.setFont(font)
        self.painter.setPen(QColor(colour))
        self.painter.drawText(rect, flags, text)

    def line(
        self,
        rect: QRectF,
        text: str,
        size: float,
        colour: Colour,
        *,
        bold: bool = False,
        align: Qt.AlignmentFlag = LEFT,
        elide: Qt.TextElideMode = Qt.TextElideMode.ElideRight,
    ) -> float:
        """One line, a little smaller if that makes it fit, and otherwise cut short. Returns its width."""
        text = text.replace("\n", " ")
        for candidate in self.shrinking(size, size * 0.75, bold=bold):
            metrics = QFontMetricsF(candidate)
            if metrics.horizontalAdvance(text) <= rect.width():
                break
        shown = metrics.elidedText(text, elide, rect.width() + 1)
        self.write(rect, shown, candidate, colour, align | Qt.TextFlag.TextDontClip)
        return metrics.horizontalAdvance(shown)

    def paragraph(
        self,
        rect: QRectF,
        text: str,
        size: float,
        colour: Colour,
        *,
        align: Qt.AlignmentFlag = CENTRE,
        smallest: float = 0.11,
    ) -> None:
        """Wrapped, and as large as fits. What does not fit even at the `smallest` size is cut short."""
        flags, text = align | Qt.TextFlag.TextWordWrap, text[:LONGEST_PARAGRAPH]

        def overflows(shown: str, font: QFont) -> bool:
            needed = QFontMetricsF(font).boundingRect(rect, flags, shown)
            return needed.width() > rect.width() or needed.height() > rect.height()

        for candidate in self.shrinking(size, min(size, smallest)):
            if not overflows(text, candidate):
                break
        else:
            fitting = bisect_left(range(1, len(text)), True, key=lambda end: overflows(f"{text[:end]}…", candidate))
            text = f"{text[:fitting].rstrip()}…" if fitting else text
        self.write(rect, text, candidate, colour, flags)
