"""What is kept of the looks so far: the readings that end in a whole word, and the trails that go on from them."""

import heapq
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from predictors.glance.eyes import Aims, Pace
from predictors.glance.letter_tree import ROOT, Expected
from predictors.glance.trails import Trails, since_last_letter
from predictors.glance.wordings import Wording
from predictors.requests import Look, Span

Spelling = tuple[str, Trails]
"""A run of exact letters, which need be in no lexicon, and its one trail."""


@dataclass(frozen=True, slots=True)
class Hypothesis:
    wording: Wording
    fit: float = 0.0
    """The log likelihood of the looks, up to the last of its last word."""
    spans: tuple[Span, ...] = ()
    cut_words: int = 0
    """How many of its words got looks at their first letters only."""
    if_last: float = 0.0
    """What it gains if no more looks come, since the last word is often offered before it is finished."""

    @property
    def score(self) -> float:
        return self.fit + self.wording.log_prob

    def spans_with_word(self, start: int, end: int) -> tuple[Span, ...]:
        if self.wording.holds_next_word:
            return *self.spans[:-1], (self.spans[-1][0], end)
        return *self.spans, (start, end)


@dataclass(frozen=True, slots=True)
class Origin:
    """The readings whose last word ends at one look and on one key, best first. Any word may follow any of them."""

    readings: Sequence[Hypothesis]
    expected: Expected


@dataclass(frozen=True)
class Stage:
    """All that is kept of the first `count` looks."""

    count: int
    trails: Trails
    origins: Mapping[int, Origin]
    """Each that a trail names, in rising order."""
    aim: Aims
    pace: Pace
    spellings: Sequence[Spelling] = ()
    last_glance: Look | None = None
    last_exact: str = ""
    glances: int = 0
    as_wandering: float = 0.0
    """The fit of all the glances, if they were no sentence at all."""

    @cached_property
    def waiting(self) -> Trails:
        """The trails between words."""
        return self.trails[self.trails["node"] == ROOT]  # type: ignore[no-any-return]

    def finished_words(self, n: int) -> list[tuple[Hypothesis, float]]:
        """The best readings that end in a whole word, each with the fit of the looks after it."""
        gaps = since_last_letter(self.waiting) + self.waiting["fit"]
        found = [
            (hypothesis, gap)
            for origin, gap in zip(self.waiting["origin"].tolist(), gaps.tolist(), strict=True)
            for hypothesis in self.origins[origin].readings
        ]
        return heapq.nlargest(n, found, key=lambda each: each[0].score + each[0].if_last + each[1])


@dataclass(frozen=True, slots=True)
class Ended:
    """A reading whose last word ends at the latest look, which was at `letter`."""

    hypothesis: Hypothesis
    letter: int
    aim: Aims
