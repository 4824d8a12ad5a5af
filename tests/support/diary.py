"""Made-up voices, and diaries of made-up checks."""

import time

import numpy as np
from scipy.signal import lfilter

from aac_app.audio.sound import Sound
from aac_app.audio.turns import RATE
from aac_app.speech.measures.results import Measurement, Word

DAY = 86_400


def vowel(seconds, pitch=120, jitter=0.004, shimmer=0.03, breath=0.002):
    """Pulses of uneven timing and strength, through the formants of “ah”."""
    random, count = np.random.default_rng(0), int(seconds * pitch) + 2
    starts = np.cumsum([0, *(1 + jitter * random.normal(size=count)) / pitch])
    cycles = np.interp(np.arange(int(seconds * RATE)) / RATE, starts, np.arange(count + 1))
    strengths = (1 + shimmer * random.normal(size=count + 1))[cycles.astype(int)]
    samples = strengths * sum(np.sin(2 * np.pi * k * (cycles - 0.2)) / k for k in range(1, 3500 // pitch))
    for hertz in 700, 1200:
        samples = lfilter([1], [1, -1.9 * np.cos(2 * np.pi * hertz / RATE), 0.95**2], samples)
    return 0.4 * samples / abs(samples).max() + random.normal(0, breath, len(samples))


def in_a_room(*parts, noise=0.0005):
    """A number among the parts is that many seconds of silence."""
    samples = np.concatenate([np.zeros(int(part * RATE)) if np.isscalar(part) else part for part in (0.5, *parts, 0.5)])
    return Sound.from_samples(samples + np.random.default_rng(1).normal(0, noise, len(samples)), RATE)


def add_check(profile, days_ago, rate, vowel_seconds=12.0):
    at, check = time.time() - days_ago * DAY, f"check {days_ago}"
    words = Word("=Good", 0.5, 0.9, percentile=97), Word('"night".', 1.3, 1.7, dropped=True)
    passage = Measurement("passage", 2.2, {"words_per_minute": rate}, (), words, ((0.9, 1.3),), "good nigh")
    flac = in_a_room(vowel(0.4, 100 + days_ago % 701), 0.4, vowel(0.4)).encode()
    profile.diary.add(check, "passage", '=Good "night".', flac, passage.to_json(), at)
    held = Measurement("vowel", 2.2, {"vowel_seconds": vowel_seconds})
    profile.diary.add(check, "vowel", "Aaah", flac, held.to_json(), at + 60)
