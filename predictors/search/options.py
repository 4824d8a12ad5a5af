"""From a text in the beam to a sentence on offer: its ending, its variants and its capitals."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np

from predictors.initials import comparable
from predictors.punctuation import FINAL_MARKS, awaited_mark, starts_sentence, takes_capital
from predictors.requests import Span
from predictors.search.tree import Node, TokenTable

UNFINISHED = math.log(0.01)
"""The chance that the user stops typing before the sentence's end."""
_DANGLING, _DANGLING_SHARE = re.compile(r"(?i)\s*(?:\S+ ){0,2}(?:the|an?|my|your|our|their|el|la|una?|mi|tu)"), 0.02
"""Hardly anyone stops at "Take your": so few words are picked as quickly from the row of words."""
_UNCLOSED = 1e-5  # what the user opened as a question is one, however little it looks it


@dataclass(frozen=True, slots=True)
class Option:
    text: str
    mark: str
    score: float
    spans: tuple[Span, ...] = ()
    is_exact: bool = True
    """Each key gave one part, and each part had a key."""


def ending(table: TokenTable, node: Node, text: str) -> tuple[str, float]:
    """The likeliest final mark after this text, if it is not just a piece, and the log chance of stopping there."""
    predictions = node.predictions
    ends = {mark: float(np.exp(predictions.take(tokens)).sum()) for mark, tokens in table.endings.items()}
    if not starts_sentence(text + ". "):  # "Mr."
        ends["."] = 0.0
    if mark := awaited_mark(text):
        return mark, math.log(ends[mark] + _UNCLOSED)
    ended = sum(ends.values())
    going_on = float(np.exp(predictions.take(table.usual_openers)).sum()) * math.exp(UNFINISHED)
    mark = max(FINAL_MARKS, key=ends.__getitem__) if ended > going_on else ""
    if _DANGLING.fullmatch(text):
        going_on *= _DANGLING_SHARE
    return mark, math.log(ended + going_on + 1e-30)


def merged(options: Iterable[Option], name_of: Callable[[str], str] = comparable) -> list[Option]:
    """Best first, with one slot for all variants of case and final mark."""
    slots: dict[str, Option] = {}
    for option in sorted(options, key=lambda option: -option.score):
        first = slots.setdefault(name := name_of(option.text), option)
        if first is not option:
            slots[name] = replace(first, score=float(np.logaddexp(first.score, option.score)))
    return sorted(slots.values(), key=lambda option: -option.score)


def written(option: Option, opens_sentence: bool) -> str:
    text = re.sub(r"(?<![^ ])i(?![^ ',])", "I", option.text.strip())
    text = re.sub(r"(?<= )\w", lambda at: at[0].upper() if takes_capital(text[: at.start()]) else at[0], text)
    if opens_sentence:
        text = re.sub(r"^([¿¡\"(]*)(\w)", lambda start: start[1] + start[2].upper(), text)
    return text if text[-1] in FINAL_MARKS + ",;:" else text + (awaited_mark(text) or option.mark)
