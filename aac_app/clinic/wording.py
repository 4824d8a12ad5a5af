"""Days, times and lists, as the Clinic window and the reports write them."""

from collections.abc import Iterable
from datetime import date


def day_in_words(day: date | float) -> str:
    """As in "4 Jan 2027", which no country reads as April. A number is a time stamp."""
    if not isinstance(day, date):
        day = date.fromtimestamp(day)
    return f"{day.day} {day:%b %Y}"


def in_seconds(milliseconds: float) -> str:
    return f"{round(milliseconds / 1000, 2):g} s"


def listed(things: Iterable[str]) -> str:
    """As in "a, b and c"."""
    *first, last = things
    return f"{', '.join(first)} and {last}" if first else last
