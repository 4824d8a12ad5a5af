"""Recordings on their way in: making the copy that plays, and finding out what each says."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from aac_app.audio.sound import AudioError, Sound
from aac_app.caregiver.preview import Preview
from aac_app.profile.entries import LONGEST_TEXT
from aac_app.profile.formats.sound_names import loosely
from aac_app.profile.importing.items import Clip, Item
from aac_app.profile.recordings import Original
from aac_app.profile.storage.files import failing_as
from aac_app.profile.store import Profile
from aac_app.profile.wording import first_few
from aac_app.settings.schema import Settings
from assets.libraries import ModelError

Decode = Callable[[Path], tuple[bytes, Original]]
"""Gives a sound file's FLAC that plays. It needs Qt for a phone's formats, so it is handed in."""
LONGEST_HEARD_SECONDS = 28


def prepare_clips(shown: Preview, stage: Path, decode: Decode, on_step: Callable[[str], object]) -> None:
    """A damaged sound file is reported and left out. A button with a damaged sound comes in as a plain phrase."""
    clips = {id(item.clip): item.clip for item in shown.items if item.clip}
    reasons = {}
    for at, (key, clip) in enumerate(clips.items(), 1):
        on_step(f"Preparing recording {at:,} of {len(clips):,}…")
        try:
            _prepare(clip, stage / f"playing-{at}.flac", decode)
        except AudioError as error:
            reasons[key] = str(error).replace(str(clip.file), "It").replace("Cannot read It", "It cannot be read")
    kept, lost = [], dict[str, list[str]]()
    for item in shown.items:
        if item.clip and (reason := reasons.get(id(item.clip))):
            if item.clip.is_loose:
                shown.problems.append(f"{item.source}: {reason}")
                continue
            lost.setdefault(item.source, []).append(f"“{item.text[:40]}”")
            item.kind, item.clip = "phrase", None
        kept.append(item)
    shown.items = kept
    for source, texts in lost.items():
        which = first_few(texts)
        shown.remarks.append(f"{source}: The sound of {which} is damaged or silent, so only the text comes in.")


def _prepare(clip: Clip, playing: Path, decode: Decode) -> None:
    flac, original = decode(clip.file)
    with failing_as(f"{clip.file.name} cannot be prepared"), clip.file.open("rb") as content:
        playing.write_bytes(flac)
        clip.original = hashlib.file_digest(content, "sha256").hexdigest() + clip.file.suffix.lower()
    clip.playing, clip.seconds = playing, original.seconds
    clip.recorded_at = clip.recorded_at or original.recorded_at


def name_from_phrases(profile: Profile, items: Sequence[Item]) -> None:
    """A file's name that is a saved phrase, but for its marks, gets that phrase's very words, and so plays for it."""
    loose = [item for item in items if item.clip and item.clip.is_loose]
    if not loose:
        return
    coming = (item.text for item in items if item.kind == "phrase")
    saved = (entry.text for entry in profile.entries.all("phrase"))
    texts = *coming, *saved, *profile.recordings.texts().values()
    known = {(loosely(text), text.endswith("?")): text for text in texts}
    for item in loose:
        key = loosely(item.text)
        item.text = known.get((key, item.text.endswith("?"))) or known.get((key, True)) or item.text


def hear(settings: Settings, files: Sequence[Path], names: Sequence[str] = ()) -> Iterator[str]:
    """What is said in each of these copies that play. With no listening model here it gives nothing."""
    from aac_app.speech.dictating import spoken_language
    from aac_app.speech.whisper import WHISPERS, Transcriber
    from assets.downloads import store

    sizes = (size for size in (settings.listening.model, *WHISPERS) if store.find(WHISPERS[size]))
    if not files or not (size := next(sizes, None)):
        return
    try:
        transcriber = Transcriber(size, spoken_language(settings.prediction.language))
    except ModelError:
        return
    for file in files:
        sound = Sound.decode(file.read_bytes())
        yield transcriber.transcribe(sound, names) if sound.seconds <= LONGEST_HEARD_SECONDS else ""


def take_heard(item: Item, heard: str) -> None:
    """A name that someone chose is surer than what a recogniser makes of a changed voice, so it stays."""
    if not (item.clip and heard):
        return
    item.clip.heard = heard = heard[:LONGEST_TEXT]
    if not item.clip.is_named:
        item.text, item.note = heard, "As heard: please check it"
    elif loosely(heard) != loosely(item.text):
        item.note = f"Heard: {heard}"
    elif item.clip.is_loose and item.text[-1] not in ".?!" and heard.endswith("?"):
        item.text += "?"
