"""The programs that the user may open by gaze."""

from collections.abc import Sequence

from msgspec import Struct

from aac_app.profile.storage.database import Database

_STATE = "programs"


class Program(Struct, frozen=True):
    name: str
    """What its key says."""
    file: str
    opens: str = ""
    """A document or web address that it is given."""


def listed_programs(profile: Database) -> list[Program]:
    return profile.read_state(_STATE, list[Program], [])


def save_programs(profile: Database, programs: Sequence[Program]) -> None:
    profile.write_state(_STATE, programs)
