"""All that is kept of how one message was typed: totals, from which the text cannot be worked out."""

from dataclasses import dataclass

from msgspec import Struct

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
