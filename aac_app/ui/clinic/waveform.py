"""A recording's waveform, with its words above it."""

from PySide6.QtCore import QLineF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from aac_app.audio.sound import Sound
from aac_app.speech.measures.results import Measurement, Word
from aac_app.ui.theme import Theme, blend, font

PIXELS_A_SECOND = 200
LINE = 18
LONG_PERCENTILE = 95
KEY = (
    "A red word is left out of the figures, and an amber one was not understood. "
    "A number under a word means that it was longer than in that percentage of typical readings."
)


class Waveform(QWidget):
    """Wider than the window for all but a short recording, so it goes in a scroll area."""

    picked = Signal(float, float)
    """A word's start and end, or else the moment that was clicked and the recording's end."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.setAccessibleName("Waveform")
        self.theme = theme
        self.show_recording(None, None)

    def show_recording(self, sound: Sound | None, result: Measurement | None) -> None:
        self._heights = _heights(sound) if sound else []
        self._result = result or Measurement("passage", 0)
        self.position: float | None = None
        """Of what is playing, in seconds."""
        self.setMinimumSize(QSize(len(self._heights), 2 * LINE + 24))
        self.setAccessibleDescription(" ".join(f"{word.text} {_remark(word)}".strip() for word in self._result.words))
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        moment = event.position().x() / PIXELS_A_SECOND
        spans = ((word.start, word.end) for word in self._result.words if word.start <= moment < word.end)
        if event.position().x() < len(self._heights):
            self.picked.emit(*next(spans, (moment, len(self._heights) / PIXELS_A_SECOND)))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, area = self.theme, event.rect()
        top = 2 * LINE if self._result.words else 0
        middle, half = (top + self.height()) / 2, (self.height() - top) / 2 - 2
        with QPainter(self) as painter:
            for problem in self._result.problems:
                if problem.span:
                    painter.fillRect(self._box(*problem.span), blend(theme.panel, theme.alarm, 0.3))
            for word in sorted(self._result.words, key=lambda word: word.fault == "skipped"):
                if self._box(word.start, word.end).intersects(QRectF(area)):
                    self._draw(painter, word)
            painter.setPen(QColor(theme.accent))
            columns = enumerate(self._heights[area.left() : area.right() + 1], area.left())
            painter.drawLines([QLineF(x, middle - half * height, x, middle + half * height) for x, height in columns])
            if self.position is not None:
                painter.fillRect(self._box(self.position, self.position), QColor(theme.text))

    def _box(self, start: float, end: float) -> QRectF:
        return QRectF(start * PIXELS_A_SECOND, 0, max(2, (end - start) * PIXELS_A_SECOND - 1), self.height())

    def _draw(self, painter: QPainter, word: Word) -> None:
        theme, box = self.theme, self._box(word.start, word.end)
        colour = theme.alarm if word.fault else theme.text if word.understood else theme.warning
        painter.fillRect(box, colour if word.fault == "skipped" else blend(theme.panel, colour, 0.14))
        painter.setPen(QColor(colour))
        for line, text in enumerate((word.text, _remark(word))) if word.fault != "skipped" else ():
            painter.setFont(font(14 - 3 * line))
            if painter.fontMetrics().horizontalAdvance(text) > box.width():
                painter.setFont(font(10))
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
            painter.drawText(QRectF(box.left(), line * LINE, box.width(), LINE), flags, text)


def _remark(word: Word) -> str:
    if word.fault:
        return word.fault.replace("_", " ")
    length = f"{min(99, word.percentile):.0f}" if word.percentile and word.percentile >= LONG_PERCENTILE else ""
    return " ".join(filter(None, ["?" * (not word.understood), length, "−t/d" * bool(word.dropped)]))


def _heights(sound: Sound) -> list[float]:
    """One for each pixel, the loudest being 1."""
    import numpy as np

    samples = abs(sound.samples())
    starts = np.arange(0, len(samples), sound.rate / PIXELS_A_SECOND).astype(int)
    return list((np.maximum.reduceat(samples, starts) / (samples.max() + 1e-9)).tolist()) if len(starts) else []
