"""A simulated typist at the real composer, and the scores that papers report for predictors."""

from enum import StrEnum

NOISES = (0.0, 0.3, 0.5)
MOST_SUGGESTIONS = 10


class Part(StrEnum):
    WPM = "wpm"
    SAVINGS = "savings"
    EXPANSION = "expansion"
