"""Prints a report to PDF, with the client's name and the page's number on each page."""

import sys
from collections.abc import Iterator

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QGuiApplication,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)

from aac_app.clinic import Paper
from aac_app.clinic.report.document import MARGIN_MM, Document, to_html
from aac_app.ui.theme import font

CSS_PIXELS_PER_INCH = 96
EDGE_MM = 10
HEAD, FOOT = 38, 26
KEPT_TOGETHER = 0.45
"""A table of up to this share of a page is not split."""
SIGNING_MARGIN = 30
IMAGE = "\N{OBJECT REPLACEMENT CHARACTER}"
_LETTER_COUNTRIES = (QLocale.Country.UnitedStates, QLocale.Country.Canada, QLocale.Country.Mexico)


def local_paper() -> Paper:
    return Paper.LETTER if QLocale.system().territory() in _LETTER_COUNTRIES else Paper.A4


def to_pdf(document: Document, paper: Paper) -> bytes:
    # Fonts need an application. Qt's offscreen platform needs no display, but on Windows it finds no fonts.
    platform = ["-platform", "offscreen"] if sys.platform == "linux" else []
    _application = QGuiApplication.instance() or QGuiApplication(["sayso", *platform])
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(document.title)
    writer.setResolution(CSS_PIXELS_PER_INCH)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.Letter if paper is Paper.LETTER else QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(MARGIN_MM, EDGE_MM, MARGIN_MM, EDGE_MM), QPageLayout.Unit.Millimeter)
    text = QTextDocument()
    text.setDefaultFont(font(14))
    text.documentLayout().setPaintDevice(writer)
    text.setHtml(to_html(document))
    text.setDocumentMargin(0)
    text.setPageSize(QSizeF(writer.width(), writer.height() - HEAD - FOOT))
    _keep_together(text)
    with QPainter(writer) as painter:
        for page in range(text.pageCount()):
            if page:
                writer.newPage()
            _paint_page(painter, text, page, document.running_head)
    return bytes(buffer.data().data())


def _paint_page(painter: QPainter, text: QTextDocument, page: int, running_head: str) -> None:
    width, height = text.pageSize().width(), text.pageSize().height()
    painter.setFont(font(11))
    painter.setPen(QColor("#505b69"))
    painter.drawText(QRectF(0, 0, width, HEAD), Qt.TextFlag.TextWordWrap, running_head)
    corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom
    painter.drawText(QRectF(0, HEAD + height, width, FOOT), corner, f"Page {page + 1} of {text.pageCount()}")
    context = QAbstractTextDocumentLayout.PaintContext()
    context.clip, context.palette = QRectF(0, page * height, width, height), QPalette(QColor("white"))
    painter.save()
    painter.translate(0, HEAD - page * height)
    painter.setClipRect(QRectF(0, page * height, width, height))
    text.documentLayout().draw(painter, context)
    painter.restore()


def _keep_together(text: QTextDocument) -> None:
    """Qt has no rule that keeps a heading with what follows, so a page is begun wherever the two would part."""
    height = text.pageSize().height()
    for first, last in _groups(text):
        top, bottom = _extent(first)[0], _extent(last)[1]
        if top // height != bottom // height and top % height > (1 - KEPT_TOGETHER) * height:
            _begin_page(first)


def _groups(text: QTextDocument) -> Iterator[tuple[QTextBlock, QTextBlock]]:
    """The first and last block of what belongs on one page.

    That is headings with what follows them, a table with the chart above it, and the signature's section.
    """
    block, opening, section = text.begin(), None, text.begin()
    while block.isValid():
        if block.blockFormat().headingLevel():
            opening, section = opening or block, block
        elif block.text().strip() == IMAGE and _is_above_a_table(block):
            opening = opening or block
        elif block.text() or QTextCursor(block).currentTable():
            table = QTextCursor(block).currentTable()
            last = text.findBlock(table.lastPosition()) if table else block
            if block.blockFormat().topMargin() > SIGNING_MARGIN:
                yield section, last
            elif opening or table:
                yield opening or block, last
            block, opening = last, None
        block = block.next()


def _is_above_a_table(block: QTextBlock) -> bool:
    return block.next().isValid() and QTextCursor(block.next()).currentTable() is not None


def _extent(block: QTextBlock) -> tuple[float, float]:
    """From the top of its first line to the bottom of its last, wherever the layout has moved them."""
    block.document().pageCount()  # finishes the layout, which Qt does lazily
    top, lines = block.document().documentLayout().blockBoundingRect(block).top(), block.layout()
    if not lines.lineCount():
        return top, top
    last = lines.lineAt(lines.lineCount() - 1)
    return top + lines.lineAt(0).y(), top + last.y() + last.height()


def _begin_page(block: QTextBlock) -> None:
    cursor, before = QTextCursor(block), QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore
    if table := cursor.currentTable():
        table_format = table.format()
        table_format.setPageBreakPolicy(before)
        table.setFormat(table_format)
    else:
        block_format = block.blockFormat()
        block_format.setPageBreakPolicy(before)
        cursor.setBlockFormat(block_format)
