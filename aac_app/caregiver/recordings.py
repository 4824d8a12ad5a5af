"""Message banking: which phrase a recording is filed under."""

import os
import shutil
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from aac_app.caregiver import Confirmation, speech_for_good
from aac_app.profile.entries import Entry, make_entry
from aac_app.profile.formats.tables import spreadsheet
from aac_app.profile.recorded_words import phrase_key
from aac_app.profile.recordings import OWN_VOICE, Original, Take
from aac_app.profile.schema import ProfileError
from aac_app.profile.storage.files import failing_as, replacing, safe_name
from aac_app.profile.store import Profile
from aac_app.profile.wording import counted

LIST = "Recordings.csv"
"""It goes with exported recordings, and has the exact words that their names cannot hold."""


def phrase_to_record(typed: str) -> str:
    if not phrase_key(typed).rstrip("?"):
        raise ProfileError("First type the phrase in the box beside “What is said”.")
    return make_entry(typed, "phrase").text


def keep(profile: Profile, phrase: str, flac: bytes, original: Original) -> str:
    """A voice that is lost cannot be recorded again, so a new take never replaces one."""
    key = phrase_key(phrase)
    earlier = profile.recordings.takes(key)
    phrase = earlier[0].text if earlier else phrase
    if not profile.recordings.save(key, phrase, flac, original):
        raise ProfileError(f"“{phrase}” has this recording already.")
    profile.entries.add(make_entry(phrase, "phrase", OWN_VOICE))
    if earlier:
        return f"“{phrase}” has {len(earlier) + 1} takes. To use the new one, choose “Change…”."
    return f"“{phrase}” will be said in the user’s own voice."


def replace(profile: Profile, take: Take, flac: bytes, original: Original) -> str:
    """The old one stays as a take, until someone removes it."""
    keep(profile, take.text, flac, original)
    profile.recordings.choose(profile.recordings.takes(take.key)[-1])
    return f"“{take.text}” now plays the new recording. The old one is kept until you remove it."


def rename(profile: Profile, takes: Sequence[Take], typed: str) -> str:
    """`takes` are of one phrase. Its key on the page of recordings keeps its place."""
    if not phrase_key(typed).rstrip("?"):
        raise ProfileError("Type what is said in the recording.")
    old, new = _own_key(profile, takes[0].text), _own_key(profile, typed)
    others = profile.recordings.takes(phrase_key(new.text))
    if others and others[0].key != takes[0].key:
        new = new._replace(text=others[0].text)
    profile.recordings.refile(takes, new.text)
    is_left = takes[0].key != phrase_key(new.text) and profile.recordings.takes(takes[0].key)
    if is_left or old not in profile.entries.phrases(old.category):
        profile.entries.add(new)
    elif not profile.entries.replace(old, new):
        profile.entries.remove([old])
    return f"The recording is now for “{new.text}”."


def attach(profile: Profile, take: Take, phrase: str) -> str:
    phrase = next((other.text for other in profile.recordings.takes(phrase_key(phrase))), phrase_to_record(phrase))
    profile.recordings.attach(take, phrase)
    profile.entries.add(_own_key(profile, phrase))
    return f"“{phrase}” now plays this recording too."


def saved_phrases(profile: Profile) -> list[str]:
    """To attach a recording to, newest first."""
    languages = profile.settings().phrase_languages
    entries = [entry for language in languages for entry in reversed(profile.entries.all("phrase", language))]
    return list(dict.fromkeys(entry.text for entry in (*entries, *profile.entries.all("shortcut"))))


def _own_key(profile: Profile, phrase: str) -> Entry:
    return profile.entries.on_known_page(make_entry(phrase, "phrase", OWN_VOICE))


def choose(profile: Profile, take: Take) -> str:
    profile.recordings.choose(take)
    return f"This take is now heard for “{take.text}”."


def save_original(profile: Profile, take: Take, file: Path) -> str:
    with failing_as(f"{file} cannot be saved"), replacing(file) as part:
        shutil.copyfile(profile.recordings.original_of(take), part)
    return f"The recording is saved in {file}, as it was given."


def export(profile: Profile, takes: Sequence[Take], inside: Path) -> str:
    """As they were given, into a new folder, so that nothing is written over. Those in use come first."""
    folder = _unused_path(inside, "Sayso recordings")
    rows, missing = [("path", "text")], []
    with failing_as(f"The recordings cannot be saved in {folder}"):
        folder.mkdir()
        for take in sorted(takes, key=lambda take: (not take.plays, take.id)):
            if not (original := profile.recordings.original_of(take)).is_file():
                missing.append(f"“{take.text}”")
                continue
            file = _unused_path(folder, safe_name(take.text), original.suffix)
            shutil.copyfile(original, file)
            if take.recorded_at:
                os.utime(file, (take.recorded_at, take.recorded_at))
            rows.append((file.name, take.text))
        (folder / LIST).write_bytes(spreadsheet(rows))
    saved = f"Saved {counted(len(rows) - 1, 'recording')} in {folder}."
    if missing:
        raise ProfileError(f"{saved} These files are missing from the profile: {', '.join(missing)}.")
    return saved


def _unused_path(folder: Path, stem: str, suffix: str = "") -> Path:
    names = (f"{stem} ({number}){suffix}" if number > 1 else stem + suffix for number in count(1))
    return next(folder / name for name in names if not (folder / name).exists())


def removal(profile: Profile, takes: Sequence[Take]) -> Confirmation:
    def remove() -> None:
        """A phrase leaves the page of recordings with its last take."""
        going = {take.id for take in takes}
        last = [take for take in takes if {other.id for other in profile.recordings.takes(take.key)} <= going]
        phrases = [_own_key(profile, take.text) for take in last]
        profile.recordings.remove(takes, profile.entries.names_of(phrases))

    what = f"this recording of “{takes[0].text}”" if len(takes) == 1 else counted(len(takes), "recording")
    return Confirmation(f"Remove {what}? {speech_for_good(profile)}", "Remove", remove, f"Removed {what}.")
