"""How often a slip or a spoiled recording is noticed, and how often an untouched one is faulted.

    python -m benchmarks.diary.slips FOLDER [--first 40] [--untouched-only]

The faults are simulated: the text is changed, or the sound is. Other voices are the same set's other speakers.
"""

import argparse
from collections import Counter, defaultdict

import numpy as np

from aac_app.audio.sound import Sound
from aac_app.audio.turns import RATE
from aac_app.composer.recording import PAUSE_S
from aac_app.speech.measures.measurer import Measurer
from benchmarks.recordings import rows_of, share, sound_of

measurer, random = Measurer(), np.random.default_rng(0)


def text_faults(words, others):
    at, other = random.integers(1, len(words)), random.choice([word for word in others if word not in words])
    yield "a word skipped", [*words[:at], other, *words[at:]]
    yield "a word misread", [*words[:at], other, *words[at + 1 :]]
    yield "a word added", [*words[:at], *words[at + 1 :]]
    yield "another text", others


def sound_faults(samples, other):
    loudness = samples.std()
    yield "clipped", 4 * samples / abs(samples).max()
    yield "hiss 10 dB down", samples + random.normal(0, loudness / 10**0.5, len(samples))
    yield "another voice after it", np.concatenate([samples, other[: 2 * RATE] * loudness / other.std()])
    recorded = np.pad(samples, round(PAUSE_S * RATE))  # a check keeps this much of the room on each side
    yield "another voice over it, 6 dB down", recorded + np.resize(other, len(recorded)) * loudness / other.std() / 2
    yield "another voice only under its words", samples + np.resize(other, len(samples)) * loudness / other.std() / 2


def main(folder, first, untouched_only):
    rows = rows_of(folder)[first:]
    noticed, spoiled, kinds = defaultdict(list), defaultdict(list), defaultdict(Counter)

    def note(fault, sound, text):
        result = measurer.measure("sentence", sound, text)
        noticed[fault].append(bool(result.problems))
        spoiled[fault].append(not result.is_usable)
        kinds[fault].update({problem.kind for problem in result.problems})

    for number, row in enumerate(rows):
        sound, other = sound_of(row), rows[(number + 7) % len(rows)]
        note("untouched", sound, row["text"])
        if untouched_only:
            continue
        for fault, words in text_faults(row["text"].split(), other["text"].split()):
            note(fault, sound, " ".join(words))
        for fault, samples in sound_faults(sound.samples(), sound_of(other).samples()) if number % 2 else ():
            note(fault, Sound.from_samples(samples, RATE), row["text"])
    for fault in noticed:
        print(f"{fault}: noticed {share(noticed[fault])}, no figures {share(spoiled[fault])}", dict(kinds[fault]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("folder")
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--untouched-only", action="store_true")
    main(**vars(parser.parse_args()))
