"""The turns to type, each with what was said before it."""

import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from aac_app.clinic import ClinicError
from aac_app.clinic.phrases import OWN_SETS, has_key, read_phrases, typed_form
from predictors.initials import fold
from predictors.training.corpus import read_conversations

LONGEST_TURN = 5000
_SPEAKER = re.compile(r"[^\W\d_][\w .'-]{0,20}: +(?=\S)")

T = TypeVar("T")


class Case(NamedTuple):
    context: tuple[str, ...]
    text: str
    conversation: int


def read_cases(source: str, context: int, turn: int | None = None) -> list[Case]:
    """`source` is a corpus, a phrase table or one of Sayso's sets. `turn` keeps one turn of each, counted from 1."""
    cases = [
        Case(said[max(0, at - context) : at], text, number)
        for number, (said, first) in enumerate(_conversations(source))
        for at, text in enumerate(said)
        if at >= first and turn in (None, at + 1) and any(map(str.isalnum, typeable(text)))
    ]
    if not cases:
        raise ClinicError(f"{source} has nothing to type{f' in turn {turn}' if turn else ''}.")
    if long := next((case.text for case in cases if len(case.text) > LONGEST_TURN), None):
        raise ClinicError(
            f"{source} has a turn of over {LONGEST_TURN:,} characters: “{long[:40]}…”. Split it into lines."
        )
    return cases


def sample(items: Sequence[T], limit: int | None, seed: int) -> list[T]:
    if not limit or limit >= len(items):
        return list(items)
    return [items[at] for at in sorted(random.Random(seed).sample(range(len(items)), limit))]


def typeable(text: str) -> str:
    """A letter with no key loses its accent; any other character with no key is left out."""
    forms = (character if has_key(character) else fold(character) for character in text)
    return " ".join("".join(form if all(map(has_key, form)) else " " for form in forms).split())


def _conversations(source: str) -> Iterator[tuple[tuple[str, ...], int]]:
    """Each one's turns, and the first of them that is typed."""
    file = Path(source)
    if source in OWN_SETS or file.suffix.lower() in (".csv", ".tsv"):
        for phrase in read_phrases(source):
            yield ((phrase.prompt, phrase.text), 1) if phrase.prompt else ((phrase.text,), 0)
        return
    if not file.is_file():
        raise ClinicError(f"{source} is neither a file nor one of Sayso's phrase sets ({', '.join(OWN_SETS)}).")
    for conversation in read_conversations(file):
        turns = tuple(map(typed_form, conversation.turns))
        if len(turns) > 1 and all(map(_SPEAKER.match, turns)):
            turns = tuple(_SPEAKER.sub("", turn, count=1) for turn in turns)
        yield turns, 0
