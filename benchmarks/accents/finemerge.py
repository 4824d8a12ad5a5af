"""FineMerge of a personal wav2vec2 with Whisper, against each alone and word voting."""

from functools import partial

from assets import ASSETS
from benchmarks.accents.ctc import Reader, word_confidences
from benchmarks.accents.letters import frames_before_and_after
from benchmarks.accents.merging import fine_merge, vote
from benchmarks.accents.personal import one_batch, plain, plain_small, texts
from benchmarks.accents.scoring import report
from benchmarks.recordings import words
from predictors.ngram.model import NgramModel


def transcript(hearing):
    pairs = zip(hearing.text.split(), hearing.confidences, strict=True)
    return [(word, confidence) for written, confidence in pairs for word in words(written)]


def study(corpus):
    read = Reader(NgramModel.load(ASSETS / "words" / "en")).read
    published, personal = [], []
    for who in corpus.tested:
        make = partial(frames_before_and_after, corpus.of(who, "enrol"), corpus.of(who, "eval"))
        before, after = corpus.kept(f"letters-{who}", make)
        published += before
        personal += after
    local = [read(frames) for frames in personal]
    voters = [
        list(zip(said, word_confidences(frames, said), strict=True))
        for frames, said in zip(personal, local, strict=True)
    ]
    alone = {
        "plain wav2vec2": [" ".join(read(frames)) for frames in published],
        "personal wav2vec2": list(map(" ".join, local)),
    }
    whispers = {"plain base": plain(corpus), "personal base": one_batch(corpus), "plain small": plain_small(corpus)}
    for kind, hearings in whispers.items():
        general = list(map(transcript, hearings))
        heard = alone | {
            "Whisper": texts(hearings),
            "voting": [" ".join(said) for said in map(vote, general, voters)],
            "FineMerge": [" ".join(read(frames)) for frames in map(fine_merge, personal, general)],
        }
        comparisons = [("FineMerge", control) for control in ("personal wav2vec2", "Whisper", "voting")]
        report(f"With Whisper, {kind}", corpus.of(corpus.tested, "eval"), heard, [*comparisons, ("voting", "Whisper")])
