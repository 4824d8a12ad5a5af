"""What the user has said and written. Each conversation or document is a topic."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from predictors.arrays import Floats
from predictors.ngram.topics import Topics
from predictors.requests import Lesson
from predictors.words.lexicon import Lexicon
from predictors.words.text import END_ID, SENTENCE_MARKS, SPECIAL, START_ID, tokenise

_ORDER = 3
_RECENT_TOKENS = 4000
_OFF_TOPIC = 0.3  # the weight of the user's text on any other topic
_WORD_PULL = 0.35
_WORD_DOUBT = 1000.0
_NEW_WORD_USES = 500
_NEW_WORD_SHARE = 0.05
_FOLLOWER_DOUBT = 4.0
_MAX_WEIGHTED_ROWS = 200


class Personal:
    def __init__(self, lexicon: Lexicon, general: Floats) -> None:
        """`general` is each word's frequency in the language at large."""
        self._lexicon, self._general = lexicon, general
        self.forget()

    def forget(self) -> None:
        self._tokens, self._topic_of = np.zeros(0, np.int32), np.zeros(0, np.int32)
        self._topic_numbers: dict[str, int] = {}
        self._forms: Counter[tuple[int, str, bool]] = Counter()
        self._settled = 0
        self._parts: list[Topics] = []
        self._cache: Mapping[int, float] = {}
        self.new_words: dict[int, int] = {}
        """Rare words that were said twice, and when each was last said."""
        self.spellings: dict[int, str] = {}

    def learn(self, lessons: Sequence[Lesson]) -> list[int]:
        """Returns the lessons as word numbers."""
        tokens: list[int] = []
        topics: list[int] = []
        for lesson in lessons:
            for line in lesson.text.splitlines():
                tokens += [START_ID, *self._read(tokenise(line)), END_ID]
            topic = self._topic_numbers.setdefault(lesson.topic, len(self._topic_numbers))
            topics += [topic] * (len(tokens) - len(topics))
        if tokens:
            self._tokens, self._topic_of = np.append(self._tokens, tokens), np.append(self._topic_of, topics)
            self._recount()
        return tokens

    def steer(self, cache: Mapping[int, float]) -> None:
        self._cache = cache
        if not self._parts:
            return
        size = len(self._lexicon)
        self._weights = [_OFF_TOPIC + (1 - _OFF_TOPIC) * part.likeness(cache) for part in self._parts]
        counts = np.sum([part.word_counts(w, size) for part, w in zip(self._parts, self._weights, strict=True)], axis=0)
        expected = np.pad(self._general, (0, size - len(self._general)))
        doubt = expected * _WORD_DOUBT + 0.3
        self._lift = ((counts + doubt) / (expected * counts.sum() + doubt)) ** _WORD_PULL
        self._lift[: len(SPECIAL)] = 1
        self._floor = counts * np.float32(_NEW_WORD_SHARE / (counts.sum() + _WORD_DOUBT))

    def adapt(self, probabilities: Floats, history: Sequence[int]) -> None:
        if not self._parts:
            return
        known = probabilities[: len(self._lift)]
        known *= self._lift
        known += self._floor
        probabilities *= 1 / probabilities.sum()
        for part, weights in zip(self._parts, self._weights, strict=True):
            part.adapt(probabilities, history, weights, _FOLLOWER_DOUBT)

    def _read(self, written: Sequence[str]) -> list[int]:
        ids = self._lexicon.add(written)
        for at, index in enumerate(ids):
            if index >= len(self._general):
                self._forms[index, written[at], at > 0 and written[at - 1] not in SENTENCE_MARKS] += 1
        return ids

    def _recount(self) -> None:
        """Count only the recent text again, so that learning a sentence is quick however much came before."""
        if len(self._tokens) - self._settled > max(_RECENT_TOKENS, self._settled // 20):
            self._settled = len(self._tokens)
            self._parts = [Topics.count(self._tokens, self._topic_of, _ORDER)]
            for table in self._parts[0].tables:
                table.max_weighted_rows = _MAX_WEIGHTED_ROWS
        else:
            recent = Topics.count(self._tokens[self._settled :], self._topic_of[self._settled :], _ORDER)
            self._parts = [*self._parts[: bool(self._settled)], recent]
        counts = np.bincount(self._tokens, minlength=len(self._general))
        is_rare = np.pad(self._general, (0, len(counts) - len(self._general))) < 2e-6
        places = np.flatnonzero(((counts >= 2) & is_rare)[self._tokens])[-_NEW_WORD_USES:]
        self.new_words = dict(zip(self._tokens[places].tolist(), places.tolist(), strict=True))
        # A capital inside a sentence is evidence; one at its start is not.
        forms = sorted(self._forms, key=lambda form: (form[2], self._forms[form]))
        self.spellings = {index: written for index, written, _ in forms}
        self.steer(self._cache)
