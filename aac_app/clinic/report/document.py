"""A report's pages as plain data, from which the web page, the PDF and the Word file are all made."""

import base64
import re
from collections.abc import Mapping
from datetime import date
from typing import Literal, NamedTuple

from aac_app.clinic.report.tables import Table
from aac_app.clinic.wording import day_in_words
from assets import ASSETS

MARGIN_MM = 18
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


class Heading(NamedTuple):
    text: str
    level: Literal[2, 3] = 2


class Paragraph(NamedTuple):
    text: str
    style: Literal["body", "note", "measured", "marked", "signing"] = "body"
    """What Sayso measured is set apart from what a person wrote. What is marked must not be overlooked."""
    label: str = ""
    """In bold, before the text."""


class Chart(NamedTuple):
    png: bytes
    description: str

    @property
    def address(self) -> str:
        return f"data:image/png;base64,{base64.b64encode(self.png).decode()}"


Block = Heading | Paragraph | Table | Chart


def glossary(meanings: Mapping[str, str]) -> list[Block]:
    return [Heading("What the measures mean", 3), *(Paragraph(text, "note", term) for term, text in meanings.items())]


class Document(NamedTuple):
    title: str
    client: str
    made: date
    blocks: list[Block]

    @property
    def day(self) -> str:
        return day_in_words(self.made)

    @property
    def running_head(self) -> str:
        """For the top of each page."""
        return printable(f"{self.client or 'Client not named'} · {self.title} · {self.day}")


def printable(text: str) -> str:
    """Without the control characters that come with pasted text. A Word file cannot hold them."""
    return _UNPRINTABLE.sub(" ", text)


def to_html(document: Document) -> str:
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader(ASSETS / "clinic"), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    blocks = [(type(block).__name__, block) for block in document.blocks]
    return printable(environment.get_template("report.html").render(document=document, blocks=blocks))
