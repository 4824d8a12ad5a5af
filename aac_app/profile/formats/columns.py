"""Finds a table's headings, and reads the rows under them."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, islice, zip_longest
from typing import NamedTuple, cast

from aac_app.profile.entries import LONGEST_TEXT, EntryKind, make_entry, tidy
from aac_app.profile.formats import chats, people
from aac_app.profile.formats.casing import is_phrase
from aac_app.profile.formats.reading import Found
from aac_app.profile.importing.items import Item
from aac_app.profile.pages import LAST_PLACE, Placing
from aac_app.profile.schema import ProfileError
from aac_app.profile.wording import first_few
from predictors.initials import fold

Row = tuple[int, Sequence[str]]
"""Its number as the user sees it, and its cells."""

HEADINGS = ("Type", "Text", "Category", "Pronunciation", "Shortcut")
ORDER_HEADINGS = ("Page order", "Phrase order", "Page hidden")
"""An export has these too, once the pages have been arranged."""
MARK_HEADING = "Export"
"""With the export's mark after it, this heads an empty column."""
_MARK = re.compile(rf"\s*{MARK_HEADING}\s+([0-9a-f]{{8}})\s*", re.IGNORECASE)
TITLE_ROWS = 20
_MOST_TITLES = 4
_NAMES = {
    "word": "word vocabulary vocab term wordorname wordsandname palabra",
    "name": "name fullname displayname contactname familymember friend carer person people who contact "
    "nombre nombrecompleto",
    "first": "firstname givenname forename first christianname",
    "last": "lastname surname familyname last apellido",
    "nickname": "nickname knownas goesby apodo",
    "medicine": "medicine medication medicinename medicationname drug drugname med tablet medicamento medicina",
    "phrase": "phrase sentence message frase body messagetext messagebody mensaje",
    "sender": "sender sendername sentby from remitente",
    "text": "text entry expansion fulltext wordorphrase wordphrase texto",
    "type": "type kind tipo",
    "category": "category categorie page group topic categoria",
    "pronunciation": "pronunciation pronounciation pronounced pronouncedas soundslike sayas sayitlike howtosayit "
    "howtosay phonetic phoneticname nameyomi pronunciacion",
    "shortcut": "shortcut abbreviation abbr atajo abreviatura",
    **dict(zip(ORDER_HEADINGS, ("pageorder", "phraseorder", "pagehidden"), strict=True)),
    **people.HEADINGS,
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split()}
_BLANK = re.compile(r"[\s\ufeff\u200b\x1a]*|```\w*\s*")  # a list pasted from a chat comes between ``` lines
_NAME_PARTS = ("name", "first", "last", "nickname")
_TEXTS = ("word", "medicine", "phrase", "text", *_NAME_PARTS)
_USED = (*_TEXTS, "type", "category", "pronunciation", "shortcut", *ORDER_HEADINGS)
_NEVER_A_PAGE = {*_USED, "relationship", "sender"} - {"medicine", "name"}
_ABOUT_A_ROW = re.compile(r"\b(?:dose|dosage|amount|when|frequency|date|id|meaning|translation)\b")
_EVERYDAY_WORDS = re.compile("who|friends?|carer|first|last|people|person|contact|tablets?", re.IGNORECASE)
"""Alone in a row, these belong to the list."""
_REMARKS = re.compile(r"notes?|comments?|remarks?", re.IGNORECASE)
_DOSE = re.compile(r"(?<=\w)[ ,(-]{1,3}\d[\d.,]* ?(?:m?c?g|ml|%).*", re.IGNORECASE)
_LISTED_COLUMNS = 6
_YES = ("yes", "y", "x", "true", "1", "si")


class Headings(NamedTuple):
    at: int
    roles: list[str]
    """One for each column; empty for a heading that means nothing to Sayso."""


class _Merit(NamedTuple):
    """Of a row, as the headings."""

    known: int = 0
    filled: int = 0


_ONE_HEADING = _Merit(1, 1)


def find_headings(rows: Sequence[Row]) -> Headings | None:
    """`rows` are the first that are not blank."""
    best, most = None, _Merit()
    for at, (_, cells) in enumerate(rows):
        roles, filled = [heading_role(cell) for cell in cells], _filled(cells)
        is_everyday_word = len(filled) == 1 and _EVERYDAY_WORDS.fullmatch(filled[0].strip())
        if is_everyday_word or not set(roles) & set(_TEXTS):
            continue
        merit = _Merit(sum(map(bool, roles)), len(filled))
        # As with the title "Vocabulary", a blank row, and the heading "Word".
        is_under_namesake = at == 1 and merit == most == _ONE_HEADING and rows[1][0] > rows[0][0] + 1
        looks_like_headings = merit.known > 1 or _is_under_titles(rows[:at], filled, roles)
        if is_under_namesake or (looks_like_headings and _beats(merit, most, roles)):
            best, most = Headings(at, roles), merit
    return best


def _is_under_titles(above: Sequence[Row], filled: Sequence[str], roles: Sequence[str]) -> bool:
    """A list may well hold the word "name". It is a heading only under what look like titles."""
    if len(above) > _MOST_TITLES or not all(_is_title(cells, len(filled)) for _, cells in above):
        return False
    if above and len(filled) == 1 and not set(roles) & {"word", "phrase", "text"}:  # as "Medicine" among phrases
        return len(above) == 1 and filled[0].strip().lower().startswith("name")
    return True


def _beats(merit: _Merit, earlier: _Merit, roles: Sequence[str]) -> bool:
    """Below a table's headings, only a wider row can."""
    is_below_a_table = earlier.known > 1 or (earlier.filled > 2 and len(set(roles) & set(_USED)) < 2)
    if is_below_a_table and merit.filled <= earlier.filled:
        return False
    return merit.known > earlier.known or (merit > earlier and earlier.filled == 1)


def find_pages(rows: Sequence[Row]) -> int | None:
    """Which row names pages, in a table that has a page's phrases in each column."""
    at = next((at for at, (_, cells) in enumerate(rows) if len(_filled(cells)) > 1), None)
    if at is None or at == len(rows) - 1:
        return None
    titles = ["" if _REMARKS.fullmatch(title.strip()) else title for title in rows[at][1]]
    columns = [
        _filled([cells[place] for _, cells in rows[at + 1 :] if place < len(cells)])
        for place, title in enumerate(titles)
        if title.strip()
    ]
    return at if _name_pages(titles) and _hold_phrases([column for column in columns if column]) else None


def _name_pages(titles: Sequence[str]) -> bool:
    named = [title.strip() for title in _filled(titles)]
    return (
        all(len(title.split()) <= 4 and re.fullmatch(r"[^\W\d][^.?!\d]*", title) for title in named)
        and len({title[0].islower() for title in named}) == 1
        and not any(title.startswith(" ") for title in titles[1:] if len(named) == 2)  # "Yes, please"
        and not any(_ABOUT_A_ROW.search(fold(title)) or heading_role(title) in _NEVER_A_PAGE for title in named)
    )


def _hold_phrases(columns: Sequence[Sequence[str]]) -> bool:
    """Most cells are phrases, or most of the first column's are and it is longer than the last."""
    phrases = [sum(is_phrase(cell.strip()) for cell in column) for column in columns]
    if len(columns) < 2 or not phrases[0]:
        return False
    is_ragged = len(columns[0]) > len(columns[-1]) and 2 * phrases[0] > len(columns[0])
    return is_ragged or 2 * sum(phrases) > sum(map(len, columns))


def read_rows(rows: Iterable[Row], remarks: list[str], separator: str = "", page: str = "") -> Found:
    """`page` is for phrases whose row names none."""
    rest = ((number, cells) for number, cells in rows if _filled(cells))
    first = list(islice(rest, TITLE_ROWS))
    pages = find_pages(first)
    headings = Headings(pages, []) if pages is not None else find_headings(first)
    titles, roles = (first[headings.at][1], headings.roles) if headings else ((), [])
    if headings:
        if above := [_filled(cells)[0][:40] for _, cells in first[: headings.at]]:
            remarks.append(f"Left out, above the headings: {'; '.join(above)}.")
        first = first[headings.at + 1 :]
    if "sender" in roles and {"phrase", "text"}.intersection(roles):
        yield from chats.read_message_table(dict(zip(roles, cells, strict=False)) for _, cells in chain(first, rest))
        return
    if pages is not None:
        remarks.append("Each column is read as a page of phrases. A column of notes is left out.")
    elif not people.lists_people(roles) and (unused := _unused_columns(titles, roles)):
        remarks.append(f"Columns left out: {first_few(unused, _LISTED_COLUMNS)}.")
    yield from _read_body(chain(first, rest), titles, roles, separator, page, columns_are_pages=pages is not None)


def _read_body(
    rows: Iterable[Row], titles: Sequence[str], roles: Sequence[str], separator: str, page: str, columns_are_pages: bool
) -> Found:
    is_people = people.lists_people(roles)
    mark = next((match[1].lower() for title in titles if (match := _MARK.fullmatch(title))), "")
    is_list = len(_filled(titles)) <= 1
    is_export = {title.strip().title() for title in titles} >= set(HEADINGS)
    for number, cells in rows:
        try:
            if is_list:
                role, cell = "".join(roles) or "text", _only_cell(cells, separator)
                person = people.from_line(cell) if role in ("text", "name") else None
                yield from [person] if person else _items([role], [cell], page)
            elif list(cells) == list(titles):  # tables pasted one under another repeat their headings
                continue
            elif columns_are_pages:
                yield from (
                    text_item(cell, "phrase", title)
                    for title, cell in _under(titles, cells)
                    if not _REMARKS.fullmatch(title.strip())
                )
            elif is_people:
                yield from people.from_row(roles, _under(roles, cells))
            else:
                for item in _items(roles, cells, page):
                    item.is_exported, item.export_mark = is_export, mark
                    yield item
        except ProfileError as error:
            raise ProfileError(f"Row {number}: {error}") from error


def text_item(text: str, kind: EntryKind | None = None, page: str = "", pronunciation: str = "") -> Item:
    """With no `kind`, a single word or a short name is a word, and anything else a phrase."""
    text = tidy(text)
    return Item.of(make_entry(text, kind or ("phrase" if text and is_phrase(text) else "word"), page, pronunciation))


def _unused_columns(titles: Sequence[str], roles: Sequence[str]) -> list[str]:
    unused = (title.strip() for title, role in zip(titles, roles, strict=True) if role not in _USED)
    return [title[:40] for title in unused if title and not _MARK.fullmatch(title)]


def heading_role(heading: str) -> str:
    name = re.sub(r"\([^()]*\)|[\W_]", "", fold(heading[:100]))
    known = _ROLES.get(name) or _ROLES.get(name.removesuffix("s"), "")
    return known or people.role_of(name)


def _filled(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if not _BLANK.fullmatch(cell)]


def _is_title(cells: Sequence[str], columns: int) -> bool:
    filled = _filled(cells)
    return len(filled) < columns or len(" ".join(filled).split()) > 1


def _only_cell(cells: Sequence[str], separator: str) -> str:
    first, *others = _filled(cells)
    if others and not (separator in (",", ";") and all(cell.startswith(" ") for cell in others)):
        raise ProfileError(
            "It has several columns, but no headings to say what they hold. Add a row at the top, "
            "with headings from: Word, Pronunciation, Phrase, Category, Shortcut, Name, Relationship."
        )
    return separator.join([first, *others])  # "Yes, please" typed without quotes


def _under(headings: Sequence[str], cells: Sequence[str]) -> list[tuple[str, str]]:
    """Each filled cell with its heading."""
    if _filled(cells[len(headings) :]):
        raise ProfileError("It has more cells than there are headings. Put quotes round text that has a comma.")
    return [(heading, cell) for heading, cell in zip_longest(headings, cells, fillvalue="") if _filled([cell])]


def _items(roles: Sequence[str], cells: Sequence[str], page: str) -> Found:
    values = _under(roles, cells)
    details = dict(values)
    texts = [(role, cell) for role, cell in values if role in _TEXTS]
    if not texts and details.keys() & {"pronunciation", "shortcut"}:
        raise ProfileError("It has a pronunciation or a shortcut, but no word or phrase.")
    stated = heading_role(details.get("type", ""))
    category, shortcut = details.get("category", ""), details.get("shortcut", "")
    for at, (role, text) in enumerate(texts):
        by_column = role if role in ("phrase", "text") else "word"
        kind = stated if stated in ("word", "phrase", "shortcut") else by_column
        text = _DOSE.sub("", text[:LONGEST_TEXT]) if role == "medicine" else text
        pronunciation = details.get("pronunciation", "") if at == 0 else ""
        has_shortcut = kind == "shortcut" or (shortcut and at == len(texts) - 1)
        found = [Item.of(make_entry(text, "shortcut", shortcut=shortcut))] if has_shortcut else []
        if kind != "shortcut" and (not has_shortcut or kind == "word" or category or pronunciation):
            item = text_item(text, None if kind == "text" else cast(EntryKind, kind), category, pronunciation)
            item.page = page if page and item.kind == "phrase" and not category else item.page
            found.append(item)
        for item in found:
            item.keeps_case = bool(stated) or role in (*_NAME_PARTS, "medicine")
            item.placing = _placing(details) if set(roles) >= set(ORDER_HEADINGS) else None
            yield item


def _placing(details: dict[str, str]) -> Placing:
    *cells, hidden = (details.get(heading, "").strip() for heading in ORDER_HEADINGS)
    for heading, cell in zip(ORDER_HEADINGS, cells, strict=False):
        if cell and not re.fullmatch(r"[1-9][0-9]{0,8}(?:[.,]0+)?", cell):
            raise ProfileError(
                f"{heading} must be empty or a whole number from 1 to {LAST_PLACE:,}, not “{cell[:20]}”."
            )
    page_place, place = (int(re.split("[.,]", cell)[0]) if cell else None for cell in cells)
    if fold(hidden) not in ("", "no", "n", "false", "0", *_YES):
        raise ProfileError(f"{ORDER_HEADINGS[2]} must be yes, no or empty, not “{hidden[:20]}”.")
    return Placing(page_place, place, fold(hidden) in _YES)
