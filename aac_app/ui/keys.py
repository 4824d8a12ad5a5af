"""How a key looks."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPen

from aac_app.ui.canvas import BOTTOM, CENTRE, GAP, TOP, Canvas, inset
from aac_app.ui.theme import Theme, blend
from assets.translation import tr
from keyboards.targets import Kind, Target

VISIBLE_PROGRESS = 0.12  # eyes passing over a key should leave no trail
SMALL_KEY = 1.25
"""A command up to this wide is a secondary one."""
LABEL_SIZES = {Kind.LETTER: 0.44, Kind.WORD: 0.29}


def paint_key(canvas: Canvas, target: Target, rect: QRectF, progress: float = 0, *, flash: bool = False) -> None:
    theme = canvas.theme
    face, ink = _colours(theme, target)
    outline = QColor(theme.background if _is_bare(target) else theme.outline)
    outline.setAlphaF(outline.alphaF() * (1 if target.action or target.awaited else 0.35))
    if flash:
        face = blend(face, theme.accent, 0.45)
    elif progress > VISIBLE_PROGRESS:
        face = blend(face, ink, 0.08)
    rect = inset(rect, GAP * canvas.unit, GAP * canvas.unit)
    canvas.box(rect, face, outline)
    if progress > VISIBLE_PROGRESS:
        _paint_progress(canvas, rect.center(), progress, ink if target.active else QColor(theme.accent))
    _paint_face(canvas, target, inset(rect, min(0.12 * canvas.unit, 0.06 * rect.width()), 0.04 * canvas.unit), ink)


def paint_highlight(canvas: Canvas, rect: QRectF) -> None:
    """Around a key that the switch or a long blink would choose."""
    wash, width = QColor(canvas.theme.accent), 0.07 * canvas.unit
    canvas.painter.setPen(QPen(wash, width))
    wash.setAlphaF(0.14)
    canvas.painter.setBrush(wash)
    canvas.painter.drawRoundedRect(inset(rect, 0.7 * width, 0.7 * width), 0.1 * canvas.unit, 0.1 * canvas.unit)


def _is_bare(target: Target) -> bool:
    """The row of words has no boxes, which would come and go as the user types."""
    return (target.kind is Kind.WORD or target.underlined) and target.rect.height <= 1


def _colours(theme: Theme, target: Target) -> tuple[QColor, QColor]:
    """The face and the ink. Letters and choices are bright, keys that speak are tinted, and all else is quiet."""
    if not (target.action or target.awaited):
        return blend(theme.command, theme.background, 0.4), blend(theme.command, theme.muted, 0.4)
    tint = {Kind.SPEAK: theme.speak, Kind.CALL: theme.alarm}.get(target.kind)
    if target.is_numbered:
        tint = theme.option(target.slot or 0)
    elif target.kind is Kind.DESTRUCTIVE and target.rect.width > SMALL_KEY:
        tint = theme.warning
    if target.active and not target.underlined:
        return QColor(tint or theme.accent), QColor(theme.panel)
    if tint and target.kind in (Kind.SPEAK, Kind.SAY, Kind.PHRASE):
        return blend(theme.panel, tint, 0.2), QColor(tint)
    if _is_bare(target):
        return QColor(theme.background), QColor(theme.muted if target.underlined else theme.accent)
    if target.kind in (Kind.LETTER, Kind.ENTRY, Kind.PHRASE, Kind.GROUP) or target.rect.width > SMALL_KEY:
        return QColor(theme.letter), QColor(tint or theme.text)
    return QColor(theme.command), QColor(tint or theme.muted)


def _paint_progress(canvas: Canvas, centre: QPointF, progress: float, colour: QColor) -> None:
    """A ring around the label, at the key's centre, where it holds the eye."""
    radius, painter = 0.36 * canvas.unit, canvas.painter
    ring = QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)
    faint = QColor(colour)
    faint.setAlphaF(0.14)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faint)
    painter.drawEllipse(ring)
    painter.setPen(QPen(colour, 0.05 * canvas.unit, c=Qt.PenCapStyle.RoundCap))
    painter.drawArc(ring, 90 * 16, round(-360 * 16 * progress))


def _paint_face(canvas: Canvas, target: Target, rect: QRectF, ink: QColor) -> None:
    unit, middle = canvas.unit, rect.center()
    hint_ink = ink if target.active or not target.action else canvas.theme.accent

    def strip(top: float, height: float) -> QRectF:
        return QRectF(rect.left(), middle.y() + top * unit, rect.width(), height * unit)

    if target.is_numbered and not target.icon:
        canvas.line(rect, str((target.slot or 0) + 1), 0.44, ink, bold=True, align=CENTRE)
        if target.action and target.kind is not Kind.SENTENCE:
            canvas.line(strip(0.23, 0.19), tr("Say"), 0.14, ink, align=CENTRE)
    elif target.kind is Kind.GROUP:
        lines = target.label.splitlines()
        height = min(0.42, rect.height() / unit / max(len(lines), 1))
        for index, line in enumerate(lines):
            canvas.paragraph(strip((index - len(lines) / 2) * height, height), line, 0.16, ink, smallest=0.09)
    elif target.icon:
        icon = QRectF(middle.x() - 0.15 * unit, middle.y() - 0.29 * unit, 0.3 * unit, 0.3 * unit)
        canvas.icon(icon, target.icon, ink)
        below = strip(0.04, 0.29 if target.hint else rect.height() / unit / 2 - 0.04)
        canvas.paragraph(below, target.caption, 0.21 if rect.width() > 1.5 * unit else 0.17, ink, align=TOP)
        canvas.line(strip(0.26, 0.19), target.hint, 0.14, hint_ink, align=CENTRE)
    elif target.underlined:
        half = canvas.line(rect, target.label, 0.23, ink, align=CENTRE) / 2
        canvas.painter.setPen(QPen(ink, 0.02 * unit, Qt.PenStyle.DotLine))
        canvas.painter.drawLine(middle + QPointF(-half, 0.18 * unit), middle + QPointF(half, 0.18 * unit))
    elif target.hint:
        canvas.paragraph(strip(-0.43, 0.51), target.label, 0.23, ink, align=BOTTOM)
        canvas.line(strip(0.08, 0.26), target.hint, 0.18, hint_ink, align=CENTRE)
    else:
        canvas.paragraph(rect, target.label, LABEL_SIZES.get(target.kind, 0.25), ink)
