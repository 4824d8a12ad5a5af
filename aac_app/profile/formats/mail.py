"""Mail, as .eml and .mbox. Attachments and forwarded messages are never opened."""

import re
from collections.abc import Iterable, Iterator
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header, make_header
from email.message import Message
from email.utils import getaddresses
from typing import IO

from aac_app.profile.entries import tidy
from aac_app.profile.formats.mail_html import text_of_html
from aac_app.profile.formats.mail_text import own_paragraphs
from aac_app.profile.formats.reading import MEGABYTE, Found, Source
from aac_app.profile.importing.items import Conversation, Item
from aac_app.profile.importing.names import first_name_first
from aac_app.profile.schema import ProfileError

LARGEST_MAILBOX, LARGEST_MESSAGE = 4000 * MEGABYTE, 100 * MEGABYTE
_READ_OF_A_MESSAGE = MEGABYTE
"""Its text comes before its attachments."""
_NEXT_MESSAGE = re.compile(rb"From \S+ +.*(?:\d\d:\d\d|\d{4})|From (?:- ?|MAILER-DAEMON ?|\S+@\S+ ?)?\r?\n")
_FORWARDED = re.compile(r"\s*(?:=\?[\w-]+\?q\?)?(?:fwd?|rv|wg|tr|enc)(?::|=3A)", re.IGNORECASE)
_SAVED_AS_TEXT = re.compile(r"\s*(?:From|De):[^\r\n]+[\r\n]+(?:Sent|Date|To|Subject|Enviado|Fecha|Para|Asunto)\b")


def read_message(source: Source) -> Found:
    with source.file.open("rb") as file:
        content = file.read(_READ_OF_A_MESSAGE)
    is_wide = content.startswith((b"\xff\xfe", b"\xfe\xff"))
    return _mail(source, [content.decode("utf-16").encode() if is_wide else content.removeprefix(b"\xef\xbb\xbf")])


def read_mailbox(source: Source) -> Found:
    with source.file.open("rb") as file:
        yield from _mail(source, _messages(file))


def _messages(file: IO[bytes]) -> Iterator[bytes]:
    """Python's own mailbox module opens the file for writing, and holds whole attachments in memory."""
    message = None
    while line := file.readline(_READ_OF_A_MESSAGE):
        line = line.removeprefix(b"\xef\xbb\xbf")
        if line.startswith(b"From ") and (message is None or _NEXT_MESSAGE.match(line)):
            if message:
                yield bytes(message)
            message = bytearray()
        elif message is None:
            if line.strip():
                raise ProfileError("It is damaged, or not a mailbox.")
        elif len(message) < _READ_OF_A_MESSAGE:
            message += line[1:] if line.startswith(b">From ") else line
    if message:
        yield bytes(message)


def is_saved_as_text(text: str) -> bool:
    """As Outlook's Save As makes it, or copying a message from the screen."""
    return bool(_SAVED_AS_TEXT.match(text))


def read_saved_text(source: Source, text: str) -> Found:
    headings, _, body = re.sub(r"\r\n?", "\n", text).strip().partition("\n\n")
    sender = headings.partition("\n")[0].partition(":")[2].strip()
    return _mail(source, [f"From: {sender}\n{headings}\n\n{body}".encode()])


def _mail(source: Source, contents: Iterable[bytes]) -> Found:
    mail, unsigned = Conversation({}, is_chat=False), 0
    for content in contents:
        message = message_from_bytes(content.lstrip())
        if not (senders := _people(message, "from")):
            unsigned += 1
            continue
        name, address = senders[0]
        is_forwarded = bool(_FORWARDED.match(str(message.get("Subject", ""))))
        lines = [] if _is_automatic(message) else own_paragraphs(_body(message), name, is_forwarded=is_forwarded)
        mail.written.setdefault(f"{name} <{address}>" if name and address else name or address, []).extend(lines)
        if readers := _people(message, "to"):
            reader, address = readers[0]
            mail.addressed.update(dict.fromkeys(lines, reader or re.sub(r"[._]", " ", address.partition("@")[0])))
    if unsigned and not mail.written:
        raise ProfileError("It is damaged, or not mail: it has no sender.")
    if unsigned:
        source.remarks.append(f"Left out {unsigned:,} of its messages, which have no sender.")
    if mail.written:
        yield Item("writing", source.file.name, conversation=mail)


def _is_automatic(message: Message) -> bool:
    """Invitations and read receipts are sent in the user's name too."""
    kinds = {part.get_content_type() for part in message.walk()}
    is_marked = str(message.get("Auto-Submitted", "no")).lower() != "no"
    return is_marked or bool(kinds & {"text/calendar", "multipart/report"})


def _people(message: Message, heading: str) -> list[tuple[str, str]]:
    """The name and address of each."""
    raw = next((value for name, value in message.raw_items() if name.lower() == heading), "")
    text = raw[:500].encode("utf-8", "surrogateescape").decode("utf-8", "replace")
    if "@" not in text:
        return [(name, "")] if (name := _name(text)) else []
    if text.count("@") == 1:  # some programs leave the quotes off "Hill, Tom"
        text = re.sub(r'^([^"<]*,[^"<]*)<', r'"\1"<', text)
    return [(_name(name), tidy(address).lower()) for name, address in getaddresses([text]) if name or address]


def _name(encoded: str) -> str:
    try:
        name = str(make_header(decode_header(encoded))) if "=?" in encoded else encoded
    except (LookupError, ValueError, HeaderParseError):
        return ""
    return first_name_first(tidy(name).strip("'"))


def _body(message: Message) -> str:
    parts = list(_own_parts(message))
    for kind in "text/plain", "text/html":
        for part in parts:
            if part.get_content_type() == kind and (text := _decoded(part)).strip():
                return text_of_html(text) if kind == "text/html" else text
    return ""


def _own_parts(message: Message) -> Iterator[Message]:
    if message.get_content_disposition() == "attachment":
        return
    if message.get_content_maintype() == "multipart" and message.is_multipart():
        for part in message.get_payload():
            yield from _own_parts(part) if isinstance(part, Message) else ()
    elif not message.get_filename():
        yield message


def _decoded(part: Message) -> str:
    content = part.get_payload(decode=True)
    if not isinstance(content, bytes):
        return ""
    for charset in part.get_content_charset() or "utf-8", "utf-8":
        try:
            return content.decode(charset)
        except (LookupError, ValueError):
            continue
    return content.decode("cp1252", "replace")
