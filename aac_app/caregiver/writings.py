"""Documents to learn from, and long texts to speak."""

from collections.abc import Sequence
from pathlib import Path

from aac_app.caregiver import Confirmation, for_good
from aac_app.profile.formats.prose import read_document
from aac_app.profile.store import Profile
from aac_app.profile.texts import Text
from aac_app.profile.wording import counted


def learn_from(profile: Profile, file: Path) -> str:
    remarks: list[str] = []
    profile.documents.add(file.name, read_document(file, remarks))
    return " ".join([f"Sayso has learned from {file.name}.", *remarks])


def document_removal(profile: Profile, names: Sequence[str]) -> Confirmation:
    def remove() -> None:
        for name in names:
            profile.documents.remove(name)

    what = names[0] if len(names) == 1 else counted(len(names), "document")
    text = f"Forget what was learned from {what}? {for_good(profile)} Your own files are not changed."
    return Confirmation(text, "Remove", remove, f"Forgot {what}.")


def save_text(profile: Profile, text: Text) -> str:
    return f"“{profile.texts.save(text).title}” is ready to speak."


def save_text_from(profile: Profile, file: Path) -> str:
    remarks: list[str] = []
    saved = save_text(profile, Text(file.stem, read_document(file, remarks)))
    return " ".join([saved, *remarks])


def text_removal(profile: Profile, text: Text) -> Confirmation:
    question = f"Remove “{text.title}”? {for_good(profile)}"
    return Confirmation(question, "Remove", lambda: profile.texts.remove(text), f"Removed “{text.title}”.")
