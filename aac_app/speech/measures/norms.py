"""What is typical: how long words last, and how experts score a reading. `benchmarks/diary/norms.py` fits both."""

from functools import cache

import msgspec
import numpy as np
from scipy.special import ndtr

from aac_app.speech.measures.alignment import Alignment
from aac_app.speech.measures.clarity import clarity_features
from aac_app.speech.measures.script import Token
from assets import ASSETS

NORMS_FILE = ASSETS / "clinic" / "speech_norms.json"
_LONG_VOWELS = {"AA", "AE", "AO", "AW", "AY", "EY", "IY", "OW", "OY", "UW", "ER"}
_HISSES = {"S", "SH", "CH", "JH", "F", "TH", "Z"}


class Linear(msgspec.Struct, frozen=True):
    weights: list[float]
    intercept: float

    def __call__(self, features: list[float]) -> float:
        return float(np.dot(self.weights, features)) + self.intercept


class Norms(msgspec.Struct, frozen=True):
    log_seconds: Linear
    """Of `length_features`."""
    word_offsets: dict[str, float]
    """Common words are shorter than their sounds suggest."""
    spread: float
    accuracy: Linear
    """From 0 to 10, of `accuracy_features`."""


@cache
def norms() -> Norms:
    return msgspec.json.decode(NORMS_FILE.read_bytes(), type=Norms)


def length_features(token: Token, before_pause: bool) -> list[float]:
    sounds = token.sounds[0]
    shares = [sum(sound in kind for sound in sounds) / len(sounds) for kind in (_LONG_VOWELS, _HISSES)]
    return [float(np.log(len(sounds))), *shares, float(before_pause)]


def length_percentile(token: Token, seconds: float, before_pause: bool) -> float:
    """Among typical readers' tokens of this word. Everyone draws out the word before a pause."""
    known = norms()
    usual = known.log_seconds(length_features(token, before_pause)) + known.word_offsets.get(token.letters, 0)
    return 100 * float(ndtr((np.log(max(seconds, 0.01)) - usual) / known.spread))


def accuracy_features(alignment: Alignment) -> list[float]:
    """Pace is left out, so that the score does not merely repeat the rate."""
    return list(clarity_features(alignment).values())


def intelligibility(alignment: Alignment) -> float:
    """From 0 to 100."""
    return float(np.clip(10 * norms().accuracy(accuracy_features(alignment)), 0, 100))
