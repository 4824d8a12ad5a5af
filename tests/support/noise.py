"""Synthetic sounds of a room in which nobody is talking."""

import numpy as np

from aac_app.audio.alerts import alarm_sound, click_sound
from aac_app.audio.sound import Sound
from aac_app.audio.turns import RATE


def noises(seconds):
    """Ten kinds, of equal length."""
    random = np.random.default_rng(0)
    time = np.arange(int(seconds * RATE / 10)) / RATE

    def noise(slope):
        spectrum = np.fft.rfft(random.normal(size=len(time)))
        shaped = np.fft.irfft(spectrum / np.maximum(np.fft.rfftfreq(len(time), 1 / RATE), 20) ** slope, len(time))
        return shaped / shaped.std()

    kinds = {
        "silence": 0 * time,
        "faint hiss": 0.002 * noise(0),
        "loud hiss": 0.2 * noise(0),
        "fan": 0.1 * noise(0.5),
        "traffic": 0.2 * noise(1),
        "mains hum": sum(0.1 / n * np.sin(2 * np.pi * 50 * n * time) for n in range(1, 8)),
        "ventilator": 0.15 * noise(0.5) * np.sin(np.pi * time / 4) ** 4,
        "knocks": 0.5 * noise(0.7) * np.exp(-(time % 1.3) / 0.03),
        "clicks": np.resize(np.pad(click_sound().samples(RATE), (0, RATE // 2)), len(time)),
        "alarm": np.resize(alarm_sound().samples(RATE), len(time)),
    }
    return [Sound.from_samples(samples, RATE) for samples in kinds.values()]
