"""Open Board Format. A board's name becomes the page of its phrases. Pictures are never read, nor anything fetched."""

import base64
import json
import re
import zipfile
from collections.abc import Callable, Iterable
from pathlib import PurePosixPath
from typing import Any

from aac_app.profile.entries import EntryKind, make_entry
from aac_app.profile.formats.columns import text_item
from aac_app.profile.formats.reading import (
    LARGEST_ARCHIVE,
    LARGEST_SOUND,
    Found,
    Source,
    check_inside,
    check_unpacked,
    open_zip,
)
from aac_app.profile.importing.items import Clip, Item
from aac_app.profile.pages import LAST_PLACE, Placing
from aac_app.profile.schema import ProfileError
from aac_app.profile.storage.audio import wav_samples_digest

EXTENSION = "ext_sayso"
"""The field of a button in which Sayso's own export says exactly what it is."""
PLACING = "ext_sayso_placing"


def read_board(source: Source) -> Found:
    return _board(source, read_json(source.text()), source.file.stem, lambda _path: None)


def read_board_package(source: Source) -> Found:
    with open_zip(source.file, 2 * LARGEST_ARCHIVE) as archive:
        everything = members(archive, "*")
        boards, manifests = members(archive, "*.obf"), members(archive, "manifest.json")
        check_unpacked(sum(member.file_size for member in (*boards.values(), *manifests.values())))
        listed: list[str] = []
        top = PurePosixPath()
        for name, member in manifests.items():
            manifest, top = read_json(archive.read(member)), PurePosixPath(name).parent
            for path in filter(None, [manifest.get("root"), *manifest.get("paths", {}).get("boards", {}).values()]):
                check_inside(path)
                listed.append(str(top / path))
        sounds = PackedSounds(source, archive, everything)
        for name in dict.fromkeys([*listed, *boards]):
            if name not in boards:
                raise ProfileError(f"It lists the board {name[:100]!r}, which is not in it.")
            board = read_json(archive.read(boards[name]))
            yield from _board(source, board, PurePosixPath(name).stem, lambda path: sounds.clip(str(top / path)))


def members(archive: zipfile.ZipFile, pattern: str) -> dict[str, zipfile.ZipInfo]:
    """By name, so that a file stored twice counts once. macOS adds a binary ._ twin of each."""
    named = {member.filename.replace("\\", "/"): member for member in archive.infolist() if not member.is_dir()}
    return {
        name: member
        for name, member in named.items()
        if (path := PurePosixPath(name.lower())).match(pattern)
        and not path.name.startswith("._")
        and "__macosx" not in path.parts
    }


class PackedSounds:
    """The sounds in an archive. Each is unpacked once, however many buttons play it."""

    def __init__(self, source: Source, archive: zipfile.ZipFile, everything: dict[str, zipfile.ZipInfo]) -> None:
        self._source, self._archive, self._members = source, archive, everything
        self._unpacked: dict[str, Clip] = {}

    def clip(self, name: str) -> Clip | None:
        if name not in self._unpacked and (member := self._members.get(name)):
            check_unpacked(member.file_size, LARGEST_SOUND)
            with self._archive.open(member) as content:
                self._unpacked[name] = self._source.keep_sound(content)
        return self._unpacked.get(name)


def read_json(content: str | bytes) -> Any:
    try:
        return json.loads(content)
    except json.JSONDecodeError as error:
        raise ProfileError(f"It is not valid JSON, at line {error.lineno}: {error.msg}.") from error


def button_item(text: str, page: str, clip: Clip | None = None, kind: EntryKind | None = None) -> Iterable[Item]:
    """Boards capitalise freely, so here "Thank You" is no name."""
    if not any(map(str.isalnum, text)) or re.fullmatch(r"\s*https?://\S+\s*", text):
        return []
    item = text_item(text, "phrase" if clip or len(text.split()) > 1 else kind, page)
    if clip:
        item.kind, item.clip, item.page = "recording", clip, item.page if page else ""
    return [item]


def _board(source: Source, board: Any, name: str, unpack: Callable[[str], Clip | None]) -> Found:
    rows = (board.get("grid") or {}).get("order") or []
    places = {str(id_): at for at, id_ in enumerate(id_ for row in rows for id_ in row) if id_ is not None}
    sounds = {str(sound.get("id")): sound for sound in board.get("sounds") or []}
    clips: dict[str, Clip | None] = {}
    page = str(board.get("name") or name)
    for button in sorted(board["buttons"], key=lambda button: places.get(str(button.get("id")), float("inf"))):
        text, sound = _button_text(button), str(button.get("sound_id", ""))
        if text and sound in sounds and sound not in clips:
            clips[sound] = _clip(source, sounds[sound], unpack)
        if own := button.get(EXTENSION):
            yield _exported(own, clips.get(sound), button.get(PLACING))
        else:
            yield from button_item(text, page, clips.get(sound))
    if missing := sum(clip is None for clip in clips.values()):
        source.remarks.append(
            f"{missing:,} of the sounds of “{page}” are not in the file, so only their text comes in."
        )


def _exported(fields: Any, clip: Clip | None, placing: Any) -> Item:
    if fields["kind"] not in ("word", "phrase", "shortcut"):
        raise ProfileError("It has a button of a kind that Sayso does not know.")
    item = Item.of(make_entry(**fields))
    item.keeps_case = True
    if placing:
        page_place, place, hidden = placing
        if not all(at is None or (type(at) is int and 0 < at <= LAST_PLACE) for at in (page_place, place)):
            raise ProfileError("It has a button whose place is not a whole number.")
        item.placing = Placing(page_place, place, bool(hidden))
    if clip:
        item.kind, item.clip, clip.samples_digest = "recording", clip, wav_samples_digest(clip.file)
    return item


def _clip(source: Source, sound: Any, unpack: Callable[[str], Clip | None]) -> Clip | None:
    if encoded := str(sound.get("data") or "").partition("base64,")[2]:
        return source.keep_sound(base64.b64decode(encoded))
    return unpack(str(sound["path"])) if sound.get("path") else None


def _button_text(button: Any) -> str:
    """A button that opens a board or runs an action says nothing, unless it has a vocalization as well."""
    said = str(button.get("vocalization") or "").strip()
    if said.startswith((":", "+")):  # some programs put the action here
        return ""
    does_something_else = any(button.get(field) for field in ("load_board", "action", "actions"))
    return said or ("" if does_something_else else str(button.get("label") or ""))
