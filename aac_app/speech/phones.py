"""The sounds of a text: English from the CMU Pronouncing Dictionary, and Spanish from its spelling."""

import re
import unicodedata
from functools import cache
from pathlib import Path
from typing import Literal

from num2words import num2words

from predictors.initials import WORD, fold

Language = Literal["en", "es"]
Pronunciation = tuple[str, ...]

# Spellings and their sounds: the first that fits is taken. Any other letter stands for itself.
_ENGLISH = {
    "t?ch": "CH", "sh": "SH", "th": "TH", "ph": "F", "ng": "NG", "qu": "K W", "c(?=[eiy])": "S", "ck|c|q": "K",
    "ee|ea|ie|[iy]$": "IY", "oo": "UW", "ou|ow": "AW", "oi|oy": "OY", "ai|ay|ei": "EY", "oa|o$": "OW",
    "[eiu]r(?![aeiou])": "ER", "(?<=[aeiou].)e$|(?<=[aeiou])h$": "", "a$|u": "AH", "a": "AE", "e": "EH",
    "i|y(?![aeiou])": "IH", "o": "AA", "h": "HH", "j": "JH", "x": "K S", "[^a-z]": "",
}  # fmt: skip
_SPANISH = {
    "ch": "CH", "ll|y(?=[aeiou])": "Y", "rr|^r|(?<=[lns])r": "RR", "c(?=[ei])|z": "S", "qu|c": "K",
    "g(?=[ei])|j": "J", "gu(?=[ei])": "G", "x": "K S", "v": "B", "y": "I", "ü|w": "U", "h|'": "",
}  # fmt: skip
_UNSTRESSED = str.maketrans("áéíóú", "aeiou")


def spoken_words(text: str, language: Language = "en") -> list[str]:
    """In lower case, with numbers in words, since a recogniser may write either "five" or "5"."""
    text = unicodedata.normalize("NFC", text).lower().replace("’", "'")
    text = re.sub(r"[0-9]{1,9}", lambda number: f" {num2words(int(number[0]), lang=language)} ", text)
    return WORD.findall(text)


def phones(text: str, language: Language = "en") -> list[str]:
    words = spoken_words(text, language)
    if language == "es":
        return [phone for word in words for phone in _sounded_out(word.translate(_UNSTRESSED), _SPANISH)]
    return [phone for word in words for phone in pronunciations(word)[0]]


def pronunciations(word: str) -> list[Pronunciation]:
    """An English word's, the usual one first. One that is not listed gets a guess, which is never empty."""
    word, listed = fold(word), _dictionary()
    entries = [word, *(f"{word}({number})" for number in range(2, 5))]
    known = [tuple(listed[entry].split()) for entry in entries if entry in listed]
    return known or [_sounded_out(re.sub(r"([^aeiou])\1", r"\1", word), _ENGLISH) or ("AH",)]


def is_listed(word: str) -> bool:
    return fold(word) in _dictionary()


def _sounded_out(word: str, rules: dict[str, str]) -> Pronunciation:
    sounds = list(rules.values())
    spellings = re.finditer("|".join(f"({spelling})" for spelling in rules) + "|.", word)
    spoken = (sounds[found.lastindex - 1] if found.lastindex else found[0].upper() for found in spellings)
    return tuple(" ".join(spoken).split())


@cache
def _dictionary() -> dict[str, str]:
    from pocketsphinx import get_model_path

    with Path(get_model_path("en-us/cmudict-en-us.dict")).open(encoding="utf-8") as lines:
        return dict(line.split(" ", 1) for line in lines)
