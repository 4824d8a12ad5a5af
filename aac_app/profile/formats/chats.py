"""WhatsApp's exported chats. Dates are written in every region's way, so they are recognised but never read.

Whatever cannot be told to be a sender's own words is dropped.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile
from pathlib import PurePath

from aac_app.profile.entries import tidy
from aac_app.profile.formats.chat_text import (
    attachments,
    iphone_notice,
    opens_others_words,
    own_words,
    without_direction_marks,
)
from aac_app.profile.formats.reading import Found, Source
from aac_app.profile.importing.items import Conversation, Item
from aac_app.profile.importing.names import name_key

_TIME = re.compile(r"(?<![\d./-])\d\d?(?:[:.]|\s?h\s?)\d\d(?:[:.]\d\d)?(?![\d/]|\.\d)")
_DATE = re.compile(
    r"\d{1,4}(?:\. ?|[/-]|[年년] ?)\d\d?(?:\. ?|[/-]|[月월] ?)\d{1,4}"
    r"|\d\d?[-/. ]+(?:de )?[^\W\d]{3,10}[-/., ]+(?:de )?\d{2,4}"
    r"|[^\W\d]{3,10}\.? \d\d?,? \d{4}"
)
_IPHONE = re.compile(r"\[([^\[\]]{8,48})\]:? ?(.*)")
_ANDROID = re.compile(r"(.{8,48}?) [-–—] (.*)")
_OLDER_IPHONE = re.compile(r"(.{8,48}?\d(?: ?[AaPp]\.? ?[Mm]\.?)?): (.*)")
_STYLES = (_IPHONE, _ANDROID, _OLDER_IPHONE)
_UNKNOWN_STYLE = re.compile(r"(\[?[^\[\]]{0,30}?\d[:.]\d\d[^\[\]]{0,24}?)(?:\] ?| [-–—] )([^:]{1,60}:(?: .*)?)$")
"""Any time before a name. In a chat of a known style, it starts a message that was pasted in."""
_LABEL = re.compile(r"([^:]{1,30}):(?: |$)")
_TITLE = re.compile(
    r"(?:whatsapp[- ]chat (?:with|mit|met|-)|chat de whatsapp con|chat whatsapp con|discussion whatsapp avec"
    r"|conversa do whatsapp com) (.+?)(?: ?\(\d+\))?",
    re.IGNORECASE,
)
_LINES_TO_JUDGE, _LONGEST_SENDER = 200, 60
MEDIA_NAME = re.compile(r"(?:ptt|aud|vid)-\d{8}-wa\d+|\d{8}-(?:audio|video)-\d{4}-", re.IGNORECASE)
"""How WhatsApp names voice notes, which may be anyone's."""


def chat_style(text: str) -> re.Pattern[str] | None:
    """The pattern of its messages' first lines, or None if it is no chat."""
    lines = list(islice(filter(None, map(without_direction_marks, text[:200_000].splitlines())), _LINES_TO_JUDGE))
    sent = {
        style: [at for at, line in enumerate(lines) if _sender(_after_stamp(style, line) or "")] for style in _STYLES
    }
    best = max(_STYLES, key=lambda style: (bool(lines and _after_stamp(style, lines[0])), len(sent[style])))
    opens_with_stamp = bool(lines and _after_stamp(best, lines[0]))
    if len(sent[best]) >= (1 if opens_with_stamp else 2):
        return best
    stamps = [match[1] for line in lines if (match := _UNKNOWN_STYLE.match(line))]
    return _UNKNOWN_STYLE if sum(map(_has_day, stamps)) > 1 else None


@dataclass
class _Message:
    sender: str
    lines: list[str]
    is_notice: bool
    """Whether WhatsApp wrote all of it. In a group, an iPhone gives those the group's name as their sender."""


def read_chat(source: Source, text: str, style: re.Pattern[str]) -> Found:
    names = (_TITLE.fullmatch(name) for name in (PurePath(source.file.name).stem, source.file.parent.name))
    title = next((name[1] for name in names if name), "")
    messages = [message for message in _messages(source, text, style) if not message.is_notice]
    _mend_names_with_colons(messages, title)
    written: defaultdict[str, list[str]] = defaultdict(list)
    for message in messages:
        written[message.sender] += filter(None, map(own_words, takewhile(_is_still_theirs, message.lines)))
    if any(written.values()):
        conversation = Conversation(dict(sorted(written.items())), is_chat=True, title=title)
        yield Item("writing", "Chat", is_messages=True, conversation=conversation)


def read_message_table(rows: Iterable[Mapping[str, str]]) -> Found:
    """A phone's text messages, with each cell by its column's role. Some programs name no sender for the owner's."""
    chat = Conversation({}, is_chat=True)
    for row in rows:
        lines = (row.get("phrase") or row.get("text", "")).splitlines()
        sender = tidy(row.get("sender", "")[:_LONGEST_SENDER]) or "No name"
        chat.written.setdefault(sender, []).extend(filter(None, map(own_words, lines)))
    if any(chat.written.values()):
        yield Item("writing", "Chat", is_messages=True, conversation=chat)


def _messages(source: Source, text: str, style: re.Pattern[str]) -> list[_Message]:
    messages, lines, openings = [], list[str](), set()
    for raw in re.split(r"\r\n|[\r\n]", text):
        line = without_direction_marks(raw)
        if (rest := _after_stamp(style, line)) is not None:
            # One that is there twice was pasted into a later message, which may be anyone's.
            sender, lines = "" if line in openings else _sender(rest), []
            openings.add(line)
            line = rest.partition(":")[2].strip()
            raw = re.split(r"(?<=\S): ", raw.partition("] ")[2] or raw, maxsplit=1)[-1]
        notice = "" if style is _ANDROID else iphone_notice(raw)
        lines.append(line.removesuffix(notice).strip())
        source.attachments.update(attachments(line))
        if rest is not None and sender:
            is_notice = bool(notice) and not lines[0] and not notice.endswith(("omitted", ">"))
            messages.append(_Message(sender, lines, is_notice))
    return messages


def _mend_names_with_colons(messages: Sequence[_Message], title: str) -> None:
    """In "Tom: work: Hello", "work" is of the name if the chat is called so, or many of Tom's messages start so."""
    sent = Counter(message.sender for message in messages)
    labelled = [(message, match) for message in messages if (match := _LABEL.match(message.lines[0]))]
    labels = Counter((message.sender, match[1]) for message, match in labelled)
    for message, match in labelled:
        name, count = f"{message.sender}: {match[1]}", labels[message.sender, match[1]]
        if name_key(name) == name_key(title.replace("_", " ")) or count >= max(3, sent[message.sender] / 10):
            message.sender, message.lines[0] = name, message.lines[0][match.end() :]


def _is_still_theirs(line: str) -> bool:
    """False where a pasted or forwarded message starts."""
    stamped = _UNKNOWN_STYLE.match(line)
    is_pasted = stamped and (line.startswith("[") or _has_day(stamped[1]))
    return not (
        is_pasted or opens_others_words(line) or any(_sender(_after_stamp(each, line) or "") for each in _STYLES)
    )


def _has_day(stamp: str) -> bool:
    """As the times of a timetable have not."""
    return len(re.findall(r"\d+", stamp)) > 2


def _after_stamp(style: re.Pattern[str], line: str) -> str | None:
    if style is _UNKNOWN_STYLE:
        return match[2] if (match := style.match(line)) else None
    if (match := style.match(line)) and (date := _DATE.search(match[1])):
        beside = f"{match[1][: date.start()]} {match[1][date.end() :]}"
        if (time := _TIME.search(beside)) and sum(map(str.isalpha, beside.replace(time[0], ""))) <= 14:
            return match[2]
    return None


def _sender(rest: str) -> str:
    """Empty for a notice, such as: Ana changed the subject to "Plans: June"."""
    name, colon, message = rest.partition(":")
    is_name = colon and message[:1] in ("", " ") and len(name) <= _LONGEST_SENDER
    has_open_quote = len(re.findall('["“”«»„]', name)) % 2
    is_notice = has_open_quote or re.search(r" (?:changed|created|added|removed|pinned) ", name)
    return tidy(name.lstrip("~ ")) if is_name and not is_notice else ""
