"""Adding, finding and removing words, phrases and shortcuts."""

from collections.abc import Container, Mapping, Sequence

from aac_app.caregiver import Confirmation, for_good
from aac_app.profile.entries import Entry, EntryKind, make_entry
from aac_app.profile.recorded_words import phrase_key
from aac_app.profile.schema import ProfileError
from aac_app.profile.store import Profile
from aac_app.profile.wording import counted
from predictors.initials import fold, initials

Typed = Mapping[str, str]
"""What is in the form, by the names of Entry's fields."""


def matching(profile: Profile, kind: EntryKind, search: str) -> list[Entry]:
    """Newest first."""
    wanted = fold(search.strip())
    entries = profile.entries.all(kind, profile.settings().phrase_languages[0])
    return [entry for entry in reversed(entries) if wanted in fold("\n".join(entry[1:]))]


def save(profile: Profile, kind: EntryKind, typed: Typed, old: Entry | None) -> Entry:
    required_text(kind, typed)
    entry = make_entry(**{**(old._asdict() if old else {}), **typed, "kind": kind})
    entry = profile.entries.on_known_page(entry, old)
    if not (profile.entries.replace(old, entry) if old else profile.entries.add(entry)):
        raise ProfileError(f"“{entry.shortcut or entry.text}” is already there. Click it in the list to change it.")
    return entry


def saved(profile: Profile, entry: Entry, old: Entry | None, recorded_before: Container[str]) -> str:
    """A recording cannot be reworded as its phrase can, so the line says what became of it."""
    line = f"“{entry.text}” is saved, and ready to use."
    old_key, new_key = phrase_key(old.text) if old else "", phrase_key(entry.text)
    if old_key == new_key or old_key not in recorded_before or new_key in recorded_before:
        return line
    if new_key in profile.recordings.texts():
        return f"{line} Its recording now plays for these words, so check that it says them."
    return f"{line} The recording of the old words does not play for it."


def keys_for(entry: Entry) -> str:
    """What the user would type to be offered it."""
    return (entry.shortcut or (entry.text[:3] if entry.kind == "word" else initials(entry.text))).lower()


def removal(profile: Profile, entries: Sequence[Entry]) -> Confirmation:
    what = f"“{entries[0].text}”" if len(entries) == 1 else counted(len(entries), entries[0].kind)
    text = f"Remove {what}? {for_good(profile)}"
    return Confirmation(text, "Remove", lambda: profile.entries.remove(entries), f"Removed {what}.")


def required_text(kind: EntryKind, typed: Typed) -> str:
    if not typed["text"].strip():
        raise ProfileError(f"Type the {'full text' if kind == 'shortcut' else kind} first.")
    return typed["text"]
