"""Saving the words, phrases and shortcuts for a spreadsheet or another speech program."""

import io
from contextlib import suppress
from functools import partial
from pathlib import Path

from aac_app.profile.formats import board_export
from aac_app.profile.formats.tables import to_csv
from aac_app.profile.importing.export_marks import note_export
from aac_app.profile.recorded_words import phrase_key
from aac_app.profile.schema import ProfileError
from aac_app.profile.storage.files import failing_as, replacing
from aac_app.profile.store import Profile

TABLE, PACKAGE, BOARD = ".csv", ".obz", ".obf"
_BOARD_WRITERS = {PACKAGE: board_export.write_package, BOARD: board_export.write_board}


def export(profile: Profile, file: Path) -> str:
    """The file's suffix chooses the format."""
    suffix = file.suffix.lower()
    if suffix not in (TABLE, *_BOARD_WRITERS):
        raise ProfileError(f"An export's name must end in {TABLE}, {PACKAGE} or {BOARD}; {file.name} does not.")
    with failing_as(f"{file} cannot be saved"), replacing(file) as part:
        if suffix == TABLE:
            part.write_bytes(table(profile))
        else:
            locale = profile.settings().prediction.language.partition("+")[0]
            entries, placings = list(profile.entries.each()), profile.entries.placings()
            _BOARD_WRITERS[suffix](part, entries, locale, partial(_wav_of, profile), placings)
    what = "words, phrases and shortcuts" if suffix == TABLE else "words, phrases, shortcuts and their recordings"
    return f"The {what} are saved in {file}."


def table(profile: Profile) -> bytes:
    mark = note_export(profile)
    return to_csv(profile.entries.each(), profile.entries.placings(), mark)


def _wav_of(profile: Profile, phrase: str) -> bytes | None:
    """Few other programs play FLAC. The samples stay exactly the same, which is how an import knows them."""
    import soundfile

    with suppress(soundfile.LibsndfileError):
        if flac := profile.recordings.sound(phrase_key(phrase)):
            samples, rate = soundfile.read(io.BytesIO(flac), dtype="int16")
            soundfile.write(content := io.BytesIO(), samples, rate, format="WAV")
            return content.getvalue()
    return None
