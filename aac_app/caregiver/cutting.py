"""Banking the pieces of one long recording of a phrase list. They come in as an import does, and can be taken back."""

from collections.abc import Sequence
from pathlib import Path

from aac_app.audio.sound import Sound
from aac_app.caregiver import importing
from aac_app.caregiver.clips import Decode, prepare_clips
from aac_app.caregiver.preview import Preview
from aac_app.profile.formats import kinds, tables
from aac_app.profile.formats.reading import LARGEST_TEXT, Source, reading
from aac_app.profile.importing.items import Clip, Item
from aac_app.profile.schema import ProfileError
from aac_app.profile.storage.files import failing_as, scratch_folder
from aac_app.profile.store import Profile
from aac_app.speech.measures.messages import Piece

LIST_SUFFIXES = (".txt", ".csv", ".tsv", ".xlsx", ".docx")


def read_phrases(file: Path) -> tuple[str, ...]:
    """In the file's order. A phrase with a shortcut is two items, and is read once."""
    if file.suffix.lower() not in LIST_SUFFIXES:
        raise ProfileError(f"{file.name} is not a list of phrases. Choose one of: {', '.join(LIST_SUFFIXES)}.")
    source = Source(file, file.parent)  # a list has no sounds to put in a scratch folder
    if file.suffix.lower() == ".txt":  # long phrases would otherwise pass for prose
        with reading(file, "a text file", LARGEST_TEXT):
            items = list(tables.read_list(source.text(), source.remarks))
    else:
        items = kinds.read_file(source)
    texts = [text for item in items for text in item.lines or [item.text] if any(map(str.isalnum, text))]
    if not texts:
        raise ProfileError(f"{file.name} has no phrases.")
    return tuple(text for before, text in zip(["", *texts], texts, strict=False) if text != before)


def keep_all(profile: Profile, file: Path, sound: Sound, pieces: Sequence[Piece], decode: Decode) -> str:
    """All of them or none. `sound` is that of `file`, at the rate at which it is to be kept."""
    if not profile.folder:
        raise ProfileError("Recordings cannot be added while the profile is not being saved.")
    with failing_as("The recording cannot be cut"), scratch_folder(profile.folder) as stage:
        items = []
        for number, piece in enumerate(pieces):
            if piece.span:
                clip = Clip(stage / f"{number}.flac", file.stat().st_mtime)
                clip.file.write_bytes(sound.between(*piece.span).encode())
                items.append(Item("recording", piece.phrase, clip=clip, source=file.name))
        if not items:
            raise ProfileError("There is no piece to add, so nothing was changed.")
        shown = Preview(file.name, items, [], [], {})
        prepare_clips(shown, stage, decode, lambda _: None)
        return " ".join([importing.accept(profile, shown), *shown.remarks])
