"""The diary in sentences and tables, for its own report and for a funding report."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from math import sqrt
from statistics import linear_regression, pvariance
from typing import NamedTuple

from aac_app.clinic.diary.scores import BULBAR, Scores
from aac_app.clinic.estimates import CONFIDENCE
from aac_app.clinic.report.tables import NONE, Table
from aac_app.clinic.wording import day_in_words
from aac_app.profile.wording import counted
from aac_app.speech.measures import trends
from aac_app.speech.measures.figures import FIGURES
from aac_app.speech.measures.results import Figure
from aac_app.speech.measures.trends import Check, DatedValue

MONTH_SECONDS = 30.44 * 86_400
RECENT_MONTHS, FEWEST_FOR_SLOPE, SHORTEST_MONTHS, SOON_MONTHS = 6, 4, 0.9, 3
LIMITS = (
    "The rates were measured by software from readings of one passage. The method was not validated on people with "
    "dysarthria, and gives no diagnosis."
)
_COLUMNS: dict[Figure, str] = {
    "words_per_minute": "Words a minute",
    "pause_percent": "In pauses, %",
    "understood_percent": "Understood, %",
    "vowel_seconds": "Vowel, s",
    "syllables_per_second": "Pa-ta-ka a second",
}


class _Slope(NamedTuple):
    value: float
    low: float
    high: float


def rate_in_words(made: Sequence[Check]) -> Iterator[str]:
    """Where the speaking rate stands, and how it has moved."""
    if not (rates := trends.series(made, "words_per_minute")):
        yield "No reading of the passage has been measured."
        return
    first, latest = round(rates[0].value), round(rates[-1].value)
    referral = trends.referral_in_words(latest)
    yield f"On {day_in_words(rates[-1].at)} the passage was read at {latest} words a minute. {referral}"
    if later := _since_the_last_rate(made):
        yield f"{counted(len(later), 'later check')} gave no rate, so speech may have changed since."
    if len(rates) > 1:
        change = f"{abs(latest - first)} {'slower' if latest < first else 'faster'}" if latest != first else "the same"
        verdict = "within" if abs(latest - first) < trends.RATE_ERROR else "more than"
        yield (
            f"The first of {len(rates)} readings, on {day_in_words(rates[0].at)}, was {first} words a minute. "
            f"The latest is {change}, which is {verdict} measurement error."
        )
    if slope := _monthly_change(rates):
        yield (
            f"Since {day_in_words(_recent(rates)[0].at)}, the rate has changed by {slope.value:+.1f} a month "
            f"(95% interval {slope.low:+.1f} to {slope.high:+.1f})."
        )
    if _soon_reaches_referral(rates):
        yield f"At that pace it would reach {trends.REFERRAL_RATE} within {SOON_MONTHS} months."


def needs_attention(made: Sequence[Check]) -> bool:
    """The rate is near the referral point or heading there, has clearly fallen, or can no longer be measured."""
    if not (rates := trends.series(made, "words_per_minute")):
        return False
    first, latest = round(rates[0].value), round(rates[-1].value)
    is_slow = latest <= trends.NEAR_RATE or first - latest >= trends.RATE_ERROR
    return is_slow or _soon_reaches_referral(rates) or bool(_since_the_last_rate(made))


def scores_in_words(scores: Scores) -> str:
    return f"ALSFRS-R, as entered for {day_in_words(scores.day)}: {scores.in_words()}."


def _since_the_last_rate(made: Sequence[Check]) -> list[Check]:
    return list(takewhile(lambda check: "words_per_minute" not in check.figures, reversed(made)))


def _soon_reaches_referral(rates: Sequence[DatedValue]) -> bool:
    slope, latest = _monthly_change(rates), round(rates[-1].value)
    return bool(slope and slope.high < 0 and latest + SOON_MONTHS * slope.value <= trends.REFERRAL_RATE < latest)


def _recent(points: Sequence[DatedValue]) -> list[DatedValue]:
    return [point for point in points if points[-1].at - point.at <= RECENT_MONTHS * MONTH_SECONDS]


def _monthly_change(points: Sequence[DatedValue]) -> _Slope | None:
    """The slope of the recent checks, if there are enough of them over long enough."""
    recent = _recent(points)
    months = [(point.at - recent[0].at) / MONTH_SECONDS for point in recent]
    if len(recent) < FEWEST_FOR_SLOPE or months[-1] < SHORTEST_MONTHS:
        return None
    from scipy.special import stdtrit

    slope, intercept = linear_regression(months, [point.value for point in recent])
    misses = sum((point.value - intercept - slope * month) ** 2 for month, point in zip(months, recent, strict=True))
    error = sqrt(misses / (len(recent) - 2) / (len(recent) * pvariance(months)))
    margin = float(stdtrit(len(recent) - 2, (1 + CONFIDENCE) / 2)) * error
    return _Slope(slope, slope - margin, slope + margin)


def _number(name: Figure, value: float | None, sign: str = "") -> str:
    return NONE if value is None else f"{value:{sign}z.{FIGURES[name].places}f}"


def checks_table(made: Sequence[Check]) -> Table:
    rows = [[day_in_words(check.at), *(_number(name, check.figures.get(name)) for name in _COLUMNS)] for check in made]
    note = f"A change in rate of less than {trends.RATE_ERROR} words a minute is within measurement error."
    return Table("Speech checks", ["Date", *_COLUMNS.values()], rows, note)


def changes_table(made: Sequence[Check]) -> Table:
    rows = []
    for name, described in FIGURES.items():
        if points := trends.series(made, name):
            first, latest, error = points[0].value, points[-1].value, trends.measurement_error(points, name)
            change = latest - first if len(points) > 1 else None
            verdict = NONE
            if change is not None and error is not None:
                verdict = "Yes" if round(abs(change), described.places) >= error else "No"
            numbers = [_number(name, first), _number(name, latest), _number(name, change, "+"), _number(name, error)]
            rows.append([described.heading, *numbers, verdict])
    note = (
        "The error is the least change between two checks that is more than chance. The speaking rate’s error "
        "comes from a published study. The others come from how much this diary’s checks vary, once it has "
        f"{trends.FEWEST_FOR_ERROR}."
    )
    return Table(
        "Change since the first check", ["Measure", "First", "Latest", "Change", "Error", "Beyond error"], rows, note
    )


def scores_table(scores: Sequence[Scores]) -> Table:
    rows = [
        [
            day_in_words(each.day),
            *(NONE if n is None else str(n) for n in (each.items.get("Speech"), each.total(BULBAR), each.total())),
        ]
        for each in scores
    ]
    headings = ["Date", "Speech, of 4", "Bulbar, of 12", "Total, of 48"]
    return Table("ALSFRS-R", headings, rows, "Entered by a clinician. Sayso does not estimate these.")
