"""Trains the word model: an n-gram mixture of corpora, and their topics."""

import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress, count
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from predictors.ngram.model import NgramModel
from predictors.ngram.replies import Replies
from predictors.ngram.topics import Topics
from predictors.requests import PredictorError
from predictors.training.corpus import Dialogue
from predictors.training.kneser_ney import KneserNey, fit_weights, mix
from predictors.training.vocabulary import Evidence, Vocabulary
from predictors.words.text import END, SENTENCE_MARKS, SPECIAL, START, UNKNOWN_ID, tokenise

_NAME_SURPLUS = 8  # how many times its general frequency a name may have in one corpus
_MIN_TOPIC_TOKENS = 30
_MIN_WEIGHT = 0.02


@dataclass(frozen=True)
class Recipe:
    order: int = 4
    max_words: int = 50_000
    max_ngrams: int = 2_500_000
    topics: Literal["documents", "labels", "none"] = "documents"
    topic_order: int = 1
    like: frozenset[str] = frozenset()
    """The corpora whose held-out text sets every corpus's weight; empty for all."""
    dictionary: frozenset[str] = frozenset()
    frequencies: Mapping[str, float] | None = None


@dataclass(frozen=True)
class WordModel:
    ngrams: NgramModel
    topics: Topics | None
    replies: Replies | None
    weights: Mapping[str, float]

    def save(self, folder: Path) -> None:
        self.ngrams.save(folder)
        for stale in [*folder.glob("topics*.npy"), *folder.glob("replies.*.npy")]:
            stale.unlink()
        for part in self.topics, self.replies:
            if part:
                part.save(folder)


@dataclass
class _Corpus:
    tokens: NDArray[Any]
    held_out: NDArray[np.bool_]
    topics: NDArray[np.int32]
    replies: Sequence[int]
    """Where each turn but a conversation's first begins."""


def train_words(
    corpora: Mapping[str, Iterable[Dialogue]], recipe: Recipe, report: Callable[[str], None] = lambda step: None
) -> WordModel:
    """`report` is told each step as it starts: two for each corpus, and four more."""
    written: defaultdict[str, int] = defaultdict(count().__next__)
    topic_numbers: defaultdict[object, int] = defaultdict(count().__next__)
    read = {}
    for name, conversations in corpora.items():
        report(f"Reading {name}")
        read[name] = _read(name, conversations, recipe, written, topic_numbers)
    report("Choosing words")
    vocabulary = Vocabulary(_evidence(read, list(written), recipe), recipe.max_words)
    if len(vocabulary.words) == len(SPECIAL):
        raise PredictorError("There are no words to train on.")
    ids = np.array([vocabulary.id_of(token) for token in written], np.uint16)
    for corpus in read.values():
        corpus.tokens = ids[corpus.tokens]
        if recipe.frequencies:
            thin_names(corpus.tokens, vocabulary.words, _NAME_SURPLUS * vocabulary.prior)

    def smoothed(names: Sequence[str], *, whole: bool) -> KneserNey:
        tokens = [read[name].tokens[whole | ~read[name].held_out] for name in names]
        return KneserNey(np.concatenate(tokens), recipe.order, vocabulary.prior)

    models: dict[tuple[str, ...], KneserNey] = {}
    for name in read:
        report(f"Counting {name}")
        models[name,] = smoothed([name], whole=False)
    report("Weighing the corpora")
    held_out = np.concatenate([read[name].tokens[read[name].held_out] for name in recipe.like or read])
    sizes = np.array([len(corpus.tokens) for corpus in read.values()])
    is_close = fit_weights(list(models.values()), held_out) > sizes / sizes.sum()
    # Corpora smoothed together know longer n-grams than any does alone.
    for pool in tuple(compress(read, is_close)), tuple(read):
        if pool and pool not in models:
            models[pool] = smoothed(pool, whole=False)
    weights = dict(zip(models, fit_weights(list(models.values()), held_out), strict=True))
    weights = {pool: weight for pool, weight in weights.items() if weight > _MIN_WEIGHT or len(pool) == len(read)}
    models.clear()
    report("Mixing")
    shares = np.array(list(weights.values())) / sum(weights.values())
    ngrams = mix([smoothed(pool, whole=True) for pool in weights], shares, recipe.max_ngrams).to_model(vocabulary.words)
    report("Counting topics and replies")
    topics, replies = _count_topics(list(read.values()), recipe), Replies.count(_replies(read, recipe))
    return WordModel(ngrams, topics, replies, dict(zip(map(" + ".join, weights), shares, strict=True)))


def _read(
    name: str,
    conversations: Iterable[Dialogue],
    recipe: Recipe,
    written: Mapping[str, int],
    topic_numbers: Mapping[object, int],
) -> _Corpus:
    tokens, sizes, held_out, topics = array("i"), [], [], []
    replies = array("i")
    for number, conversation in enumerate(conversations):
        before = len(tokens)
        for turn in filter(str.strip, conversation.turns):
            replies.extend([len(tokens)] * (len(tokens) > before))
            for line in turn.splitlines():
                tokens.extend(map(written.__getitem__, (START, *tokenise(line), END)))
        sizes.append(len(tokens) - before)
        held_out.append(conversation.held_out)
        if recipe.topics == "labels":
            topics.append(topic_numbers[conversation.topic or name])
        else:
            topics.append(topic_numbers[name, number] if sizes[-1] >= _MIN_TOPIC_TOKENS else -1)
    each = np.array(sizes, int)
    return _Corpus(
        tokens=np.array(tokens, np.int32),
        held_out=np.repeat(np.array(held_out, bool), each),
        topics=np.repeat(np.array(topics, np.int32), each),
        replies=replies,
    )


def _evidence(read: Mapping[str, _Corpus], written: Sequence[str], recipe: Recipe) -> Evidence:
    def counts(tokens: NDArray[Any]) -> Counter[str]:
        return Counter({written[index]: int(n) for index, n in enumerate(np.bincount(tokens)) if n})

    tokens = np.concatenate([corpus.tokens for corpus in read.values()])
    opens = np.array([token in (START, *SENTENCE_MARKS) for token in written], bool)
    trusted = frozenset(token.lower() for name in recipe.like for token in counts(read[name].tokens))
    inside = counts(tokens[1:][~opens[tokens[:-1]]])
    return Evidence(counts(tokens), inside, trusted, recipe.frequencies or {}, recipe.dictionary)


def thin_names(tokens: NDArray[Any], words: Sequence[str], frequencies: NDArray[Any]) -> None:
    """Hide most uses of a name that one corpus leans on, so that "Tom" does not become a top suggestion."""
    counts = np.bincount(tokens, minlength=len(words))
    is_name = np.array([word[0].isupper() and word.partition("'")[0] not in ("I", "OK") for word in words])
    allowed = np.where(is_name, 50 + frequencies * len(tokens), np.inf)
    tokens[np.random.default_rng(0).random(len(tokens)) * counts[tokens] > allowed[tokens]] = UNKNOWN_ID


def _count_topics(corpora: Sequence[_Corpus], recipe: Recipe) -> Topics | None:
    tokens = np.concatenate([corpus.tokens for corpus in corpora])
    topics = np.concatenate([corpus.topics for corpus in corpora])
    if recipe.topics == "none" or topics.max() < 1:
        return None
    keep = topics >= 0
    if recipe.topic_order == 1:  # the commonest words would be half of the table, and tell no topic from another
        keep &= np.bincount(tokens)[tokens] < max(1000, len(tokens) / 2000)
    return Topics.count(tokens[keep], topics[keep], recipe.topic_order)


def _replies(read: Mapping[str, _Corpus], recipe: Recipe) -> Iterator[tuple[Sequence[int], int, bool]]:
    for name, corpus in read.items():
        for at in corpus.replies:
            yield corpus.tokens[max(0, at - 40) : at - 1].tolist(), corpus.tokens[at + 1], name in (recipe.like or read)


def write_arpa(model: NgramModel, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write("\\data\\\n")
        file.writelines(f"ngram {order}={len(level.words)}\n" for order, level in enumerate(model.levels, 1))
        contexts = [""] * len(model.words)
        for order, level in enumerate(model.levels, 1):
            grams = [context + model.words[word] for context, word in zip(contexts, level.words.tolist(), strict=True)]
            log_probs, backoffs = ((x.astype(float) / math.log(10)).tolist() for x in (level.log_probs, level.backoffs))
            file.write(f"\n\\{order}-grams:\n")
            for row, gram in enumerate(grams):
                file.write(f"{log_probs[row]:.6f}\t{gram}" + (f"\t{backoffs[row]:.6f}\n" if backoffs else "\n"))
            contexts = [f"{grams[row]} " for row, n in enumerate(np.diff(level.children).tolist()) for _ in range(n)]
        file.write("\n\\end\\\n")
