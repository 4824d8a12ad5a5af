"""A report as a Word file that a therapist can go on editing: real headings, tables and page numbers."""

import io
from itertools import takewhile

import docx
from docx.document import Document as WordFile
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Length, Mm, Pt, RGBColor
from docx.text.paragraph import Paragraph as WordParagraph

from aac_app.clinic import Paper
from aac_app.clinic.report.document import MARGIN_MM, Chart, Document, Heading, Paragraph, printable
from aac_app.clinic.report.tables import Table

STYLES = {"body": "Normal", "note": "Note", "measured": "Measured", "marked": "Marked", "signing": "Signing"}
CELL = "Cell"
KEPT_TOGETHER_ROWS = 14
FIRST_COLUMN_WEIGHT = 1.4


def to_docx(document: Document, paper: Paper) -> bytes:
    file = docx.Document()
    properties = file.core_properties
    properties.title, properties.author, properties.comments = document.title, "", ""
    _define_styles(file)
    width = _lay_out_pages(file, document.running_head, paper)
    file.add_heading(document.title, 0)
    _add_paragraph(file, Paragraph(f"· {document.day}", label=document.client or "Client not named"))
    for block in document.blocks:
        match block:
            case Heading():
                file.add_heading(printable(block.text), block.level - 1)
            case Paragraph():
                _add_paragraph(file, block)
            case Chart():
                file.add_picture(io.BytesIO(block.png), width)._inline.docPr.set("descr", block.description)
            case Table():
                _add_table(file, block, width)
    content = io.BytesIO()
    file.save(content)
    return content.getvalue()


def _define_styles(file: WordFile) -> None:
    normal = file.styles["Normal"]
    normal.font.name, normal.font.size, normal.paragraph_format.space_after = "Calibri", Pt(11), Pt(6)
    normal.paragraph_format.line_spacing = 1
    for name, points, fill in ("Note", 9, ""), ("Measured", 10, "F0F5FB"), ("Marked", 11, "FDF1D6"), (CELL, 9, ""):
        style = file.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style.base_style, style.font.size = normal, Pt(points)
        if fill:
            style.element.get_or_add_pPr().append(parse_xml(_shading(fill)))
    file.styles["Note"].font.color.rgb = RGBColor.from_string("505B69")
    file.styles[CELL].paragraph_format.space_after = Pt(1)
    signing = file.styles.add_style("Signing", WD_STYLE_TYPE.PARAGRAPH)
    signing.base_style, signing.paragraph_format.space_before = normal, Pt(28)


def _lay_out_pages(file: WordFile, running_head: str, paper: Paper) -> Length:
    """Returns the width of the text."""
    section, (width, height) = file.sections[0], paper.millimetres
    section.page_width, section.page_height = Mm(width), Mm(height)
    section.left_margin = section.right_margin = Mm(MARGIN_MM)
    head, foot = section.header.paragraphs[0], section.footer.paragraphs[0]
    head.text, head.style, foot.style, foot.alignment = running_head, "Note", "Note", WD_ALIGN_PARAGRAPH.RIGHT
    for text, field in ("Page ", "PAGE"), (" of ", "NUMPAGES"):
        foot.add_run(text)
        foot._p.append(
            parse_xml(f'<w:fldSimple {nsdecls("w")} w:instr="{field}"><w:r><w:t>1</w:t></w:r></w:fldSimple>')
        )
    return Mm(width - 2 * MARGIN_MM)


def _add_paragraph(file: WordFile, content: Paragraph) -> None:
    if content.style == "signing":  # a signature alone on a page signs nothing
        for earlier in takewhile(lambda each: each.style != file.styles["Heading 1"], reversed(file.paragraphs)):
            earlier.paragraph_format.keep_with_next = True
    paragraph = file.add_paragraph(style=STYLES[content.style])
    if content.label:
        paragraph.add_run(f"{printable(content.label)} ").bold = True
    paragraph.add_run(printable(content.text))


def _add_table(file: WordFile, content: Table, width: int) -> None:
    if content.title:
        file.add_heading(printable(content.title), 2)
    shares: list[float] = [*content.shares] or [FIRST_COLUMN_WEIGHT, *[1] * (len(content.headings) - 1)]
    table = file.add_table(0, len(content.headings), "Table Grid")
    table.autofit = False
    for column, share in zip(table.columns, shares, strict=True):
        column.width = Length(round(width * share / sum(shares)))
    for number, cells in enumerate((content.headings, *content.rows)):
        row = table.add_row()
        for rule in ("cantSplit",) if number else ("cantSplit", "tblHeader"):
            row._tr.get_or_add_trPr().append(parse_xml(f"<w:{rule} {nsdecls('w')}/>"))
        for at, (cell, text) in enumerate(zip(row.cells, cells, strict=True)):
            paragraph = cell.paragraphs[0]
            _fill_cell(paragraph, text, is_heading=not number, is_figure=bool(at) and not content.shares)
            paragraph.paragraph_format.keep_with_next = len(content.rows) <= KEPT_TOGETHER_ROWS
            if not number:
                cell._tc.get_or_add_tcPr().append(parse_xml(_shading("E3EEFA")))
    file.add_paragraph(printable(content.note), "Note").paragraph_format.space_before = Pt(4)


def _fill_cell(paragraph: WordParagraph, text: str, *, is_heading: bool, is_figure: bool) -> None:
    main, _, detail = printable(text).partition("\n")
    paragraph.style = CELL
    paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT if is_figure else WD_ALIGN_PARAGRAPH.LEFT
    paragraph.add_run(main).bold = is_heading
    if detail:
        paragraph.add_run(f"\n{detail}").font.size = Pt(8)


def _shading(fill: str) -> str:
    return f'<w:shd {nsdecls("w")} w:val="clear" w:color="auto" w:fill="{fill}"/>'
