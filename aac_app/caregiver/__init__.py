"""What set-up and the profile's commands do, and what they tell the caregiver. No Qt.

An action returns the line that says how it went, or raises ProfileError. One that needs a yes returns a Confirmation.
"""

from collections.abc import Callable
from typing import NamedTuple

from aac_app.profile.storage import damaged
from aac_app.profile.storage.database import Database
from aac_app.profile.store import Profile


class Confirmation(NamedTuple):
    text: str
    verb: str
    """The label of the button that says yes."""
    work: Callable[[], object]
    done: str
    """The line that follows the work."""

    def agree(self) -> str:
        self.work()
        return self.done


def for_good(profile: Database) -> str:
    """The warning before `Database.erase`."""
    warning = "It is erased from the backups that Sayso keeps too. This cannot be undone."
    return f"{warning} {damaged.erasure_warning(profile.folder)}".rstrip()


def speech_for_good(profile: Profile) -> str:
    """The warning for anything that dictation may have learned from."""
    learned = "Whatever dictation learned from it goes too. " if profile.personal_models.all("personal") else ""
    return learned + for_good(profile)
