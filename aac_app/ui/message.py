"""How the message looks, under the partner's line and the notices' titles."""

from typing import cast

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QTextLayout, QTextOption

from aac_app.composer.screen import COLUMNS, MessagePanel
from aac_app.ui.canvas import CENTRE, GAP, Canvas, inset
from aac_app.ui.theme import blend
from assets.translation import tr

MARGIN = 0.16
HEADER = 0.27
NEAR_CURSOR = 1200  # characters laid out on each side: more than any panel shows
LARGEST, SMALLEST = 0.3, 0.165
SMALLEST_DOCKED = 0.14
"""In keys' widths. Docking makes the unit smaller, but the screen is no nearer."""
LINE_BREAK = "\u2028"  # the only one that QTextLayout obeys
LINE_MARK = "¶ "
WIDEST_NAME = 1.3
SHOWN_TITLES = 2


def paint_message(canvas: Canvas, panel: MessagePanel, rect: QRectF) -> None:
    unit, theme = canvas.unit, canvas.theme
    header = QRectF(rect.left() + MARGIN * unit, rect.top(), rect.width() - 2 * MARGIN * unit, HEADER * unit)
    _paint_partner(canvas, panel, _paint_titles(canvas, panel, header))
    field = inset(rect.adjusted(0, HEADER * unit, 0, 0), GAP * unit, 0)
    canvas.box(field, theme.panel, theme.frame)
    field = inset(field, (MARGIN - GAP) * unit, 0)
    if field.height() > unit:
        field = inset(field, 0, 0.05 * unit)
    if panel.placeholder and not (panel.before or panel.pending or panel.after):
        canvas.line(field.adjusted(0.08 * unit, 0, 0, 0), panel.placeholder, 0.2, theme.muted)
    _paint_text(canvas, panel, field)


def _paint_titles(canvas: Canvas, panel: MessagePanel, header: QRectF) -> QRectF:
    """Returns the part of the header that is left."""
    font, unit, rest = canvas.font(0.125, bold=True), canvas.unit, QRectF(header)
    for notice in panel.notices[:SHOWN_TITLES]:
        colour = canvas.theme.warning if notice.problem else canvas.theme.muted
        width = QFontMetricsF(font).horizontalAdvance(notice.title) + 0.16 * unit
        chip = inset(QRectF(rest.right() - width, rest.top(), width, rest.height()), 0, 0.04 * unit)
        canvas.box(chip, blend(canvas.theme.panel, colour, 0.16), radius=0.09)
        canvas.write(chip, notice.title, font, colour, CENTRE)
        rest.setRight(chip.left() - 0.06 * unit)
    return rest


def _paint_partner(canvas: Canvas, panel: MessagePanel, rect: QRectF) -> None:
    """With nothing to show, the line says how to fill it, but not while the user is writing."""
    theme, is_writing = canvas.theme, panel.before or panel.pending or panel.after
    if is_writing and not (panel.partner or panel.partner_name or panel.editing_partner):
        return
    room, ink = QRectF(rect), theme.accent if panel.editing_partner else theme.muted
    room.setWidth(min(WIDEST_NAME * canvas.unit, rect.width()))
    label = canvas.line(room, panel.partner_name or tr("Partner"), 0.15, ink, bold=True)
    rect = rect.adjusted(label + 0.12 * canvas.unit, 0, 0, 0)
    if panel.partner:
        width = canvas.line(rect, panel.partner[-NEAR_CURSOR:], 0.175, theme.text, elide=Qt.TextElideMode.ElideLeft)
    else:
        width = 0
        hint = (
            tr("Type their words, then press Enter") if panel.editing_partner else tr("Press Tab to type their words")
        )
        if panel.editing_partner or not is_writing:
            faint = blend(theme.background, theme.muted, 0.8)
            canvas.line(rect.adjusted(0.04 * canvas.unit, 0, 0, 0), hint, 0.14, faint)
    if panel.editing_partner:
        _paint_cursor(canvas, QPointF(rect.left() + width, rect.top() + 0.15 * rect.height()), 0.7 * rect.height())


def _paint_text(canvas: Canvas, panel: MessagePanel, rect: QRectF) -> None:
    """As large as fits. Beyond that, new lines are only marked, and then only the lines around the cursor show."""
    written = (panel.before + panel.pending)[-NEAR_CURSOR:], panel.after[:NEAR_CURSOR]
    fonts = list(canvas.shrinking(LARGEST, max(SMALLEST, SMALLEST_DOCKED * canvas.width / COLUMNS / canvas.unit)))
    for font, new_line in (*((font, LINE_BREAK) for font in fonts), (fonts[-1], LINE_MARK)):
        before, after = (text.replace("\n", new_line) for text in written)
        layout, spacing = _wrapped(before + after, font, rect.width())
        visible = max(1, int(rect.height() / spacing))
        if layout.lineCount() <= visible:
            break
    cursor = _utf16_length(before)
    line = layout.lineForTextPosition(cursor)
    shown = min(visible, layout.lineCount())
    first = max(0, min(line.lineNumber() - visible // 2, layout.lineCount() - visible))
    top = rect.top() if rect.height() > canvas.unit else rect.center().y() - shown * spacing / 2
    origin = QPointF(rect.left(), top - first * spacing)
    pending = QTextLayout.FormatRange()
    pending.length = min(cursor, _utf16_length(panel.pending))
    pending.start = cursor - pending.length
    pending.format.setForeground(QColor(canvas.theme.accent))
    painter = canvas.painter
    painter.save()
    painter.setClipRect(QRectF(rect.left(), top, rect.width(), shown * spacing), Qt.ClipOperation.IntersectClip)
    painter.setPen(QColor(canvas.theme.text))
    layout.draw(painter, origin, [pending])
    painter.restore()
    if shown < layout.lineCount():
        _paint_scroll_mark(canvas, rect, first / layout.lineCount(), shown / layout.lineCount())
    if not panel.editing_partner:
        x, _ = cast("tuple[float, int]", line.cursorToX(cursor))
        _paint_cursor(canvas, origin + QPointF(min(x, rect.width()), line.y() + 0.1 * spacing), 0.8 * spacing)


def _paint_scroll_mark(canvas: Canvas, rect: QRectF, start: float, share: float) -> None:
    """It shows that the message has more lines, and where these lie among them."""
    track = QRectF(rect.right() + 0.04 * canvas.unit, rect.top(), 0.03 * canvas.unit, rect.height())
    track = inset(track, 0, 0.05 * canvas.unit)
    thumb = QRectF(track.left(), track.top() + start * track.height(), track.width(), share * track.height())
    canvas.painter.fillRect(track, QColor(canvas.theme.frame))
    canvas.painter.fillRect(thumb, QColor(canvas.theme.muted))


def _wrapped(text: str, font: QFont, width: float) -> tuple[QTextLayout, float]:
    layout, spacing = QTextLayout(text, font), QFontMetricsF(font).height()
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, line.lineNumber() * spacing))
    layout.endLayout()
    return layout, spacing


def _paint_cursor(canvas: Canvas, top: QPointF, height: float) -> None:
    """It does not blink, which would draw the eye."""
    canvas.painter.fillRect(QRectF(top.x(), top.y(), 0.022 * canvas.unit, height), QColor(canvas.theme.accent))


def _utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
