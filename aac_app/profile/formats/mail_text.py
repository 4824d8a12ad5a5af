"""The sender's own words in a mail's body: no quoted reply, forwarded message or signature.

Where it is in doubt, it drops text: a lost line of the user's costs less than a kept line of someone else's.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from aac_app.profile.entries import tidy
from aac_app.profile.formats.reading import LARGEST_TEXT
from aac_app.profile.importing.names import name_key

_WROTE = re.compile(
    r"\b(?:wrote|writes|escribió|a écrit|ha scritto|escreveu|geschreven|napisał(?:\(a\)|a)?|написал(?:\(а\)|а)?) ?:$"
    r"|\b(?:schrieb|schreef|skrev|kirjoitti)\b.*:$|<\S+@\S+>.{0,20}:$"
    r"|\d.* (?:wrote|escribió|a écrit|ha scritto|escreveu) ?: ",
    re.IGNORECASE,
)
_ATTRIBUTION_START = re.compile(r"(?:On|El|En|Le|Am|Il|Em|Op|Den|In a message) .*(?:\d|@)")
_HEADER = re.compile(
    r"\*?(?:from|sent|date|to|cc|subject|de|para|enviado(?: el)?|fecha|asunto|von|gesendet|an|betreff|envoyé|à|objet"
    r"|van|verzonden|aan|onderwerp|da|inviato|oggetto) ?:",
    re.IGNORECASE,
)
_LABELLED = re.compile(r"\*?[^\W\d_][^\d:.,?!]{0,20}[:：]\*?(?:\s|$)")
_NAME_AND_ADDRESS = re.compile(r"[^<\[]{1,80}(?:<[^\s<>]+@\S+>|\[mailto:\S+\])")
_RUN_ON = re.compile(
    r"(?<![-\s]) *+(?=-{4,} ?\w[^\n-]{0,40}-{4}|Sent from my |Enviado desde mi "
    r"|On (?:Mon|Tue|Wed|Thu|Fri|Sat|Sun|\d|\w{3} \d)(?:(?!On )[^\n]){0,150} wrote:)"
)
"""Phones' mail programs start a quotation with no new line."""
_THE_REST_IS_NOT_THEIRS = re.compile(
    r"--$|[-_=*]{8,}$|-{2,} ?\w.{0,200}-{2,}$|-{4,} ?\w[^-]{0,40}-{4}"
    r"|(?:begin forwarded message|inicio del mensaje reenviado|original message):?$"
    r"|(?:sent (?:from|via|with|using)|enviado desde|envoyé de|von meinem|get outlook for|obtener outlook para) "
    r"(?:\w+ ){0,2}(?:i(?:phone|pad|os)|android|samsung|galaxy|outlook|e?mail|yahoo|gmail|proton|aol|sky|windows|"
    r"blackberry|huawei|kindle|pixel|(?:smart)?phone|mobile|tablet|móvil)"
    r"|(?:confidentiality notice|disclaimer)\b|this (?:e-?mail|message)\b.{0,80}(?:confidential|intended|virus)",
    re.IGNORECASE,
)
_CLOSING = re.compile(
    r"(?:(?:with |all (?:the |my )?|lots of |much |many |very )?(?:kind(?:est)? |best |warm(?:est)? )?"
    r"(?:regards|wishes|love|best|thanks)|cheers|yours(?: \w+)?|sincerely(?: yours)?|thank you|take care|warmly"
    r"|(?:un )?(?:saludos?|abrazos?|besos?)|atentamente)(?:[,.!]?|, \w+(?: \w+)?(?: x+)?)",
    re.IGNORECASE,
)
_CONTACT_DETAIL = re.compile(r"\d[\d ().-]{7,}\d|\S@\S|www\.|https?://| \| ")
_LINK = re.compile(r"<?(?:https?://|mailto:|www\.)\S+|\[(?:cid|image):[^\]]{0,200}\]")
_FULL_STOPS = (".", "?", "!")
_SIGNATURE_LINES, _SIGNATURE_WORDS, _WRAPPED, _JUDGED = 10, 9, 55, 400


def own_paragraphs(body: str, sender: str, *, is_forwarded: bool = False) -> list[str]:
    """Answers written between or below quoted lines are kept."""
    whole = [line.strip() for line in _RUN_ON.sub("\n", body).splitlines()]
    unquoted = _unquoted(whole)
    if is_forwarded and unquoted == whole:  # nothing marks where the other's words start
        return []
    lines = _without_signature(unquoted, sender)
    paragraphs: list[list[str]] = []
    for above, line in zip(["", *lines], lines, strict=False):
        if line and (len(above) >= _WRAPPED or (above and line[0].islower())):
            paragraphs[-1].append(line)
        elif line:
            paragraphs.append([line])
    texts = (tidy(_LINK.sub("", " ".join(paragraph)), LARGEST_TEXT) for paragraph in paragraphs)
    return [text for text in texts if any(map(str.isalpha, text))]


def _unquoted(lines: Sequence[str]) -> list[str]:
    kept: list[str] = []
    filled = [line[:_JUDGED] for line in lines if line]
    seen = 0
    for above, line in pairwise(["", *lines]):
        seen += bool(line)
        start, below = line[:_JUDGED], filled[seen : seen + 2]
        if line.startswith((">", "|")):
            while kept and not kept[-1]:
                kept.pop()
            if kept and kept[-1].endswith(":"):  # who wrote it, in whatever language
                _drop_attribution(kept)
            kept.append("")
        elif _WROTE.search(start):
            kept.append(line)
            _drop_attribution(kept)
            if not "".join(below).startswith(">"):
                break  # what follows is quoted, with nothing to mark where that ends
        elif _THE_REST_IS_NOT_THEIRS.match(start) or _opens_headings(start, below):
            break
        else:
            kept.append("" if _is_tail_of_quotation(above, line) else line)
    return kept


def _opens_headings(line: str, below: Sequence[str]) -> bool:
    """Whether another message's From, Date and To start here, in whatever language. `below` has no empty lines."""
    if _HEADER.match(line) and any(map(_HEADER.match, below[:2])):
        return True
    if _NAME_AND_ADDRESS.fullmatch(line) and not any(_WROTE.search(each) for each in below[:1]):
        return True
    return len(below) > 1 and all(map(_LABELLED.match, [line, *below[:2]]))


def _is_tail_of_quotation(above: str, line: str) -> bool:
    """A quoted line that is wrapped again leaves its end with no mark."""
    is_unfinished = not above.endswith(_FULL_STOPS)
    return above.startswith(">") and len(above) >= _WRAPPED and (is_unfinished or line[:1].islower())


def _drop_attribution(lines: list[str]) -> None:
    """It may be wrapped over three lines."""
    first = len(lines) - 1
    for at in range(first, max(first - 3, -1), -1):
        if not lines[at]:
            break
        if _ATTRIBUTION_START.match(lines[at][:_JUDGED]):
            first = at
            break
    del lines[first:]


def _without_signature(lines: list[str], sender: str) -> list[str]:
    names = set(name_key(sender))
    return _without_short_ending(lines[: _signed_at(lines, names)], names)


def _signed_at(lines: Sequence[str], names: set[str]) -> int:
    """At a closing above the sender's name, or at their full name. Whatever is below that is a signature."""
    filled = [(at, line[:_JUDGED]) for at, line in enumerate(lines) if line]
    for (at, line), (_, below) in pairwise([*filled[1:], (0, "")]):
        if _CLOSING.fullmatch(line) and set(name_key(below)) <= names:
            return at
        if len(names) > 1 and set(name_key(line)[: len(names)]) == names and not line.endswith(_FULL_STOPS):
            return at
    return len(lines)


def _without_short_ending(lines: list[str], names: set[str]) -> list[str]:
    """It begins at a closing or a name, with only short lines below, or is a block of contact details."""
    filled = [at for at, line in enumerate(lines) if line]
    end = below = len(lines)
    is_in_details = False
    for at in reversed(filled[1:][-_SIGNATURE_LINES:]):
        line, words = lines[at][:_JUDGED], name_key(lines[at][:_JUDGED])
        is_sentence = line.endswith(_FULL_STOPS)
        is_detail = bool(_CONTACT_DETAIL.search(line)) and not is_sentence
        if len(line.split()) > _SIGNATURE_WORDS and not (is_detail and " | " in line):
            break
        is_name = words[0] in names and (set(words) <= names | {"x", "xx", "xxx"} or not is_sentence)
        is_closing = _CLOSING.fullmatch(line) and (end == below or not is_sentence)
        is_in_details = (is_detail and end == below) or (is_in_details and not is_sentence and below == at + 1)
        if is_name or is_closing or is_in_details:
            end, is_in_details = at, is_in_details and not (is_name or is_closing)
        below = at
    return lines[:end]
