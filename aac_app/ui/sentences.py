"""How the sentence options look."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, zip_longest
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF

from aac_app.composer.screen import SentencesPanel
from aac_app.ui.canvas import CENTRE, LEFT, Canvas
from aac_app.ui.theme import blend
from predictors.initials import comparable


class Word(NamedTuple):
    text: str
    stands_out: bool


def compared(options: Sequence[str]) -> list[list[Word]]:
    """Each option's words, judged against those in the same place in the others."""
    rows = [option.split() for option in options]
    usual = [_usual_word(column) for column in zip_longest(*filter(None, rows), fillvalue="")]
    return [
        [Word(word, common not in (None, comparable(word))) for word, common in zip(row, usual, strict=False)]
        for row in rows
    ]


def _usual_word(column: tuple[str, ...]) -> str | None:
    """The word that most options share here, empty if none do, or None if they all agree."""
    counts = Counter(map(comparable, column))
    word, count = counts.most_common(1)[0]
    return None if len(counts) == 1 else word if count > 1 else ""


SMALLEST_ALIGNED, SMALLEST_UNALIGNED = 0.72, 0.62
"""Shares of the usual size of type."""


def paint_sentences(canvas: Canvas, panel: SentencesPanel, rect: QRectF) -> None:
    """Words stand in columns, so that the eye can run down them; those that set an option apart are marked."""
    theme = canvas.theme
    rows = compared(panel.options) if panel.alike else [[Word(text, False)] if text else [] for text in panel.options]
    height = rect.height() / len(rows)
    size = min(0.74 * height / canvas.unit, 0.3)
    badge = 1.1 * size * canvas.unit
    left = rect.left() + 1.55 * badge
    font, starts = _arranged(canvas, rows, size, rect.right() - left)
    for slot, words in enumerate(rows):
        if not words:
            continue
        line, colour = (
            QRectF(left, rect.top() + slot * height, rect.right() - left, height),
            theme.option(panel.first_slot + slot),
        )
        number = QRectF(rect.left(), line.center().y() - badge / 2, badge, badge)
        canvas.box(number, blend(theme.panel, colour, 0.22), radius=0.05)
        canvas.write(number, str(panel.first_slot + slot + 1), canvas.font(size * 0.85, bold=True), colour, CENTRE)
        if starts[slot][-1] > line.width():  # two small lines, since all that would be spoken must be seen
            canvas.paragraph(line, panel.options[slot], size / 2, theme.text, align=LEFT, smallest=size / 4)
            continue
        for word, start in zip(words, starts[slot], strict=False):
            area, ink = line.adjusted(start, 0, 0, 0), colour if word.stands_out else theme.text
            canvas.write(area, word.text, _weighted(font, word), ink, LEFT | Qt.TextFlag.TextDontClip)


def _arranged(canvas: Canvas, rows: list[list[Word]], size: float, width: float) -> tuple[QFont, list[list[float]]]:
    """A font, and where each row's words start and end: in columns or, if those are too wide, simply spaced."""
    for font in canvas.shrinking(size, size * SMALLEST_ALIGNED):
        columns = zip_longest(*(_widths(font, row, gap="n") for row in rows), fillvalue=0.0)
        starts = [0, *accumulate(map(max, columns))]
        if starts[-1] <= width:
            return font, [starts] * len(rows)
    for font in canvas.shrinking(size, size * SMALLEST_UNALIGNED):
        spaced = [[0, *accumulate(_widths(font, row, gap=" "))] for row in rows]
        if max(row[-1] for row in spaced) <= width:
            break
    return font, spaced


def _widths(font: QFont, words: list[Word], gap: str) -> list[float]:
    return [QFontMetricsF(_weighted(font, word)).horizontalAdvance(word.text + gap) for word in words]


def _weighted(font: QFont, word: Word) -> QFont:
    result = QFont(font)
    result.setBold(word.stands_out)
    return result
