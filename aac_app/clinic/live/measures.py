"""What is counted of live typing, its measures, and the time model that fits it. docs/clinic.md defines each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec import Struct, structs

from aac_app.clinic import ClinicError
from aac_app.clinic.estimates import Estimate, ratio, words_a_minute
from aac_app.clinic.time_model import SLIP_PERCENT, TimeModel

REGIONS = 4, 3
"""The columns and rows of the gaze map. Finer, it would tell which letters were typed."""


@dataclass
class Aim:
    """Sums over the selections in one region of how far the gaze was from the key's centre, in key widths."""

    column: int
    row: int
    selections: int = 0
    right: float = 0
    down: float = 0
    distance: float = 0


class Counts(Struct):
    """All that is kept of how one message was typed: totals, from which the text cannot be worked out."""

    characters: int = 0
    seconds: float = 0
    selections: int = 0
    avoidable: int = 0
    """The selections that taking every useful suggestion would have saved."""
    taken: int = 0
    missed: int = 0
    correct: int = 0
    fixed: int = 0
    not_fixed: int | None = None
    """Soukoreff and MacKenzie's C, IF and INF. With no phrase to copy, INF is unknown."""
    word_seconds: float = 0
    word_looks: int = 0
    sentence_seconds: float = 0
    sentence_looks: int = 0
    dwell_seconds: float = 0
    lost_seconds: float = 0
    aims: list[Aim] = []


FEWEST_LOOKS = 5
"""To fit the time of a look."""


class Measure(NamedTuple):
    title: str
    unit: str
    pair: Callable[[Counts], tuple[float, float] | None]
    """One trial's share of a ratio's numerator and denominator."""
    least: float = 0

    def of(self, trials: Sequence[Counts]) -> Estimate | None:
        return ratio(filter(None, map(self.pair, trials)), self.least, 100 if self.unit == "%" else float("inf"))


def _savings(counts: Counts, selections: int) -> tuple[float, float]:
    return 100 * (counts.characters + 1 - selections), counts.characters + 1


def _error_rate(counts: Counts, errors: int | None) -> tuple[float, float] | None:
    return None if errors is None else (100 * errors, counts.correct + (counts.not_fixed or 0) + counts.fixed)


MEASURES = {
    "wpm": Measure("Words a minute", "", lambda c: words_a_minute(c.characters, c.seconds)),
    "savings": Measure("Keystroke savings achieved", "%", lambda c: _savings(c, c.selections), -float("inf")),
    "possible_savings": Measure(
        "Keystroke savings possible", "%", lambda c: _savings(c, c.selections - c.avoidable), -float("inf")
    ),
    "selections_per_character": Measure("Selections per character", "", lambda c: (c.selections, c.characters)),
    "corrected_errors": Measure("Corrected error rate", "%", lambda c: _error_rate(c, c.fixed)),
    "uncorrected_errors": Measure("Uncorrected error rate", "%", lambda c: _error_rate(c, c.not_fixed)),
    "missed_suggestions": Measure("Suggestions missed per message", "", lambda c: (c.missed, 1)),
    "reading_seconds": Measure(
        "Reading suggestions per message", "s", lambda c: (c.word_seconds + c.sentence_seconds, 1)
    ),
    "tracking_loss": Measure("Tracking loss", "%", lambda c: (100 * c.lost_seconds, c.seconds)),
}


def measure(trials: Sequence[Counts]) -> dict[str, Estimate | None]:
    return {name: each.of(trials) for name, each in MEASURES.items()}


def gaze_map(trials: Sequence[Counts]) -> list[Aim]:
    """For each region, the means in place of the sums."""
    aims = [aim for counts in trials for aim in counts.aims]
    means = []
    for column, row in sorted({(aim.column, aim.row) for aim in aims}):
        here = [aim for aim in aims if (aim.column, aim.row) == (column, row)]
        count = sum(aim.selections for aim in here)
        values = {
            name: round(sum(getattr(aim, name) for aim in here) / count, 3) for name in ("right", "down", "distance")
        }
        means.append(Aim(column=column, row=row, selections=count, **values))
    return means


def fit_time_model(trials: Sequence[Counts]) -> TimeModel:
    """Moving is all the time that is neither dwell nor reading, waits included. A rare look keeps its usual time."""

    def total(name: str) -> float:
        return float(sum(getattr(counts, name) for counts in trials))

    if not (selections := total("selections")):
        raise ClinicError("There is no finished trial to fit times from. Run a live session first.")
    rest = total("seconds") - total("dwell_seconds") - total("word_seconds") - total("sentence_seconds")
    seconds = {"dwell_ms": total("dwell_seconds") / selections, "move_ms": max(0, rest) / selections}
    for name, kind in ("scan_ms", "word"), ("read_ms", "sentence"):
        if total(f"{kind}_looks") >= FEWEST_LOOKS:
            seconds[name] = total(f"{kind}_seconds") / total(f"{kind}_looks")
    times = {name: round(1000 * value) for name, value in seconds.items()}
    return structs.replace(TimeModel(fitted=True, slip_percent=SLIP_PERCENT), **times)
