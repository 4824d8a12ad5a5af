"""Follows the looks through the letter tree, to find the words that could end at each look.

A trail is one way to read the looks since some word ended: the letters so far, and the strays since the last of them.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from predictors.arrays import Floats, Ids
from predictors.glance.eyes import AIM, NO_LETTER, Aims, Eyes, Sighting
from predictors.glance.habit import MISSED_END, MISSED_LETTER
from predictors.glance.letter_tree import ROOT, Expected, LetterTree, ranges

TRAIL = np.dtype(
    [
        ("origin", np.int64),  # names the readings that its word would follow
        ("base", np.float32),  # the best of their scores
        ("node", np.int64),
        ("outlook", np.float32),  # the log chance of the words that it could become
        ("letter", np.int64),  # the last that was looked at
        ("first", np.int64),  # the number of its word's first look
        ("fit", np.float32),  # of the looks from the origin to that last letter
        ("strays", np.float32, NO_LETTER + 1),  # of the looks since, for each letter that could be next
        ("wandering", np.float32),  # of the same looks, if the user was thinking or hunting for a key
        ("aim", AIM),
    ]
)
Trails = NDArray[Any]

_MARGIN = 19.0
_MAX_TRAILS, _MAX_AT_A_NODE = 1200, 10
_MIN_ORIGINS, _MAX_ORIGINS = 4, 48
_NEAR_LETTERS = 8
_THINK_FIRST, _THINK, _HUNT, _WANDER_ON = map(math.log, (0.04, 0.008, 0.003, 0.88))
"""The eyes start to wander before the first word, between words or inside one, and then go on wandering."""
_SHARED_LOOK = math.log(0.3)  # one word ends on the key that starts the next, and the eyes stay there
_LETTER_SEEN = math.log(1 - MISSED_LETTER)
_MISSED_WHILE_SPELLING = 3.0  # times the usual cost
_EACH_WORD = -1.0  # so that a long, rare word is not lost to a run of short ones
_MAX_WORDS = 150
_STOPPED_BY = np.array([0.0, 0.1, 0.4, 0.75, 0.9, 0.96, 0.985, 0.995])
"""Of those who look only at a word's first letters, the share who have stopped at each number of letters."""
_CUT_TRAILS, _CUT_WORDS = (8, 24), (10, 120)
"""How many trails may stop short of a word's end, and for how many words each: as a rule, and if that is the habit."""


@dataclass(frozen=True)
class WordEnds:
    """Words that the latest look could end, in step with the trails that led to them."""

    trails: Trails
    words: Ids
    unseen: Ids
    """How many of each word's last letters got no look."""
    seen: Ids
    log_frequencies: Floats

    @property
    def fits(self) -> Floats:
        return self.trails["fit"]

    def only(self, wanted: Sequence[bool]) -> "WordEnds":
        return WordEnds(*(array[np.array(wanted, bool)] for array in vars(self).values()))

    def costs(self, whole_words: float) -> Floats:
        """The log chance that the looks stopped where they did, for someone who finishes this share of words."""
        seen = np.minimum(self.seen, len(_STOPPED_BY) - 1)
        whole = whole_words + (1 - whole_words) * (1 - _STOPPED_BY[seen - 1])
        cut = (1 - whole_words) * (_STOPPED_BY[seen] - _STOPPED_BY[seen - 1]) + MISSED_END * (self.unseen == 1)
        return np.log(np.where(self.unseen == 0, whole, cut) + 1e-9) + _EACH_WORD  # type: ignore[no-any-return]


def start(origin: int, base: float, letter: int, aim: Aims) -> Trails:
    """The trail that waits for a word to begin."""
    trails = np.zeros(1, TRAIL)
    trails["origin"], trails["base"], trails["letter"], trails["aim"] = origin, base, letter, aim
    trails["wandering"] = _THINK if origin else _THINK_FIRST
    return trails


def since_last_letter(trails: Trails, following: Ids | int = NO_LETTER) -> Floats:
    """The fit of the looks that each trail has passed over, given the letter that follows them."""
    wandering = trails["wandering"] if isinstance(following, int) else trails["wandering"][:, None]
    return np.logaddexp(trails["strays"][:, following], wandering)  # type: ignore[no-any-return]


def promise(trails: Trails) -> Floats:
    """Each trail's score so far, with its outlook."""
    gap = np.maximum(trails["strays"].max(axis=1), trails["wandering"])
    return trails["base"] + trails["fit"] + gap + trails["outlook"]  # type: ignore[no-any-return]


def pruned(trails: Trails) -> Trails:
    """Trails between words have room of their own, so that they outlast a spell of thinking."""
    trails = _joined(trails)
    scores = promise(trails)
    order = np.argsort(-scores, kind="stable")
    is_close, waits = scores[order] > scores.max(initial=-np.inf) - _MARGIN, trails["node"][order] == ROOT
    origins = min(max(int((waits & is_close).sum()), _MIN_ORIGINS), _MAX_ORIGINS)
    return trails[np.append(order[waits][:origins], _varied(order[~waits & is_close], trails["node"]))]


def passed_over(trails: Trails, sighting: Sighting) -> Trails:
    """The trails, if this look was at no letter of the sentence."""
    trails = trails.copy()
    trails["strays"] += sighting.as_stray[trails["letter"]]
    trails["wandering"] += wandered(sighting)
    return trails


def wandered(sighting: Sighting) -> float:
    return sighting.as_wandering + _WANDER_ON


def spelled_on(trails: Trails, letter: int) -> Trails:
    """The trails after an exact letter, with no regard to the letter tree."""
    trails = trails.copy()
    trails["fit"] += since_last_letter(trails, letter)
    trails["letter"] = letter
    return _just_matched(trails)


class Tracer:
    """Moves trails on by one letter."""

    def __init__(self, tree: LetterTree, eyes: Eyes, expected: Mapping[int, Expected]) -> None:
        """`expected` is for each origin, in rising order."""
        self._tree, self._eyes = tree, eyes
        places = [origin * len(tree.depths) + nodes for origin, (nodes, _) in expected.items()]
        self._expected = np.concatenate([*places, [np.iinfo(np.int64).max]])
        self._expected_shares = np.concatenate([*(shares for _, shares in expected.values()), [0]])

    def glanced(self, trails: Trails, sighting: Sighting, aim: Aims, number: int) -> Trails:
        """The trails that take this look for their next letter."""
        letters = self._eyes.near(sighting.place, aim, _NEAR_LETTERS)
        fits = self._eyes.fit(sighting, trails["aim"], letters) + sighting.as_letter + _LETTER_SEEN
        new = self._stepped(trails, letters, fits, number, 1.0)
        new["aim"] = self._eyes.corrected(sighting, new["aim"], new["letter"])
        return new

    def typed(self, trails: Trails, letter: int, number: int, is_spelling: bool) -> Trails:
        """The trails that take an exact letter. It may be the second of a pair, or the one just glanced at."""
        fits = np.zeros((len(trails), 1), np.float32)
        new = self._stepped(trails, np.array([letter]), fits, number, _MISSED_WHILE_SPELLING if is_spelling else 1.0)
        again = trails[(trails["letter"] == letter) & (trails["node"] != ROOT)]
        return _merged(np.concatenate([new, spelled_on(again, letter)]))

    def _stepped(self, trails: Trails, letters: Ids, fits: Floats, number: int, strictness: float) -> Trails:
        fits = fits + trails["fit"][:, None] + since_last_letter(trails, letters)
        hopes = fits + (trails["base"] + trails["outlook"])[:, None]
        rows, columns = np.nonzero(hopes > hopes.max(initial=-np.inf) - _MARGIN)
        pairs, nodes, costs = self._tree.steps(trails["node"][rows], letters[columns])
        rows, columns = rows[pairs], columns[pairs]
        fit = fits[rows, columns] + costs * strictness
        outlooks = self._outlooks(trails["origin"][rows], nodes)
        scores = trails["base"][rows] + fit + outlooks
        close = np.flatnonzero(scores > scores.max(initial=-np.inf) - _MARGIN)
        best = _varied(close[_best(scores[close], 2 * _MAX_TRAILS)], nodes)
        new = trails[rows[best]]
        new["first"][new["node"] == ROOT] = number
        new["node"], new["letter"], new["fit"] = nodes[best], letters[columns[best]], fit[best]
        new["outlook"] = outlooks[best]
        return _merged(_just_matched(new))

    def _outlooks(self, origins: Ids, nodes: Ids) -> Floats:
        """By how common the words under each node are, or how well they follow the origin if that is better."""
        wanted = origins * len(self._tree.depths) + nodes
        places = np.searchsorted(self._expected, wanted)
        in_context = np.where(self._expected[places] == wanted, self._expected_shares[places], -np.inf)
        return np.maximum(self._tree.log_shares[nodes], in_context)


def sharing(tree: LetterTree, starts: Trails, number: int) -> Trails:
    """The trails of words whose first letter shared its look with the end of the word before."""
    pairs, nodes, costs = tree.steps(starts["node"], starts["letter"])
    new: Trails = starts[pairs[costs == 0]]
    new["node"], new["fit"], new["first"] = nodes[costs == 0], _SHARED_LOOK, number + 1
    new["outlook"] = tree.log_shares[new["node"]]
    return new


def word_ends(tree: LetterTree, trails: Trails, cuts_short: bool) -> WordEnds:
    """`trails` have just taken a look."""
    nodes = trails["node"]
    scores = trails["base"] + trails["fit"] + trails["outlook"] - tree.log_shares[nodes]
    owners, places = ranges(tree.firsts[nodes], tree.ending[nodes])
    best = _best(scores[owners] + tree.log_frequencies[places], _MAX_WORDS)
    all_owners, all_places = [owners[best]], [places[best]]
    for owner in _best(promise(trails), _CUT_TRAILS[cuts_short]).tolist():
        all_places.append(tree.commonest(int(nodes[owner]), _CUT_WORDS[cuts_short]))
        all_owners.append(np.full(len(all_places[-1]), owner))
    owners, places = np.concatenate(all_owners), np.concatenate(all_places)
    seen = tree.depths[nodes[owners]]
    return WordEnds(trails[owners], tree.words[places], tree.lengths[places] - seen, seen, tree.log_frequencies[places])


def _joined(trails: Trails) -> Trails:
    """One trail may take the latest look to a node where another passed it over. The better takes in the other."""
    order = np.lexsort((-trails["fit"] - since_last_letter(trails), trails["node"], trails["origin"]))
    is_first = _is_first(trails, order)
    joined, twins = trails[order[is_first]], trails[order[~is_first]]
    places = np.cumsum(is_first)[~is_first] - 1
    lead = twins["fit"] - joined["fit"][places]
    joined["strays"][places] = np.logaddexp(joined["strays"][places], twins["strays"] + lead[:, None])
    joined["wandering"][places] = np.logaddexp(joined["wandering"][places], twins["wandering"] + lead)
    return joined


def _merged(trails: Trails) -> Trails:
    """Trails that reach one node at the same look become the best of them, with their summed fit."""
    order = np.lexsort((-trails["fit"], trails["node"], trails["origin"]))
    is_first = _is_first(trails, order)
    merged = trails[order[is_first]]
    merged["fit"] = np.logaddexp.reduceat(trails["fit"][order], np.flatnonzero(is_first))
    return merged


def _is_first(trails: Trails, order: Ids) -> NDArray[np.bool_]:
    """Of those in this order that have one origin and one node."""
    nodes, origins = (np.diff(trails[field][order], prepend=-1) for field in ("node", "origin"))
    return np.logical_or(nodes, origins)


def _best(scores: Floats, n: int) -> Ids:
    """The places of the highest, best first."""
    places = scores.argpartition(-n)[-n:] if len(scores) > n else np.arange(len(scores))
    return places[np.argsort(-scores[places])]


def _varied(ranked: Ids, nodes: Ids) -> Ids:
    """The first of these trails, but few for any one node: the same letters after other words add little."""
    by_node = np.argsort(nodes[ranked], kind="stable")
    in_order = nodes[ranked[by_node]]
    is_early = np.arange(len(ranked)) - np.searchsorted(in_order, in_order) < _MAX_AT_A_NODE
    return ranked[np.sort(by_node[is_early])[:_MAX_TRAILS]]


def _just_matched(trails: Trails) -> Trails:
    trails["strays"], trails["wandering"] = 0, _HUNT
    return trails
