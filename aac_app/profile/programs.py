"""The programs that the user may open by gaze."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import DecodeError, Struct, json

from aac_app.profile.database import Database

_STATE = "programs"


class Program(Struct, frozen=True):
    name: str
    """What its key says."""
    file: str
    opens: str = ""
    """A document or web address that it is given."""


def listed_programs(profile: Database) -> list[Program]:
    with suppress(DecodeError):
        return json.decode(profile.state(_STATE), type=list[Program])
    return []


def save_programs(profile: Database, programs: Sequence[Program]) -> None:
    profile.set_state(_STATE, json.encode(programs).decode())
