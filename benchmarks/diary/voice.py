"""Pitch, jitter, shimmer and noise of held vowels against Praat's, with its standard settings.

python -m benchmarks.diary.voice MINSK_ALS
"""

import sys

import numpy as np
import parselmouth
from parselmouth.praat import call

from aac_app.speech.measures.measurer import Measurer
from benchmarks.recordings import rows_of, share, sound_of

NAMES = "pitch_hz", "jitter_percent", "shimmer_percent", "harmonics_db"


def praat(sound):
    voice = parselmouth.Sound(sound.samples().astype(float), sound.rate)
    pulses = call(voice, "To PointProcess (periodic, cc)", 75, 600)
    return (
        call(voice.to_pitch(), "Get quantile", 0, 0, 0.5, "Hertz"),
        100 * call(pulses, "Get jitter (local)", 0, 0, 0.0001, 0.02, 1.3),
        100 * call([voice, pulses], "Get shimmer (local)", 0, 0, 0.0001, 0.02, 1.3, 1.6),
        call(voice.to_harmonicity_cc(), "Get mean", 0, 0),
    )


if __name__ == "__main__":
    sounds = list(map(sound_of, rows_of(sys.argv[1])))
    results = [Measurer().measure("vowel", sound) for sound in sounds]
    print(
        "measured:",
        share([result.is_usable for result in results]),
        [each.kind for r in results for each in r.problems],
    )
    pairs = [
        ([r.figures[name] for name in NAMES], praat(s)) for r, s in zip(results, sounds, strict=True) if r.is_usable
    ]
    for name, (own, theirs) in zip(NAMES, np.transpose(pairs, (2, 1, 0)), strict=True):
        print(f"{name}: r = {np.corrcoef(own, theirs)[0, 1]:.3f}, median difference {np.median(abs(own - theirs)):.3f}")
