"""How the things to read look."""

from collections import Counter
from itertools import accumulate, zip_longest

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF

from aac_app.composer.screen import (
    BannerPanel,
    CardPanel,
    DotPanel,
    HeadPanel,
    MessagePanel,
    NoticesPanel,
    Panel,
    SentencesPanel,
    SignPanel,
    TextPanel,
)
from aac_app.ui.canvas import CENTRE, GAP, LEFT, Canvas, inset
from aac_app.ui.guides import paint_dot, paint_head
from aac_app.ui.message import MARGIN, paint_message
from aac_app.ui.theme import blend
from predictors.initials import comparable

SHOWN_NOTICES = 3
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CARD_CHARACTERS = 300


def paint_panel(canvas: Canvas, panel: Panel, rect: QRectF) -> None:
    padded = inset(rect, MARGIN * canvas.unit, 0.03 * canvas.unit)
    match panel:
        case MessagePanel():
            paint_message(canvas, panel, rect)
        case SentencesPanel():
            _paint_sentences(canvas, panel.options, padded)
        case NoticesPanel():
            _paint_notices(canvas, panel, padded)
        case BannerPanel():
            _paint_banner(canvas, panel, padded)
        case DotPanel():
            paint_dot(canvas, rect.center())
        case HeadPanel():
            paint_head(canvas, panel, rect)
        case CardPanel():
            gap = GAP * canvas.unit
            canvas.box(inset(rect, gap, gap), canvas.theme.panel, QColor(canvas.theme.outline))
            canvas.paragraph(padded, panel.text[:CARD_CHARACTERS], 0.23, canvas.theme.text, align=LEFT)
        case SignPanel():
            canvas.box(padded.adjusted(0, 0, 0, -0.1 * canvas.unit), canvas.theme.accent)
            canvas.paragraph(
                inset(padded, 0, 0.1 * canvas.unit).translated(0, -0.05 * canvas.unit),
                panel.text,
                0.5,
                canvas.theme.panel,
            )
        case TextPanel():
            canvas.paragraph(padded, panel.text, panel.size, canvas.theme.muted if panel.muted else canvas.theme.text)


def _paint_banner(canvas: Canvas, panel: BannerPanel, rect: QRectF) -> None:
    theme, unit = canvas.theme, canvas.unit
    width = canvas.line(rect, panel.warning, 0.14, theme.alarm, bold=True, align=RIGHT)
    dot = QRectF(rect.right() - width - 0.17 * unit, rect.center().y() - 0.055 * unit, 0.11 * unit, 0.11 * unit)
    canvas.box(dot, theme.alarm, radius=0.055)
    canvas.paragraph(rect.adjusted(0, 0, -width - 0.25 * unit, 0), panel.text, 0.19, theme.warning, align=LEFT)


def _paint_notices(canvas: Canvas, panel: NoticesPanel, rect: QRectF) -> None:
    notices, theme = panel.notices[:SHOWN_NOTICES], canvas.theme
    for index, notice in enumerate(notices):
        height = rect.height() / len(notices)
        area = QRectF(rect.left(), rect.top() + index * height, rect.width(), height)
        if notice.progress is not None:
            bar = QRectF(area.left(), area.bottom() - 0.1 * canvas.unit, area.width(), 0.05 * canvas.unit)
            canvas.box(bar, theme.letter, radius=0.025)
            bar.setWidth(bar.width() * notice.progress)
            canvas.box(bar, theme.accent, radius=0.025)
            area.setBottom(bar.top())
        canvas.paragraph(area, notice.detail or notice.title, 0.17, theme.warning if notice.problem else theme.muted)


def _paint_sentences(canvas: Canvas, options: tuple[str, ...], rect: QRectF) -> None:
    """Words stand in columns, so that the eye can run down them; those that set an option apart are marked."""
    unit, theme, height = canvas.unit, canvas.theme, rect.height() / len(options)
    size = min(0.74 * height / unit, 0.3)
    badge = 1.1 * size * unit
    left = rect.left() + 1.55 * badge
    rows = [option.split() for option in options]
    font, starts = _columns(canvas, rows, size, rect.right() - left)
    bold = QFont(font)
    bold.setBold(True)
    usual = [_usual_word(column) for column in zip_longest(*filter(None, rows), fillvalue="")]
    for slot, words in enumerate(rows):
        line = QRectF(left, rect.top() + slot * height, rect.right() - left, height)
        if not words:
            continue
        colour = theme.option(slot)
        number = QRectF(rect.left(), line.center().y() - badge / 2, badge, badge)
        canvas.box(number, blend(theme.panel, colour, 0.22), radius=0.05)
        canvas.write(number, str(slot + 1), canvas.font(size * 0.85, bold=True), colour, CENTRE)
        if starts is None:
            canvas.paragraph(line, options[slot], size * 0.75, theme.text, align=LEFT)
            continue
        for word, start, common in zip(words, starts, usual, strict=False):
            marked = common is not None and comparable(word) != common
            area, flags = line.adjusted(start, 0, 0, 0), LEFT | Qt.TextFlag.TextDontClip
            canvas.write(area, word, bold if marked else font, colour if marked else theme.text, flags)


def _usual_word(column: tuple[str, ...]) -> str | None:
    """The word that most options share here, empty if none do, or None if they all agree."""
    counts = Counter(map(comparable, column))
    word, count = counts.most_common(1)[0]
    return None if len(counts) == 1 else word if count > 1 else ""


def _columns(canvas: Canvas, rows: list[list[str]], size: float, width: float) -> tuple[QFont, list[float] | None]:
    """A font and where each column starts; None if the sentences are too long to align."""
    for font in canvas.shrinking(size, size * 0.72, bold=True):
        metrics = QFontMetricsF(font)
        columns = zip_longest(*rows, fillvalue="")
        widths = [
            max(map(metrics.horizontalAdvance, column)) + metrics.horizontalAdvance("n") * 0.7 for column in columns
        ]
        font.setBold(False)
        if sum(widths) <= width:
            return font, [0, *accumulate(widths)]
    return font, None
