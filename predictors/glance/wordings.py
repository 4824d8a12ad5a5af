"""How likely a text is, word by word. The n-grams judge every word, and the language model only those that matter.

A word's last token stays unread until something follows it, so most words that the looks suggest cost no pass at all.
"""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol
from weakref import WeakValueDictionary

import numpy as np

from predictors.arrays import Floats
from predictors.initials import plain
from predictors.punctuation import FINAL_MARKS, INVERTED_MARKS, sentence_so_far, takes_capital
from predictors.questions import opens_an_english_question
from predictors.requests import Request
from predictors.search.tree import Node, TokenModel
from predictors.words.lexicon import Lexicon
from predictors.words.ranking import Forecast
from predictors.words.text import END_ID, SPECIAL, UNKNOWN_ID, capitalised, tokenise

COMMA_ID = SPECIAL.index(",")
_OPTIMISM = 1.5  # in nats: the language model usually likes the right word more than the n-grams do
_KEPT_FORECASTS = 300
_KEPT_ENCODINGS = 5000
_NEARBY_CHARACTERS, _OPENING_CHARACTERS = 200, 40
_OWN_NAME = math.log(0.002)  # a name of the user's that is also a word, such as "Will"
_UNLISTED_WORD, _UNLISTED_LETTER = -7.0, -1.2
_LOWER_CASE = -0.5  # a word that no lexicon has is more often a name
_TYPED = math.log(0.01)  # every reading has an exact digit or mark, so the n-grams' view of its place hardly matters
_LOOSE_MARKS = re.compile(r"[,.?!;:¿¡\"](?!\d)")


class WordCounts(Protocol):
    lexicon: Lexicon
    version: int

    def attend(self, request: Request) -> None: ...

    def history(self, text: str) -> list[int]: ...

    def forecast(self, text: str) -> Forecast: ...

    def distribution(self, history: Sequence[int]) -> Floats: ...

    def prepare(self, histories: Sequence[Sequence[int]]) -> None: ...


class _SharedNode(Node):
    """It lives only as long as some wording needs it."""

    __slots__ = ("__weakref__",)


@dataclass(eq=False)
class Wording:
    """A text, as the last of a chain of words and marks."""

    parent: "Wording | None"
    text: str
    words: str
    """The text without its capitals and commas."""
    history: tuple[int, ...]
    counted: float
    """The n-grams' log probability of the last piece."""
    nodes: Sequence[Node] = ()
    own: float = 0.0
    """The same with the language model's say, or a guess at that until the wording is settled."""
    total: float | None = None
    """Of the whole text, once it is settled."""

    @property
    def holds_next_word(self) -> bool:
        """Whether that follows with no space, as after an opening bracket."""
        return self.text.endswith(("(", "¿", "¡", "-", "/"))

    @property
    def log_prob(self) -> float:
        return self.own + self.parent.log_prob if self.total is None and self.parent else self.total or 0.0


class Wordings:
    """The texts that could follow one request's conversation and message."""

    def __init__(self, counts: WordCounts, request: Request, model: TokenModel | None, model_share: float) -> None:
        self._model, self._share, self.lexicon = model, model_share, counts.lexicon
        self._before = request.text[-_NEARBY_CHARACTERS:].rstrip()
        self._begun = sentence_so_far(self._before + " ").rstrip()
        self._spellings = counts.forecast(request.text).spellings
        self._known: WeakValueDictionary[tuple[Wording, str], Wording] = WeakValueDictionary()
        self._nodes: WeakValueDictionary[tuple[Node, int], Node] = WeakValueDictionary()
        self._encode = lru_cache(_KEPT_ENCODINGS)(model.encode) if model else None
        self._prepare = counts.prepare
        self._forecast = lru_cache(_KEPT_FORECASTS)(counts.distribution)
        nodes = [model.read(request)] if model else []
        self.root = Wording(None, "", "", tuple(counts.history(request.text)), 0.0, nodes, total=0.0)

    def forecast(self, wording: Wording) -> Floats:
        """The n-grams' chance of each word after it."""
        return self._forecast(wording.history)

    def prepare(self, wordings: Iterable[Wording]) -> None:
        """Their forecasts are about to be asked for."""
        self._prepare([wording.history for wording in wordings])

    def after(self, parent: Wording, piece: str, words: Sequence[int], counted: float) -> Wording:
        """`piece` is a word or mark with any space before it, and `words` are its numbers in the lexicon."""
        wording = self._known.get((parent, piece))
        if wording is None:
            bare = parent.words + piece.lower().rstrip(",")
            wording = Wording(parent, parent.text + piece, bare, (*parent.history, *words), counted)
            if self._encode:
                wording.nodes = list(self._branch(parent.nodes[-1], self._encode(piece)))
            self._known[parent, piece] = wording
        self._score(wording)
        return wording

    def with_comma(self, parent: Wording) -> Wording:
        return self.after(parent, ",", [COMMA_ID], math.log(self.forecast(parent)[COMMA_ID] + 1e-30))

    def with_word(self, parent: Wording, word: int, counted: float) -> Iterator[Wording]:
        """As the user writes it, and as their name too if they have one that is spelled so."""
        form = self._spellings.get(word) or self.lexicon.words[word]
        if form.istitle() and tokenise(form + ".") == [form]:  # "Dr."
            form += "."
        yield self.after(parent, self._piece(parent, form), [word], counted)
        if (name := self._spellings.get(-word)) and not self._takes_capital(parent):
            yield self.after(parent, self._piece(parent, name), [word], _OWN_NAME)

    def with_spelled(self, parent: Wording, letters: str) -> Iterator[Wording]:
        """Exactly these letters, whether or not they are a known word."""
        word, counted = self.lexicon.id_of(letters), _UNLISTED_WORD + _UNLISTED_LETTER * len(letters)
        forecast = self.forecast(parent)
        if UNKNOWN_ID < word < len(forecast) and forecast[word] > 0:
            yield from self.with_word(parent, word, max(counted, math.log(forecast[word])))
        else:
            yield self.after(parent, self._piece(parent, capitalised(letters)), [UNKNOWN_ID], counted)
            yield self.after(parent, self._piece(parent, letters), [UNKNOWN_ID], counted + _LOWER_CASE)

    def with_typed(self, parent: Wording, piece: str) -> Wording:
        """A digit, a mark, or the letters that end "2nd"."""
        goes_on = piece.isalnum() and parent.text[-1:].isdecimal()
        words = [] if goes_on else [self.lexicon.id_of(token) for token in tokenise(piece)]
        counted = math.log(self.forecast(parent)[words[-1]] + 1e-4) if words else _TYPED
        return self.after(parent, piece, words, counted)

    def settle(self, wordings: Iterable[Wording], budget: int, to_the_end: bool = False) -> None:
        """Score them with the language model in one pass, in order, as far as `budget` tokens go."""
        if not self._model:
            return
        unread: dict[Node, None] = {}
        chosen = []
        for wording in wordings:
            last = wording.nodes[-1]
            needed = [node for node in _unread(last if to_the_end else last.parent) if node not in unread]
            if len(unread) + len(needed) <= budget or not unread:
                unread |= dict.fromkeys(needed)
                chosen.append(wording)
        if unread:
            self._model.evaluate(list(unread))
        for wording in chosen:
            self._score(wording)

    def ending(self, wording: Wording) -> tuple[str, float]:
        """The likeliest final mark after it, and the chance that the sentence ends there."""
        if wording.text[-1] in FINAL_MARKS:  # typed, or that of "Dr."
            return "", 1.0 if wording.history[-1] < len(SPECIAL) else 0.0
        opening = self._opening(wording)
        forecast = self.forecast(wording)
        chances = {mark: float(forecast[SPECIAL.index(mark)]) for mark in FINAL_MARKS} | {"\n": float(forecast[END_ID])}
        if self._model and (predictions := wording.nodes[-1].log_probs) is not None:
            for mark, tokens in self._model.table.endings.items():
                chances[mark] += self._share * (float(np.exp(predictions.take(tokens)).sum()) - chances[mark])
        elif opens_an_english_question(opening):  # that is further back than n-grams see
            return "?", sum(chances.values())
        mark = INVERTED_MARKS.get(opening[:1]) or max(FINAL_MARKS, key=chances.__getitem__)
        return mark, sum(chances.values())

    def _opening(self, wording: Wording) -> str:
        """The first words of its last sentence."""
        has_ended = any(mark in wording.text for mark in FINAL_MARKS)
        sentence = sentence_so_far(self._before + wording.text) if has_ended else self._begun + wording.text
        return sentence.lstrip()[:_OPENING_CHARACTERS]

    def _piece(self, parent: Wording, form: str) -> str:
        joint = "" if parent.holds_next_word else " "
        return joint + (capitalised(form) if self._takes_capital(parent) and form.islower() else form)

    def _takes_capital(self, parent: Wording) -> bool:
        return not parent.text[-1:].isalpha() and takes_capital(f"{self._before}{parent.text} ")

    def _branch(self, node: Node, tokens: Sequence[int]) -> Iterator[Node]:
        for token in tokens:
            node = self._nodes.get((node, token)) or self._nodes.setdefault((node, token), _SharedNode(token, node))
            yield node

    def _score(self, wording: Wording) -> None:
        """From whatever the model has read so far."""
        if wording.total is not None or wording.parent is None:
            return
        self._score(wording.parent)
        known = [
            float(node.parent.log_probs[node.token])
            for node in wording.nodes
            if node.parent and node.parent.log_probs is not None
        ]
        is_settled = len(known) == len(wording.nodes)
        modelled = sum(known) if is_settled else min(sum(known), wording.counted + _OPTIMISM)
        wording.own = self._mixed(modelled, wording.counted) if self._model else wording.counted
        if is_settled:
            wording.total = wording.parent.log_prob + wording.own

    def _mixed(self, modelled: float, counted: float) -> float:
        return math.log(self._share * math.exp(modelled) + (1 - self._share) * math.exp(counted) + 1e-300)


def bare_words(text: str) -> str:
    """The same for texts that differ only in capitals and in marks, which take no look."""
    return " ".join(_LOOSE_MARKS.sub("", plain(text)).split())


def _unread(node: Node | None) -> list[Node]:
    """The tokens up to `node` that the model has yet to read, first to last."""
    nodes = []
    while node and node.log_probs is None:
        nodes.append(node)
        node = node.parent
    return nodes[::-1]
