"""Word edges against a reference, and pauses and rate in speech that is slowed to half speed.

python -m benchmarks.diary.alignment edges ARCTIC_SLT [--first 100 --count 100]
python -m benchmarks.diary.alignment pauses ARCTIC_SLT|LIBRISPEECH [--first 100 --count 40] [--join 5] [--vocoder]
"""

import argparse
from itertools import islice, pairwise

import numpy as np
import parselmouth
from parselmouth.praat import call
from scipy.signal import istft, stft

from aac_app.audio.sound import Sound
from aac_app.audio.turns import RATE
from aac_app.speech.measures.measurer import Measurer
from aac_app.speech.measures.signal import Signal
from benchmarks.recordings import reference_times, rows_of, share, sound_of

measurer = Measurer()


def with_times(folder, rows):
    """A set without word times gets Sayso's own, from the untouched recording."""
    known = reference_times(folder)
    for row in rows:
        if known:
            yield row["words"], sound_of(row), np.array([word[1:] for word in known[row["prompt"]]])
        else:
            words = measurer.measure("sentence", sound_of(row), row["text"]).words
            yield row["text"], sound_of(row), np.array([(word.start, word.end) for word in words])


def in_passages(clips, count):
    """Each of so many sentences, as the diary's passage is."""
    while group := list(islice(clips, count)):
        starts = np.cumsum([0, *(sound.seconds for _, sound, _ in group)])
        times = np.concatenate([times + start for (_, _, times), start in zip(group, starts, strict=False)])
        yield " ".join(text for text, _, _ in group), Sound(b"".join(sound.pcm for _, sound, _ in group), RATE), times


def edges(clips):
    errors, usable = [], []
    for text, sound, times in clips:
        result = measurer.measure("sentence", sound, text)
        usable.append(result.is_usable and all(word.end > word.start for word in result.words))
        errors += list(1000 * abs(np.array([(word.start, word.end) for word in result.words]) - times).ravel())
    for ms in 20, 50, 100:
        print(f"edges within {ms} ms: {share(np.array(errors) <= ms)}")
    print(f"median {np.median(errors):.0f} ms; clips with every word aligned: {share(usable)}")


def by_overlap_add(samples):
    parselmouth.praat.run("random_initializeWithSeedUnsafelyButPredictably(0)")
    return call(parselmouth.Sound(samples.astype(float), RATE), "Lengthen (overlap-add)", 75, 600, 2).values[0]


def by_vocoder(samples):
    """A phase vocoder, which smears the sound far more."""
    spectra = stft(samples, nperseg=1024, noverlap=768)[2]
    turns = np.repeat(np.diff(np.angle(spectra)), 2, axis=1)
    heights = np.array([np.interp(np.arange(turns.shape[1]) / 2, range(len(row)), abs(row)) for row in spectra])
    phases = np.angle(spectra[:, :1]) + turns.cumsum(axis=1)
    return istft(heights * np.exp(1j * phases), nperseg=1024, noverlap=768)[1]


def pauses(clips, slow):
    """Two a recording, of 0.3 to 1.5 s with a third at the shortest; of digital silence or hiss at the room's level."""
    random, found, errors, false, natural_gaps = np.random.default_rng(0), [], [], 0, 0
    for number, (text, sound, times) in enumerate(clips):
        samples, times, inserted = slow(sound.samples()), 2 * times, []
        hiss = 10 ** (Signal(samples).floor / 20) * (number % 2)
        for at in sorted(random.choice(len(times) - 1, min(2, len(times) - 1), replace=False)):
            start, seconds = (times[at, 1] + times[at + 1, 0]) / 2, max(0.3, random.uniform(-0.3, 1.5))
            samples = np.insert(samples, round(start * RATE), random.normal(0, hiss, round(seconds * RATE)))
            times[at + 1 :] += seconds
            inserted.append((start, start + seconds))
        result = measurer.measure("sentence", Sound.from_samples(samples, RATE), text)
        found += [
            any(min(end, to) - max(start, at) >= (end - start) / 2 for at, to in result.pauses)
            for start, end in inserted
        ]
        gaps = [(before[1], after[0]) for before, after in pairwise(times)]
        natural_gaps += sum(end - start < 0.02 for start, end in gaps)
        false += sum(
            not any(at < end and start < to for start, end in gaps if end - start >= 0.02) for at, to in result.pauses
        )
        true_rate = 60 * len(times) / (times[-1, 1] - times[0, 0])
        errors.append(100 * abs(result.figures.get("words_per_minute", 0) / true_rate - 1))
        if errors[-1] > 3:
            print(f"  {errors[-1]:.1f}% off: {text}", *(problem.message for problem in result.problems))
    print(f"pauses found: {share(found)}; false pauses at {false} of {natural_gaps} joins without one")
    print(f"rate within 3%: {share(np.array(errors) <= 3)}; mean error {np.mean(errors):.1f}%")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("what", choices=["edges", "pauses"])
    parser.add_argument("folder")
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--vocoder", action="store_true")
    parser.add_argument("--join", type=int, default=1, help="sentences in each recording")
    args = parser.parse_args()
    chosen = with_times(args.folder, rows_of(args.folder)[args.first : args.first + args.count])
    chosen = in_passages(chosen, args.join)
    edges(chosen) if args.what == "edges" else pauses(chosen, by_vocoder if args.vocoder else by_overlap_add)
