"""Fits assets/clinic/speech_norms.json, and says how well its intelligibility score does on unseen speakers.

python -m benchmarks.diary.norms LIBRISPEECH SPEECHOCEAN [--write]
"""

import argparse
from collections import defaultdict

import msgspec
import numpy as np
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from aac_app.speech.measures import norms
from aac_app.speech.measures.measurer import Measurer
from aac_app.speech.measures.signal import FRAMES_PER_SECOND, PAUSE_FRAMES
from aac_app.speech.study.learning import rank_correlation, with_interval
from benchmarks.recordings import rows_of, shown, sound_of

SHRINKAGE, FEWEST_TOKENS = 2, 3


def aligned(folder):
    measurer = Measurer()
    return [(row, measurer.align(sound_of(row), row["text"])) for row in rows_of(folder)]


def timed_words(alignment):
    """Each word with its seconds, and whether a pause follows."""
    gaps = [end - start for start, end in alignment.gaps]
    for word, gap in zip(alignment.said, [*gaps, PAUSE_FRAMES], strict=False):
        yield word.token, (word.span[1] - word.span[0]) / FRAMES_PER_SECOND, gap >= PAUSE_FRAMES


def linear(model):
    return norms.Linear(model.coef_.round(4).tolist(), round(float(model.intercept_), 4))


def fit_lengths(readings):
    words = [word for _, alignment in readings for word in timed_words(alignment)]
    features = [norms.length_features(token, pause) for token, _, pause in words]
    lengths = np.log([seconds for _, seconds, _ in words])
    model, residuals = LinearRegression().fit(features, lengths), defaultdict(list)
    for (token, _, _), residual in zip(words, lengths - model.predict(features), strict=True):
        residuals[token.letters].append(float(residual))
    common = {word: each for word, each in sorted(residuals.items()) if len(each) >= FEWEST_TOKENS}
    offsets = {word: round(sum(each) / (len(each) + SHRINKAGE), 3) for word, each in common.items()}
    spread = np.std([residual - offsets.get(word, 0) for word, each in residuals.items() for residual in each])
    print(f"lengths of {len(words)} words")
    return linear(model), offsets, round(float(spread), 3)


def fit_accuracy(readings):
    features = [norms.accuracy_features(alignment) for _, alignment in readings]
    scores = np.array([float(row["accuracy"]) for row, _ in readings])
    speakers = [row["speaker"] for row, _ in readings]
    model = make_pipeline(StandardScaler(), Ridge(len(scores)))  # firm enough that every weight keeps its sign
    held_out = cross_val_predict(model, features, scores, groups=speakers, cv=GroupKFold(10))
    score = with_interval(lambda rows: rank_correlation(scores[rows], held_out[rows]), speakers)
    print(f"intelligibility score against the experts' accuracy, {len(scores)} sentences: {shown(score)}")
    shrunk = model.fit(features, scores).predict(features)
    restored = np.polyval(np.polyfit(shrunk, scores, 1), shrunk)  # to the experts' range
    return linear(LinearRegression().fit(features, restored))


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("librispeech")
    parser.add_argument("speechocean")
    parser.add_argument("--write", action="store_true")
    args = parser.parse_args()
    fitted = norms.Norms(*fit_lengths(aligned(args.librispeech)), fit_accuracy(aligned(args.speechocean)))
    if args.write:
        norms.NORMS_FILE.write_bytes(msgspec.json.encode(fitted) + b"\n")
