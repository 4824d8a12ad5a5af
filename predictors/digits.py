"""A digit is never guessed: a wrong word reads as wrong, but a wrong dose or time reads as well as the right one."""

import re
from collections.abc import Sequence

from predictors.initials import initials
from predictors.requests import EXACT_MS, ExpandRequest, GlanceRequest, Key, Reading, pressed

_BROKEN_NUMBER = re.compile(
    r"""\d\s+[.:/-]?\s*\d     # "2 0" for 20, "1 /2" for 1/2
      | \d[,:/-]\s+\d         # "3: 30", "1, 000"
      | \.\s+\d               # "2. 5", or "me. 5" for .5
      | [^\W\d]\.\d           # "me.5"
    """,
    re.VERBOSE,
)
_NUMBER = re.compile(r"(?:[.,:/-]?\d)+")
_UNITS = frozenset(["ml", "mls", "mg", "mcg", "cc", "iu", "kg", "lb", "lbs", "oz", "mm", "cm", "am", "pm"])
_KEYED_NUMBER = re.compile(r"(?:\W?\d)+")


def has_digit(text: str) -> bool:
    return any(map(str.isdecimal, text))


def breaks_a_number(text: str) -> bool:
    """Whether a space, or the lack of one, makes digits and marks that were typed in a row into another number."""
    return _BROKEN_NUMBER.search(text) is not None


def is_unit(before: str, letters: str) -> bool:
    """Whether these letters, typed after a number and a space, spell its unit."""
    return letters.lower() in _UNITS and before.endswith(" ") and before.rstrip(" ")[-1:].isdecimal()


def with_exact_digits(keys: Sequence[Key]) -> tuple[Key, ...]:
    """No doubt about a digit or the mark before one, and no other press that could be taken for either."""
    hits = [pressed(key) for key in keys]
    exact: list[Key] = []
    for at, (key, hit) in enumerate(zip(keys, hits, strict=True)):
        before_digit = has_digit("".join(hits[at + 1 : at + 2]))
        if hit.isdecimal() or (before_digit and not hit.isalpha()):
            exact.append({hit: 1.0})
        else:
            exact.append({c: p for c, p in key.items() if (c.isalpha() if before_digit else not c.isdecimal())})
    return tuple(exact)


def keeps_digits(option: Reading, request: ExpandRequest) -> bool:
    """Whether a sentence has the numbers that were typed, in their places, and no others."""
    typed = [spelled[:1] or pressed(key) for key, spelled in request.presses]
    if breaks_a_number(option):
        return False
    if not option.spans:
        return _places(initials(option)) == _places(typed)
    # Its words need not be one to a key, so each number is checked against the keys that gave it.
    keys = dict(zip(request.positions, typed, strict=True))
    given = ("".join(keys.get(at, "") for at in range(*span)) for span in option.spans)
    in_place = all(_digits(word) == _digits(own) for word, own in zip(option.split(), given, strict=False))
    return in_place and _KEYED_NUMBER.findall(initials(option)) == _KEYED_NUMBER.findall("".join(typed))


def repeats_numbers(reply: str, heard: str) -> bool:
    """Whether each number in a reply is one that the partner has just named."""
    return set(_NUMBER.findall(reply)) <= set(_NUMBER.findall(heard))


def keeps_looked_digits(option: str, request: GlanceRequest) -> bool:
    """Whether a sentence has the digits that got an exact look, in their order, and no others."""
    exact = [request.nearest_key(look) for look in request.looks if look[2] >= EXACT_MS]
    return _digits(option) == _digits(exact) and not breaks_a_number(option)


def keeps_typed_digits(option: str, keys: str) -> bool:
    """Whether a dictated sentence has the typed digits, in order, and no others. A number only said is in words."""
    return _digits(option) == _digits(keys) and not breaks_a_number(option)


def _digits(characters: Sequence[str]) -> list[str]:
    return [character for character in characters if character.isdecimal()]


def _places(characters: Sequence[str]) -> list[tuple[int, str]]:
    return [(at, character) for at, character in enumerate(characters) if character.isdecimal()]
