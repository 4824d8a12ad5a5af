"""Finds the user's own sentences from their initials: all of them or the first few, and in spite of a slip."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

import regex

from predictors.digits import has_digit
from predictors.initials import PART, fold, plain
from predictors.punctuation import FINAL_MARKS, INVERTED_MARKS, sentence_so_far, split_sentences
from predictors.requests import Key, Span, pressed
from predictors.search import slips
from predictors.search.pieces import fits
from predictors.words.text import rows_starting, tidy

PHRASE_SHARE, UNSAVED_PHRASES = 0.2, 50
"""The share of sentences taken to be repeats, however odd the model finds them. It is split among the user's own
and this many more, so that the first phrase saved does not get it all."""
_KEYS_FOR_A_START = 2  # one key starts too many sentences
_KEYS_FOR_A_SLIP = 3
_STOPPED_EARLY = math.log(0.3)
_MAX_STARTS = 200  # of doubtful keys, the likeliest that start some sentence
_PAUSE = regex.compile(r",(?!\d)|[¿¡]")


@dataclass(frozen=True, slots=True)
class Match:
    sentence: str
    fit: float
    """The log likelihood of the keys."""
    places: tuple[int | None, ...]
    """The key of each part but the commas, counted from the first key. Parts beyond these were not reached."""
    begun: int
    """How many of those parts are already in the message."""
    is_whole: bool
    is_exact: bool
    """It has no slip."""
    typed_marks: str = ""
    """Any comma, ¿ or ¡ that the message ends in, so that the phrase's own there is not wanted."""

    def rest(self) -> tuple[str, tuple[Span, ...]]:
        """What follows the parts begun, with the space before it, and the keys of each of its words."""
        parts = _parts(" " + self.sentence)
        start = parts[self.begun - 1].end() if self.begun else 0
        text = (" " + self.sentence)[start:]
        if self.typed_marks:
            text = text.removeprefix(",")
            text = " " + text[2:] if text[1:2] in INVERTED_MARKS and text[1] in self.typed_marks else text
        start = len(self.sentence) + 1 - len(text)
        keys = {part.start() - start: place for part, place in zip(parts, self.places, strict=False)}
        spans, reached = [], 0
        for word in regex.finditer(r"\S+", text):
            own = [key for at in range(*word.span()) if (key := keys.get(at)) is not None]
            spans.append((own[0], own[-1] + 1) if own else (reached, reached))
            reached = spans[-1][1]
        return text, tuple(spans)


class _Start(NamedTuple):
    """One way to read the keys so far as the first letters of some sentence."""

    letters: str = ""
    fit: float = 0.0
    places: tuple[int | None, ...] = ()
    has_slip: bool = False


class Phrases:
    def __init__(self) -> None:
        self._sentences: dict[str, list[tuple[str, str]]] = {}
        self.update(())

    def update(self, phrases: Sequence[str]) -> None:
        """Most phrases are the same as last time, and those are not read again."""
        self._sentences = {phrase: self._sentences.get(phrase) or _with_initials(phrase) for phrase in phrases}
        self._by_initials: dict[str, dict[str, None]] = {}
        for sentence, letters in chain.from_iterable(self._sentences.values()):
            self._by_initials.setdefault(letters, {})[sentence] = None
        self._sorted = sorted(self._by_initials)
        self.size = sum(map(len, self._by_initials.values()))

    def sentences_of(self, phrase: str) -> list[str]:
        """The phrase as it is matched, and each sentence of it."""
        return [sentence for sentence, _ in self._sentences.get(phrase, ())]

    def matching(self, text: str, keys: Sequence[Key], spelled: Mapping[int, str]) -> list[Match]:
        """Each phrase that goes on from `text` with these keys, best fit first. Commas, ¿ and ¡ need not be typed."""
        begun = [plain(part[0]) for part in _parts(tidy(sentence_so_far(text)))]
        hits = [spelled.get(at, "")[:1] or pressed(key) for at, key in enumerate(keys)]
        typed = [at for at in range(len(keys)) if not _PAUSE.match("".join(hits[at : at + 2]))]
        forgives = not spelled and len(typed) >= _KEYS_FOR_A_SLIP
        starts = [_Start("".join(map(_key_for, begun)), places=(None,) * len(begun))]
        for at in typed:
            strays: list[_Start] = []
            if forgives and not has_digit("".join(hits[max(0, at - 1) : at + 2])):
                exact = [start for start in starts if not start.has_slip]
                strays = [start._replace(fit=start.fit + slips.STRAY_KEY, has_slip=True) for start in exact]
                starts += self._with_missing_key(exact)
            starts = [*self._with_key(starts, {hits[at]: 1.0} if at in spelled else keys[at], at), *strays]
            starts = sorted(starts, key=lambda start: -start.fit)[:_MAX_STARTS]
        best: dict[str, Match] = {}
        for match in self._matches(starts if typed else [], len(begun), len(typed)):
            if match.sentence not in best or best[match.sentence].fit < match.fit:
                best[match.sentence] = match
        found = (match for match in best.values() if not (begun or spelled) or _agrees(match, begun, spelled))
        if opened := set(hits) & INVERTED_MARKS.keys():
            found = (match for match in found if opened.issubset(match.sentence))
        if marks := regex.search(r"(?r)[,¿¡][\s,¿¡]*\Z", text):
            found = (replace(match, typed_marks=marks[0]) for match in found)
        return sorted(found, key=lambda match: -match.fit)

    def _with_key(self, starts: Sequence[_Start], key: Key, at: int) -> Iterator[_Start]:
        total = sum(key.values())
        for letter, likelihood in _folded(key).items():
            for letters, fit, places, has_slip in starts if likelihood else ():
                if rows_starting(self._sorted, letters + letter):
                    yield _Start(letters + letter, fit + math.log(likelihood / total), (*places, at), has_slip)

    def _with_missing_key(self, starts: Sequence[_Start]) -> list[_Start]:
        return [
            _Start(letters + letter, fit + slips.MISSING_WORD, (*places, None), True)
            for letters, fit, places, _ in starts
            for letter in self._next_letters(letters)
            if not letter.isdecimal()
        ]

    def _next_letters(self, letters: str) -> Iterator[str]:
        rows = rows_starting(self._sorted, letters)
        row = rows.start + (letters in self._by_initials)
        while row < rows.stop:
            longer = self._sorted[row][: len(letters) + 1]
            yield longer[-1]
            row = rows_starting(self._sorted, longer).stop

    def _matches(self, starts: Sequence[_Start], begun: int, typed: int) -> Iterator[Match]:
        for letters, fit, places, has_slip in starts:
            for sentence in self._by_initials.get(letters, ()):
                yield Match(sentence, fit, places, begun, is_whole=True, is_exact=not has_slip)
            if has_slip or begun + typed < _KEYS_FOR_A_START:
                continue
            for row in rows_starting(self._sorted, letters):
                untyped = self._sorted[row][len(letters) :]
                if untyped and not has_digit(untyped):
                    for sentence in self._by_initials[self._sorted[row]]:
                        yield Match(sentence, fit + _STOPPED_EARLY, places, begun, is_whole=False, is_exact=True)


def _parts(sentence: str) -> list[regex.Match[str]]:
    """Those that need a key."""
    found = PART.finditer(sentence.rstrip(FINAL_MARKS + " "))
    return [part for part in found if part[0] not in ",¿¡" or not _PAUSE.match(sentence, part.start())]


def _key_for(part: str) -> str:
    """Exactly one character, though folding may lengthen a letter, as in Korean, or leave nothing of it."""
    return (fold(part) or part)[0]


def _folded(key: Key) -> Key:
    folded: dict[str, float] = {}
    for character, likelihood in key.items():
        folded[_key_for(character)] = folded.get(_key_for(character), 0.0) + likelihood
    return folded


def _agrees(match: Match, begun: list[str], spelled: Mapping[int, str]) -> bool:
    """Whether the sentence starts with the parts begun, goes on with a new word, and has the words spelled."""
    parts = [part[0] for part in _parts(match.sentence)]
    if [plain(part) for part in parts[: len(begun)]] != begun or not match.rest()[0].startswith((" ", ",")):
        return False
    keyed = dict(zip(match.places, parts, strict=False))
    return all(fits(keyed[at], letters) for at, letters in spelled.items() if at in keyed)


def _with_initials(phrase: str) -> list[tuple[str, str]]:
    phrase = tidy(phrase)
    sentences = dict.fromkeys([phrase, *split_sentences(phrase)])
    return [(each, "".join(_key_for(part[0]) for part in _parts(each))) for each in sentences]
