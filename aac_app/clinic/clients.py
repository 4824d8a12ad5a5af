"""A therapist's clients. Each has a whole profile of their own, so nothing of one can show under another."""

import secrets
import shutil
import unicodedata
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout
from msgspec import structs, to_builtins

from aac_app.caregiver import Confirmation
from aac_app.clinic import ClinicError
from aac_app.profile import store
from aac_app.profile.owner import Identity, clients_folder, identity, is_listed, set_identity
from aac_app.profile.schema import ProfileError
from aac_app.profile.storage.files import DATABASE, KEYBOARD_LOCK, failing_as
from aac_app.profile.store import Profile
from aac_app.settings.schema import Settings
from predictors.initials import plain

LONGEST_NAME = 100
_OF_THE_COMPUTER = {
    "gaze": ("source", "still_pointer", "tobii_", "gazepoint_", "dasher_", "viewing_distance"),
    "voice": ("device", "call_device", "lead_in"),
    "listening": ("device",),
    "prediction": ("model", "runtime", "beams"),
}
"""How the names of those settings begin. A new client takes them over, or the tracker would not work for them."""


class Client(NamedTuple):
    folder: Path
    identity: Identity
    last_session: float | None = None
    problem: str = ""

    @property
    def name(self) -> str:
        return shown_name(self.identity, self.folder)


def shown_name(who: Identity, folder: Path | None) -> str:
    if who.name:
        return who.name
    return f"No name ({folder.name})" if folder and is_listed(folder) else "This computer’s own user"


def require_name(profile: Profile) -> str:
    """A file that leaves the computer must say whose it is."""
    if not (name := identity(profile).name):
        raise ClinicError("This client needs a name first. Under Clients, select them and choose Rename.")
    return name


def clean_name(name: str) -> str:
    name = "".join(each for each in " ".join(name.split()) if unicodedata.category(each) not in ("Cc", "Cs"))
    if not any(map(str.isalnum, name)):
        raise ClinicError("Type the client’s name, or a code for them.")
    if len(name) > LONGEST_NAME:
        raise ClinicError(f"A name can have at most {LONGEST_NAME} characters.")
    return name


class Clients:
    """The list is read from the folders themselves, so it cannot go out of step with them."""

    def __init__(self, own: Path) -> None:
        """`own` is the profile that the window was first opened with."""
        self._own = store.default_folder() if is_listed(own) else own

    def folders(self) -> list[Path]:
        return [folder for folder in (self._own, *clients_folder().glob("*")) if (folder / DATABASE).is_file()]

    def on_the_keyboard(self) -> Path:
        """The profile whose keyboard is open, or else the computer's own."""
        return next(filter(_has_keyboard, self.folders()), self._own)

    def all(self) -> list[Client]:
        """The computer's own profile, and then the rest by name."""
        return sorted(map(_read, self.folders()), key=lambda client: (client.folder != self._own, plain(client.name)))

    def add(self, name: str, settings: Settings) -> Path:
        """`settings` are those in use on this computer."""
        who = Identity(self._free(name), secrets.token_hex(12))
        values = to_builtins(settings)
        shared = {
            section: {name: value for name, value in values[section].items() if name.startswith(starts)}
            for section, starts in _OF_THE_COMPUTER.items()
        }
        folder = clients_folder() / who.uid[:10]  # a name would show in logs and in the paths of errors
        with closing(Profile.open(folder)) as profile:
            set_identity(profile, who)
            profile.save_settings(Settings().changed(**shared))
        return folder

    def rename(self, client: Client, name: str) -> None:
        _update(client, name=self._free(name, client), uid=client.identity.uid or secrets.token_hex(12))

    def archive(self, client: Client, *, archived: bool) -> None:
        if not is_listed(client.folder):
            raise ClinicError("This computer’s own profile cannot be archived.")
        _update(client, archived=archived)

    def erasure(self, client: Client) -> Confirmation:
        _check_erasable(client)
        question = f"Erase {client.name}, with all their results, words, recordings and backups? This cannot be undone."
        return Confirmation(question, "Erase", partial(_erase, client), f"{client.name} is erased.")

    def check_not_anothers(self, name: str, profile: Profile) -> None:
        """A report must not show one client's figures under the name of another."""
        for other in self.all():
            if plain(other.identity.name) == plain(" ".join(name.split())) and other.identity != identity(profile):
                raise ClinicError(f"{other.name} is another client, whose profile is in {other.folder}. Open that one.")

    def _free(self, name: str, owner: Client | None = None) -> str:
        name = clean_name(name)
        for other in self.all():
            if plain(other.identity.name) == plain(name) and not (owner and other.folder == owner.folder):
                archived = " (archived)" * other.identity.archived
                raise ClinicError(
                    f"There is a client {other.name}{archived} already. Add an initial or a year of birth."
                )
        return name


def _has_keyboard(folder: Path) -> bool:
    try:
        with FileLock(folder / KEYBOARD_LOCK, mode=0o600, blocking=False):
            return False
    except Timeout:
        return True
    except (OSError, NotImplementedError):  # a disk that cannot hold a lock
        return False


def _check_erasable(client: Client) -> None:
    if not (is_listed(client.folder) and _read(client.folder).identity.archived):
        raise ClinicError("Only an archived client can be erased.")
    if _has_keyboard(client.folder):
        raise ClinicError(f"{client.name}’s keyboard is open. Close it, or open another client, first.")


def _erase(client: Client) -> None:
    _check_erasable(client)  # again, since the question may have stood for a while
    with failing_as(f"{client.name} cannot be erased"):
        # Windows refuses the rename while any program has one of the files open, so nobody is left half erased.
        shutil.rmtree(client.folder.rename(client.folder.with_suffix(".erasing")))


def _update(client: Client, **changes: object) -> None:
    with closing(Profile.open(client.folder)) as profile:
        set_identity(profile, structs.replace(identity(profile), **changes))


def _read(folder: Path) -> Client:
    try:
        with closing(Profile.snapshot(folder)) as profile:
            return Client(folder, identity(profile), profile.column("SELECT max(started_at) FROM clinic_sessions")[0])
    except ProfileError as error:
        return Client(folder, Identity(), problem=str(error))
