"""Dropped final t and d against experts' marks, and word lengths as percentiles against seconds.

python -m benchmarks.diary.words stops FINAL_TD
python -m benchmarks.diary.words lengths LIBRISPEECH ARCTIC_SLT
"""

import sys
from collections import defaultdict

import numpy as np
from scipy.stats import rankdata
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from aac_app.speech.measures import norms
from aac_app.speech.measures.clarity import STOP_DOUBT, stop_doubt
from aac_app.speech.measures.script import tokens
from aac_app.speech.study.learning import auc, rank_correlation, with_interval
from benchmarks.diary.norms import aligned, timed_words
from benchmarks.recordings import reference_times, shown


def stops(folder):
    readings = aligned(folder)
    words = [alignment.words[int(row["word_index"])] for row, alignment in readings]
    wrong = np.array([int(row["wrong_or_missed"]) for row, _ in readings])
    speakers, doubts = [row["speaker"] for row, _ in readings], np.array(list(map(stop_doubt, words)))
    features = [
        [doubt, word.lacks_stop, *(word.chances[-1:] or [-20]), np.mean(word.chances or [-20]), np.diff(word.span)[0]]
        for word, doubt in zip(words, doubts, strict=True)
    ]
    trees = GradientBoostingClassifier(max_depth=2, n_estimators=50, random_state=0)
    chances = cross_val_predict(trees, features, wrong, groups=speakers, cv=GroupKFold(10), method="predict_proba")
    learned = chances[:, 1]

    def report(name, scores, says):
        area = with_interval(lambda rows: auc(wrong[rows], scores[rows]), speakers)
        right = with_interval(lambda rows: np.mean(says[rows] == wrong[rows]), speakers)
        print(
            f"{name}: AUC {shown(area)}, right {shown(right)}; "
            f"found {says[wrong == 1].mean():.2f}, false {says[wrong == 0].mean():.2f}"
        )

    alone = np.array([word.lacks_stop for word in words])
    print(f"{len(words)} words by {len(set(speakers))} speakers")
    report("alignment with the stop optional", alone, alone)
    report("the diary's rule", doubts, doubts > STOP_DOUBT)
    report("boosted trees", learned, learned > 0.5)


def percentiles(words, fewest):
    """Of the words that come often enough: their places in `words`, and each one's percentile among its own kind."""
    places = defaultdict(list)
    for at, (token, *_) in enumerate(words):
        places[token.letters].append(at)
    common = [each for each in places.values() if len(each) >= fewest]
    ranks = [100 * (rankdata([words[at][1] for at in each]) - 0.5) / len(each) for each in common]
    return [words[at] for each in common for at in each], np.concatenate(ranks)


def context(words, at):
    """What the text and its pauses tell of a word: its length in sounds, the pauses beside it, and its neighbours'."""
    (token, _, pause), before, after = words[at], words[at - 1], words[(at + 1) % len(words)]
    return [*norms.length_features(token, pause), before[2], after[2], len(before[0].letters), len(after[0].letters)]


def with_context(words):
    return [(*word, context(words, at)) for at, word in enumerate(words)]


def lengths(training, testing):
    learned = with_context([word for _, alignment in aligned(training) for word in timed_words(alignment)])
    tested, sentences = [], []
    for prompt, words in reference_times(testing).items():
        starts = [*(start for _, start, _ in words[1:]), np.inf]
        for (text, start, end), following in zip(words, starts, strict=True):
            tested.append((tokens(text)[0], end - start, following - end >= 0.25))
            sentences.append(prompt)
    tested, truth = percentiles([(*word, each) for word, each in zip(with_context(tested), sentences, strict=True)], 10)
    sentences = [word[4] for word in tested]
    common, ranks = percentiles(learned, 3)

    def report(name, scores):
        scores = np.array(scores)
        print(f"{name}: {shown(with_interval(lambda rows: rank_correlation(truth[rows], scores[rows]), sentences))}")

    print(f"rank correlation with a token's true percentile, {len(tested)} tokens in {len(set(sentences))} sentences")
    report("measured, the diary's percentile", [norms.length_percentile(*word[:3]) for word in tested])
    report("measured, seconds", [word[1] for word in tested])
    for name, words, target in ("percentiles", common, ranks), ("seconds", learned, [word[1] for word in learned]):
        model = LinearRegression().fit([word[3] for word in words], target)
        report(f"predicted from the text, trained on {name}", model.predict([word[3] for word in tested]))


if __name__ == "__main__":
    {"stops": stops, "lengths": lengths}[sys.argv[1]](*sys.argv[2:])
