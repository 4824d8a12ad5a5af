"""People repeat themselves: how likely each of the user's own sentences is now, and which words they put together."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from predictors.initials import comparable, fold
from predictors.requests import Background, Key, Request, Said
from predictors.search.phrases import PHRASE_SHARE, UNSAVED_PHRASES, Match, Phrases
from predictors.search.pieces import fits, split_pieces
from predictors.words.text import tidy

_HOUR_S, _DAY_S = 3600, 86400
_RECENT_S, _RECENT_WEIGHT = 2 * _DAY_S, 3.0
_SAME_HOUR_S, _SAME_HOUR_WEIGHT = 1.5 * _HOUR_S, 3.0
_SAME_PARTNER_WEIGHT = 3.0
_SEQUEL_S, _SEQUEL_WEIGHT = 600, 20.0
"""For a message that came this soon after what the user has just said again."""

_FOLLOWER_SHARE, _FOLLOWER_DOUBT = 0.25, 3.0
_MAX_FOLLOWERS = 4
_CONTEXT_CHARACTERS = 48


class Past:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock, self._phrases, self._background = clock, Phrases(), Background()
        self._uses: dict[str, list[tuple[Said, str]]] = {}
        self._followers: dict[tuple[str, ...], Counter[str]] = {}
        self._likeliest: dict[tuple[tuple[str, ...], str], list[tuple[str, float]]] = {}

    def update(self, background: Background) -> None:
        if background.phrases != self._background.phrases:
            self._phrases.update(background.phrases)
            self._count_followers(self._background.phrases, background.phrases)
        self._uses = {}
        for before, said in zip([None, *background.past], background.past, strict=False):
            follows = before.text if before and said.at - before.at < _SEQUEL_S else ""
            for sentence in self._phrases.sentences_of(said.text):
                self._uses.setdefault(sentence, []).append((said, follows))
        self._background = background

    def matching(self, request: Request, keys: Sequence[Key], spelled: Mapping[int, str]) -> list[tuple[Match, float]]:
        """Each own sentence that fits, and the log chance that it is repeated now. The likeliest come first."""
        now = self._clock()
        just_said = next((comparable(turn.text) for turn in reversed(request.context) if turn.speaker == "me"), "")
        share = PHRASE_SHARE / (self._phrases.size + len(self._background.past) + UNSAVED_PHRASES)
        found = []
        for match in self._phrases.matching(request.text, keys, spelled):
            uses = self._uses.get(match.sentence, ())
            weight = 1 + sum(_weight(said, now, follows, just_said) for said, follows in uses)
            found.append((match, math.log(min(share * weight, PHRASE_SHARE))))
        return sorted(found, key=lambda each: -each[0].fit - each[1])

    def followers(self, text: str, letters: str) -> Iterator[tuple[str, float]]:
        """The pieces that the user has put after the last two parts of `text`, or its last, and their log chance."""
        if self._followers:
            context = _context(split_pieces(text[-_CONTEXT_CHARACTERS:]))
            yield from self._after(context, letters)
            yield from self._after(context[1:], letters)

    def _after(self, context: tuple[str, ...], letters: str) -> list[tuple[str, float]]:
        if context not in self._followers:
            return []
        if (context, letters) not in self._likeliest:
            counts = self._followers[context]
            share = _FOLLOWER_SHARE / (counts.total() + _FOLLOWER_DOUBT)
            fitting = [(piece, math.log(share * n)) for piece, n in counts.most_common() if n and fits(piece, letters)]
            self._likeliest[context, letters] = fitting[:_MAX_FOLLOWERS]
        return self._likeliest[context, letters]

    def _count_followers(self, old: Sequence[str], new: Sequence[str]) -> None:
        """Only the phrases that came or went are read. A count that falls to nothing leaves no text behind."""
        self._likeliest.clear()
        for phrases, change in (set(old).difference(new), -1), (set(new).difference(old), 1):
            for phrase in sorted(phrases):
                for context, piece in _word_pairs(phrase):
                    counts = self._followers.setdefault(context, Counter())
                    counts[piece] += change
                    if not counts[piece]:
                        del counts[piece]
                    if not counts:
                        del self._followers[context]


def _context(pieces: Sequence[str]) -> tuple[str, ...]:
    return tuple(fold(piece) for piece in ("", "", *pieces[-2:])[-2:])


def _word_pairs(phrase: str) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each word of a phrase, after the two parts before it and after the one."""
    pieces = split_pieces(" " + tidy(phrase))
    for at, piece in enumerate(pieces):
        if at and piece[0] in " '" and piece[1:].isalpha():
            context = _context(pieces[max(0, at - 2) : at])
            yield context, piece
            yield context[1:], piece


def _weight(said: Said, now: float, follows: str, just_said: str) -> float:
    """What one use of a sentence adds to the 1 that every own sentence has."""
    age = max(0.0, now - said.at)
    from_this_hour = abs((age + _DAY_S / 2) % _DAY_S - _DAY_S / 2)
    weight = 0.5 + _RECENT_WEIGHT * math.exp(-age / _RECENT_S)
    weight *= 0.5 + _SAME_HOUR_WEIGHT * math.exp(-((from_this_hour / _SAME_HOUR_S) ** 2) / 2)
    weight *= _SAME_PARTNER_WEIGHT if said.to_this_partner else 1.0
    return weight * (_SEQUEL_WEIGHT if just_said and follows and comparable(follows) == just_said else 1.0)
