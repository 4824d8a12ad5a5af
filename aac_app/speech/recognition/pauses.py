"""Makes a slow recording fit for Whisper, which stops at a long pause and hears 30 s at most."""

import numpy as np

from aac_app.audio.turns import RATE
from predictors.arrays import Floats

_FRAME = RATE // 50
_EDGE_FRAMES = 15
"""Kept on each side of any sound, since a soft start or end is as quiet as the room."""
_LONGEST_FRAMES, _SHORTEST_FRAMES = 28 * 50, 14 * 50
_ROOM_PERCENTILE = 10
_ABOVE_ROOM_DB, _ALWAYS_KEPT_DB, _NEVER_KEPT_DB = 8, 25, 55
"""The last two are below the loudest."""
_PEAK, _MOST_GAIN = 0.5, 30.0
_SYLLABLE_FRAMES, _NEARBY_FRAMES = 7, 41
_FADED_DB, _VOWEL_RANGE_DB, _MOST_LIFT_DB = 12, 6, 24
"""An ordinary sentence seldom falls by the first of these, so it is heard as it was said."""


def without_pauses(samples: Floats) -> Floats:
    """And at a usual loudness, since a weak voice may be far from the microphone."""
    frames = _frames(samples)
    if not len(frames):
        return samples[:0]
    levels = _levels(frames)
    above_room = np.percentile(levels, _ROOM_PERCENTILE) + _ABOVE_ROOM_DB
    is_sound = levels > np.clip(above_room, levels.max() - _NEVER_KEPT_DB, levels.max() - _ALWAYS_KEPT_DB)
    is_near = np.convolve(is_sound, np.ones(2 * _EDGE_FRAMES + 1))[_EDGE_FRAMES:-_EDGE_FRAMES] > 0
    breaths = np.split(np.arange(len(frames)), np.flatnonzero(np.diff(is_near)) + 1)
    kept = np.concatenate([_unfaded(frames[breath]) for breath in breaths if is_near[breath[0]]])
    return kept * np.float32(np.clip(_PEAK / (np.abs(kept).max() + 1e-9), 1, _MOST_GAIN))


def stretches(samples: Floats) -> list[Floats]:
    """Cut at the quietest moments, where it is too long."""
    frames, found = _frames(samples), []
    while len(frames) > _LONGEST_FRAMES:
        levels = np.convolve(_levels(frames[:_LONGEST_FRAMES]), np.ones(_EDGE_FRAMES), "valid")
        cut = _SHORTEST_FRAMES + int(levels[_SHORTEST_FRAMES:].argmin()) + _EDGE_FRAMES // 2
        found.append(frames[:cut].ravel())
        frames = frames[cut:]
    return [*found, frames.ravel()]


def _unfaded(frames: Floats) -> Floats:
    """Lifts a voice that fades as its breath runs out. Whisper would take it for someone far away, and skip it."""
    levels = np.median(_around(_levels(frames), _SYLLABLE_FRAMES), axis=1)  # a click is shorter
    nearby = _around(levels, _NEARBY_FRAMES).max(axis=1)
    faded_db = np.maximum.accumulate(nearby) - nearby
    lift_db = np.where(faded_db > _FADED_DB, np.minimum(faded_db - _VOWEL_RANGE_DB, _MOST_LIFT_DB), 0)
    vowels = np.flatnonzero(levels >= nearby - _VOWEL_RANGE_DB)  # what is between them keeps its proportion
    gains = 10 ** (np.interp(np.arange(len(frames)), vowels, lift_db[vowels]) / 20)
    return np.asarray((frames * gains[:, None]).ravel(), np.float32)


def _around(values: Floats, count: int) -> Floats:
    """A row for each value, with its neighbours."""
    return np.lib.stride_tricks.sliding_window_view(np.pad(values, count // 2, "edge"), count)


def _frames(samples: Floats) -> Floats:
    return samples[: len(samples) // _FRAME * _FRAME].reshape(-1, _FRAME)


def _levels(frames: Floats) -> Floats:
    return np.asarray(10 * np.log10(frames.var(axis=1) + 1e-12), np.float32)
