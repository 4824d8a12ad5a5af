"""The people the user talks with, and who is there now."""

import sqlite3
from dataclasses import dataclass, replace

from aac_app.profile.database import Database
from aac_app.profile.entries import LONGEST_NAME, tidy
from aac_app.profile.schema import ProfileError
from predictors.initials import plain


@dataclass(frozen=True)
class Partner:
    name: str
    relationship: str = ""
    notes: str = ""
    shared: bool = False
    """What was said to them may be offered in front of anyone."""
    id: int | None = None


@dataclass(frozen=True)
class Company:
    """Who the user is talking with, and about what."""

    partner: int | None = None
    topic: str = ""


class Partners:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Partner]:
        rows = self._database.run("SELECT name, relationship, notes, shared, id FROM partners ORDER BY id")
        return [
            Partner(name, relationship, notes, bool(shared), id_) for name, relationship, notes, shared, id_ in rows
        ]

    def save(self, partner: Partner) -> Partner:
        """Add a partner who has no id, or change one who has."""
        name = tidy(partner.name, LONGEST_NAME)
        if not name:
            raise ProfileError("The person needs a name.")
        if any(plain(other.name) == plain(name) and other.id != partner.id for other in self.all()):
            raise ProfileError(f"{name} is already in the list. Add a surname to tell two people apart.")
        row = (partner.id, name, tidy(partner.relationship, LONGEST_NAME), tidy(partner.notes), partner.shared)
        with self._database.transaction() as database:
            number = database.execute("REPLACE INTO partners VALUES (?, ?, ?, ?, ?)", row).lastrowid
        return replace(partner, name=name, id=number)

    def remove(self, partner: Partner) -> None:
        """Their history goes with them: otherwise it would be offered in front of everyone."""

        def erase(database: sqlite3.Connection) -> None:
            database.execute("DELETE FROM messages WHERE partner = ?", (partner.id,))
            database.execute("DELETE FROM partners WHERE id = ?", (partner.id,))
            database.execute("DELETE FROM state WHERE name = 'partner' AND value = ?", (str(partner.id),))

        self._database.erase(erase)

    def company(self) -> Company:
        partner = self._database.state("partner")
        return Company(int(partner) if partner.isdecimal() else None, self._database.state("topic"))

    def save_company(self, company: Company) -> None:
        rows = [("partner", str(company.partner or "")), ("topic", company.topic)]
        with self._database.transaction() as database:
            database.executemany("REPLACE INTO state VALUES (?, ?)", rows)
