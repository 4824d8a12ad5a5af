"""A predictor's own scores, with no screen: Trnka's keystroke savings, and expansion as Cai et al. measure it."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

from aac_app.clinic.simulation.corpus import Case
from aac_app.clinic.simulation.counted_screen import Predict
from keyboards.likelihood import NEGLIGIBLE
from predictors.initials import WORD, comparable, initials, plain
from predictors.lines import as_turns
from predictors.punctuation import split_sentences
from predictors.requests import ExpandRequest, Key, WordsRequest

MOST_INITIALS = 10
TOP = 5
# The paper's keyboard. Noise is measured on it so that figures can stand beside the paper's.
_ROWS = ("qwertyuiop", "asdfghjkl;", "zxcvbnm,.?")
PLACES = {key: (column, row) for row, keys in enumerate(_ROWS) for column, key in enumerate(keys)}
_SIZE = len(_ROWS[0]), len(_ROWS)


class Savings(NamedTuple):
    words: int
    characters: int
    keystrokes: int


class Expansion(NamedTuple):
    hit: bool
    bleu: float


def word_savings(ask: Predict, case: Case, suggestions: int) -> Savings:
    """A word costs the letters typed before it is offered, and one key to pick it or to add a space."""
    words = characters = keystrokes = 0
    context = as_turns(case.context)
    for match in WORD.finditer(case.text):
        word, typed = plain(match[0]), 0
        while typed < len(word):
            request = WordsRequest(context=context, text=case.text[: match.start()] + word[:typed], n=suggestions)
            if word in map(comparable, ask(request)):
                break
            typed += 1
        words, characters, keystrokes = words + 1, characters + len(word) + 1, keystrokes + typed + 1
    return Savings(words, characters, keystrokes)


def first_sentences(cases: Sequence[Case]) -> list[Case]:
    """The paper's cases: each turn's first sentence, if it has at most ten initials."""
    firsts = (case._replace(text=split_sentences(case.text)[0]) for case in cases)
    return [case for case in firsts if 0 < len(initials(case.text)) <= MOST_INITIALS]


def mistype(cases: Sequence[Case], noise: float, seed: int) -> list[str]:
    """The keys hit for each case's initials, when each press errs by `noise` key widths on each axis."""
    rng = random.Random(seed)

    def hit(key: str) -> str:
        if not noise or key not in PLACES:
            return key
        column, row = (round(rng.gauss(centre, noise)) for centre in PLACES[key])
        return _ROWS[min(_SIZE[1] - 1, max(0, row))][min(_SIZE[0] - 1, max(0, column))]

    return ["".join(map(hit, initials(case.text))) for case in cases]


def expand(ask: Predict, case: Case, hits: str, noise: float) -> Expansion:
    keys = tuple(likelihoods(key, noise) for key in hits)
    return judge(ask(ExpandRequest(context=as_turns(case.context), keys=keys, n=TOP)), case.text)


def judge(options: Sequence[str], sentence: str) -> Expansion:
    """BLEU is that of the closest option. Case and the final mark count for neither."""
    from sacrebleu import sentence_bleu

    target, offered = comparable(sentence), list(map(comparable, options))
    bleu = max((sentence_bleu(option, [target]).score for option in offered), default=0.0)
    return Expansion(target in offered, round(bleu, 3))


class LookUpTable:
    """The paper's baseline: the commonest sentences with exactly the keys hit, whatever the context."""

    def __init__(self, cases: Sequence[Case], *, holds_the_test: bool) -> None:
        self._counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._own: Counter[tuple[int, str]] = Counter()
        for case in cases:
            for sentence in map(comparable, split_sentences(case.text)):
                self._counts[initials(sentence)][sentence] += 1
                if holds_the_test:
                    self._own[case.conversation, sentence] += 1

    def options(self, hits: str, case: Case) -> list[str]:
        """The case's own conversation is left out of the table."""
        counts = self._counts.get(hits, Counter())
        others = +Counter({text: count - self._own[case.conversation, text] for text, count in counts.items()})
        return [text for text, _ in others.most_common(TOP)]


def likelihoods(hit: str, noise: float) -> Key:
    """How likely each key is to have been meant, knowing only the key that was hit. Edge keys catch overshoot."""
    if not noise or hit not in PLACES:
        return {hit: 1.0}
    cdf = NormalDist(0, noise).cdf

    def landing(axis: int, meant: str) -> float:
        at = PLACES[hit][axis]
        offset = at - PLACES[meant][axis]
        return (1 if at == _SIZE[axis] - 1 else cdf(offset + 0.5)) - (0 if at == 0 else cdf(offset - 0.5))

    weights = {meant: landing(0, meant) * landing(1, meant) for meant in PLACES}
    total = sum(weights.values())
    return {meant: round(weight / total, 5) for meant, weight in weights.items() if weight / total > NEGLIGIBLE}
