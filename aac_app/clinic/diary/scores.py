"""ALSFRS-R scores, as a clinician enters them. The scale's wording has no open licence, so only its topics are here."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from msgspec import DecodeError, json

from aac_app.clinic import ClinicError
from aac_app.clinic.wording import day_in_words
from aac_app.profile.store import Profile

ITEMS = (
    *("Speech", "Salivation", "Swallowing", "Handwriting", "Cutting food", "Dressing"),
    *("Turning in bed", "Walking", "Stairs", "Dyspnea", "Orthopnea", "Respiratory support"),
)
BULBAR = ITEMS[:3]
BEST = 4


class Scores(NamedTuple):
    day: date
    items: Mapping[str, int]
    """Those that were scored."""

    @property
    def stored(self) -> tuple[str, str]:
        return self.day.isoformat(), json.encode(self.items).decode()

    def total(self, items: tuple[str, ...] = ITEMS) -> int | None:
        """None if an item is missing, since a part would read as a worse whole."""
        return sum(self.items[item] for item in items) if set(items) <= set(self.items) else None

    def in_words(self) -> str:
        parts = {"speech": ITEMS[:1], "bulbar": BULBAR, "total": ITEMS}
        known = [(name, self.total(items), BEST * len(items)) for name, items in parts.items()]
        shown = ", ".join(f"{name} {total} of {most}" for name, total, most in known if total is not None)
        return shown or f"{len(self.items)} of {len(ITEMS)} items scored"


def read_scores(profile: Profile) -> list[Scores]:
    found = []
    for day, items in profile.diary.scores():
        with suppress(DecodeError, ValueError):
            found.append(Scores(date.fromisoformat(day), json.decode(items, type=dict[str, int])))
    return found


def check_scores(scores: Scores) -> None:
    if not scores.items:
        raise ClinicError("Give at least one item a score.")
    if scores.day > date.today():
        raise ClinicError("The day of the scores cannot be in the future.")
    if not all(item in ITEMS and 0 <= score <= BEST for item, score in scores.items.items()):
        raise ClinicError(f"Each item's score must be from 0 to {BEST}.")


def save_scores(profile: Profile, scores: Scores) -> str:
    check_scores(scores)
    profile.diary.set_scores(*scores.stored)
    return f"Saved for {day_in_words(scores.day)}: {scores.in_words()}."
