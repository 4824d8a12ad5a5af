"""Whose profile this is. On a clinic's computer each client has one, in a folder beside the computer's own."""

import unicodedata
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from aac_app.profile import store
from aac_app.profile.schema import ProfileError
from aac_app.profile.storage.database import Database
from predictors.initials import plain

_IDENTITY = "client"
_LONGEST_IN_FILE_NAMES = 40


class Identity(Struct, frozen=True):
    name: str = ""
    uid: str = ""
    """It stays the same through a change of name, and on the client's home computer."""
    archived: bool = False

    def may_be(self, other: "Identity") -> bool:
        """A name that was typed on two computers has another uid on each."""
        return self.uid == other.uid or plain(self.name) == plain(other.name)


def clients_folder() -> Path:
    return store.default_folder().parent / "clients"


def is_listed(folder: Path) -> bool:
    """Whether it was made with New, and is not the computer's own profile."""
    return folder.resolve().parent == clients_folder().resolve()


def identity(profile: Database) -> Identity:
    return profile.read_state(_IDENTITY, Identity, Identity())


def set_identity(profile: Database, who: Identity) -> None:
    profile.write_state(_IDENTITY, who)


def keep_identity(present: Database, restored: Database) -> None:
    """A client keeps their place in the list through a restore, and is never given another person's backup."""
    here, theirs = identity(present), identity(restored)
    if not here.name:
        return
    if theirs.name and not theirs.may_be(here):
        raise ProfileError(f"This backup is {theirs.name}’s, not {here.name}’s. Open that client, or add them first.")
    set_identity(restored, here)


def file_name(profile: Database, rest: str) -> str:
    """The owner's name leads, so that one client's file does not replace another's."""
    name = ""
    with suppress(ProfileError):
        name = identity(profile).name
    # By category, since a pattern's \w leaves out the vowel signs of Indian scripts.
    kept = "".join(each if unicodedata.category(each)[0] in "LMN" or each == "-" else " " for each in name)
    return f"{' '.join(kept.split())[:_LONGEST_IN_FILE_NAMES] or 'Sayso'} {rest}"
