"""Rules for what is counted or measured: amounts, ranges, fractions, units and money."""

import re

from aac_app.voice.spoken import numbers
from aac_app.voice.spoken.language import Wordings
from aac_app.voice.spoken.rules import LETTER, WORD_END, Place, Rule, any_of

NUMBER = r"(?:\d+|(?<![\w.,])(?=[.,]\d))(?:[.,]\d+)*"
NUMBER_END = r"(?![.,]?\d)"
_FRACTION = re.compile(r"(?:(\d+)[ -])?([1-9]\d?)/([1-9]\d?)")
_AMOUNT = rf"(?:(?<!/)(?:\d+[ -])?[1-7]/[2-8](?![\d/])|{NUMBER}){NUMBER_END}"
_NO_ARTICLE = ("s", "ed", "ly", "er", "full", "empty", "way", "past", "open", "done", "strength")
"""Endings of words that take no "a" after a fraction: half full, but half a tablet."""
_LONGEST_COUNT = 6
"""A longer run of digits, with nothing to say what it counts, is a phone number or a code."""


def rules(language: Wordings) -> list[Rule]:
    currency, unit = any_of(language.currencies), unit_pattern(language)
    scale = rf"(?: ?(?P<scale>(?i:{any_of(language.scales)})){WORD_END})?"
    amounts = rf"(?P<low>{_AMOUNT})(?:(?P<dash> ?- ?)(?:{currency})?(?P<high>{_AMOUNT}))?"
    return [
        (rf"(?P<sign>{currency}) ?{amounts}{scale}", _money),
        (rf"{amounts}{scale} ?(?P<sign>{currency})(?!\d)", _money),
        (rf"(\d+)/(\d+)(?![\d/]){NUMBER_END}(?: ?({unit}))?", _pair),
        (r"(\d)' ?(\d\d?)(?:\"|”|'')", _height),
        (rf"({NUMBER}) ?([CFcf]){WORD_END}", _temperature),
        (rf"{amounts}[ -]?(?P<unit>{unit})(?:\.(?= [a-z]))?", _measure),
        (_AMOUNT, _fraction),
        (amounts, _range),
        (NUMBER, _count),
        (rf" ?/ ?(?P<amount>{NUMBER})? ?(?P<unit>{unit}|(?i:{any_of(language.words['periods'])})s?{WORD_END})", _rate),
        (unit, _bare_unit),
    ]


def unit_pattern(language: Wordings) -> str:
    letters = any_of(unit for unit in language.units if len(unit) == 1 and unit.isalpha())
    longer = any_of(unit for unit in language.units if len(unit) > 1 and unit[0].isalpha())
    return rf"(?:(?:(?i:{longer}|fl oz|mm hg|° ?[cf])|{letters}){WORD_END}(?!'|-{LETTER}{{4}})|[%¢°])"


def _amount(written: str, language: Wordings, noun: str = "") -> str:
    if not (found := _FRACTION.fullmatch(written)):
        return numbers.number(written, language, noun)
    part = numbers.fraction(int(found[2]), int(found[3]), language, noun)
    if not part:
        part = f" {language.signs['/']} ".join(numbers.whole(side, language) for side in (found[2], found[3]))
        return f"{numbers.whole(found[1], language)}, {part}" if found[1] else part
    if not found[1]:
        return part
    part = re.sub(r"^one ", "a ", part)
    return f"{numbers.whole(found[1], language, noun)} {'and' if language.code == 'en' else 'y'} {part}"


def _amounts(match: re.Match[str], place: Place, noun: str = "") -> str:
    """One amount, or two around a dash."""
    language = place.language
    if not match["high"]:
        return _amount(match["low"], language, noun)
    low = _amount(match["low"], language, noun if "/" in match["low"] else "")
    joiner = language.joiners["to" if _is_range(match, place) else "dash"]
    return f"{low} {joiner} {_amount(match['high'], language, noun)}"


def _is_range(match: re.Match[str], place: Place) -> bool:
    """Two numbers are none in "Bed 5 - 2 tablets", or as the strengths of a tablet's two drugs: "Nuedexta 20-10 mg"."""
    sides = [numbers.ungrouped(side, place.language) for side in (match["low"], match["high"])]
    if not all(re.fullmatch(r"\d{1,15}(?:\.\d+)?", side) for side in sides):
        return True
    low, high = map(float, sides)
    if place.follows("combined_medicines") and high >= 10:  # smaller numbers count tablets
        return low < high < 4 * low  # Sinemet 25-100 has the closest strengths that rise
    if match[0].lower().endswith("mg"):
        return low < high and not 0 < 10 * low < high  # no range of doses is as wide as 5-325 mg
    return low <= high or match["dash"] == "-"


def _is_part_of_one(written: str, language: Wordings) -> bool:
    found = _FRACTION.fullmatch(written)
    return bool(found and not found[1] and numbers.fraction(int(found[2]), int(found[3]), language))


def _part_of(amount: str, noun: str, language: Wordings) -> str:
    """What goes before a noun: "half a", "three quarters of an"."""
    if language.code == "es":
        return amount if amount.endswith(("medio", "media")) else f"{amount} de"
    article = "an" if re.match(r"[aeio]|hour", noun.lower()) else "a"
    return f"half {article}" if amount == "one half" else f"{amount} of {article}"


def _with_unit(match: re.Match[str], names: list[str], place: Place) -> str:
    language, last = place.language, match["high"] or match["low"]
    words = _amounts(match, place, "" if names[0] == names[1] else names[0])
    if _is_part_of_one(last, language):
        return f"{_part_of(words, names[0], language)} {names[0]}"
    if language.code == "es" and words.endswith(("llón", "llones")):
        words += " de"
    return f"{words} {names[last != '1']}"


def _measure(match: re.Match[str], place: Place) -> str | None:
    names = place.language.unit(match["unit"])
    if not names or (len(match["unit"]) == 1 and match["unit"].isalpha() and place.follows("before_label")):
        return None
    return _with_unit(match, names, place)


def _money(match: re.Match[str], place: Place) -> str:
    language = place.language
    names = language.currencies[match["sign"]]
    if scale := language.scales.get((match["scale"] or "").lower()):
        return f"{_amounts(match, place, scale)} {scale} {names[1]}"
    priced = re.fullmatch(r"(\d{0,15})[.,](\d\d)", numbers.ungrouped(match["low"], language))
    if not priced or match["high"] or len(names) == 2:
        return _with_unit(match, names, place)
    main, small = int(priced[1] or 0), int(priced[2])
    said_main, said_small = _coins(main, names[:2], language), _coins(small, names[2:], language)
    if main and small:
        return f"{said_main} {language.joiners['and']} {said_small}"
    return said_small if small else said_main


def _coins(value: int, names: list[str], language: Wordings) -> str:
    return f"{numbers.cardinal(value, language, names[0])} {names[value != 1]}"


def _pair(match: re.Match[str], place: Place) -> str | None:
    """Two numbers around a slash that are no fraction: a score, a blood pressure, or something unknown."""
    language = place.language
    if _is_part_of_one(f"{match[1]}/{match[2]}", language) and len(match[2]) == 1:
        return None
    above, below = (int(side) if len(side) < 4 else -1 for side in (match[1], match[2]))
    names = language.unit(match[3] or "")
    follows_a_rare_word = len(place.last_word) > 5 and not language.knows(place.last_word)
    follows_a_drug = below > 10 and (follows_a_rare_word or place.follows("combined_medicines"))
    if not names and below in (5, 10, 20, 100) and 0 <= above <= below and not follows_a_drug:
        joiner = language.joiners["out_of"]
    elif 30 <= below < above <= 300 and (not names or "mm" in match[3].lower()):
        joiner = language.joiners["over"]
    else:
        joiner = language.signs["/"]
    said = f"{numbers.whole(match[1], language)} {joiner} {numbers.whole(match[2], language)}"
    return f"{said} {names[1]}" if names else said


def _height(match: re.Match[str], place: Place) -> str | None:
    if place.language.code != "en":
        return None
    return f"{numbers.whole(match[1], place.language)} foot {numbers.whole(match[2], place.language)}"


def _temperature(match: re.Match[str], place: Place) -> str | None:
    """38C is a seat unless something says otherwise."""
    language = place.language
    hinted = language.words["temperature"].intersection(re.findall(r"\w+", (place.before + place.after).lower()))
    if (match[1].isdigit() and not hinted) or place.follows("before_label"):
        return None
    return f"{numbers.number(match[1], language)} {language.units['°' + match[2].lower()][match[1] != '1']}"


def counted(place: Place) -> str:
    """The next word, if it may be what the number counts."""
    word, language = place.next_word.lower(), place.language
    is_small = len(word) < 3 or word in language.words["common"] or word in language.words["after_name"]
    return "" if is_small or word in language.months or place.follows("before_label") else word


def _fraction(match: re.Match[str], place: Place) -> str | None:
    """Ahead of ranges, since 1-1/2 is none."""
    if "/" not in match[0] or re.match(r" ?- ?[.\d]", place.after):
        return None
    language, noun = place.language, counted(place)
    words = _amount(match[0], language, noun)
    if not _is_part_of_one(match[0], language):
        return words
    if words == "one half" and place.precedes("after_fraction"):
        return "half"
    takes_article = noun and not noun.endswith(_NO_ARTICLE)
    return _part_of(words, noun, language) if takes_article or (noun and language.code == "es") else words


def _range(match: re.Match[str], place: Place) -> str | None:
    ends_in_a_time = re.match(r":\d| ?[ap]\.? ?m\b", place.after.lower())
    if not match["high"] or ends_in_a_time or "=" in place.sentence:
        return None
    return _amounts(match, place, counted(place))


def _count(match: re.Match[str], place: Place) -> str:
    language, written = place.language, match[0]
    if not written.isdigit():
        return _amount(written, language, counted(place))
    is_alone = place.sentence.strip(".!?¡¿") == written
    is_code = (
        (len(written) > _LONGEST_COUNT and not written.endswith("00000"))
        or (written in language.words["emergency_numbers"])
        or (written in language.words["service_numbers"] and (place.follows("before_phone") or is_alone))
        or (len(written) > 4 and place.follows("before_phone"))
        or (len(written) > 2 and _follows_code_word(place))
    )
    is_year = len(written) == 4 and "1900" <= written < "2100" and place.follows("before_year")
    if is_code and not place.precedes("after_amount"):
        return dictated(written, language)
    if is_year and not place.precedes("after_amount"):
        return numbers.year(written, language)
    if written == "1" and language.code == "es" and place.last_word.lower() == "la":
        return "una"
    return numbers.whole(written, language, counted(place))


def _follows_code_word(place: Place) -> bool:
    """As in "my PIN is 1234"."""
    lists, nearby = place.language.words, re.findall(r"\w+", place.before.lower())[-3:]
    return not lists["before_code"].isdisjoint(nearby) and not place.follows("before_amount")


def dictated(written: str, language: Wordings) -> str:
    """Digit by digit, with a pause after each three, so that it can be written down."""
    groups = [written] if len(written) <= 5 else re.findall(r"\d{4}$|\d{1,3}", written)
    return ", ".join(numbers.digits(group, language) for group in groups)


def _rate(match: re.Match[str], place: Place) -> str | None:
    """The end of "50 ml/hr" or "5 mg/2 ml"."""
    language = place.language
    names = language.unit(match["unit"])
    measured = re.search(rf"(?:\d|(?<!{LETTER}){unit_pattern(language)})\Z", place.before)
    if not measured and not re.search(r"\d ?\w+\Z", place.before):
        return None
    if not match["amount"]:
        return f"{language.joiners['per']} {names[0] if names else match['unit'].lower()}"
    name = names[match["amount"] != "1"] if names else match["unit"].lower()
    # Two like units, as in 5 mg/325 mg, are the two drugs of one tablet.
    alike = measured and language.unit(measured[0]) == names
    joiner = language.signs["/"] if alike or place.before[-1].isdigit() else language.joiners["per"]
    return f"{joiner} {numbers.number(match['amount'], language, name)} {name}"


def _bare_unit(match: re.Match[str], place: Place) -> str | None:
    """As in "how many mg?". Others, such as "min" and "Cal", are units only after a number."""
    written, names = match[0].lower(), place.language.unit(match[0])
    is_a_name = match[0].istitle() or (match[0].isupper() and written in place.language.words["capital_initialisms"])
    if not names or written not in place.language.words["bare_units"] or (is_a_name and written.isalpha()):
        return None
    return names[not place.follows("singular")]
