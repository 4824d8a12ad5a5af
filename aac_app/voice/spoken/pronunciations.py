"""Finds the user's own pronunciations in a sentence, and tells the name Will from the verb."""

import unicodedata
from collections.abc import Iterator, Mapping

import regex

from aac_app.voice.spoken.language import Wordings
from aac_app.voice.spoken.rules import Place
from aac_app.voice.spoken.words import ADDRESS

# An address, a number, a word short of its 's or 'll, such an ending, or any other sign.
_ENDING = r"'(?i:s|ll|d|ve)\b"
_TOKEN = regex.compile(rf"{ADDRESS}|[.,]?\d+(?:[.,:/]\d+)+|\.\d+|\w+(?:(?!{_ENDING})'\w+)*|{_ENDING}|\S")
_OPENING = regex.compile(r"(?:^|[.!?…:\"“‘(¿¡—]|(?:^|\s)['-])\W*\Z")


def plain(text: str) -> str:
    """With one kind of apostrophe, and composed accents."""
    return unicodedata.normalize("NFC", text).replace("’", "'").replace("ʼ", "'")


class Pronunciations:
    def __init__(self, respellings: Mapping[str, str]) -> None:
        self.respellings = respellings
        # All the entries are folded as one text, which is many times quicker than each by itself.
        folded = plain("\0".join(respellings)).lower().split("\0")
        self._entries = dict(zip(folded, respellings, strict=False))
        self._longest = max(map(len, folded))

    def find(self, sentence: str, language: Wordings) -> Iterator[tuple[Place, str]]:
        """Each place that is to be respelt, from left to right, and how. The longest entry wins."""
        if not self._entries:
            return
        tokens = [token.span() for token in _TOKEN.finditer(sentence)]
        done = 0
        for first, (start, _) in enumerate(tokens):
            reach = start + self._longest + 1
            ends = [end for _, end in tokens[first : first + self._longest + 1] if end <= reach]
            for end in reversed(ends if start >= done else []):
                entry = self._entry(sentence[start:end], language)
                if entry and _is_meant(entry, place := Place(sentence, start, end, language)):
                    yield place, self.respellings[entry]
                    done = end
                    break

    def _entry(self, text: str, language: Wordings) -> str | None:
        if text in self.respellings:
            return text
        title, space, name = text.lower().partition(" ")
        if (entry := self._entries.get(title + space + name)) or title.rstrip(".").title() not in language.titles:
            return entry
        return self._entries.get(f"{title[:-1] if title.endswith('.') else title + '.'} {name}")


def _is_meant(entry: str, place: Place) -> bool:
    """Where a name is also an ordinary word, that word is left alone. A name is known, or is saved with a capital."""
    language, typed = place.language, place.text
    is_name = not entry.islower() or entry in language.words["word_names"] or entry in language.words["also_ordinary"]
    if not is_name or not all(map(language.is_ordinary, typed.split())):
        return True
    if entry.isupper():
        return typed.isupper() and (not place.is_shouted or place.last_word.lower() == "the")
    if typed.islower() or _is_month(place):
        return False
    if " " in typed:
        return typed == plain(entry) or typed.isupper()
    opens = _OPENING.search(place.before) and place.last_word.title() not in language.titles
    if opens or (place.before.endswith(", ") and typed.lower() in language.words["opening_verbs"]):
        return _acts_as_a_name(place)
    if typed.isupper() or _is_title_case(place):
        return place.follows("before_name") or (not place.last_word and _acts_as_a_name(place))
    return True


def _is_month(place: Place) -> bool:
    beside_a_date = regex.search(r"\d(?:st|nd|rd|th)? \Z", place.before) or regex.match(r" \d", place.after)
    return place.text.title() in place.language.months and bool(beside_a_date or place.follows("before_month"))


def _is_title_case(place: Place) -> bool:
    """As in "I Can Do It"."""
    words = place.sentence.split()
    return len(words) > 3 and not any(word[0].islower() for word in words)


def _acts_as_a_name(place: Place) -> bool:
    """Where any word would have a capital: a name stands alone, owns something, or has a verb after it."""
    language, following = place.language, place.next_word
    if place.text.lower() in language.words["never_opening_names"]:
        return False
    if not following:
        return not regex.match(r"-| ?[\d$£€\"“]", place.after)
    is_past_tense = regex.fullmatch(r"\w{2,}[^e]ed", following.lower()) and language.is_ordinary(following)
    if not following.istitle() and (is_past_tense or place.precedes("after_name")):
        return True
    # "Will always love you" and "Can I go?" open with a verb, but "Rose I need you" cannot.
    is_surname = following.istitle() and not language.is_ordinary(following)
    return place.text.lower() not in language.words["opening_verbs"] and (place.precedes("after_calling") or is_surname)
