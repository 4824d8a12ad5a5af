"""Reads a sentence once, from left to right. At each place the first rule that fits gives the words."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from functools import cache

from aac_app.voice.casting import looks_spanish, speaks_another_language
from aac_app.voice.spoken import labels, quantities, words
from aac_app.voice.spoken.language import Wordings
from aac_app.voice.spoken.language import language as wordings
from aac_app.voice.spoken.pronunciations import Pronunciations, plain
from aac_app.voice.spoken.rules import Place, Reading
from aac_app.voice.spoken.stretches import Stretch, stretches

_SAME_SIGNS = str.maketrans({"–": "-", "−": "-", "‐": "-", "‑": "-", "⁄": "/", "℃": "°C", "℉": "°F", "٫": "."})
_INVISIBLE = re.compile(r"[\xad\u200b\u200e\u200f\u2060\ufeff]")
_SPACED_THOUSANDS = re.compile(r"(?<![\d.,+])(?<!\d )[1-9]\d{0,2}(?:[\xa0\u2009\u202f]\d{3}| 000)+(?!\d| \d)")
_DECIMAL_APOSTROPHE = re.compile(r"(?<=\d)['´](?=\d)(?!\d+(?:[\"”]|''))")
"""In Spain, 1'5 is one and a half. A height such as 5'10" is left alone."""
_BARE_DECIMAL = re.compile(r"(?<![\w.,])(?=[.,]\d)")
"""Where the zero of 0.5 is missing. A voice may take that mark for a full stop."""


class Reader:
    """Keeps its index of the pronunciations until it is given others."""

    def __init__(self) -> None:
        self._pronunciations = Pronunciations({})

    def spoken(
        self,
        sentence: str,
        pronunciations: Mapping[str, str],
        setting: str = "en",
        voice: str = "",
        echo: bool = False,
        leaning: str = "",
    ) -> str:
        """What one voice is given for a sentence. `setting` is the profile's language, and `voice` the voice's id."""
        if setting == "en" and looks_spanish(voice):
            setting = "en+es"
        parts = self.parts(sentence, pronunciations, setting, leaning or ("es" if looks_spanish(voice) else "en"))
        return " ".join(self.words(part, pronunciations, voice, echo) for part in parts)

    def parts(
        self, sentence: str, pronunciations: Mapping[str, str], setting: str, leaning: str, names: Collection[str] = ()
    ) -> list[Stretch]:
        """With one language, the whole sentence. What has its own pronunciation is never cut, and causes no switch."""
        sentence = _tidy(sentence)
        if "+" not in setting or not sentence:
            return [Stretch(sentence, setting.partition("+")[0])]
        respelt = self._index(pronunciations).find(sentence, wordings(leaning))
        return stretches(sentence, leaning, names, [range(place.start, place.end) for place, _ in respelt])

    def words(self, part: Stretch, pronunciations: Mapping[str, str], voice: str = "", echo: bool = False) -> str:
        """An `echo` is said as it is typed, when nothing yet shows whether "Will" is a name or begins a question."""
        sentence, language = part.text.strip(), wordings(part.language)
        if echo and sentence.lower() in language.words["opening_verbs"]:
            return sentence.lower()
        if language.code == "es":
            sentence = _DECIMAL_APOSTROPHE.sub(",", sentence)
        as_written = speaks_another_language(voice)  # such a voice has its own words for digits and signs
        pieces: list[str] = []
        at = 0
        for place, respelling in self._index(pronunciations).find(sentence, language):
            if as_written:
                pieces += [sentence[at : place.start], respelling]
            else:
                pieces += [*_read(sentence, at, place.start, language), _respelt(respelling, language)]
            at = place.end
        if as_written:
            return _BARE_DECIMAL.sub("0", "".join(pieces) + sentence[at:])
        return _joined([*pieces, *_read(sentence, at, len(sentence), language)])

    def _index(self, pronunciations: Mapping[str, str]) -> Pronunciations:
        if pronunciations is not self._pronunciations.respellings:
            self._pronunciations = Pronunciations(pronunciations)
        return self._pronunciations


@cache
def _rules(language: Wordings) -> list[tuple[re.Pattern[str], Reading]]:
    rules = words.first_rules(language) + labels.rules(language) + quantities.rules(language)
    return [(re.compile(pattern), reading) for pattern, reading in rules + words.last_rules(language)]


def _tidy(sentence: str) -> str:
    """One form for each digit and sign, so that the rules need know no other."""
    sentence = _INVISIBLE.sub("", plain(sentence))
    if not sentence.isascii():
        sentence = "".join(map(_usual_form, sentence)).translate(_SAME_SIGNS)
        sentence = re.sub(r"(?<=\d) ?º(?= ?[CF]\b)|(?<=\d[.,]\d)º|(?<=[3-9]\d)º", "°", sentence)
    return " ".join(_SPACED_THOUSANDS.sub(lambda found: "".join(found[0].split()), sentence).split())


def _usual_form(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    form = unicodedata.decomposition(character).partition(" ")[0]
    if form in ("<wide>", "<sub>"):
        return unicodedata.normalize("NFKC", character)
    return f" {unicodedata.normalize('NFKC', character)}" if form == "<fraction>" else character


def _read(sentence: str, at: int, end: int, language: Wordings) -> Iterator[str]:
    while at < end:
        for pattern, reading in _rules(language):
            match = pattern.match(sentence, at)
            if match and at < match.end() <= end:
                place = Place(sentence, at, match.end(), language)
                if (said := reading(match, place)) is not None:
                    yield said if said.lower() == match[0].lower() else _set_apart(said, place)
                    at = match.end()
                    break
        else:
            yield sentence[at]
            at += 1


def _set_apart(said: str, place: Place) -> str:
    """Between spaces, and with a pause after another number: run together, "20 5 mg" would be heard as 25."""
    follows_a_number = re.search(r"\d \Z", place.before) or place.follows("number_words")
    lead = ", " if follows_a_number and re.match(r"[$£€.]?\d", place.text) else " "
    if re.search(r"(?:^| )[\"']\Z|[^\W\d]-\Z", place.before):
        lead = ""
    return lead + said + ("" if re.match(r"[\"'](?!\w)", place.after) else " ")


def _respelt(respelling: str, language: Wordings) -> str:
    """As the user wrote it, but that digits are words, and a stressed part, as in "shiv-AWN", is not spelt out."""
    respelling = _tidy(respelling)
    if any(map(str.isdigit, respelling)):
        return "".join(_read(respelling, 0, len(respelling), language))
    if respelling.isupper():
        return respelling
    return re.sub(r"\b[A-Z]{2,}\b", lambda part: part[0].lower(), respelling)


def _joined(pieces: list[str]) -> str:
    text = " ".join("".join(pieces).split())
    text = re.sub(r" (?=[,.;:!?…)”]|'s\b|-[^\W\d])|(?<=[(“¿¡]) ", "", text)
    # A spelt A brings a mark of its own, which gives way to the sentence's.
    return re.sub(r"(?<=\bA),(?=[,.;:!?]|$)|(?<=\.[A-Z])\.(?=\.(?!\.))", "", text)
