"""The one way in: reading any files into a preview, adding what it holds, and taking that back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from aac_app.caregiver import Confirmation
from aac_app.caregiver.clips import Decode, name_from_phrases, prepare_clips
from aac_app.caregiver.preview import Preview
from aac_app.profile.formats import senders
from aac_app.profile.formats.gathering import Gatherer
from aac_app.profile.importing.edited_export import find_edits
from aac_app.profile.importing.items import Item
from aac_app.profile.importing.plan import ImportPlan
from aac_app.profile.importing.row_order import RowOrder
from aac_app.profile.schema import ProfileError
from aac_app.profile.storage import damaged
from aac_app.profile.store import Profile
from aac_app.profile.wording import first_few


@dataclass(frozen=True)
class Request:
    paths: Sequence[Path]
    stage: Path
    """A scratch folder, which must last until the preview is accepted."""
    name: str = ""
    """What Undo will call it, if not by its files."""
    me: Sequence[str] | None = None
    encodings: Mapping[str, str] = field(default_factory=dict)
    """By file name. The one under "" is for all the others."""
    only_add: bool = False
    """Whether an export is read as a list, and not as edits."""


OnStep = Callable[[str], object]
"""Is told what is being done, in words for the caregiver."""


def preview(profile: Profile, request: Request, decode: Decode, on_step: OnStep = lambda _: None) -> Preview:
    """It changes nothing."""

    def encoding_of(name: str) -> str:
        return request.encodings.get(name) or request.encodings.get("", "")

    found = Gatherer(request.stage, encoding_of, lambda name: on_step(f"Reading {name}…")).gather(request.paths)
    name = request.name or first_few([path.absolute().name for path in request.paths])
    shown = Preview(name, found.items, found.remarks, found.problems, found.readings)
    prepare_clips(shown, request.stage, decode, on_step)
    name_from_phrases(profile, shown.items)
    for item in shown.items:
        senders.settle(item, request.me or ())
        item.placing = None if request.only_add else item.placing
    if not request.only_add:
        _read_as_edits(profile, shown)
    ImportPlan(profile, shown.items)  # which gives each item its state
    shown.items = [item for item in shown.items if item.state != "repeated" or item.kind != "word" or item.names]
    shown.items.sort(key=lambda item: (item.state in ("known", "repeated"), not _needs_a_look(item), _is_plain(item)))
    return shown


def _needs_a_look(item: Item) -> bool:
    return bool(item.conversation or item.kind == "removal" or (item.clip and not item.clip.is_named))


def _is_plain(item: Item) -> bool:
    """Hundreds of these would bury the few people and edits."""
    return not (item.kind in ("person", "writing") or item.state == "changed")


def _read_as_edits(profile: Profile, shown: Preview) -> None:
    """Two exports at once could contradict each other, so they only add."""
    exported = (item for item in shown.items if item.is_exported)
    exports = [list(rows) for _, rows in groupby(exported, key=lambda item: item.source)]
    removals = find_edits(profile, exports[0]) if len(exports) == 1 else None
    if removals is None:
        for item in (item for rows in exports for item in rows):
            item.is_exported = False
        return
    elsewhere = {entry.identity for item in shown.items if not item.is_exported for entry in item.entries()}
    shown.items += [item for item in removals if item.replaces and item.replaces.identity not in elsewhere]
    if removals or any(item.replaces for item in exports[0]):
        shown.remarks.append(f"{exports[0][0].source} is an export from Sayso, so what differs in it is read as edits.")
    if (order := RowOrder(profile, exports[0])).is_only_sorted():
        shown.remarks.append("Its rows have only been sorted, so the phrases stay in their order.")
    else:
        order.follow()


def accept(profile: Profile, shown: Preview) -> str:
    if unsettled := shown.unsettled():
        raise ProfileError(f"{unsettled[0].source}: Choose which sender is the user, or leave it out.")
    return profile.imports.apply(shown.wanted(), shown.name).summary()


def undoing(profile: Profile) -> Confirmation:
    source, erased = profile.imports.latest(), profile.imports.erased_by_undo()
    text = f"Take back all that was imported from {source}?"
    if "take" in erased:
        text += " Its recordings are erased from Sayso, so keep their files."
    if erased:
        text = f"{text} {damaged.erasure_warning(profile.folder)}".rstrip()
    return Confirmation(text, "Undo the import", profile.imports.undo, f"The import of {source} was undone.")
