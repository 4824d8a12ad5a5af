"""Rules for letters and signs: addresses, abbreviations, titles and capitals."""

import re

from aac_app.voice.spoken import numbers
from aac_app.voice.spoken.language import Wordings
from aac_app.voice.spoken.rules import LETTER, WORD, WORD_END, Place, Rule, any_of, spelt

ADDRESS = (
    r"(?:[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+"
    r"|(?:(?i:https?://|www\.)[\w-]+(?:\.[\w-]+)*|(?:[\w-]{1,63}\.){1,5}(?:com|org|net|edu|gov|info|io|uk|mx)\b)"
    r"(?:[/?:][\w/?=&%#~.:+-]*[\w/])?)"
)
_STOP = r"(?:\.(?!\W*$)(?![.\d]))?"
"""An abbreviation's own stop, unless it also ends the sentence."""
_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_LONGEST_INITIALISM = 4


def first_rules(language: Wordings) -> list[Rule]:
    """For what has digits in it, but is no number."""
    every = "(?:[qQ]|[cC]/)" if language.code == "es" else "(?:[qQ]|c/)"
    return [
        (ADDRESS, _address),
        (rf"(?<!\S)\.[a-z][a-z\d]{{1,3}}{WORD_END}", _address),
        (rf"(?ai:({any_of(language.abbreviations)})(s?))(?!(?<!/)[^\W_]|(?<=\d)[/.,]\d){_STOP}", _abbreviation),
        (rf"{every} ?(\d\d?)(?:-(\d\d?))? ?(?i:hr?s?){WORD_END}", _interval),
    ]


def last_rules(language: Wordings) -> list[Rule]:
    return [
        (rf"((?ai:{any_of({*language.titles, *language.streets})})){WORD_END}(?!'t){_STOP}", _title),
        (r" ?(?:-+>|=>|→) ?(?=[.,]?\d)", _arrow),
        (r"[<>]=", lambda match, place: place.language.signs["≤" if match[0] == "<=" else "≥"]),
        (r"(?:No\. ?|#)(?=\d)", lambda _, place: place.language.joiners["number"]),
        (r"(?<=[\d ])[xX*](?= ?\.?\d)|(?<=\d)[xX]\b|(?<=\d )x(?= (?:a|per|daily)\b)", _times),
        (r"[⁰¹²³⁴⁵⁶⁷⁸⁹]+", _power),
        (rf"((?:{LETTER}\.){{1,8}}{LETTER}){WORD_END}(?!'){_STOP}", _dotted),
        (WORD, _word),
        (rf" ?- ?(?=(?:{any_of(language.currencies)})?[.,]?\d)", _dash),
        (r"(?<=\d):(?=\d)", _colon),
        (rf"(?<={LETTER})\.(?=\d)|[<>~](?= ?[$£€.-]?\d)|[+=&@%/≤≥≈±×÷°]", _sign),
        (any_of(language.currencies), lambda match, place: place.language.currencies[match[0]][1]),
    ]


def _address(match: re.Match[str], place: Place) -> str:
    language = place.language
    signs = language.signs | {".": language.joiners["dot"], "-": language.joiners["dash"]}

    def say(part: str) -> str:
        if part.isdecimal():
            return numbers.digits(part, language)
        if part.isalpha():
            return spelt(part, language) if part in ("uk", "io") or not _has_vowel(part) else part
        return signs.get(part, part)

    return " ".join(map(say, re.findall(rf"\d+|{LETTER}+|.", match[0].lower())))


def _abbreviation(match: re.Match[str], place: Place) -> str | None:
    table = place.language.abbreviations
    said = table.get(match[1]) or table.get(match[1].lower())
    if not said or (match[2] and not (len(match[1]) > 2 and said.endswith(("pap", "peg", "trake")))):
        return None
    return said + match[2].lower()


def _interval(match: re.Match[str], place: Place) -> str:
    """A prescription's q4h, or c/4h in Spanish."""
    language = place.language
    hours = [numbers.whole(hours, language, "hora") for hours in match.groups() if hours]
    unit = language.units["h"][(match[2] or match[1]) != "1"]
    return " ".join([language.joiners["every"], f" {language.joiners['to']} ".join(hours), unit])


def _title(match: re.Match[str], place: Place) -> str | None:
    """St and Dr are a street after its name, and otherwise a title."""
    language, written = place.language, match[1].capitalize()
    initialisms = language.words["capital_initialisms"] | language.words["initialisms"]
    if match[1].lower() in initialisms and not match[1].istitle():
        return None
    title, street = language.titles.get(written), language.streets.get(written)
    named_before = re.search(r"(?:\S [A-Z]\w*[a-z]|\d(?:st|nd|rd|th)|\d [\w ]+) \Z", place.before)
    name_follows = place.next_word[:1].isupper() and place.next_word != "I"
    if street and named_before and not (title and name_follows):
        return street
    if written in ("Dr", "Mr", "Mrs") or name_follows or (match[1].istitle() and match[0].endswith(".")):
        return title
    return None


def _arrow(match: re.Match[str], place: Place) -> str | None:
    """Unless it joins two amounts, => may mean "at least"."""
    follows_an_amount = re.search(r"\b\d+ ?[^\d\s]{0,3} ?\Z", place.before)
    return place.language.joiners["to"] if follows_an_amount or "=" not in match[0] else None


def _dotted(match: re.Match[str], place: Place) -> str:
    return spelt(match[1].replace(".", ""), place.language)


def _times(match: re.Match[str], place: Place) -> str:
    if place.language.code == "es" and not re.match(r" ?\.?\d", place.after):
        return "veces"
    return place.language.joiners["times"]


def _power(match: re.Match[str], place: Place) -> str:
    language = place.language
    power = numbers.whole(match[0].translate(_SUPERSCRIPTS), language)
    return language.signs.get(match[0]) or f"{language.joiners['power']} {power}"


def _dash(match: re.Match[str], place: Place) -> str:
    """Before a number: a range of times or doses, a minus, or a mere hyphen as in COVID-19."""
    language = place.language
    is_sign = match[0] == " -" or (match[0] == "-" and not place.before[-1:].isalnum() and place.before[-1:] != "%")
    if "=" not in place.sentence and _joins_like_things(place):
        return language.joiners["to"]
    if is_sign or "=" in place.sentence:
        return language.signs["-"]
    return " " if match[0] == "-" and not re.search(r"\d\S*\Z", place.before) else language.joiners["dash"]


def _joins_like_things(place: Place) -> bool:
    """Two times, or two amounts in one unit."""
    before, after = place.before.lower(), place.after.lower()
    may_follow_a_time = re.search(r"\d(?: ?[ap]\.? ?m\.?|:\d\d|st|nd|rd|th)?\Z", before)
    if may_follow_a_time and re.match(r"\d\d?(?:[:.]\d\d|st|nd|rd|th| ?[ap]\.? ?m\b)", after):
        return True
    unit = re.search(r"\d ?([^\d\s.,]+)\Z", before)
    return bool(unit and re.match(rf"[\d.,]+ ?{re.escape(unit[1])}", after))


def _colon(_: re.Match[str], place: Place) -> str:
    """A ratio, or the parts of a longer time."""
    has_another = re.search(r":\d+\Z", place.before) or re.match(r"\d+:", place.after)
    return ", " if has_another else place.language.joiners["to"]


def _sign(match: re.Match[str], place: Place) -> str:
    return place.language.signs[match[0]]


def _has_vowel(word: str) -> bool:
    return not re.fullmatch(r"[b-df-hj-np-tv-xz]+", word.lower())


def _word(match: re.Match[str], place: Place) -> str:
    language, written = place.language, match[0]
    if written in _ROMAN[1:] and place.follows("before_roman"):
        return numbers.cardinal(_ROMAN.index(written) + 1, language)
    if written in ("II", "III", "VI", "VII", "VIII") and language.code == "en" and place.last_word.istitle():
        return f"the {numbers.ordinal(_ROMAN.index(written) + 1, language)}"
    if len(written) == 1:
        is_label = place.before[-1:].isdigit() or place.after[:1].isdigit() or place.follows("before_label")
        if written == "A" and is_label and not place.is_shouted:
            return spelt(written, language)
        return written.lower() if written in "AY" and place.is_shouted and not is_label else written
    stem = re.sub(r"'[sS]$|(?<=[A-Z]{2})s$", "", written)
    if _is_initialism(stem, place):
        return spelt(stem, language) if stem == written else spelt(stem, language).removesuffix(".") + "'s"
    return re.sub(r"^i'", "I'", written.lower()) if stem.isupper() and len(stem) > 1 else written


def _is_initialism(word: str, place: Place) -> bool:
    language, lower = place.language, word.lower()
    if lower in language.words["initialisms"]:
        return not (word.istitle() and lower in language.words["also_names"])
    if not (word.isupper() and word.isalpha() and word.isascii() and len(word) > 1):
        return False
    if lower in language.words["shoutable_initialisms"]:
        return not place.is_shouted or (word == "US" and place.last_word.lower() == "the")
    if lower in language.words["capital_initialisms"]:
        return True
    if lower in language.words["unspelt"] or re.search(r"(.)\1\1", word[1:]):
        return False
    if not _has_vowel(word):
        return True
    touches_digits = place.before[-1:].isdigit() or place.after[:1].isdigit()
    return len(word) <= _LONGEST_INITIALISM and (not language.knows(word) or (touches_digits and len(word) == 2))
