"""Exact keys among the glances: digits, marks, and letters that spell a word whether or not any lexicon has it."""

import heapq
import re
from collections.abc import Iterable, Iterator, Sequence

from predictors.digits import breaks_a_number
from predictors.glance.eyes import NO_LETTER
from predictors.glance.letter_tree import ROOT
from predictors.glance.stage import Ended, Hypothesis, Spelling, Stage
from predictors.glance.trails import Trails, WordEnds, spelled_on
from predictors.glance.wordings import Wordings
from predictors.punctuation import LEADING_SIGNS
from predictors.words.lexicon import Lexicon

_MAX_SPELLINGS, _READINGS_BEFORE_SPELLING, _READINGS_BEFORE_MARK = 8, 3, 30
_BEFORE_DIGIT = re.compile(r"(\d[.,:/-]?|[$£€#]| [^\W\daioy])\Z", re.IGNORECASE)
"""No space follows these: part of a number, a currency sign, or one letter that is no word, as in B12."""
_AFTER_DIGIT = ("st", "nd", "rd", "th", "s")
_STRAYS_IN_A_NUMBER = 1  # more looks may have been a word, and "2 or 5" must never be read as 25


def with_digit_or_mark(wordings: Wordings, stage: Stage, key: str) -> Iterator[Ended]:
    for before, gap in stage.finished_words(_READINGS_BEFORE_MARK):
        wording, spans, piece, first = before.wording, before.spans, key, stage.count
        follows_on = bool(spans) and stage.count - spans[-1][1] <= _STRAYS_IN_A_NUMBER
        follows_on = follows_on and wording.text[-1:].lower() == stage.last_exact
        starts_number = key.isdecimal() and not (follows_on and _BEFORE_DIGIT.search(wording.text[-2:]))
        if key.isdecimal() and follows_on and re.fullmatch(r"[^\W\d]\.", wording.text[-2:]) and wording.parent:
            wording, piece = wording.parent, " ." + key  # "take .5"
        elif not spans or key in LEADING_SIGNS or starts_number:
            piece = " " + key
        else:
            spans, first = spans[:-1], spans[-1][0]
        if not breaks_a_number(wording.text + piece):
            spans = (*spans, (first, stage.count + 1))
            hypothesis = Hypothesis(wordings.with_typed(wording, piece), before.fit + gap, spans, before.cut_words)
            yield Ended(hypothesis, NO_LETTER, stage.aim)


def spellings_with(stage: Stage, trails: Trails, key: str, letter: int) -> list[Spelling]:
    """Each run of exact letters with this one added, and the runs that it could start."""
    starts = trails[(trails["node"] == ROOT) & key.isalpha()]
    starts["first"] = stage.count
    runs = [*stage.spellings, *(("", starts[at : at + 1]) for at in range(len(starts)))]
    longer = [(letters + key, spelled_on(trail, letter)) for letters, trail in runs]
    return heapq.nlargest(_MAX_SPELLINGS, longer, key=lambda run: (run[1]["base"] + run[1]["fit"]).item())


def spelled_words(wordings: Wordings, stage: Stage, spellings: Iterable[Spelling]) -> Iterator[Ended]:
    for letters, (trail,) in spellings:
        for before in stage.origins[trail["origin"]].readings[:_READINGS_BEFORE_SPELLING]:
            if letters in _AFTER_DIGIT and before.wording.text[-1:].isdecimal():
                spans = (*before.spans[:-1], (before.spans[-1][0], stage.count + 1))
                forms = [wordings.with_typed(before.wording, letters)]
            else:
                spans = before.spans_with_word(int(trail["first"]), stage.count + 1)
                forms = list(wordings.with_spelled(before.wording, letters))
            for wording in forms:
                hypothesis = Hypothesis(wording, before.fit + float(trail["fit"]), spans, before.cut_words)
                yield Ended(hypothesis, int(trail["letter"]), stage.aim)


def keeping_doubles(ends: WordEnds, lexicon: Lexicon, keys: Sequence[str], start: int) -> WordEnds:
    """A letter that was typed twice running is double in its word. `keys` are those of the looks from `start` on."""
    doubles = [(start + at, key * 2) for at, key in enumerate(keys[:-1]) if key.isalpha() and key == keys[at + 1]]
    words = zip(ends.trails["first"].tolist(), map(lexicon.key, ends.words.tolist()), strict=True)
    return ends.only([all(at < first or double in word for at, double in doubles) for first, word in words])
