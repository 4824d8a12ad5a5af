"""What each of the latest exports held, so that edits to the file can be told from later changes in the profile.

The file carries a mark in a heading. By its rows alone, another profile's export can look just like an edited one.
"""

import hashlib
import struct
import zlib
from contextlib import closing, suppress

from aac_app.profile.entries import Entries, Entry
from aac_app.profile.pages import Placing
from aac_app.profile.schema import ProfileError
from aac_app.profile.storage.database import Database
from aac_app.profile.storage.files import DATABASE, connect, failing_as

_STATE, _REMEMBERED = "exports", 10
_ROW = struct.Struct("<3I?")
"""Its checksum and its placing."""


def checksum(entry: Entry) -> int:
    """Too short to give back the text of an entry that has been erased."""
    return zlib.crc32("\t".join(entry).encode())


def note_export(profile: Database) -> str:
    """Returns the mark. If the profile cannot be written, the export will be read as another profile's."""
    placings, packed = Entries(profile).placings(), bytearray()
    for entry in Entries(profile).each():
        page_place, place, hidden = placings.get(entry.identity, Placing())
        packed += _ROW.pack(checksum(entry), page_place or 0, place or 0, hidden)
    mark, exports = hashlib.sha256(packed).hexdigest()[:8], _exports(profile)
    if profile.home and mark not in exports:
        latest = dict([*exports.items(), (mark, bytes(packed))][-_REMEMBERED:])
        with suppress(ProfileError), failing_as("Not noted"), closing(connect(profile.home / DATABASE)) as writable:
            Database(writable, profile.home).write_state(_STATE, latest)
    return mark


def exported_rows(profile: Database, mark: str) -> dict[int, Placing] | None:
    """By each row's checksum, in the file's order. None if this profile made no such export lately."""
    if (packed := _exports(profile).get(mark)) is None:
        return None
    return {row: Placing(page or None, place or None, hidden) for row, page, place, hidden in _ROW.iter_unpack(packed)}


def _exports(profile: Database) -> dict[str, bytes]:
    return profile.read_state(_STATE, dict[str, bytes], {})
