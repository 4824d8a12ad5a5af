"""How people glance over letters, and what is learned of one person's way. The window uses this, so it needs no numpy.

The figures are those of one person in the EyeSwipe 2 study (Kurauchi, 2018), loosened to leave room for others.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import fmean, median

from predictors.initials import fold, plain
from predictors.requests import EXACT_MS, GlanceHabit, Look

Place = tuple[float, float]

DOWN_SCATTER = 0.78
"""The scatter down the keyboard, against the scatter across it."""
MISSED_LETTER = 0.116
"""The share of the letters inside a word that get no look."""
MISSED_END = 0.006
"""The same for its first or last letter, as when a blink hides it."""
LETTER_VARIETY, STRAY_VARIETY = 0.45, 0.38
"""Standard deviations of the logarithm of a look's length."""
STRAY_LENGTH = math.log(0.6)
"""A stray look is shorter than a look at a letter."""

_ON_THE_CENTRE = 0.25
_STRAY_LOG_DENSITY = math.log(0.3 / 5)  # three looks in ten are strays, and they fall within a few keys
_SEARCH_SCATTER = 0.35  # wide, since the habit that is being mended may be far out
_CUT_SHORT = math.log(0.1)
_MIN_MATCHES = 4
_MIN_FIT = 1.0  # in nats for each look; true glances give about twice this
_REMEMBERED_LOOKS, _REMEMBERED_WORDS = 50, 8
"""The old habit weighs as much as this many looks or long words, so a few sentences replace it."""
_LONG_WORD = 5  # a shorter one cannot show whether the user stops early
_SCATTER_RANGE, _LOOK_MS_RANGE, _WHOLE_WORDS_RANGE = (0.12, 0.6), (120.0, 800.0), (0.02, 0.995)
_MAX_CELLS = 40_000  # of looks by letters: more would hold up the window


def exact_key(centres: Mapping[str, Place], look: Look) -> str:
    """The key that a look typed exactly, or nothing if it was a glance."""
    x, y, ms = look
    if ms < EXACT_MS or not centres:
        return ""
    distance, key = min((math.dist(centre, (x, y)), key) for key, centre in centres.items())
    return key if distance < _ON_THE_CENTRE or key.isdecimal() else ""


@dataclass(frozen=True)
class _Letter:
    centre: Place
    word: int
    position: int
    word_length: int


def learn_habit(habit: GlanceHabit, centres: Mapping[str, Place], looks: Sequence[Look], sentence: str) -> GlanceHabit:
    """The habit, moved toward the looks at a sentence that the user accepted. Looks that do not fit teach nothing."""
    glances = [look for look in looks if not exact_key(centres, look)]
    letters = _letters(sentence, centres)
    if not 0 < len(glances) * len(letters) <= _MAX_CELLS:
        return habit
    matches = _matches(letters, glances, habit)
    if len(matches) < _MIN_MATCHES:
        return habit
    errors = _errors(matches)
    dx, dy = _centre(errors)
    # For round Gaussian errors, the median distance is 1.18 standard deviations.
    scatter = median(math.hypot(x - dx, (y - dy) / DOWN_SCATTER) for x, y in errors) / 1.18
    share = len(matches) / (len(matches) + _REMEMBERED_LOOKS)
    # Letters that were typed exactly would pass for letters that the glances left out.
    finished = _finished_words(matches) if len(glances) == len(looks) else []
    whole_words = (sum(finished) + _REMEMBERED_WORDS * habit.whole_words) / (len(finished) + _REMEMBERED_WORDS)
    return GlanceHabit(
        offset=(_toward(habit.offset[0], dx, share), _toward(habit.offset[1], dy, share)),
        scatter=_within(_toward(habit.scatter, scatter, share), _SCATTER_RANGE),
        look_ms=_within(_toward(habit.look_ms, median(look[2] for _, look in matches), share), _LOOK_MS_RANGE),
        whole_words=_within(whole_words, _WHOLE_WORDS_RANGE),
    )


def _letters(sentence: str, centres: Mapping[str, Place]) -> list[_Letter]:
    letters = []
    for number, word in enumerate(plain(sentence).split()):
        keys = (letter if letter in centres else fold(letter) for letter in word if letter.isalpha())
        places = [centres[key] for key, _ in groupby(keys) if key in centres]
        letters += [_Letter(place, number, at, len(places)) for at, place in enumerate(places)]
    return letters


def _matches(letters: Sequence[_Letter], looks: Sequence[Look], habit: GlanceHabit) -> list[tuple[_Letter, Look]]:
    """Which look was at which letter. The offset and the matches are each found from the other, in turn."""
    seen, meant = _centre([look[:2] for look in looks]), _centre([letter.centre for letter in letters])
    starts = habit.offset, (seen[0] - meant[0], seen[1] - meant[1])
    score, matches = max((_align(letters, looks, offset, habit.look_ms) for offset in starts), key=lambda fit: fit[0])
    if matches:
        score, matches = _align(letters, looks, _centre(_errors(matches)), habit.look_ms)
    return matches if score > _MIN_FIT * len(looks) else []


def _align(
    letters: Sequence[_Letter], looks: Sequence[Look], offset: Place, look_ms: float
) -> tuple[float, list[tuple[_Letter, Look]]]:
    """The likeliest pairing, and its score against taking every look for a stray."""
    missed = math.log(MISSED_LETTER)
    gains = [_letter_odds(ms, look_ms) - math.log(2 * math.pi * _SEARCH_SCATTER**2) for _, _, ms in looks]
    # A cell is a score and the pairs behind it, for the letters so far and that many looks.
    rows: list[list[tuple[float, tuple[tuple[int, int], ...]]]] = [[(0.0, ())] * (len(looks) + 1)]
    for at, letter in enumerate(letters):
        above, x, y = rows[-1], letter.centre[0] + offset[0], letter.centre[1] + offset[1]
        ways_past = [(above, missed if letter.position else math.log(MISSED_END))]
        if letter.position == letter.word_length - 1:
            ways_past += [(rows[-left], _CUT_SHORT) for left in range(2, letter.word_length)]
        row: list[tuple[float, tuple[tuple[int, int], ...]]] = []
        for used in range(len(looks) + 1):
            best = max((source[used][0] + cost, source[used][1]) for source, cost in ways_past)
            if used:
                distance = math.hypot(looks[used - 1][0] - x, looks[used - 1][1] - y) / _SEARCH_SCATTER
                score = above[used - 1][0] + gains[used - 1] - distance**2 / 2
                best = max(best, row[-1])
                if score > best[0]:
                    best = score, (*above[used - 1][1], (at, used - 1))
            row.append(best)
        rows.append(row)
    score, pairs = rows[-1][-1]
    return score, [(letters[at], looks[used]) for at, used in pairs]


def _letter_odds(ms: float, look_ms: float) -> float:
    """How much a look's length favours a letter over a stray, before its place is weighed."""
    length = math.log(max(ms, 1) / look_ms)
    by_length = (((length - STRAY_LENGTH) / STRAY_VARIETY) ** 2 - (length / LETTER_VARIETY) ** 2) / 2
    return _within(by_length, (-1.0, 1.0)) - _STRAY_LOG_DENSITY


def _errors(matches: Sequence[tuple[_Letter, Look]]) -> list[Place]:
    return [(x - letter.centre[0], y - letter.centre[1]) for letter, (x, y, _) in matches]


def _centre(places: Sequence[Place]) -> Place:
    return fmean(x for x, _ in places), fmean(y for _, y in places)


def _finished_words(matches: Sequence[tuple[_Letter, Look]]) -> list[bool]:
    """For each long word, whether its last letter got a look. The last word may have been offered early."""
    last_seen = {letter.word: letter for letter, _ in matches}
    return [
        letter.position == letter.word_length - 1
        for letter in list(last_seen.values())[:-1]
        if letter.word_length >= _LONG_WORD
    ]


def _toward(old: float, new: float, share: float) -> float:
    return old + share * (new - old)


def _within(value: float, limits: tuple[float, float]) -> float:
    return min(max(value, limits[0]), limits[1])
