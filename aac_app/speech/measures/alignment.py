"""Forced alignment. wav2vec2's letters say roughly where each word is, and pocketsphinx then finds its edges."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise

import numpy as np

from aac_app.speech.measures.edges import EdgeFinder, Edges
from aac_app.speech.measures.letters import LetterModel
from aac_app.speech.measures.matching import HeardWord, heard_words, is_unlike, match
from aac_app.speech.measures.script import Token
from aac_app.speech.measures.signal import Floats, Signal, Span

STRETCH_FRAMES = 800
REACH_FRAMES = 60
"""How far a word may lie beyond its letters."""
SOFT_EDGE_FRAMES = 8
"""The first word may begin no louder than the room."""
LOUD_DB, ECHO_DB = 14, 30
USUAL_FRAMES_A_LETTER = 6.0


@dataclass
class Placed:
    token: Token
    span: Span = (0, 0)
    is_said: bool = True
    """If not, its span is the empty one where it should have been."""
    chances: tuple[float, ...] = ()
    """Of its letters; none if they were not made out."""
    heard: list[HeardWord] = field(default_factory=list)
    is_joined: bool = False
    """It was heard as one word with a neighbour, as "any one" may be."""
    lacks_stop: bool = False


@dataclass
class Alignment:
    words: list[Placed]
    added: list[Span]
    """Speech that is not in the text."""
    heard: list[HeardWord]
    states: Floats

    @property
    def said(self) -> list[Placed]:
        return [word for word in self.words if word.is_said]

    @property
    def gaps(self) -> list[Span]:
        """Between each two words that were said."""
        return [(before.span[1], after.span[0]) for before, after in pairwise(self.said)]


class Aligner:
    def __init__(self, letters: LetterModel) -> None:
        self._letters, self._edges = letters, EdgeFinder()

    def align(self, signal: Signal, tokens: list[Token], confirmed: bool = False) -> Alignment:
        short, origins = signal.condensed()
        log_chances, states = self._letters.hear(short)
        heard = heard_words(log_chances)
        matches = match(tokens, log_chances, short.quiet)
        if confirmed and is_unlike(heard, tokens):  # the letters are no guide, so only the phones place the words
            matches = [None] * len(tokens)
        words = [
            Placed(token, found.span, chances=found.chances) if found else Placed(token, is_said=False)
            for token, found in zip(tokens, matches, strict=True)
        ]
        _place_unclear(words, heard, short)
        alignment = Alignment(words, _share_out(heard, words), heard, states)
        for stretch, span in _stretches(alignment, short):
            self._find_edges(stretch, span, short)
        _restore_times(alignment, origins, signal)
        return alignment

    def _find_edges(self, words: list[Placed], span: Span, signal: Signal) -> None:
        start, end = span
        found = self._edges.find([word.token for word in words], signal.between(start, end)) or []
        edges = [each._replace(span=(start + each.span[0], start + each.span[1])) for each in found]
        if not (edges and all(map(_agree, words, edges))):
            if len(words) > 2:  # a smaller stretch has less room to go wrong
                at = _widest_gap(words)
                cut = _cut(words[at - 1].span[1], words[at].span[0], signal)
                self._find_edges(words[:at], (start, cut), signal)
                self._find_edges(words[at:], (cut, end), signal)
                return
            edges = edges or _between_letters(words, span, signal)
        rough_start, rough_end = words[0].span[0], words[-1].span[1]
        for word, each in zip(words, edges, strict=True):
            word.span, word.lacks_stop = each
        if not words[0].chances:
            words[0].span = min(rough_start, words[0].span[0]), words[0].span[1]
        if not words[-1].chances:
            words[-1].span = words[-1].span[0], max(rough_end, words[-1].span[1])
        _take_in_loud_sound(words, span, signal)


def _agree(word: Placed, edges: Edges) -> bool:
    (first, last), (start, end) = word.span, edges.span
    slack = 10 + (last - first) // 3
    return not word.chances or (start <= first + slack and end >= last - slack)


def _take_in_loud_sound(words: list[Placed], span: Span, signal: Signal) -> None:
    """The phone models may take slurred sound for a noise between words, which would then count as a pause."""
    is_loud, earliest = signal.levels > signal.peak - LOUD_DB, span[0]
    for word, latest in zip(words, [*(word.span[0] for word in words[1:]), span[1]], strict=True):
        start, end = word.span
        while start > earliest and is_loud[start - 1]:
            start -= 1
        while end < latest and is_loud[end]:
            end += 1
        word.span, earliest = (start, end), end


def _between_letters(words: list[Placed], span: Span, signal: Signal) -> list[Edges]:
    cuts = [span[0], *(_cut(one.span[1], other.span[0], signal) for one, other in pairwise(words)), span[1]]
    return [
        Edges((max(start, word.span[0] - 6), min(end, word.span[1] + 10)))
        for word, (start, end) in zip(words, pairwise(cuts), strict=True)
    ]


def _place_unclear(words: list[Placed], heard: list[HeardWord], signal: Signal) -> None:
    """A word whose letters were not made out was still said, if there is enough sound where it should be."""
    paces = [(word.span[1] - word.span[0]) / len(word.chances) for word in words if len(word.chances) > 2]
    pace = float(np.median(paces)) if paces else USUAL_FRAMES_A_LETTER
    middles = [sum(word.span) // 2 for word in heard]
    for is_said, group in groupby(range(len(words)), [word.is_said for word in words].__getitem__):
        if is_said:
            continue
        places = list(group)
        first, last = places[0], places[-1]
        start = words[first - 1].span[1] if first else 0
        end = min(len(signal), words[last + 1].span[0]) if last + 1 < len(words) else len(signal)
        lengths = np.array([len(word.token.letters) for word in words[first : last + 1]])
        sounding = start + np.flatnonzero(signal.levels[start:end] > max(signal.peak - 25, signal.floor + 6))
        has_letters = bisect_left(middles, start) < bisect_left(middles, end)
        if len(sounding) >= pace * (0.5 * lengths.sum() + (0 if has_letters else 3)):
            shares = np.cumsum([0, *lengths]) * (len(sounding) - 1) // lengths.sum()
            for word, (begins, ends) in zip(words[first : last + 1], pairwise(sounding[shares]), strict=True):
                word.span, word.is_said = (int(begins), int(ends)), True


def _share_out(heard: list[HeardWord], words: list[Placed]) -> list[Span]:
    """Give each word what was heard in its place, and return the stretches of whatever is left."""
    said = [word for word in words if word.is_said]
    starts, ends = [word.span[0] for word in said], [word.span[1] for word in said]
    left: dict[int, list[HeardWord]] = {}
    for each in heard:
        first, last = bisect_right(ends, each.span[0]), bisect_left(starts, each.span[1])
        for word in said[first:last]:
            word.heard.append(each)
            word.is_joined |= last - first > 1
        if first >= last:
            left.setdefault(first, []).append(each)
    # One short sound is more often a breath, or part of a drawn-out word, than a word.
    return [(run[0].span[0], run[-1].span[1]) for run in left.values() if sum(len(each.text) for each in run) > 2]


def _stretches(alignment: Alignment, signal: Signal) -> Iterator[tuple[list[Placed], Span]]:
    """A few seconds of words at a time, with no added speech among them."""
    added_ends = [0, *(end for _, end in alignment.added)]
    added_starts = [*(start for start, _ in alignment.added), len(signal)]
    for at, group in groupby(alignment.said, lambda word: bisect_right(added_starts, word.span[0])):
        words = list(group)
        (first, _), (_, last) = words[0].span, words[-1].span
        start = _cut(max(added_ends[at], first - REACH_FRAMES), first, signal) if at else max(0, first - REACH_FRAMES)
        end = min(added_starts[at], last + 2 * REACH_FRAMES)
        if at < len(alignment.added):
            end = _cut(last, end, signal)
        while words:
            fitting = max(2, bisect_right(words, start + STRETCH_FRAMES, key=lambda word: word.span[1]))
            if fitting + 2 >= len(words):
                yield words, (start, end)
                break
            count = _widest_gap(words[: fitting + 1])
            cut = _cut(words[count - 1].span[1], words[count].span[0], signal)
            yield words[:count], (start, cut)
            words, start = words[count:], cut


def _widest_gap(words: list[Placed]) -> int:
    """The word after it, not too near either end."""
    margin = max(1, len(words) // 4)
    return max(range(margin, len(words) - margin + 1), key=lambda at: words[at].span[0] - words[at - 1].span[1])


def _cut(start: int, end: int, signal: Signal) -> int:
    """Between two words' letters: in the middle of the quiet, if there is any."""
    quiet = np.flatnonzero(signal.quiet[start:end])
    return start + int(quiet[len(quiet) // 2]) if len(quiet) else (start + end + 1) // 2


def _restore_times(alignment: Alignment, origins: np.ndarray, signal: Signal) -> None:
    """From the condensed recording's frames to the whole one's, with no word reaching into a silence."""

    def restored(span: Span) -> Span:
        start, last = np.clip([span[0], max(span[0], span[1] - 1)], 0, len(origins) - 1)
        return int(origins[start]), int(origins[last]) + 1

    alignment.added = [restored(span) for span in alignment.added]
    said, now = alignment.said, 0
    for word in said:
        start, end = restored(word.span)
        inner_start, inner_end = _without_silence(start, end, signal)
        word.span = max(start, inner_start - SOFT_EDGE_FRAMES * (word is said[0])), inner_end
    for word, following in zip(said, [*(word.span[0] for word in said[1:]), len(signal) + 1], strict=False):
        if following > word.span[1]:
            word.span = _without_echo(*word.span, signal)
    for word in alignment.words:
        start = max(now, word.span[0]) if word.is_said else now
        word.span = start, max(start, word.span[1]) if word.is_said else start
        now = word.span[1]
    if said:
        for word in alignment.words[: alignment.words.index(said[0])]:
            word.span = said[0].span[0], said[0].span[0]


def _without_silence(start: int, end: int, signal: Signal) -> Span:
    """A scrap of sound beyond a silence is a neighbour's. A word that is broken by a breath stays whole."""
    inside = signal.silences[
        bisect_right(signal.silences, start, key=lambda span: span[1]) : bisect_left(signal.silences, (end, 0))
    ]
    edges = [start, *(edge for silence in inside for edge in silence), end]
    parts = [(begins, ends) for begins, ends in zip(edges[::2], edges[1::2], strict=True) if ends > begins]
    longest = max((ends - begins for begins, ends in parts), default=0)
    kept = [(begins, ends) for begins, ends in parts if ends - begins >= 0.4 * longest]
    return (kept[0][0], kept[-1][1]) if kept else (start, end)


def _without_echo(start: int, end: int, signal: Signal) -> Span:
    """Before a pause, the phone models take the room's echo and the speaker's breath for part of the word."""
    levels = signal.levels[start:end]
    return start, start + int(np.flatnonzero(levels >= levels.max() - ECHO_DB)[-1]) + 1
