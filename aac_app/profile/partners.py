"""The people the user talks with, and who is there now."""

from dataclasses import dataclass, field

from aac_app.profile.entries import LONGEST_NAME, tidy
from aac_app.profile.schema import ProfileError
from aac_app.profile.storage.database import Database
from predictors.initials import plain

ALLOWED = "(partner IS NULL OR partner IS ? OR partner IN (SELECT id FROM partners WHERE shared))"
"""The rows that may be offered in front of a partner."""


@dataclass(frozen=True)
class Partner:
    name: str
    relationship: str = ""
    notes: str = ""
    shared: bool = False
    """What was said to them may be offered in front of anyone."""
    id: int | None = None
    uid: str = field(default="", compare=False)
    """Theirs in every copy of the profile, as the id is not."""


@dataclass(frozen=True)
class PartnerAndTopic:
    """Who the user is talking with, and about what."""

    partner: int | None = None
    topic: str = ""


class Partners:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Partner]:
        rows = self._database.run("SELECT name, relationship, notes, shared, id, uid FROM partners ORDER BY id")
        return [
            Partner(name, relationship, notes, bool(shared), *ids) for name, relationship, notes, shared, *ids in rows
        ]

    def save(self, partner: Partner) -> Partner:
        """Add a partner who has no id, or change one who has."""
        name = tidy(partner.name, LONGEST_NAME)
        if not name:
            raise ProfileError("The person needs a name.")
        if any(plain(other.name) == plain(name) and other.id != partner.id for other in self.all()):
            raise ProfileError(f"{name} is already in the list. Add a surname to tell two people apart.")
        row = (name, tidy(partner.relationship, LONGEST_NAME), tidy(partner.notes), partner.shared)
        columns, uid = "name, relationship, notes, shared", self._uid_of(partner)
        update = f"UPDATE partners SET ({columns}) = (?, ?, ?, ?) WHERE uid = ? RETURNING 1"
        if not self._database.run(update, *row, uid):
            self._database.run(f"INSERT INTO partners ({columns}) VALUES (?, ?, ?, ?)", *row)
        return next(saved for saved in self.all() if saved.name == name)

    def remove(self, partner: Partner) -> None:
        """Their history goes with them: otherwise it would be offered in front of everyone."""
        self._database.erase({"partner": [self._uid_of(partner)]})

    def _uid_of(self, partner: Partner) -> str:
        return partner.uid or "".join(self._database.column("SELECT uid FROM partners WHERE id = ?", partner.id))

    def company(self) -> PartnerAndTopic:
        partner = self._database.state("partner")
        return PartnerAndTopic(int(partner) if partner.isdecimal() else None, self._database.state("topic"))

    def save_company(self, company: PartnerAndTopic) -> None:
        rows = [("partner", str(company.partner or "")), ("topic", company.topic)]
        with self._database.transaction() as database:
            database.executemany("REPLACE INTO state VALUES (?, ?)", rows)
