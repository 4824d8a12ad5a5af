"""Importing other programs' files, and exporting a spreadsheet."""

from pathlib import Path
from typing import NamedTuple

from aac_app.caregiver import Confirmation
from aac_app.profile.entries import Entry
from aac_app.profile.files import failing_as, replacing
from aac_app.profile.formats import read_entries
from aac_app.profile.formats.tables import to_csv
from aac_app.profile.schema import ProfileError
from aac_app.profile.store import Profile

EXPORT_SUFFIX = ".csv"


class Preview(NamedTuple):
    source: str
    entries: list[Entry]
    """What would be added or changed."""
    summary: str
    remarks: list[str]


def preview(profile: Profile, file: Path) -> Preview:
    entries, remarks = read_entries(file)
    plan = profile.imports.plan(entries)
    return Preview(file.name, plan.new + plan.changed, plan.summary(), remarks)


def accept(profile: Profile, shown: Preview) -> str:
    return f"Imported from {shown.source}: {profile.imports.apply(shown.entries, shown.source).summary()}"


def undoing(profile: Profile) -> Confirmation:
    source = profile.imports.latest()
    text = f"Take back all that was imported from {source}?"
    return Confirmation(text, "Undo the import", profile.imports.undo, f"The import of {source} was undone.")


def export(profile: Profile, file: Path) -> str:
    if file.suffix.lower() != EXPORT_SUFFIX:
        raise ProfileError(f"An export's name must end in {EXPORT_SUFFIX}; {file.name} does not.")
    with failing_as(f"{file} cannot be saved"), replacing(file) as part:
        part.write_bytes(to_csv(profile.entries.each()))
    return f"The words, phrases and shortcuts are saved in {file}."
