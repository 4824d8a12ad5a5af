"""What an import would change in a profile. Making a plan also marks each item as new, changed or known."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from aac_app.profile.entries import LONGEST_NAME, LONGEST_TEXT, Entries, Entry, tidy
from aac_app.profile.importing.imported_order import ImportedOrder
from aac_app.profile.importing.items import Clip, Item
from aac_app.profile.importing.names import Namesakes, name_key
from aac_app.profile.pages import page_key
from aac_app.profile.partners import Partner, Partners
from aac_app.profile.recorded_words import phrase_key
from aac_app.profile.recordings import Recordings
from aac_app.profile.schema import ProfileError
from aac_app.profile.storage.database import Database
from aac_app.profile.texts import MOST_WORDS, Documents
from predictors.initials import fold, plain

_NOUNS = {
    "word": ("new word", "new words"),
    "phrase": ("new phrase", "new phrases"),
    "shortcut": ("new shortcut", "new shortcuts"),
    "person": ("person", "people"),
    "recording": ("recording", "recordings"),
    "writing": ("text to learn from", "texts to learn from"),
    "changed": ("changed", "changed"),
    "removal": ("removed", "removed"),
}


def summary(items: Iterable[Item]) -> str:
    counts = Counter[str](item.kind if item.state == "new" else item.state for item in items if item.wanted)
    parts = [f"{n:,} {several if n > 1 else one}" for what, (one, several) in _NOUNS.items() if (n := counts[what])]
    known = f"; {counts['known']:,} already there" if counts["known"] else ""
    return f"{', '.join(parts) or 'Nothing new'}{known}."


class ImportPlan:
    def __init__(self, database: Database, items: Iterable[Item]) -> None:
        self._database = database
        self.items = [item for item in items if item.wanted]
        self.added: dict[str, Entry] = {}
        self.changed: dict[str, tuple[Entry, Entry]] = {}
        """The old and the new, by the new one's identity."""
        self.removed: list[Entry] = []
        self.people: dict[str, Partner] = {}
        """The new and the changed, by name. The new have no id."""
        self.takes: dict[tuple[str, str], Item] = {}
        self.writings: list[tuple[Item, list[str], str]] = []
        """Each with those of its lines that are new, and its partner's name."""
        entries = Entries(database).all()
        self._present = {entry.identity: entry for entry in entries}
        self._spellings = dict.fromkeys(entry.category for entry in entries if entry.kind == "phrase")
        pages = Entries(database).pages()
        self._pages = {page_key(former): page.name for page in pages for former in page.former}
        self._pages |= {page_key(page): page for page in reversed(self._spellings)}
        self.order = ImportedOrder(pages, self._present, Entries(database).placings())
        self._met: dict[tuple[str, ...], tuple[Partner, str]] = {
            name_key(partner.name): (partner, "") for partner in Partners(database).all()
        }
        """Everyone so far, and the file that each came from."""
        self._learned: dict[str, Counter[str]] = {}
        self._words = sum(words for *_, words in Documents(database).all())
        for item in self.items:
            if item.replaces:
                self._present.pop(item.replaces.identity, None)
        for item in sorted(self.items, key=lambda item: item.kind == "writing"):  # a chat's partner may come in too
            self._take_in(item)
        self.order.settle(self.changed.values(), self.removed)

    @property
    def is_empty(self) -> bool:
        entries = self.added or self.changed or self.removed or self.order.places or self.order.pages
        return not (entries or self.people or self.takes or self.writings)

    def summary(self) -> str:
        return summary(self.items)

    def _take_in(self, item: Item) -> None:
        item.state = "known"
        match item.kind:
            case "removal" if item.replaces:
                self.removed.append(item.replaces)
                item.state = "new"
            case "writing":
                self._add_writing(item)
            case "recording":
                self._add_take(item)
            case "person":
                self._add_person(item)
            case _:
                self._add_entries(item)

    def _add_entries(self, item: Item) -> None:
        states = {self._add_entry(entry, item) for entry in item.entries()}
        item.state = next(state for state in ("new", "changed", "known", "repeated") if state in states)

    def _add_entry(self, entry: Entry, item: Item) -> str:
        if entry.kind == "phrase" and not item.replaces and entry.category not in self._spellings:
            entry = entry._replace(category=self._pages.setdefault(page_key(entry.category), entry.category))
        identity = entry.identity
        self.order.take_in(entry, item)
        if first := self.added.get(identity):
            self.added[identity] = first._replace(pronunciation=first.pronunciation or entry.pronunciation)
            return "changed" if entry.pronunciation and not first.pronunciation else "repeated"
        old = self._present.get(identity)
        if identity in self.changed or (old and item.replaces):
            self.removed += filter(None, [item.replaces])  # it was edited into the double of another
            return "changed" if item.replaces else "repeated"
        if not (old := old or item.replaces):
            self.added[identity] = entry
            return "new"
        if not (entry.pronunciation or item.is_exported):
            entry = entry._replace(pronunciation=old.pronunciation)
        if item.replaces or (entry.text, entry.pronunciation) != (old.text, old.pronunciation):
            self.changed[identity] = old, entry
            return "changed"
        return "known"

    def _add_take(self, item: Item) -> None:
        assert item.clip
        if not (key := phrase_key(item.text)).rstrip("?"):
            raise ProfileError(f"{item.source}: Type what is said in the recording, or leave it out.")
        is_button = bool(item.page and item.clip.is_named)
        if is_button:  # its page gets the phrase even if the sound is here already
            self._add_entries(item)
        if self._has_take(key, item.clip):
            return
        if self.takes.setdefault((key, item.clip.original), item) is not item:
            item.state = "new" if item.state == "new" else "repeated"
            return
        (entry,) = item.entries()
        text = self._recorded.setdefault(key, entry.text)
        if not is_button:
            self._add_entry(entry._replace(text=text), item)
        item.state = "new"

    def _has_take(self, key: str, clip: Clip) -> bool:
        keys = self._keys_by_original.get(clip.original, ())
        if key in keys or (keys and not clip.is_named):  # one with no name may have been given its text since
            return True
        return bool(clip.samples_digest) and Recordings(self._database).has_samples(key, clip.samples_digest)

    @cached_property
    def _recorded(self) -> dict[str, str]:
        return Recordings(self._database).texts()

    def text_of(self, key: str) -> str:
        """All the takes of a phrase have one text."""
        return self._recorded[key]

    @cached_property
    def _keys_by_original(self) -> dict[str, set[str]]:
        keys: dict[str, set[str]] = {}
        for original, key in self._database.run("SELECT original, key FROM takes"):
            keys.setdefault(original, set()).add(key)
        return keys

    @cached_property
    def _namesakes(self) -> Namesakes:
        coming = (item.text if item.kind == "person" else item.partner for item in self.items)
        return Namesakes([*(partner.name for partner, _ in self._met.values()), *filter(None, coming)])

    def _add_person(self, item: Item) -> None:
        self._add_entries(item)
        name, relationship = tidy(item.text, LONGEST_NAME), tidy(item.relationship, LONGEST_NAME)
        known = self._find(name, relationship, item.source)
        if not known and name_key(name) in self._met:  # two Johns
            name = f"{name} ({relationship})"[:LONGEST_NAME]
            known = self._find(name, relationship, item.source)
        person = known or Partner(name)
        notes = tidy(item.notes)
        notes = person.notes if plain(notes) in plain(person.notes) else f"{person.notes} {notes}".strip()
        person = replace(person, relationship=person.relationship or relationship, notes=notes[:LONGEST_TEXT])
        item.note = f"The same person as {person.name}" if known and known.name != name else item.note
        if person != known:
            self._meet(person, item.source)
            item.state = "changed" if known else "new"
        elif item.state == "new":
            item.state = "changed"

    def _find(self, name: str, relationship: str, source: str) -> Partner | None:
        key = name_key(name)
        for form in key, self._namesakes.other_form(key):
            if form in self._met:
                person, their_source = self._met[form]
                stated = {fold(each).removeprefix("my ") for each in (person.relationship, relationship) if each}
                is_listed_apart = form != key and source and their_source == source
                has_full_name_elsewhere = form == key and len(key) > 1 and their_source != source
                if not is_listed_apart and (len(stated) < 2 or has_full_name_elsewhere):
                    return person
        return None

    def _meet(self, person: Partner, source: str) -> Partner:
        key = name_key(person.name)
        self._met[key] = person, self._met.get(key, (None, source))[1]
        self.people[person.name] = person
        return person

    def _add_writing(self, item: Item) -> None:
        """Mail to someone whom the user talks with belongs to them, as a chat does."""
        addressed = item.conversation.addressed if item.conversation and not item.partner else {}
        readers = self._known_among(set(addressed.values()))
        parts: defaultdict[str, list[str]] = defaultdict(list)
        for line in item.lines if readers else ():
            parts[readers.get(addressed.get(line, ""), "")].append(line)
        for name, lines in parts.items():
            title = f"Mail to {name}" if name else item.text
            part = replace(item, text=title, lines=lines, partner=name, state="known")
            self._add_text(part)
            item.state = "new" if part.state == "new" else item.state
        if not parts:
            self._add_text(item)

    def _known_among(self, names: set[str]) -> dict[str, str]:
        """Each of these who is one of the people, and their name there."""
        namesakes = Namesakes([*names, *(person.name for person, _ in self._met.values())])
        forms = ((name, form) for name in names for form in (namesakes.other_form(name_key(name)), name_key(name)))
        return {name: self._met[form][0].name for name, form in forms if form in self._met}

    def _add_text(self, item: Item) -> None:
        name = tidy(item.partner, LONGEST_NAME)
        known = self._find(name, "", "") if name else None
        partner = known.name if known else name
        if partner not in self._learned:
            is_stranger = name and not (known and known.id)
            lines = [] if is_stranger else Documents(self._database).lines(known.id if known else None)
            self._learned[partner] = Counter(lines)
        learned, seen, new = self._learned[partner], Counter[str](), []
        for line in item.lines:  # a later export of a chat repeats the earlier one
            seen[line] += 1
            if seen[line] > learned[line]:
                learned[line] += 1
                new.append(line)
        if new:
            self._words += sum(len(line.split()) for line in new)
            if self._words > MOST_WORDS:
                raise ProfileError(f"{item.source} is too long: all writing together can have {MOST_WORDS:,} words.")
            if name and not known:
                self._meet(Partner(name), item.source)
            self.writings.append((item, new, partner))
        if new or item.is_unsettled:
            item.state = "new"
        if known and known.name != name:
            item.partner = known.name
