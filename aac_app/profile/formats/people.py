"""People, from a phone's contacts or a family's list. Numbers, addresses, birthdays and photographs are never kept."""

import io
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from aac_app.profile.entries import LONGEST_NAME, LONGEST_TEXT, tidy
from aac_app.profile.formats.casing import is_ordinary, listed
from aac_app.profile.formats.reading import Found, Source
from aac_app.profile.importing.items import Item
from aac_app.profile.importing.names import TITLES, first_name_first
from aac_app.profile.schema import ProfileError
from predictors.initials import fold

FEW = 30
"""From a longer list of contacts, only those who seem close come in as people unless the caregiver chooses more."""
HEADINGS = {
    "relationship": "role whotheyare whoisit relacion parentesco",
    "notes": "note about fact detail comment nota",
    "first sound": "phoneticfirstname givennameyomi givenyomi firstnamephonetic",
    "last sound": "phoneticlastname familynameyomi surnameyomi lastnamephonetic",
    "title": "title nameprefix prefix",
    "job": "jobtitle organizationtitle organization1title profession occupation",
    "company": "company organizationname organization1name organization organisation",
    "labels": "label groupmembership",
}
_CONTACT_DETAIL = re.compile(r"e?mail|phone(?!t)|mobile|telefono|birthday|address|^(?:tel|cell|age|dob)$")
_NUMBER_OR_ADDRESS = re.compile(r"(?<![\w/-])(?!\d{4}-\d\d-\d\d\b)\+?\(?\d(?:[ ().-]{0,2}\d){8,}|(?<!\S)[^\s@]+@\S+")
_CLOSE_LABELS = re.compile(r"\b(?:starred|family|friends|favou?rites?|ice|emergency)\b")
_CARD_FIELDS = {
    "fn": "name",
    "nickname": "nickname",
    "note": "notes",
    "title": "job",
    "org": "company",
    "categories": "labels",
    "x-phonetic-first-name": "first sound",
    "x-phonetic-last-name": "last sound",
}
_USED_FIELD = re.compile(
    rf"(?:\w+\.)?(?:begin|end|version|n|(?:x-addressbookserver-)?kind|x-abshowas|{'|'.join(_CARD_FIELDS)})[;:]",
    re.IGNORECASE,
)
_LONGEST_FIELD = 20_000


def role_of(heading: str) -> str:
    if "relat" in heading and heading.isalpha():  # Google's "Relation 1" is the contact's own
        return "relationship"
    return "contact detail" if _CONTACT_DETAIL.search(heading) else ""


def lists_people(roles: Sequence[str]) -> bool:
    found = set(roles)
    if found & {"phrase", "text", "word", "medicine", "shortcut"} or not found & {"name", "first", "last"}:
        return False
    return "notes" in found or _surely_people(found)


def _surely_people(roles: set[str]) -> bool:
    return bool(roles & {"relationship", "contact detail", "first sound"}) or roles >= {"first", "last"}


def from_row(roles: Sequence[str], cells: Iterable[tuple[str, str]]) -> Found:
    """Each cell comes with its column's role."""
    details: dict[str, str] = {}
    for role, cell in cells:
        role = "labels" if role == "category" else role
        details[role] = f"{details.get(role, '')} {cell}".strip() if role == "notes" else details.get(role, cell)
    for item in _person(details):
        # Names with only notes beside them may be of places.
        item.kind = item.kind if item.relationship or _surely_people(set(roles)) else "word"
        yield item


def from_line(line: str) -> Item | None:
    """A list's "Siobhán - daughter" or "Marisol (wife)"."""
    match = re.fullmatch(r"\s*([^\W\d][\w'’. -]{0,40}?)(?: [-–—] |: | ?\()((?:[Mm]y )?[\w-]+)\)?\s*", line)
    if match and match[1].istitle() and fold(match[2]).removeprefix("my ") in listed("relatives") | listed("carers"):
        return next(_person({"name": match[1], "relationship": match[2]}), None)
    return None


def read_vcards(source: Source) -> Found:
    """Only the fields that are used are parsed, so that a broken photograph costs nobody their place."""
    import vobject

    lines = vobject.base.getLogicalLines(io.StringIO(source.text(), newline=None), allowQP=True)
    used = [line.strip()[:_LONGEST_FIELD].removesuffix("=") for line, _ in lines if _USED_FIELD.match(line)]
    if not used or used[0].upper() != "BEGIN:VCARD" or used[-1].upper() != "END:VCARD":
        raise ProfileError("It is cut short, or is not a file of contacts.")
    for card in vobject.readComponents("\n".join(used), transform=False):
        yield from _person(_card_details(card))


def _card_details(card: Any) -> dict[str, str]:
    def values(name: str) -> list[str]:
        value = card.contents[name][0].value if name in card.contents else ""
        return value if isinstance(value, list) else [str(value)]

    details = {role: " ".join(values(name)) for name, role in _CARD_FIELDS.items()}
    details["company"] = re.split(r"(?<!\\);", details["company"])[0].replace("\\", "")
    details["nickname"] = details["nickname"].partition(",")[0]
    parts = [part.replace("\\", "") for part in re.split(r"(?<!\\);", " ".join(values("n")))]
    details.update(zip(("last", "first", "middle", "title"), parts, strict=False))
    if ["group"] in (values("kind"), values("x-addressbookserver-kind")):
        return {}
    is_company = values("x-abshowas") == ["COMPANY"] or values("kind") == ["org"]
    if is_company or (details["name"] == details["company"] != "" and not details.get("first")):
        return {"company": details["company"] or details["name"]}
    return details


def _tidied(given: Mapping[str, str]) -> dict[str, str]:
    """A name is only what one would say: "Aoife (age 6)" gives a note, and "Bob ❤️ 07700 900123" is Bob."""
    details = {role: cell[:LONGEST_TEXT] for role, cell in given.items()}
    notes = details.get("notes", "").splitlines()
    for role in details.keys() & {"name", "first", "last", "nickname"}:
        name = _NUMBER_OR_ADDRESS.sub("", details[role])
        if role == "name" and (aside := re.fullmatch(r"([^()]+)\(([^()]*\d[^()]*)\)\s*", name)):
            name, notes = aside[1], [*notes, aside[2]]
        letters = "".join(each for each in name if unicodedata.category(each) not in ("So", "Sk", "Cf"))
        details[role] = first_name_first(tidy(letters.replace("\ufe0f", "")).strip(" -,"))
    remarks = [tidy(_NUMBER_OR_ADDRESS.sub("", note)) for note in notes]
    details["notes"] = _as_sentences([remark for remark in remarks if any(map(str.isalnum, remark))])
    return {role: tidy(cell[:LONGEST_TEXT]) for role, cell in details.items() if cell.strip()}


def _as_sentences(parts: Sequence[str]) -> str:
    return " ".join([*(f"{part}." if part[-1].isalnum() else part for part in parts[:-1]), *parts[-1:]])


def _person(given: Mapping[str, str]) -> Found:
    details = _tidied(given)
    first, last, title = (details.get(role, "") for role in ("first", "last", "title"))
    if "name" in details and last and not first and last not in details["name"]:
        first = details.pop("name")  # the headings Name and Surname
    title = title if fold(title).rstrip(".") in TITLES else ""
    name = details.get("name") or " ".join(filter(None, [title, first, last])) or details.get("nickname", "")
    if not any(map(str.isalpha, name)):
        if company := details.get("company"):
            yield Item("word", company, keeps_case=True, note="A company")
        return
    names = _names(name, first, last, details)
    relationship, notes = _relationship(details)
    is_pet = fold(relationship).rpartition(" ")[2] in listed("pets")
    yield Item(
        "word" if is_pet else "person",
        tidy(name, LONGEST_NAME),
        pronunciation=" ".join(filter(None, names.values())),
        relationship=relationship,
        notes=notes,
        names=names,
        keeps_case=True,
        is_close=bool(relationship or _CLOSE_LABELS.search(fold(details.get("labels", "")))),
    )


def _names(name: str, first: str, last: str, details: Mapping[str, str]) -> dict[str, str]:
    """The words to save for a person, and how each sounds."""
    words = [word for word in name.split() if fold(word).rstrip(".") not in TITLES] or [name]
    names = {part: "" for part in (first, last) if part}
    for role, part in ("first sound", first or words[0]), ("last sound", last or words[-1]):
        names |= {part: details[role]} if role in details else {}
    if sound := details.get("pronunciation"):
        names[_sounded_part(words, sound)] = sound
    # Saved alone, the surname Green would give the colour a capital.
    kept = {word: sound for word, sound in names.items() if sound or not is_ordinary(word)}
    if not kept or len(kept) < len(names):
        kept.setdefault(name, "")
    return {**dict.fromkeys([*kept, *filter(None, [details.get("nickname")])], ""), **kept}


def _sounded_part(words: Sequence[str], sound: str) -> str:
    """Beside "Siobhan Okafor", "shiv awn" is for the first name alone, and must not swallow the surname."""
    from rapidfuzz.fuzz import ratio

    letters, whole = re.sub(r"\W", "", fold(sound)), " ".join(words)
    parts = [whole] * (3 * len(letters) >= 2 * len(whole)) + [words[0], words[-1]]
    return max(
        parts, key=lambda part: ratio(fold(part).replace(" ", ""), letters) + 40 * (fold(part)[:1] == letters[:1])
    )


def _relationship(details: Mapping[str, str]) -> tuple[str, str]:
    """And the notes, with a job in them. A phone has no field for it, so people write "my wife" in the notes."""
    notes, job, company = (details.get(role, "") for role in ("notes", "job", "company"))
    relationship = details.get("relationship", "")
    opening = re.match(r"(?:(?:my|our|mi) )?((?:[\w-]+ )?([\w-]+))(?:[.,;:(]\s*| - |$)", notes, re.IGNORECASE)
    known = listed("relatives") | listed("carers")
    if not relationship and opening and fold(opening[2]) in known:
        relationship, notes = opening[1].lower(), notes[opening.end() :]
    if not relationship and fold(job).rpartition(" ")[2] in listed("carers"):
        relationship, job = job if job.isupper() else job.lower(), ""
    if not relationship:
        relationship = next((word for word in fold(details.get("labels", "")).split() if word in known), "")
    work = ", ".join(filter(None, [job, company]))
    notes = _as_sentences([each for each in (notes, work and f"{work}.") if each])
    return relationship[:LONGEST_NAME], notes[:LONGEST_TEXT]


def keep_the_close(items: Sequence[Item]) -> list[str]:
    """The user chooses a partner by gaze, and could not among hundreds. Returns a remark if any were set aside."""
    everyone = [item for item in items if item.kind == "person"]
    others = [item for item in everyone if not item.is_close] if len(everyone) > FEW else []
    for item in others:
        item.kind, item.wanted = "word", not is_ordinary(item.text)  # as "Taxi" is
    remark = f"{len(others):,} contacts come in only as names to spell. Make any that the user talks with a person."
    return [remark] if others else []
