"""Finds the recordings in a list that do not say their text, since those would teach nonsense.

Unclear speech is unlike every text, so a poor fit alone proves nothing. It must be set beside the other rows.
"""

from collections.abc import Sequence
from statistics import median

from rapidfuzz import fuzz, process

from aac_app.speech.phones import spoken_words

# Likenesses of two texts, from 0 to 100. Unrelated sentences have about 35.
_UNLIKE, _ALIKE, _CLEAR_SPEAKER = 45, 70, 80
_FEWEST_WORDS = 3
"""Anything shorter is easily misheard as another row."""


def misplaced(texts: Sequence[str], heard: Sequence[str]) -> dict[int, int]:
    """For each recording that says another row's text, that row."""
    plain_texts, found = [_plain(text) for text in texts], {}
    for at, guess in enumerate(map(_plain, heard)):
        _, likeness, other = process.extractOne(guess, plain_texts, scorer=fuzz.ratio)
        is_unlike_its_own = likeness - fuzz.ratio(guess, plain_texts[at]) > _ALIKE - _UNLIKE
        if len(guess.split()) >= _FEWEST_WORDS and likeness >= _ALIKE and is_unlike_its_own:
            found[at] = other
    return found


def unrelated(texts: Sequence[str], heard: Sequence[str]) -> set[int]:
    """The recordings that are nothing like their text, from a speaker who is otherwise well understood."""
    likenesses = [fuzz.ratio(_plain(text), _plain(guess)) for text, guess in zip(texts, heard, strict=True)]
    if median(likenesses) < _CLEAR_SPEAKER:
        return set()
    return {at for at, text in enumerate(texts) if likenesses[at] < _UNLIKE and len(text.split()) >= _FEWEST_WORDS}


def _plain(text: str) -> str:
    return " ".join(spoken_words(text))
