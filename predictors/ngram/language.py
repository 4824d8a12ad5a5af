"""One language's n-gram model, topics and recurrent network, in the lexicon's numbering."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from predictors.arrays import Floats, Ids
from predictors.ngram.model import NgramModel
from predictors.ngram.recurrent import Recurrent, Sentence
from predictors.ngram.replies import Replies
from predictors.ngram.topics import Topics
from predictors.words.lexicon import Lexicon
from predictors.words.text import SENTENCE_MARKS, SPECIAL, START_ID, UNKNOWN_ID

_TOPIC_DOUBT = 3000.0  # in words: a topic with less text than this says little
_FOLLOWER_DOUBT = 60.0
_BEFORE_A_SENTENCE = frozenset([START_ID, *map(SPECIAL.index, SENTENCE_MARKS)])


class Language:
    def __init__(self, folder: Path, lexicon: Lexicon) -> None:
        self.model = model = NgramModel.load(folder)
        self._topics, self._replies = Topics.load(folder), Replies.load(folder)
        self.network = Recurrent.load(folder, model.words, model.unigrams)
        self._heard: Sequence[int] = ()
        ids = lexicon.add(model.words)
        self._in_lexicon = None if ids == list(range(len(ids))) else np.array(ids)
        self._from_lexicon = dict(zip(ids, range(len(ids)), strict=True))
        self._weights: Floats | None = None
        self._lift: Floats | None = None

    def steer(self, cache: Mapping[int, float], heard: Sequence[int]) -> None:
        """Follow a conversation whose words have these weights. `heard` is the turn to be answered, if any."""
        self._heard = self._own(heard)
        self._weights = self._lift = None
        if self._topics and cache:
            known = {self._from_lexicon[word]: weight for word, weight in cache.items() if word in self._from_lexicon}
            self._weights = self._topics.likeness(known)
            counts = self._topics.word_counts(self._weights, len(self.model.words))
            expected = self._shares_in_all_topics
            doubt = expected * _TOPIC_DOUBT + 0.05
            self._lift = (counts + doubt) / (expected * counts.sum() + doubt)

    def prepare(self, histories: Sequence[Sequence[int]]) -> None:
        """The distributions after these are about to be asked for."""
        if self.network:
            self.network.prepare(map(self._sentence, histories))

    def distribution(self, history: Sequence[int], size: int) -> Floats:
        own = self._own(history[1 - self.model.order :])
        if self.network:
            sentence = self._sentence(history)
            probabilities = self._blended(self.model.distribution(sentence), self.network.distribution(sentence))
        else:
            probabilities = self.model.distribution(own)
        if self._replies and self._heard and own == [START_ID]:
            self._replies.adapt(probabilities, self._heard)
        if self._topics and self._weights is not None and self._lift is not None:
            probabilities *= self._lift
            probabilities *= 1 / probabilities.sum()
            self._topics.adapt(probabilities, own, self._weights, _FOLLOWER_DOUBT)
        return self.in_lexicon(probabilities, size)

    def probability(self, history: Sequence[int], word: int) -> float:
        """Zero for a word that this language lacks."""
        own = self._from_lexicon.get(word)
        return 0.0 if own is None else float(np.exp(self.model.log_prob(self._own(history), own)))

    def in_lexicon(self, values: Floats, size: int) -> Floats:
        spread = np.zeros(size, np.float32)
        spread[slice(len(values)) if self._in_lexicon is None else self._in_lexicon] = values
        return spread

    def _blended(self, counted: Floats, modelled: Floats) -> Floats:
        """A geometric mean, in which the network has three quarters of the say.

        It may not raise a name, since it learns by heart the few that its text leans on, such as "Boston".
        """
        blend: Floats = np.sqrt(modelled * np.sqrt(counted * modelled))
        blend *= 1 / blend.sum()
        blend[self._names] = np.minimum(blend[self._names], counted[self._names])
        return blend

    @cached_property
    def _shares_in_all_topics(self) -> Floats:
        assert self._topics
        counts = self._topics.word_counts(np.ones(self._topics.size, np.float32), len(self.model.words))
        return counts / max(1, counts.sum())

    @cached_property
    def _names(self) -> Ids:
        return np.flatnonzero([word[0].isupper() for word in self.model.words])

    def _sentence(self, history: Sequence[int]) -> Sentence:
        """The network was trained on sentences one at a time."""
        start = next((at for at in range(len(history), 0, -1) if history[at - 1] in _BEFORE_A_SENTENCE), 0)
        return START_ID, *self._own(history[start:])

    def _own(self, history: Sequence[int]) -> list[int]:
        return [self._from_lexicon.get(word, UNKNOWN_ID) for word in history]
