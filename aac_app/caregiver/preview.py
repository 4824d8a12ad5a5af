"""What an import would bring in, and the changes that the caregiver can make to it first."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from aac_app.profile.entries import LONGEST_NAME, LONGEST_TEXT, MY_PHRASES, tidy
from aac_app.profile.formats import senders
from aac_app.profile.formats.alphabets import Reading
from aac_app.profile.importing.items import Item, Kind
from aac_app.profile.importing.plan import summary
from aac_app.profile.recorded_words import phrase_key
from aac_app.profile.recordings import OWN_VOICE
from aac_app.profile.schema import ProfileError
from aac_app.profile.wording import counted
from predictors.punctuation import split_sentences

Field = Literal["text", "place", "pronunciation"]
KIND_NAMES: dict[Kind, str] = {
    "word": "Word",
    "phrase": "Phrase",
    "person": "Person",
    "recording": "Recording",
    "writing": "Writing",
    "shortcut": "Shortcut",
    "removal": "Removed",
}
CHOOSABLE: tuple[Kind, ...] = ("word", "phrase", "person", "recording", "writing")
_PLACE_FIELDS = {"person": "relationship", "shortcut": "shortcut", "writing": "partner"}
"""For the kinds whose place is not a page."""
_USUAL_PAGES = {"phrase": MY_PHRASES, "recording": OWN_VOICE}
_SAMPLE = 80


@dataclass
class Preview:
    name: str = ""
    items: list[Item] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """One for each file that could not be read."""
    readings: dict[str, list[Reading]] = field(default_factory=dict)
    """By the name of each file that does not say its alphabet. The one that was used is first."""

    def summary(self) -> str:
        return summary(self.items)

    def wanted(self) -> list[Item]:
        """Lines that were made writing one by one are joined into a text for each file."""
        items, joined = [], dict[tuple[str, str], Item]()
        for item in (item for item in self.items if item.wanted):
            if item.kind != "writing" or item.lines or item.conversation:
                items.append(item)
                continue
            if (key := (item.source, item.partner)) not in joined:
                joined[key] = Item("writing", item.source, partner=item.partner, source=item.source)
                items.append(joined[key])
            joined[key].lines.append(item.text)
        return items

    def unsettled(self) -> list[Item]:
        return [item for item in self.items if item.is_unsettled]

    def choose_me(self, sender: str) -> None:
        """It settles each open conversation that has this sender, or someone of the same name."""
        for item in self.unsettled():
            senders.settle(item, [sender])

    def forget_me(self) -> None:
        for item in self.items:
            if item.conversation:
                senders.settle(item, [])
                item.state = "new"

    def change_kind(self, chosen: Sequence[Item], kind: Kind) -> None:
        """Of those that can be. Writing that becomes something else gives a row for each sentence."""
        able = {item for item in chosen if kind in kinds_for(item)}
        items = []
        for item in self.items:
            if item not in able:
                items.append(item)
            elif item.lines and kind != "writing":
                sentences = dict.fromkeys(each for line in item.lines for each in split_sentences(line))
                items += [Item(kind, each, source=item.source) for each in sentences if len(each) <= LONGEST_TEXT]
            else:
                if item.kind != kind:
                    item.kind, item.state = kind, "new"
                item.wanted = True
                items.append(item)
        self.items = items


def kinds_for(item: Item) -> Sequence[Kind]:
    if item.kind in ("removal", "shortcut") or item.conversation or item.replaces:
        return [item.kind]
    if item.lines:
        return ["writing", "phrase", "word"]
    unable = {"recording"} if not item.clip else set()
    unable |= {"person"} if len(item.text) > LONGEST_NAME else set()
    return [kind for kind in CHOOSABLE if kind not in unable]


def place_of(item: Item) -> str:
    """Its page, a person's relationship, a shortcut's letters, or whom writing is offered in front of."""
    if field_name := _PLACE_FIELDS.get(item.kind):
        return str(getattr(item, field_name))
    return "" if item.kind == "word" else item.page or _USUAL_PAGES.get(item.kind, "")


def note_on(item: Item) -> str:
    if item.state in ("known", "repeated"):
        return "Already there"
    sample = f"{counted(len(item.lines), 'line')}: “{item.lines[0][:_SAMPLE]}”" if item.lines else ""
    notes = item.notes if item.kind == "person" else ""
    return ". ".join(filter(None, [item.note, sample, notes])) or ("Changed" if item.state == "changed" else "")


def can_edit(item: Item, what: Field) -> bool:
    if what == "pronunciation":
        return item.kind in ("word", "person", "phrase")
    return item.kind != "removal" and (what == "text" or item.kind != "word")


def edit(item: Item, what: Field, typed: str) -> None:
    """A value that could not be saved is refused now, and the item stays as it was."""
    typed = tidy(typed, LONGEST_NAME if what == "place" or item.kind == "person" else LONGEST_TEXT)
    changes: dict[str, object] = {what: typed}
    if what == "place":
        changes = {_PLACE_FIELDS.get(item.kind, "page"): typed}
    elif what == "text" and not phrase_key(typed).rstrip("?"):
        raise ProfileError("It needs some text. To leave it out, take its tick off.")
    elif what == "text" and item.names:
        kept = {name: sound for name, sound in item.names.items() if name in typed or name not in item.text}
        changes["names"] = kept if any(name in typed for name in kept) else {typed: item.pronunciation}
    elif item.names:
        sounded = [name for name, sound in item.names.items() if sound]
        changes["names"] = dict.fromkeys(item.names, "") | {" ".join(sounded) or next(iter(item.names)): typed}
    replace(item, **changes).entries()  # type: ignore[arg-type]
    for name, value in changes.items():
        setattr(item, name, value)
    item.state = "changed" if item.replaces else "new"
    if what == "text" and item.clip:
        item.clip, item.note = replace(item.clip, is_named=True), ""
