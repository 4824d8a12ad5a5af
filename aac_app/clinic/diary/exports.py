"""The diary's files for other programs: spreadsheets, and a TextGrid with its sound."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from aac_app.audio.sound import Sound
from aac_app.clinic import ClinicError
from aac_app.clinic.diary.scores import BULBAR, ITEMS, read_scores
from aac_app.clinic.saving import save_file
from aac_app.profile.diary import DiaryTake
from aac_app.profile.formats.tables import spreadsheet
from aac_app.profile.store import Profile
from aac_app.speech.measures import trends
from aac_app.speech.measures.figures import FIGURES
from aac_app.speech.measures.results import Measurement
from aac_app.speech.measures.textgrid import to_textgrid


def flac_of(profile: Profile, take: DiaryTake) -> bytes:
    if not profile.diary.has_sound(take.uid):
        raise ClinicError("Only its figures were carried here. The sound is on the computer that recorded it.")
    if not (flac := profile.diary.flac(take.uid)):
        raise ClinicError("This recording’s sound is missing or damaged. A backup may have it.")
    return flac


def sound_of(profile: Profile, take: DiaryTake) -> Sound:
    return Sound.decode(flac_of(profile, take))


def diary_csv(profile: Profile) -> bytes:
    """A row for each check, with its figures, and one for each day of scores."""
    items = [f"alsfrs_{item.lower().replace(' ', '_')}" for item in (*ITEMS, "bulbar", "total")]
    return spreadsheet(
        [["date", "time", *FIGURES, *items, "problems"], *sorted(_rows(profile), key=lambda row: row[:2])]
    )


def _rows(profile: Profile) -> Iterator[list[object]]:
    takes, problems = profile.diary.takes(), dict[str, list[str]]()
    for take in takes:
        result = trends.result_of(take)
        problems.setdefault(take.check, []).extend(
            f"{take.task}: {each.kind}" for each in (result.problems if result else ())
        )
    for check in trends.checks(takes):
        figures = (round(check.figures[name], 3) if name in check.figures else None for name in FIGURES)
        time = f"{datetime.fromtimestamp(check.at):%H:%M}"
        yield [str(check.day), time, *figures, *[None] * (len(ITEMS) + 2), "; ".join(problems[check.uid])]
    for each in read_scores(profile):
        yield [
            str(each.day),
            "",
            *[None] * len(FIGURES),
            *map(each.items.get, ITEMS),
            each.total(BULBAR),
            each.total(),
            "",
        ]


def words_csv(result: Measurement) -> bytes:
    rows = (
        [
            word.text,
            word.start,
            word.end,
            word.percentile,
            None if word.fault else int(word.understood),
            None if word.dropped is None else int(word.dropped),
            word.fault,
        ]
        for word in result.words
    )
    return spreadsheet(
        [["word", "start_s", "end_s", "length_percentile", "understood", "dropped_t_or_d", "left_out"], *rows]
    )


def save_take(profile: Profile, take: DiaryTake, file: Path) -> str:
    """As CSV, or else as a TextGrid. Praat needs the sound beside that, which never replaces another file."""
    if not (result := trends.result_of(take)):
        raise ClinicError("This recording has not been measured. Choose Measure again first.")
    if file.suffix.lower() == ".csv":
        return save_file(file, words_csv(result))
    flac, sound = flac_of(profile, take), file.with_suffix(".flac")
    if sound.is_file() and sound.read_bytes() != flac:
        raise ClinicError(f"Another recording is already called {sound.name}. Choose another name.")
    save_file(sound, flac)
    return f"{save_file(file, to_textgrid(result))} Its sound is beside it, in {sound.name}."
