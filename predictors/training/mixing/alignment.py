"""Finds which words and phrases translate which: IBM model 1 each way, with a leaning to the diagonal."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, product

import numpy as np

from predictors.training.mixing.pairs import Words

MAX_PHRASE_WORDS = 4
_ROUNDS = 6
_DIAGONAL = 2.0
_UNALIGNED = 0.02  # the weight of a word's having no counterpart
_SAME_SPELLING = 10.0  # a head start for words that the translation keeps
_RARITY_DOUBT = 0.3  # or a rare word would claim every word beside it
KEPT_TRANSLATIONS = 8

Links = set[tuple[int, int]]
PhraseTable = dict[Words, list[tuple[Words, float]]]
"""Each phrase's translations with their scores in nats, best first."""


def phrase_table(pairs: Sequence[tuple[Words, Words]]) -> PhraseTable:
    forward, backward = _links(pairs), _links([(target, source) for source, target in pairs])
    counts: Counter[tuple[Words, Words]] = Counter()
    for (source, target), there, back in zip(pairs, forward, backward, strict=True):
        counts.update(_phrases(source, target, _agreed(there, {(i, j) for j, i in back})))
    sources, targets = Counter[Words](), Counter[Words]()
    for (source, target), n in counts.items():
        sources[source] += n
        targets[target] += n
    table: PhraseTable = {}
    for (source, target), n in counts.items():
        # What was seen once is often a wrong link, and more so the more its lengths differ.
        chance = (n - 0.7) ** 2 / (sources[source] * targets[target]) * 0.5 ** (abs(len(source) - len(target)) / n)
        table.setdefault(source, []).append((target, math.log(chance) / 2))
    return {source: sorted(found, key=lambda each: -each[1])[:KEPT_TRANSLATIONS] for source, found in table.items()}


def _links(pairs: Sequence[tuple[Words, Words]]) -> list[Links]:
    """For each pair, every target word's likeliest source word, as (source place, target place)."""
    word_ids: defaultdict[str, int] = defaultdict(count().__next__)
    couple_ids: defaultdict[tuple[int, str], int] = defaultdict(count().__next__)
    couples: list[int] = []
    priors: list[float] = []
    for source, target in pairs:
        ids = [word_ids[word] for word in (*source, "")]
        for j, word in enumerate(target):
            couples += [couple_ids[index, word] for index in ids]
            for i, other in enumerate(source):
                nearness = math.exp(-_DIAGONAL * abs((i + 0.5) / len(source) - (j + 0.5) / len(target)))
                priors.append(nearness * (_SAME_SPELLING if other == word else 1))
            priors.append(_UNALIGNED * len(source))
    sizes = [len(source) + 1 for source, target in pairs for _ in target]
    cells, weights, choice = np.array(couples), np.array(priors), np.repeat(np.arange(len(sizes)), sizes)
    givers, chances = np.array([index for index, _ in couple_ids]), np.ones(len(couple_ids))
    for _ in range(_ROUNDS):
        shares = weights * chances[cells]
        expected = np.bincount(cells, shares / np.bincount(choice, shares)[choice])
        chances = expected / (np.bincount(givers, expected)[givers] + _RARITY_DOUBT) + 1e-12
    best = (int(row.argmax()) for row in np.split(weights * chances[cells], np.cumsum(sizes)[:-1]))
    return [{(i, j) for j in range(len(target)) if (i := next(best)) < len(source)} for source, target in pairs]


def _agreed(there: Links, back: Links) -> Links:
    """The links that both directions found, and those of either beside them that reach a word with none."""
    links = there & back
    for i, j in sorted(there ^ back) * 2:
        is_beside = any((i + di, j + dj) in links for di, dj in product((-1, 0, 1), repeat=2))
        if is_beside and (all(i != other for other, _ in links) or all(j != other for _, other in links)):
            links.add((i, j))
    return links


def _phrases(source: Words, target: Words, links: Links) -> Iterator[tuple[Words, Words]]:
    """Those that no link leaves, alone and with an unlinked word that follows."""
    linked = {j for _, j in links}
    for start in range(len(source)):
        for end in range(start + 1, min(start + MAX_PHRASE_WORDS, len(source)) + 1):
            places = [j for i, j in links if start <= i < end]
            if not places or max(places) - min(places) > MAX_PHRASE_WORDS:
                continue
            low, high = min(places), max(places) + 1
            if all(start <= i < end for i, j in links if low <= j < high):
                yield source[start:end], target[low:high]
                if high < len(target) and high not in linked:
                    yield source[start:end], target[low : high + 1]
