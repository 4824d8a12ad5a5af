"""Grid 3's grid sets. A grid's name becomes the page of its phrases."""

from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element

from aac_app.profile.formats.boards import PackedSounds, button_item, members
from aac_app.profile.formats.reading import LARGEST_ARCHIVE, Found, Source, check_unpacked, open_zip
from aac_app.profile.importing.items import Clip


def read_gridset(source: Source) -> Found:
    with open_zip(source.file, 2 * LARGEST_ARCHIVE) as archive:
        grids, sounds = members(archive, "grids/*/grid.xml"), PackedSounds(source, archive, members(archive, "*"))
        check_unpacked(sum(member.file_size for member in grids.values()))
        for name, member in grids.items():
            yield from _grid(archive.read(member), PurePosixPath(name).parent, sounds.clip)


def read_loose_grid(source: Source) -> Found:
    """Grid 3 keeps its own grid sets unpacked."""

    def beside(name: str) -> Clip | None:
        file = source.file.with_name(PurePosixPath(name).name)
        source.attachments.add(file.name.lower())
        return Clip(file) if file.is_file() else None

    return _grid(source.file.read_bytes(), PurePosixPath(source.file.parent.name), beside)


def _grid(content: bytes, folder: PurePosixPath, sound_in: Callable[[str], Clip | None]) -> Found:
    from defusedxml.ElementTree import fromstring

    grid = fromstring(content)
    for holder in grid.iterfind(".//{*}WordList/{*}Items/{*}WordListItem/{*}Text"):
        yield from button_item(_text(holder), folder.name)
    for cell in grid.findall(".//{*}Cell") or [grid]:
        inserted, spoken = _texts(cell, "Action.InsertText"), _texts(cell, "Speech.SpeakNow")
        clip = next(filter(None, (sound_in(str(folder / name)) for name in _sound_names(cell))), None)
        if clip:
            caption = cell.findtext(".//{*}Caption") or ""
            yield from button_item(" ".join(inserted or spoken) or caption, folder.name, clip)
            continue
        for text in inserted:
            yield from button_item(text, folder.name)
        for text in spoken:
            yield from button_item(text, folder.name, kind="phrase")


def _texts(cell: Element, command_id: str) -> list[str]:
    return [
        _text(parameter)
        for command in cell.iterfind(f".//{{*}}Command[@ID='{command_id}']")
        for parameter in command.findall("{*}Parameter") or [command]
        if parameter.get("Key", "text").lower() == "text"
    ]


def _sound_names(cell: Element) -> Iterator[str]:
    """A cell holds only its sound's suffix. The rest of the name is the cell's place and the command's."""
    for at, command in enumerate(cell.iterfind(".//{*}Command")):
        if command.get("ID") == "SpeechPlaySound":
            suffix = command.findtext("{*}Parameter[@Key='filedata']/{*}data") or ""
            yield f"{cell.get('X', '0')}-{cell.get('Y', '0')}-{at}-filedata{suffix.strip()[:10]}"


def _text(holder: Element) -> str:
    def runs(element: Element) -> Iterator[str]:
        for child in element:
            match child.tag.rpartition("}")[2]:
                case "r" if not len(child):
                    yield child.text or " "
                case tag:
                    yield from (*runs(child), " " if tag == "p" else "")

    return "".join(runs(holder)) or holder.text or ""
