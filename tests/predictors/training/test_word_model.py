import gzip
import json
import math
import os
import random
import subprocess
import sys

import pytest

from assets import ASSETS
from predictors.ngram.model import NgramModel
from predictors.requests import PredictorError
from predictors.training.corpus import Dialogue, find_corpora, read_conversations
from predictors.words.text import START_ID, tokenise

CARE = ASSETS / "corpora" / "care_dialogues.txt"


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """Two corpora, mixed and pruned, as the shipped model is."""
    folder = tmp_path_factory.mktemp("trained")
    sources = [CARE, ASSETS / "corpora" / "care_sentences.txt"]
    flags = ["--out", folder, "--arpa", folder / "model.arpa", "--max-ngrams", "9000", "--topic-order", "3"]
    subprocess.run([sys.executable, "-m", "aac_app", "train", "words", *sources, *flags], check=True)
    return folder


@pytest.fixture
def kenlm():
    if os.environ.get("CI") and sys.version_info < (3, 13):
        return __import__("kenlm")
    return pytest.importorskip("kenlm")


def histories(model):
    ids = {word.lower(): index for index, word in enumerate(model.words)}
    rng = random.Random(0)
    for line in rng.sample(CARE.read_text().strip().split("\n"), 60):
        words = [ids.get(token.lower(), 0) for token in tokenise(line)]
        yield [START_ID, *words]
        yield [START_ID, *rng.sample(words, len(words))]


def test_probabilities_sum_to_one_and_both_ways_of_asking_agree(trained):
    model = NgramModel.load(trained)
    for history in histories(model):
        probabilities = model.distribution(history[:-1])
        assert probabilities.sum() == pytest.approx(1, abs=0.01)
        assert math.log(probabilities[history[-1]]) == pytest.approx(
            model.log_prob(history[:-1], history[-1]), abs=1e-4
        )


def test_kenlm_reads_the_same_probabilities_from_the_arpa_file(trained, kenlm):
    model, theirs = NgramModel.load(trained), kenlm.Model(str(trained / "model.arpa"))
    lengths = set()
    for history in histories(model):
        scores = theirs.full_scores(" ".join(model.words[word] for word in history[1:]), eos=False)
        for at, (log10, length, _) in enumerate(scores, 1):
            assert model.log_prob(history[:at], history[at]) == pytest.approx(log10 * math.log(10), abs=1e-3)
            lengths.add(length)
    assert lengths == {1, 2, 3, 4}


def test_the_kenlm_predictor_offers_the_listed_words(trained, kenlm, asker, tmp_path):
    (tmp_path / "words.txt").write_text("you\nyour\nyes\nwater\nnot-in-the-model\n")
    predictor = asker("kenlm", kenlm_model=str(trained / "model.arpa"), kenlm_words=str(tmp_path / "words.txt"))
    assert predictor.words("Thank ")[0] == "you"
    assert predictor.words("I want some wa") == ["water"]


def test_a_missing_kenlm_model_is_set_aside_by_name(kenlm, asker):
    predictor = asker("ngram", "kenlm", kenlm_model="nowhere.arpa", kenlm_words="nowhere.txt")
    assert "nowhere.arpa" in predictor.engine.faults[0] and "you" in predictor.words("Thank ")


def test_a_trained_folder_replaces_the_shipped_model(trained, asker):
    own = asker("ngram", ngram_folder=str(trained))
    assert "you" in own.words("Thank ", context=["Here is your blanket."]) and "Yankees" not in own.words("Yank")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_reads_the_same_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "a.TXT").write_bytes("\r\nHola, señor Muñoz\r\nHi \r\n \r\n\r\nBye\r\n".encode(encoding))
    expected = [Dialogue(("Hola, señor Muñoz", "Hi")), Dialogue(("Bye",))]
    assert list(read_conversations(tmp_path / "a.TXT")) == expected


def test_a_folder_gives_a_corpus_for_each_json_file_and_one_for_its_text_files(tmp_path):
    folder = tmp_path / "letters"
    folder.mkdir()
    (folder / "chat.jsonl.gz").write_bytes(gzip.compress(json.dumps({"turns": ["Hi"], "topic": "x"}).encode()))
    for name in "a.txt", "b.txt", "picture.png":
        (folder / name).write_text(name)
    found = {name: [each.turns for each in corpus] for name, corpus in find_corpora([folder]).items()}
    assert found == {"chat": [("Hi",)], "letters": [("a.txt",), ("b.txt",)]}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jsonl", '{"turns": []}\n{oops', "line 2"),
        ("a.jsonl", '{"text": "Hi"}', "turns"),
        ("a.jsonl.gz", "x", "gzip"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(PredictorError, match=cause):
        list(read_conversations(tmp_path / name))
