"""Pieces of text that the search tries besides single tokens: names, spelled words, digits and marks."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from predictors.arrays import Floats
from predictors.initials import fold, plain
from predictors.requests import Background
from predictors.search.tree import TokenModel
from predictors.words.lexicon import Lexicon
from predictors.words.text import UNKNOWN_ID, capitalised, tidy
from predictors.words.vocabulary import weights

_PIECE = re.compile(r"[\s']*(?:[^\W\d_]+|\S)")
_OWN_SHARE = 0.08
"""The share of the user's words that a large vocabulary is taken to supply."""
_FAMILIAR_SHARE, _MAX_FAMILIAR = 0.02, 100
_RARE_FREQUENCY, _NAME_FREQUENCY = 1e-5, 1e-4  # a capital on a commoner word only starts a sentence
_LATER_WORD = -2.5  # the "Jane" of "Mary Jane" seldom comes alone
_UNLISTED_WORDS = 3  # they take part of that share, so that a vocabulary of one word does not get it all
_MAX_ENTRY_PARTS = 8  # a longer entry is a phrase, and `Phrases` finds those
_COMMON_FREQUENCY = 3e-4  # the model offers a word this common unaided, and a prior would only overrate it
_COMPLETIONS = 24  # of spelled letters; a rarer word comes within reach with one letter more
_COMPLETIONS_READ = 4 * _COMPLETIONS  # some hold an apostrophe or the wrong accent, and are passed over
_TYPED_OUT = 3
_IDIOMS = ("o'clock", "ma'am", "y'all", "c'mon")  # their first halves alone give the model no hint


@dataclass(frozen=True)
class Piece:
    """One part with the space or apostrophe before it."""

    text: str
    tokens: Sequence[int]
    log_frequency: float | None = None
    """How often it is used, if that is known: a better guide to a rare word than its first token alone."""
    is_own: bool = False
    most_favour: float = math.inf
    """In nats: how much likelier than the model finds it the user's own word may be taken to be."""


def fits(text: str, spelled: str) -> bool:
    """Whether a part starts with the letters spelled, or is them if they end in a space."""
    part = text.lstrip(" '") + " "
    return (fold(part) if spelled.isascii() else plain(part)).startswith(spelled)


def split_pieces(text: str) -> list[str]:
    return _PIECE.findall(text)


class Pieces:
    def __init__(self, model: TokenModel, lexicon: Lexicon, frequencies: Floats) -> None:
        self._model, self._lexicon, self._frequencies = model, lexicon, frequencies
        self._familiar: dict[str, dict[str, float]] = {}
        self.set_vocabulary(Background())

    def set_vocabulary(self, background: Background) -> None:
        self._own: dict[str, dict[str, float]] = {}
        self._encoded: dict[str, list[Piece]] = {}
        self._followers: dict[str, dict[str, None]] = {}
        shares = self._shares(background)
        for number, entry in enumerate([*_IDIOMS, *background.vocabulary]):
            pieces = split_pieces(" " + tidy(entry))[:_MAX_ENTRY_PARTS]
            for at, piece in enumerate(pieces):
                if at > 1 or (at and not self._is_common(pieces[0])):
                    self._followers.setdefault(fold("".join(pieces[:at])), {})[piece] = None
                if number >= len(_IDIOMS) and piece[1:].isalpha() and piece[0] == " " and not self._is_common(piece):
                    own = self._own.setdefault(fold(piece)[1:2], {})
                    own[piece] = max(own.get(piece, -math.inf), math.log(shares[entry]) + _LATER_WORD * bool(at))
        self._longest = max(map(len, self._followers))

    def set_familiar(self, texts: Iterable[str]) -> None:
        """The first few names and rare words in these texts of the user's count as lesser vocabulary."""
        later = (piece for text in texts for piece in split_pieces(" " + text)[1:])
        words = list(islice(dict.fromkeys(filter(self._is_unusual, later)), _MAX_FAMILIAR))
        self._familiar, self._encoded = {}, {}
        for word in words:
            log_share = math.log(_FAMILIAR_SHARE / (len(words) + _UNLISTED_WORDS))
            self._familiar.setdefault(fold(word)[1:2], {})[word] = log_share

    def own(self, letter: str) -> list[Piece]:
        """The user's words and names with this initial."""
        if letter not in self._encoded:
            shares = (self._familiar.get(letter, {}) | self._own.get(letter, {})).items()
            self._encoded[letter] = [self._own_piece(text, share) for text, share in shares]
        return self._encoded[letter]

    def following(self, text: str, letter: str) -> Iterator[tuple[Piece, int]]:
        """The next part of any entry that `text` ends in the middle of, and how many parts could come instead."""
        recent = fold(text[-self._longest :])
        for at, character in enumerate(recent):
            if character == " " and recent[at:] in self._followers:
                choices = self._followers[recent[at:]]
                yield from ((self.piece(piece), len(choices)) for piece in choices if fits(piece, letter))

    def spelled(self, letters: str) -> list[Piece]:
        """The letters themselves, and the likeliest known words that they start."""
        word = letters.rstrip()
        forms = dict.fromkeys([word, capitalised(word)])
        pieces = [self.piece(joint + form) for joint in (" ", "'", "") for form in forms]
        ids = self._lexicon.starting_with(fold(word))
        ids = ids[ids < len(self._frequencies)]
        ids = ids[np.argsort(-self._frequencies[ids], kind="stable")][:_COMPLETIONS_READ].tolist()
        known = [index for index in ids if self._lexicon.words[index].isalpha()]
        for index in [index for index in known if fits(self._lexicon.words[index], letters)][:_COMPLETIONS]:
            text = " " + self._lexicon.words[index]
            pieces.append(Piece(text, self._model.encode(text), math.log(self._frequencies[index] + 1e-12)))
        return pieces

    def typed_out(self, letters: str) -> Iterator[tuple[str, bool]]:
        """The likeliest words of which these letters are all or the start, and whether they are all."""
        ids = self._lexicon.starting_with(letters)
        ids = ids[ids < len(self._frequencies)]
        shortest = ids[:_TYPED_OUT].tolist()  # sorted, so a word comes before those that it starts
        likeliest = ids[np.argsort(-self._frequencies[ids], kind="stable")[:_TYPED_OUT]].tolist()
        for index in dict.fromkeys([*(index for index in shortest if self._lexicon.key(index) == letters), *likeliest]):
            yield " " + self._lexicon.words[index], self._lexicon.key(index) == letters
        for text in (piece.text for piece in self.own(letters[0])):
            if fits(text, letters):
                yield text, fits(text, letters + " ")

    def piece(self, text: str) -> Piece:
        return Piece(text, self._model.encode(text))

    def _own_piece(self, text: str, log_share: float) -> Piece:
        """The model knows where an ordinary word fits. So that is made commoner everywhere, not put in anywhere."""
        frequency = self._frequency(text) if text.islower() else 0.0
        most_favour = max(0.0, log_share - math.log(frequency) + self._model.underrates) if frequency else math.inf
        return Piece(text, self._model.encode(text), log_share, True, most_favour)

    def _frequency(self, piece: str) -> float:
        """Zero for a word that the word model lacks."""
        index = self._lexicon.id_of(piece.strip())
        return float(self._frequencies[index]) if UNKNOWN_ID < index < len(self._frequencies) else 0.0

    def _shares(self, background: Background) -> dict[str, float]:
        """A name competes only with names, and an unknown word not with a board's ordinary ones."""
        weight_of = weights(background, self._lexicon, self._frequencies)
        favoured = [entry for entry, weight in weight_of.items() if weight == 1]
        names = [entry for entry in favoured if entry[:1].isupper() and not entry.isupper()]
        return {
            entry: weight_of[entry] * _OWN_SHARE / (len(rivals) + _UNLISTED_WORDS)
            for rivals in (background.vocabulary, favoured, names)  # the last that has an entry counts
            for entry in rivals
        }

    def _is_unusual(self, piece: str) -> bool:
        if piece[0] != " " or not piece[1:].isalpha() or len(piece) < 4:
            return False
        return self._frequency(piece) < (_RARE_FREQUENCY if piece.islower() else _NAME_FREQUENCY)

    def _is_common(self, piece: str) -> bool:
        return len(piece) > 2 and self._frequency(piece) > _COMMON_FREQUENCY and (piece.islower() or piece == " The")
