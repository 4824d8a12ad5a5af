"""Reading an export that someone has edited as changes to the profile, and not as a new list."""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence

from aac_app.profile.entries import Entries, Entry, following_takes
from aac_app.profile.importing.export_marks import checksum, exported_rows
from aac_app.profile.importing.items import Item
from aac_app.profile.pages import page_key
from aac_app.profile.recorded_words import phrase_key
from aac_app.profile.recordings import Recordings
from aac_app.profile.storage.database import Database

Listed = Sequence[tuple[Item, Entry]]


def find_edits(profile: Database, rows: Sequence[Item]) -> list[Item] | None:
    """Marks the rows that were reworded or moved, and returns a removal for each that was deleted.

    None if the file lacks most of the profile, as a list does that only borrows the export's headings.
    """
    present = {entry.identity: entry for entry in Entries(profile).each()}
    checksums = exported_rows(profile, rows[0].export_mark)
    exported = [entry for entry in present.values() if checksums is None or checksum(entry) in checksums]
    texts = {row.text for row in rows}
    if 2 * sum(entry.text in texts for entry in exported) <= len(exported):
        return None
    _respell_pages(rows, Entries(profile).categories())
    listed = [(row, row.entries()[0]) for row in rows]
    kept = {entry.identity for _, entry in listed} & present.keys()
    gone = [entry for entry in exported if entry.identity not in kept]
    new = [(row, entry) for row, entry in listed if entry.identity not in kept]
    recorded = Recordings(profile).texts()
    doubted: list[Entry] = []
    if checksums is None:  # of such a file, only the starter phrases are known to have been in it
        starters = set(profile.column("SELECT identity FROM entries WHERE starter"))
        stock = {entry for entry in gone if entry.identity in starters and phrase_key(entry.text) not in recorded}
        gone, doubted = [entry for entry in gone if entry in stock], [entry for entry in gone if entry not in stock]
        _keep_pronunciations(listed, present)
    else:
        _keep_later_changes(listed, present, checksums)
        new = [(row, entry) for row, entry in new if checksum(entry) not in checksums]
    gone = _pair_edits(new, gone, _places([entry for _, entry in listed], kept), _places(exported, kept))
    for row, entry in new:
        if row.replaces and row.replaces.text != entry.text and phrase_key(row.replaces.text) in recorded:
            with profile.transaction() as database:
                follows = following_takes(database, row.replaces, entry)
            row.note += f", whose recording will {'play' if follows else 'not play'} for the new words"
    return [
        *(_removal(entry, rows[0].source, "Deleted from the export", wanted=True) for entry in gone),
        *(_removal(entry, rows[0].source, "Not in this file. Tick it to remove it", wanted=False) for entry in doubted),
    ]


def _removal(entry: Entry, source: str, note: str, *, wanted: bool) -> Item:
    return Item("removal", entry.text, entry.category, replaces=entry, source=source, wanted=wanted, note=note)


def _keep_pronunciations(listed: Listed, present: Mapping[str, Entry]) -> None:
    for row, entry in listed:
        row.pronunciation = row.pronunciation or present.get(entry.identity, entry).pronunciation


def _keep_later_changes(listed: Listed, present: Mapping[str, Entry], checksums: Collection[int]) -> None:
    """A row that nobody touched undoes nothing. But a file with no edit at all is for bringing back what is missing."""
    is_edited = {checksum(entry) for _, entry in listed} != set(checksums)
    for row, entry in listed:
        now = present.get(entry.identity)
        if checksum(entry) in checksums and now != entry and (now or is_edited):
            row.wanted, row.note = False, "Changed or removed since the export. Tick it to bring it back"


def _pair_edits(
    new: Listed, gone: Sequence[Entry], new_after: Mapping[str, str], gone_after: Mapping[str, str]
) -> list[Entry]:
    """A moved entry has the same text, and a reworded one the same place."""
    gone = _pair(new, gone, lambda entry: (entry.kind, entry.text), lambda entry: (entry.kind, entry.text))
    return _pair(
        new,
        gone,
        lambda entry: (entry.kind, entry.category, new_after[entry.identity]),
        lambda entry: (entry.kind, entry.category, gone_after[entry.identity]),
    )


def _respell_pages(rows: Sequence[Item], pages: Sequence[str]) -> None:
    """A row typed with "urgent" goes to Urgent. Only respelling all of a page's rows renames it."""
    in_use = {row.page for row in rows}.intersection(pages)
    spellings = {page_key(page): page for page in in_use}
    for row in rows:
        if row.page not in in_use:
            row.page = spellings.get(page_key(row.page), row.page)


def _places(entries: Sequence[Entry], kept: set[str]) -> dict[str, str]:
    """For each entry, the unchanged one that it follows on its page."""
    places, above = {}, defaultdict[tuple[str, str], str](str)
    for entry in entries:
        places[entry.identity] = above[entry.kind, entry.category]
        if entry.identity in kept:
            above[entry.kind, entry.category] = entry.identity
    return places


def _pair(
    new: Listed,
    gone: Sequence[Entry],
    new_key: Callable[[Entry], Hashable],
    gone_key: Callable[[Entry], Hashable],
) -> list[Entry]:
    """Takes each new row for an edit of a missing entry with the same key. Returns those that are still missing."""
    waiting: defaultdict[Hashable, deque[Entry]] = defaultdict(deque)
    for entry in gone:
        waiting[gone_key(entry)].append(entry)
    for row, entry in new:
        if not row.replaces and (candidates := waiting.get(new_key(entry))):
            row.replaces = old = candidates.popleft()
            old_place = old.shortcut or f"in {old.category}"
            row.note = f"Was {old_place}" if old.text == entry.text else f"Was “{old.text}”"
    left = {entry for candidates in waiting.values() for entry in candidates}
    return [entry for entry in gone if entry in left]
