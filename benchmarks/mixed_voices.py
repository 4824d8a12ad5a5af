"""How many words of real mixed speech go to the voice of their own language.

    python -m benchmarks.mixed_voices miami.csv.gz [--errors]

The file has the columns recording, mixed, text and languages, with a tag for each word. Nothing is trained on it.
The thresholds in `stretches.py` were set on every fourth recording, which is reported apart.
"""

import argparse
import csv
import gzip
from collections import Counter
from itertools import pairwise

import numpy as np

from aac_app.speech.study.learning import with_interval
from aac_app.voice.spoken.stretches import stretches
from aac_app.voice.text import sentences
from benchmarks.recordings import shown

TUNING_STEP = 4


def voices_for(text):
    """The language of the voice that each word is given to, as the speaker cuts a message."""
    return [part.language for piece in sentences(text) for part in stretches(piece) for _ in part.text.split()]


def tagged(row):
    words = zip(row["text"].split(), row["languages"].split(), voices_for(row["text"]), strict=True)
    return [(word, tag, voice) for word, tag, voice in words if tag in ("en", "es")]


def switches(languages):
    return sum(one != other for one, other in pairwise(languages))


def report(name, rows):
    right, total, majority, made, real = Counter(), Counter(), 0, 0, 0
    for row in rows:
        words = tagged(row)
        right[row["recording"]] += sum(tag == voice for _, tag, voice in words)
        total[row["recording"]] += len(words)
        majority += max(Counter(tag for _, tag, _ in words).values(), default=0)
        made += switches([voice for *_, voice in words])
        real += switches([tag for _, tag, _ in words])
    hits, words = (np.array([counts[recording] for recording in total]) for counts in (right, total))
    score = with_interval(lambda drawn: hits[drawn].sum() / words[drawn].sum(), list(total))
    print(
        f"{name}: {shown(score, '.1%')} of {total.total():,} words, "
        f"{len(rows):,} utterances, {len(total)} recordings. The best single voice for each: "
        f"{majority / total.total():.1%}. Switches made {made:,}, real {real:,}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("--errors", action="store_true", help="show only the tuning part, with its commonest errors")
    options = parser.parse_args()
    with gzip.open(options.file, "rt", encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    tuning = set(sorted({row["recording"] for row in rows})[::TUNING_STEP])
    mixed = [row for row in rows if row["mixed"] == "1"]
    seen = [row for row in mixed if row["recording"] in tuning]
    report("Mixed, tuning part", seen)
    if options.errors:
        print(Counter((word, tag) for row in seen for word, tag, voice in tagged(row) if tag != voice).most_common(90))
        return
    report("Mixed, held out", [row for row in mixed if row["recording"] not in tuning])
    report("Mixed, all", mixed)
    report("Spanish only, held out", [row for row in rows if row["mixed"] == "0" and row["recording"] not in tuning])


if __name__ == "__main__":
    main()
