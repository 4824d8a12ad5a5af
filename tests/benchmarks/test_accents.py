import numpy as np
import pytest

from assets import ASSETS
from benchmarks.accents.ctc import SYMBOLS, Reader, align, word_confidences
from benchmarks.accents.merging import fine_merge, vote
from benchmarks.accents.scoring import percent
from predictors.ngram.model import NgramModel


@pytest.fixture(scope="module")
def read():
    reader = Reader(NgramModel.load(ASSETS / "words" / "en"))
    return lambda frames: " ".join(reader.read(frames))


def frames_of(text, doubts=None):
    """A frame for each symbol. `doubts` gives some frames a rival symbol and its chance."""
    frames = np.eye(len(SYMBOLS))[[SYMBOLS.index(symbol) for symbol in text]]
    for at, (rival, chance) in (doubts or {}).items():
        frames[at] *= 1 - chance
        frames[at, SYMBOLS.index(rival)] = chance
    return frames


def test_alignment_gives_each_frame_its_symbol_and_word():
    symbols, owners = align(frames_of("_aal_l  i_n"), ["all", "in"])
    assert "".join(SYMBOLS[symbol] for symbol in symbols) == "_aal_l  i_n"
    assert owners[symbols > 1].tolist() == [0, 0, 0, 0, 1, 1]
    assert align(frames_of("all"), ["all"]) is None  # a double letter needs a blank between
    assert word_confidences(frames_of("a cat", {2: ("b", 0.25)}), ["a", "cat"]) == [1, 0.75]


def test_the_word_model_settles_a_close_call_but_not_a_clear_one(read):
    assert read(frames_of("thank yoo_", {8: ("u", 0.3)})) == "thank you"
    assert read(frames_of("_ thh_ank  zol_lo")) == "thank zollo"
    assert read(frames_of("___")) == ""


@pytest.mark.parametrize(
    ("local_chance", "confidence", "expected"),
    [(1e-6, 0.95, "my cat"), (1e-6, 0.02, "my hat"), (1e-12, 0.95, "my hat")],
    ids=["a sure word wins", "an unsure word loses", "a letter that was ruled out loses"],
)
def test_fine_merge(read, local_chance, confidence, expected):
    frames = frames_of("_my hat_", {4: ("c", local_chance)})
    merged = fine_merge(frames, [("my", 0.5), ("cat", confidence)])
    assert read(merged) == expected
    assert np.allclose(merged.sum(1), 1)
    assert np.array_equal(np.delete(merged, 4, 0), np.delete(frames, 4, 0))


def test_fine_merge_leaves_the_frames_alone_without_a_transcript_that_fits():
    frames = frames_of("no")
    assert fine_merge(frames, []) is frames
    assert fine_merge(frames, [("nothing", 1)]) is frames


def test_voting_takes_the_surer_word_and_drops_an_unsure_extra_one():
    first = [("um", 0.2), ("i", 0.9), ("need", 0.4), ("my", 0.9), ("hat", 0.8)]
    second = [("i", 0.1), ("knead", 0.3), ("my", 0.9), ("cat", 0.9), ("now", 0.9)]
    assert vote(first, second) == vote(second, first) == ["i", "need", "my", "cat", "now"]


def test_more_readings_of_the_same_sentences_do_not_narrow_the_interval():
    changes, lengths, sentences = [-2, 0, 1, -1, 0, -3], [10] * 6, list("abcdef")
    score = percent(changes, lengths, sentences)
    assert score.low < score.value < score.high
    assert percent(changes * 4, lengths * 4, sentences * 4) == pytest.approx(score)
