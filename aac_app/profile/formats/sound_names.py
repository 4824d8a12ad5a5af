"""What a recording says, from the name of its file. A name cannot hold "?", and often lacks apostrophes too."""

import re
from pathlib import Path

from aac_app.profile.entries import tidy
from aac_app.profile.importing.items import Clip, Item
from aac_app.profile.recorded_words import is_made_up, phrase_key
from predictors.initials import fold
from predictors.questions import opens_a_question
from predictors.words.text import capitalised

# As in audio/sound_files.py, which needs Qt.
SUFFIXES = (".wav", ".mp3", ".flac", ".ogg", ".opus", ".aif", ".aiff", ".m4a", ".aac", ".mp4", ".3gp")
_DATE = (
    r"(?:\d{4}[-_. ]?\d\d[-_. ]?\d\d|\d\d?[-_.]\d\d?[-_.]\d{2,4})(?:[-_ T]+(?:at )?\d\d?[-_. ]?\d\d(?:[-_. ]?\d\d)?)?"
)
_LEADING = re.compile(
    rf"^(?:{_DATE}[-_ ]+|(?i:track|rec|recording|message|phrase)[-_ ]?\d+[-_. ]+|0\d+[-_.) ]*"
    r"|\d{1,4}(?:[.)](?!\d)[_ ]*|_+|-(?!\d)| - | (?=[A-Z])(?![AP]M\b)))(?=.*[^\W\d_])"
)
_TRAILING = re.compile(
    rf"(?:[ ]?\(\d+\)|[ ]?\[\d+\]| - copy| copy \d|[-_ ]+{_DATE}|[-_ ]+\(?(?:take[-_ ]?|v)\d\d?\)?"
    r"|(?:_| - |-)(?:final|edited|trimmed)|[-_ ]0\d+| - \d+|\.(?:wav|mp3|m4a))$",
    re.IGNORECASE,
)
_SHORTENED = (
    "I'm I've you're you've you'll you'd we've they're they've they'll he's she's that's there's here's what's "
    "where's who's how's when's it'll don't doesn't didn't can't couldn't won't wouldn't shouldn't isn't aren't "
    "wasn't weren't haven't hasn't hadn't o'clock"
)
_CONTRACTIONS = {word.replace("'", "").lower(): word for word in _SHORTENED.split()}
_OPENING_CONTRACTIONS = {"ill": "I'll", "id": "I'd", "its": "it's", "lets": "let's"}


def recording(file: Path, page: str = "") -> Item:
    """One whose name says nothing keeps that name as its text, until someone listens to it."""
    text = phrase_in_name(file.stem)
    note = "" if text else "Listen, and type what is said"
    return Item(
        "recording", text or tidy(file.stem), page, clip=Clip(file, is_loose=True, is_named=bool(text)), note=note
    )


def loosely(phrase: str) -> str:
    """The same for a phrase and for any name that a file of it could have."""
    return re.sub(r"(?![.,])(?:(?<!\d)[\W_]|[\W_](?!\d))", "", fold(phrase_key(phrase)))


def phrase_in_name(name: str) -> str:
    """Empty for a name that a device made up, such as REC0042."""
    name = tidy(name)
    if is_made_up(name):
        return ""
    while (shorter := _TRAILING.sub("", name)) != name and shorter:
        name = shorter
    name = _LEADING.sub("", name)
    lost_its_mark = name.endswith("_")
    name = re.sub(r"(?<=n)[_-](?=t(?![^\W_]))|(?<=[^\W\d_])_(?=(?:s|m|d|ll|re|ve)(?![^\W_]))", "'", name)
    if " " not in name and "_" not in name.strip("_"):
        name = _split_joined(name)
    words = name.replace("_", " ").split()
    if not (text := " ".join(_restored(word, at == 0 and len(words) > 1) for at, word in enumerate(words))):
        return ""
    is_question = (lost_its_mark or (len(words) > 1 and opens_a_question(text))) and text[-1] not in ".?!"
    return capitalised(text) + "?" * is_question


def _split_joined(name: str) -> str:
    """thats-funny and ILoveYou."""
    if "-" in name:
        return re.sub(r"(?<!\d)-|-(?!\d)", " ", name)
    return re.sub(r"(?<=[a-z])(?<!Mc)(?=[A-Z])|(?<=\bI)(?=[A-Z][a-z])", " ", name)


def _restored(word: str, is_first: bool) -> str:
    core = word.rstrip(",.!")
    known = _CONTRACTIONS | _OPENING_CONTRACTIONS if is_first else _CONTRACTIONS
    return ("I" if core == "i" else known.get(core.lower(), core)) + word[len(core) :]
