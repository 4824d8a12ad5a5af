"""What is counted of live typing, and its measures. docs/clinic-reference.md defines each."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec import Struct, structs

from aac_app.clinic.estimates import Estimate, percentage, ratio, words_a_minute
from predictors.initials import comparable, plain

REGIONS = 4, 3
"""The columns and rows of the gaze map. Finer, it would tell which letters were typed."""


@dataclass
class Aim:
    """Sums over the selections in one region of how far the gaze was from the wanted key's centre, in keys."""

    column: int
    row: int
    selections: int = 0
    right: float = 0
    down: float = 0
    distance: float = 0
    wrong: int | None = None
    """Those that hit another key. None from 0.2.0, which measured from the key that was hit."""


class Counts(Struct):
    """All that is kept of how one message was typed: totals, from which the text cannot be worked out."""

    characters: int = 0
    seconds: float = 0
    selections: int = 0
    openings: int = 0
    """The selections that only opened a group of large keys, as spelling has to as well."""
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
    finished: bool = True
    """False if the client got stuck, and Sayso ended the trial."""
    tracked: bool = True
    """False when scanning, which needs no gaze."""
    dictated: bool = False
    right: bool | None = None
    """Whether the phrase was said word for word. With no phrase to copy, that is unknown."""
    keys_to_spell: int | None = None
    """Speak included. None where no suggestion could have saved any."""

    @property
    def keystrokes(self) -> int:
        return self.selections - self.openings

    @property
    def credited(self) -> int:
        """The characters that count towards speed."""
        return 0 if self.right is False else self.characters

    def marked(self, spoken: str, phrase: str | None, *, had_help: bool) -> "Counts":
        """A phrase is worth the same however it was typed: a full stop or a space that Sayso adds earns nothing."""
        if phrase is None:
            return structs.replace(self, keys_to_spell=self.characters + 1 if had_help else None)
        wanted = comparable(phrase)
        return structs.replace(
            self,
            characters=len(wanted),
            right=self.finished and _words(spoken) == _words(phrase),
            keys_to_spell=len(wanted) - len(_FREE_SPACE.findall(wanted)) + 1 if had_help else None,
        )


_FREE_SPACE = re.compile(r"[,.?!;:] ")


def _words(text: str) -> list[str]:
    """Capitals, apostrophes and the marks round a word do not change what is heard. Those in a number do."""
    words = (re.sub(r"^[\"(]+|[\").,;:?!]+$|'", "", word) for word in plain(text).split())
    return list(filter(None, words))


Pair = tuple[float, float]


def _saving(pairs: Iterable[Pair]) -> Estimate | None:
    return ratio(pairs, -float("inf"), 100)


class Measure(NamedTuple):
    title: str
    unit: str
    pair: Callable[[Counts], Pair | None]
    """One trial's share of a ratio's numerator and denominator."""
    pooled: Callable[[Iterable[Pair]], Estimate | None] = ratio

    def of(self, trials: Sequence[Counts]) -> Estimate | None:
        return self.pooled(filter(None, map(self.pair, trials)))


def _savings(counts: Counts, selections: int) -> Pair | None:
    keys = counts.keys_to_spell
    return (100 * (keys - selections), keys) if keys and counts.credited else None


def _error_rate(counts: Counts, errors: int | None) -> Pair | None:
    return None if errors is None else (errors, counts.correct + (counts.not_fixed or 0) + counts.fixed)


MEASURES = {
    "wpm": Measure("Words a minute", "", lambda c: words_a_minute(c.credited, c.seconds)),
    "savings": Measure("Keystroke savings achieved", "%", lambda c: _savings(c, c.keystrokes), _saving),
    "possible_savings": Measure(
        "Keystroke savings possible", "%", lambda c: _savings(c, c.keystrokes - c.avoidable), _saving
    ),
    "selections_per_character": Measure("Selections per character", "", lambda c: (c.selections, c.credited)),
    "corrected_errors": Measure("Corrected error rate", "%", lambda c: _error_rate(c, c.fixed), percentage),
    "uncorrected_errors": Measure("Uncorrected error rate", "%", lambda c: _error_rate(c, c.not_fixed), percentage),
    "missed_suggestions": Measure(
        "Suggestions missed per message", "", lambda c: (c.missed, 1) if c.keys_to_spell else None
    ),
    "reading_seconds": Measure(
        "Reading suggestions per message",
        "s",
        lambda c: (c.word_seconds + c.sentence_seconds, 1) if c.keys_to_spell and c.tracked else None,
    ),
    "tracking_loss": Measure(
        "Tracking loss",
        "%",
        lambda c: (100 * c.lost_seconds, c.seconds) if c.tracked else None,
        lambda pairs: ratio(pairs, most=100),
    ),
}


def measure(trials: Sequence[Counts]) -> dict[str, Estimate | None]:
    return {name: each.of(trials) for name, each in MEASURES.items()}


def gaze_map(trials: Sequence[Counts]) -> list[Aim]:
    """For each region, the means in place of the sums."""
    aims = [aim for counts in trials for aim in counts.aims if aim.wrong is not None]
    means = []
    for column, row in sorted({(aim.column, aim.row) for aim in aims}):
        here = [aim for aim in aims if (aim.column, aim.row) == (column, row)]
        count = sum(aim.selections for aim in here)
        values = {
            name: round(sum(getattr(aim, name) for aim in here) / count, 3) for name in ("right", "down", "distance")
        }
        wrong = sum(aim.wrong or 0 for aim in here)
        means.append(Aim(column=column, row=row, selections=count, wrong=wrong, **values))
    return means
