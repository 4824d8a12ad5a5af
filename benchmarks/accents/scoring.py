"""Word errors, and whether two methods differ by more than the choice of sentences explains."""

import numpy as np

from aac_app.speech.study.learning import with_interval
from benchmarks.recordings import shown, word_errors, words


def percent(counts, totals, sentences):
    """With its 95% interval, for which all the readings of a sentence are drawn together."""
    counts, totals = np.array(counts), np.array(totals)
    return with_interval(lambda rows: 100 * counts[rows].sum() / totals[rows].sum(), sentences)


def report(title, recordings, heard, comparisons):
    """`heard` has each method's texts. `comparisons` are pairs of a method and its control."""
    lengths = np.array([len(words(recording.text)) for recording in recordings])
    speakers = np.array([recording.speaker for recording in recordings])
    sentences = [recording.text for recording in recordings]
    errors = {method: np.array(list(map(word_errors, sentences, texts))) for method, texts in heard.items()}
    print(f"\n{title}: word errors in %, of {lengths.sum()} words in {len(recordings)} recordings")
    for method, counts in errors.items():
        each = (
            f"{who} {100 * counts[speakers == who].sum() / lengths[speakers == who].sum():.1f}"
            for who in np.unique(speakers)
        )
        print(f"  {method:32}{100 * counts.sum() / lengths.sum():5.1f}   ({', '.join(each)})")
    for method, control in comparisons:
        change = percent(errors[method] - errors[control], lengths, sentences)
        print(f"  {method} against {control}: {shown(change, '+.1f')}")
