"""Turns a message into the pieces of plain text that a voice is given."""

import re
import textwrap
import unicodedata
from collections.abc import Mapping

LONGEST_PIECE = 300
_SENTENCE_END = re.compile(r"(?<=[.!?…])(?<!\b[DMS]r\.)(?<!\b[MS]r[sa]\.)(?<!\bMs\.)(?<!\bSt\.)(?<!\b\w\.)\s+|\n")


def sentences(text: str) -> list[str]:
    """Pieces short enough that the first is heard at once, however long the message."""
    return [piece for part in _SENTENCE_END.split(text) for piece in textwrap.wrap(part.strip(), LONGEST_PIECE)]


def pronounce(text: str, pronunciations: Mapping[str, str]) -> str:
    """Respell whole words and names, whatever their case. The longest entry wins."""
    written = sorted((word for word in pronunciations if word.strip()), key=len, reverse=True)
    if not written:
        return text
    pattern = "|".join(f"({re.escape(word)})" for word in written)
    return re.sub(
        rf"(?<!\w)(?:{pattern})(?!\w)",
        lambda match: pronunciations[written[(match.lastindex or 1) - 1]],
        text,
        flags=re.IGNORECASE,
    )


def without_markup(text: str) -> str:
    """Defuse what engines obey: eSpeak's control codes, [[ ]] in Piper and macOS, and SAPI's XML after a first <."""
    printable = "".join(" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in text)
    return re.sub(r"^\s*<", ", <", re.sub(r"([\[\]])(?=\1)", r"\1 ", printable))
