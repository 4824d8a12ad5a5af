"""Each figure's name and unit, as people read them."""

from collections.abc import Mapping
from typing import NamedTuple

from aac_app.speech.measures.results import READINGS, Figure, Measurement, Task


class Described(NamedTuple):
    title: str
    unit: str
    places: int
    tasks: tuple[Task, ...]
    """The recordings of a check from which the diary takes it."""

    @property
    def heading(self) -> str:
        return f"{self.title}, {self.unit}" if self.unit else self.title

    def shown(self, value: float) -> str:
        return f"{value:.{self.places}f}{'' if self.unit in ('%', '') else ' '}{self.unit}"


FIGURES: Mapping[Figure, Described] = {
    "words_per_minute": Described("Speaking rate", "words a minute", 0, ("passage",)),
    "articulation_rate": Described("Articulation rate", "syllables a second", 1, ("passage",)),
    "pause_count": Described("Pauses", "", 0, ("passage",)),
    "pause_percent": Described("Time in pauses", "%", 0, ("passage",)),
    "understood_percent": Described("Words understood", "%", 0, READINGS),
    "intelligibility": Described("Intelligibility score", "of 100", 0, READINGS),
    "dropped_percent": Described("Final t and d dropped", "%", 0, READINGS),
    "vowel_seconds": Described("Vowel held", "s", 1, ("vowel",)),
    "pitch_hz": Described("Pitch", "Hz", 0, ("vowel",)),
    "jitter_percent": Described("Jitter", "%", 2, ("vowel",)),
    "shimmer_percent": Described("Shimmer", "%", 1, ("vowel",)),
    "harmonics_db": Described("Harmonics to noise", "dB", 1, ("vowel",)),
    "syllables_per_second": Described("Pa-ta-ka", "syllables a second", 1, ("syllables",)),
}


def in_words(result: Measurement) -> str:
    return " ".join(f"{FIGURES[name].title}: {FIGURES[name].shown(value)}." for name, value in result.figures.items())
