"""Whether a stretch of speech is the user's: a mixture of Gaussians for voices in general, moved toward theirs.

The method is Reynolds, Quatieri and Dunn's (2000). It guards against a partner who joins in, and is no security check.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aac_app.audio.sound import Sound
from aac_app.audio.turns import RATE
from assets import ASSETS

Frames = NDArray[np.floating]

VOICES = ASSETS / "voices_in_general.npz"
WINDOW, HOP, SPECTRUM, BANDS, CEPSTRA = 400, 160, 512, 40, 24
LOWEST_HZ, HIGHEST_HZ = 60, 7600
VOICED_DB = 25
"""Frames further than this below the loud ones hold more of the room than of the voice."""
RELEVANCE = 8
"""After this many frames, a Gaussian has moved half way to them."""
FEWEST_RECORDINGS, FEWEST_RECORDED_FRAMES = 2, 250
"""From a single sentence, the user's own next one was refused about one time in eight."""
FOLDS = 5
FEWEST_FRAMES = 40
"""Less than 0.4 s of voice says too little."""
OWN_SHARE = 0.35
"""A stretch is the user's if it scores this share of what their own recordings usually do."""


class Mixture(NamedTuple):
    weights: Frames
    means: Frames
    variances: Frames

    def log_joint(self, frames: Frames) -> Frames:
        """A row for each frame, and a column for each Gaussian."""
        precisions = 1 / self.variances
        fixed = (self.means**2 * precisions + np.log(self.variances)).sum(axis=1)
        distances = frames**2 @ precisions.T - 2 * frames @ (self.means * precisions).T + fixed
        return np.asarray(np.log(self.weights) - distances / 2)

    def fit_of(self, frames: Frames) -> float:
        return float(np.logaddexp.reduce(self.log_joint(frames), axis=1).mean())

    def moved_toward(self, frames: Frames) -> "Mixture":
        joint = self.log_joint(frames)
        shares = np.exp(joint - np.logaddexp.reduce(joint, axis=1, keepdims=True))
        counts = shares.sum(axis=0)[:, None]
        return self._replace(means=(shares.T @ frames + RELEVANCE * self.means) / (counts + RELEVANCE))


@cache
def _to_cepstra() -> tuple[Frames, Frames]:
    """Triangular filters that are evenly spaced in mels, and the cosine transform less its loudness term."""
    mels = np.linspace(np.log1p(LOWEST_HZ / 700), np.log1p(HIGHEST_HZ / 700), BANDS + 2)
    edges, hertz = 700 * np.expm1(mels), np.fft.rfftfreq(SPECTRUM, 1 / RATE)
    filters = np.array([np.interp(hertz, edges[band : band + 3], [0, 1, 0]) for band in range(BANDS)])
    return filters.T, np.cos(np.outer(np.arange(BANDS) + 0.5, np.arange(1, CEPSTRA + 1)) * np.pi / BANDS)


def voiced_frames(sound: Sound) -> Frames:
    """Mel cepstra. Their mean stays in: the user's place before the microphone helps to tell them from a partner."""
    samples = np.pad(sound.samples(RATE), (0, WINDOW))
    windows = np.lib.stride_tricks.sliding_window_view(samples, WINDOW)[::HOP] * np.hamming(WINDOW)
    filters, cosines = _to_cepstra()
    bands = np.abs(np.fft.rfft(windows, SPECTRUM)) ** 2 @ filters + 1e-10
    loudness = 10 * np.log10(bands.sum(axis=1))
    return np.asarray(np.log(bands[loudness > np.percentile(loudness, 95) - VOICED_DB]) @ cosines)


class Voiceprint:
    def __init__(self, recordings: Sequence[Frames]) -> None:
        """With too few of the user's recordings, every voice is taken for theirs."""
        with np.load(VOICES) as stored:
            self._general = Mixture(**stored)
        self._own: Mixture | None = None
        if len(recordings) >= FEWEST_RECORDINGS and sum(map(len, recordings)) >= FEWEST_RECORDED_FRAMES:
            frames = np.concatenate(recordings)
            parts = recordings if len(recordings) >= FOLDS else np.array_split(frames, FOLDS)
            self._own = self._general.moved_toward(frames)
            self._usual = float(np.median([self._unseen_score(parts, fold) for fold in range(FOLDS)]))

    def likeness(self, frames: Frames) -> float:
        """About 1 for the user, and about 0 or less for anybody else."""
        if self._own is None or len(frames) < FEWEST_FRAMES or self._usual <= 0:
            return 1.0
        return self._score(self._own, frames) / self._usual

    def is_own(self, sound: Sound) -> bool:
        return self.likeness(voiced_frames(sound)) >= OWN_SHARE

    def _score(self, own: Mixture, frames: Frames) -> float:
        return own.fit_of(frames) - self._general.fit_of(frames)

    def _unseen_score(self, recordings: Sequence[Frames], fold: int) -> float:
        others = [frames for at, frames in enumerate(recordings) if at % FOLDS != fold]
        unseen = np.concatenate(recordings[fold::FOLDS])
        return self._score(self._general.moved_toward(np.concatenate(others)), unseen)
