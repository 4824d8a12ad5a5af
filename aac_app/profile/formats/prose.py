"""Word documents and text files, each of which may be writing to learn from, a list of phrases or a chat."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from aac_app.profile.entries import LONGEST_NAME, tidy
from aac_app.profile.formats import chats, mail, people, tables
from aac_app.profile.formats.columns import read_rows, text_item
from aac_app.profile.formats.reading import LARGEST_TEXT, LARGEST_UNPACKED, Found, Source, open_zip, read_text, reading
from aac_app.profile.importing.items import Item
from aac_app.profile.schema import ProfileError

SUFFIXES = (".txt", ".docx")
_LONG_LINE_WORDS, _SENTENCES_WORDS, _WRAPPED_LINE = 25, 17, 55
_GREETING = re.compile(r"(?:dear(?:est)?|my dear|querid[oa]s?) [^.?!]{1,40}(?:,.*|:)?", re.IGNORECASE)
_UNSEEN_TAGS = ("{*}del", "{*}moveFrom", "{*}sdtPr", "{*}Fallback")
_WRAPPING_TAGS = ("{*}ins", "{*}moveTo", "{*}sdt", "{*}sdtContent", "{*}smartTag", "{*}fldSimple")


class ChatError(ProfileError):
    """It holds other people's words too, so it must go through an import's preview."""


def read_document(file: Path, remarks: list[str] | None = None) -> str:
    """Its text, with a line for each paragraph."""
    suffix = file.suffix.lower()
    if suffix not in SUFFIXES:
        raise ProfileError(f"{file.name} cannot be learned from. Save it as .docx or .txt first.")
    kind, limit = ("a Word document", LARGEST_UNPACKED) if suffix == ".docx" else ("a text file", LARGEST_TEXT)
    with reading(file, kind, limit):
        lines = _paragraphs(_word_document(file)) if suffix == ".docx" else read_text(file, remarks).splitlines()
        if not (text := _joined(lines)):
            raise ProfileError("It has no text.")
    if chats.chat_style(whole := "\n".join(lines)) or mail.is_saved_as_text(whole):
        raise ChatError(f"{file.name} is a chat or mail, with others’ words. Import it, and say who the user is.")
    return text


def _read_conversation(source: Source, text: str) -> Found | None:
    """None if it is neither a chat nor mail."""
    if mail.is_saved_as_text(text):
        return mail.read_saved_text(source, text)
    return chats.read_chat(source, text, style) if (style := chats.chat_style(text)) else None


def read_text_file(source: Source) -> Found:
    text = source.text()
    if conversation := _read_conversation(source, text):
        return conversation
    if not tables.is_table(text) and _is_prose(lines := text.splitlines()):
        return _writing(source, lines)
    return tables.read_list(text, source.remarks)


def read_word_file(source: Source) -> Found:
    document = _word_document(source.file)
    lines = _paragraphs(document)
    if conversation := _read_conversation(source, "\n".join(lines)):
        return conversation
    return _writing(source, lines) if _is_prose(lines) else _word_lists(source, document)


def _word_lists(source: Source, document: Any) -> Found:
    """A heading names the page of the phrases under it."""
    from docx.table import Table

    page = ""
    styles = {style.style_id: style.name or "" for style in document.styles}
    blocks = list(document.iter_inner_content())
    is_all_bold = all(_is_bold(block) for block in blocks if not isinstance(block, Table) and block.text.strip())
    for block in blocks:
        if isinstance(block, Table):
            yield from read_rows(enumerate(map(_cell_texts, block.rows), 1), source.remarks, page=page)
        elif text := block.text.strip():
            is_heading = styles.get(block._p.style, "").lower().startswith(("heading", "title", "subtitle"))
            if is_heading or text.endswith(":") or (_is_bold(block) and not is_all_bold and text[-1] not in ".?!"):
                page = tidy(text.rstrip(":")[:LONGEST_NAME])
                continue
            for _, line in tables.list_items(text):
                if line.strip():
                    item = people.from_line(line) or text_item(line)
                    item.page = page if page and item.kind == "phrase" else item.page
                    yield item


def _cell_texts(row: Any) -> list[str]:
    """A merged cell is given once for each of its columns. Its text belongs to the first."""
    cells = row.cells
    return ["" if at and cell is cells[at - 1] else cell.text for at, cell in enumerate(cells)]


def _is_bold(paragraph: Any) -> bool:
    return all(run.bold for run in paragraph.runs if run.text.strip())


def _is_prose(lines: Sequence[str]) -> bool:
    """A list has a short thing on each line. Writing has paragraphs, or lines that were wrapped."""
    filled = [line.strip() for line in lines if line.strip()]
    if len(filled) > 1 and _GREETING.fullmatch(filled[0][:200]) and "," in filled[0]:
        return True
    runs_on = [
        len(line) >= _WRAPPED_LINE and line[-1] not in ".?!" and (below[:1].islower() or line[-1] == ",")
        for line, below in zip(filled, [*filled[1:], ""], strict=False)
    ]
    words = [len(line.split()) for line in filled]
    in_prose = sum(
        count
        for at, count in enumerate(words)
        if _is_paragraph(filled[at], count) or any(runs_on[max(0, at - 1) : at + 1])
    )
    has_capitals = any(line[0].isupper() or len(line) > 200 for line in filled)
    return has_capitals and 5 * in_prose > 2 * sum(words)


def _is_paragraph(line: str, words: int) -> bool:
    return words > (_SENTENCES_WORDS if re.search(r"[.?!] [A-Z]", line) else _LONG_LINE_WORDS)


def _writing(source: Source, lines: Sequence[str]) -> Iterator[Item]:
    yield Item("writing", source.file.name, lines=_joined(lines).split("\n"))


def _joined(lines: Sequence[str]) -> str:
    text = "\n".join(filter(None, (tidy(line, LARGEST_UNPACKED) for line in lines)))
    return re.sub(r"(?<=[\w,])\n(?=[a-z])", " ", text)  # a sentence wrapped over two lines


def _word_document(file: Path) -> Any:
    """With its tracked changes accepted: python-docx would read "I do [not] want it" without the inserted word."""
    from docx import Document
    from lxml import etree

    open_zip(file, LARGEST_UNPACKED).close()
    document = Document(str(file))
    etree.strip_elements(document.element, *_UNSEEN_TAGS)
    etree.strip_tags(document.element, *_WRAPPING_TAGS)
    return document


def _paragraphs(document: Any) -> list[str]:
    """Those in tables as well."""
    from docx.text.paragraph import Paragraph

    return [
        Paragraph(paragraph, document).text
        for paragraph in document.element.body.iterfind(".//{*}p")
        if hasattr(paragraph, "style")
    ]
