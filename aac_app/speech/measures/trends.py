"""The diary's checks over time, and what can be said of them. It states measurements, never a diagnosis."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime
from math import sqrt
from statistics import fmean, median
from typing import NamedTuple

from msgspec import DecodeError

from aac_app.profile.diary import DiaryTake
from aac_app.speech.measures.figures import FIGURES
from aac_app.speech.measures.results import Figure, Measurement
from assets.translation import later

REFERRAL_RATE = 125
"""In words a minute: the usual point to refer for a device (Ball and Beukelman)."""
NEAR_RATE = 150
RATE_ERROR = 37
"""A smaller change between two readings is within measurement error (Stipancic et al., 2018)."""
FEWEST_FOR_ERROR = 5


class Check(NamedTuple):
    uid: str
    at: float
    figures: dict[Figure, float]

    @property
    def day(self) -> date:
        return datetime.fromtimestamp(self.at).date()


class DatedValue(NamedTuple):
    at: float
    value: float


def result_of(take: DiaryTake) -> Measurement | None:
    try:
        return Measurement.from_json(take.result)
    except DecodeError:
        return None


def checks(takes: Iterable[DiaryTake]) -> list[Check]:
    """Oldest first, as `takes` are."""
    sittings: dict[str, list[DiaryTake]] = {}
    for take in takes:
        sittings.setdefault(take.check, []).append(take)
    return [Check(uid, own[0].at, _combined(own)) for uid, own in sittings.items()]


def _combined(takes: Sequence[DiaryTake]) -> dict[Figure, float]:
    """Of a step that was recorded twice, the later counts. Readings weigh as much as they have words."""
    usable = [(take, result) for take in takes if (result := result_of(take)) and result.is_usable]
    # Each sentence is a step of its own. Any other task is one step, even if its text was corrected.
    results = {(take.task, take.text if take.task == "sentence" else ""): result for take, result in usable}.values()
    figures = {}
    for name, described in FIGURES.items():
        if found := [each for each in results if each.task in described.tasks and name in each.figures]:
            figures[name] = fmean([each.figures[name] for each in found], [_weight(each, name) for each in found])
    return figures


def _weight(result: Measurement, name: Figure) -> int:
    counted = (word.dropped is not None if name == "dropped_percent" else not word.fault for word in result.words)
    return max(1, sum(counted))


def series(made: Iterable[Check], name: Figure) -> list[DatedValue]:
    return [DatedValue(check.at, check.figures[name]) for check in made if name in check.figures]


def measurement_error(points: Sequence[DatedValue], name: Figure) -> float | None:
    """The least change between two checks that is more than chance, 19 times in 20.

    Only the rate has a published one. The others come from how far each check lies from the line between its
    neighbours, which a steady trend does not inflate. The latest is left out, or a sudden change would hide itself.
    """
    if name == "words_per_minute":
        return RATE_ERROR
    if len(points) < FEWEST_FOR_ERROR:
        return None
    from scipy.special import stdtrit

    variances = []
    for before, point, after in zip(points, points[1:], points[2:-1], strict=False):
        share = (point.at - before.at) / (after.at - before.at) if after.at > before.at else 0.5
        miss = point.value - (1 - share) * before.value - share * after.value
        variances.append(miss**2 / (1 + share**2 + (1 - share) ** 2))
    spread = float(stdtrit(len(variances), 0.975)) * sqrt(2 * fmean(variances))
    return max(spread, 10.0 ** -FIGURES[name].places)


def usual_pitch(takes: Iterable[DiaryTake]) -> float | None:
    """In the last few passages, as a voice changes over the months."""
    results = (result_of(take) for take in takes if take.task == "passage")
    pitches = [result.figures["pitch_hz"] for result in results if result and "pitch_hz" in result.figures]
    return median(pitches[-3:]) if pitches else None


def latest_in_words(takes: Iterable[DiaryTake]) -> list[str]:
    """For the user and the family."""
    made = checks(takes)
    if not (rates := series(made, "words_per_minute")):
        return [later("No reading of the passage has been measured yet.")]
    rate = round(rates[-1].value)
    lines = [later("The latest reading was {rate} words a minute.", rate=rate)]
    if "words_per_minute" not in made[-1].figures:
        lines = [later("The last check gave no rate. An earlier reading was {rate} words a minute.", rate=rate)]
    if len(rates) > 1:
        lines.append(_change_in_words(rate - round(rates[0].value)))
    if rate <= NEAR_RATE:
        lines.append(referral_in_words(rate))
        lines.append(later("Tell the speech therapist, and ask about banking the voice."))
    return [*lines, later("This is not a diagnosis.")]


def _change_in_words(change: int) -> str:
    if change <= -RATE_ERROR:
        return later("That is {change} slower than the first, which is more than measurement error.", change=-change)
    if change >= RATE_ERROR:
        return later("That is {change} faster than the first, which is more than measurement error.", change=change)
    return later("It differs from the first by {change}, which is within measurement error.", change=abs(change))


def referral_in_words(rate: int) -> str:
    point = REFERRAL_RATE
    if rate <= REFERRAL_RATE:
        return later("The rate has reached {point} or less, where therapists usually refer for a device.", point=point)
    if rate <= NEAR_RATE:
        return later("The rate is nearing {point}, where therapists usually refer for a device.", point=point)
    return f"The rate is above {point}. Therapists usually refer for a device at {point} or less."
