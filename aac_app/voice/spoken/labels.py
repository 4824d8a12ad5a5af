"""Rules for numbers that name something: times, dates, phone numbers and places in an order."""

import re

from aac_app.voice.spoken import numbers
from aac_app.voice.spoken.language import Wordings
from aac_app.voice.spoken.quantities import NUMBER_END, counted, dictated, unit_pattern
from aac_app.voice.spoken.rules import WORD_END, Place, Rule, any_of

_HALF_OF_DAY = rf"(?: ?(?P<half>[aApP])(?:\. ?)?[mM]{WORD_END}(?:\.(?!\W*$))?)"
_HOUR, _DAY = r"(?P<hour>[01]?\d|2[0-4])", r"(?P<day>0?[1-9]|[12]\d|3[01])(?i:st|nd|rd|th)?"
_YEAR = r"(?:1[89]|20)\d\d"


def rules(language: Wordings) -> list[Rule]:
    month = rf"(?P<month>(?ai:{any_of([*language.months, *language.short_months, 'Sept'])}))"
    # What follows a date or a phone number is no more of it, and no unit.
    end = rf"{WORD_END}{NUMBER_END}(?![/:]\d| ?{unit_pattern(language)})"
    year = rf"(?:,? (?P<year>{_YEAR}){end})?"
    return [
        (rf"{_HOUR}(?:[:.](?P<minute>[0-5]\d))?{_HALF_OF_DAY}", _time),
        (rf"{_HOUR}:(?P<minute>[0-5]\d)(?![\d:])(?: ?(?:h|hrs?){WORD_END})?", _time),
        (rf"(?P<year>{_YEAR})([-/])(?P<month>0[1-9]|1[0-2])\2{_DAY}{end}", _iso_date),
        (rf"(?P<a>\d\d?)([-/.])(?P<b>\d\d?)\2(?P<year>{_YEAR}|(?<=/)\d\d){end}", _date_in_figures),
        (rf"(?P<a>\d\d?)/(?P<b>\d\d?){end}", _day_in_figures),
        (rf"{month}\.? {_DAY}{end}{year}", _date),
        (rf"{_DAY} (?:of )?{month}{WORD_END}(?:\.(?= [a-z\d]))?{year}", _date),
        (rf"{month}\.? (?P<year>{_YEAR}){end}", _date),
        (rf"({_YEAR}) ?- ?({_YEAR}){end}", _years),
        (rf"\+?(?:\d{{1,3}} ?)?(?:\(\d{{2,5}}\) ?)?\d+(?:[-. ]\d+){{0,7}}{end}", _phone),
        (rf"(\d{{1,9}}|\d{{1,3}}(?:,\d{{3}}){{1,2}})((?i:st|nd|rd|th)|\.?(?:[ºª]|er)){WORD_END}", _ordinal),
        (rf"'?((?:1\d|20)?\d0)'?s{WORD_END}", _decade),
    ]


def _time(match: re.Match[str], place: Place) -> str | None:
    if place.precedes("ratio") or place.follows("ratio"):
        return None
    language, half = place.language, match.groupdict().get("half")
    hour, minute = int(match["hour"]), int(match["minute"] or 0)
    words = [numbers.cardinal(hour, language, "hora")]
    if minute and language.code == "es":
        words += ["y", numbers.cardinal(minute, language)]
    elif minute:
        said = numbers.cardinal(minute, language)
        words.append(f"oh {said}" if minute < 10 else said)
    elif not half and language.code == "es":
        words.append("en punto")
    elif not half:
        words.append("o'clock" if 0 < hour <= 12 else "hundred hours")
    if half:
        words.append(language.abbreviations[f"{half.lower()}.m"])
    return " ".join(words)


def _said_date(day: int | None, month: int, year: str | None, place: Place, *, day_first: bool) -> str:
    language = place.language
    date = language.months[month - 1]
    if day:
        said_day = numbers.ordinal(day, language) if language.code == "en" else numbers.cardinal(day, language)
        date = language.joiners["day_first" if day_first else "month_first"].format(day=said_day, month=date)
    if place.last_word.lower() == "the":
        date = date.removeprefix("the ")
    if not year:
        return date
    said_year = numbers.year(year, language)
    return language.joiners["with_year"].format(date=date, year=said_year) if day else f"{date} {said_year}"


def _iso_date(match: re.Match[str], place: Place) -> str:
    day_first = place.language.code == "es"
    return _said_date(int(match["day"]), int(match["month"]), match["year"], place, day_first=day_first)


def _date(match: re.Match[str], place: Place) -> str | None:
    written, day, language = match["month"], match.groupdict().get("day"), place.language
    is_certain = match["year"] or re.search(r"\d[a-zA-Z]", match[0]) or place.follows("before_date")
    could_be_a_verb = written.lower() in ("may", "march", "mar") and not written.istitle()
    could_be_a_name = match[0][-1].isdigit() and (counted(place) or place.follows("before_name"))  # Give Jan 2 pills
    if (could_be_a_verb or could_be_a_name) and not is_certain:
        return None
    month = [name.lower() for name in language.short_months].index(written[:3].lower()) + 1
    return _said_date(int(day) if day else None, month, match["year"], place, day_first=match[0][0].isdigit())


def _date_in_figures(match: re.Match[str], place: Place) -> str:
    """3/4 is March in one country and April in another, so the month is named only where it is certain."""
    language, year = place.language, match["year"]
    first, second = int(match["a"]), int(match["b"])
    month, day = sorted((first, second))
    if 0 < month <= 12 and (12 < day <= 31 or day == month) and len(year) == 4:
        return _said_date(day, month, year, place, day_first=first > second or language.code == "es")
    figures = numbers.cardinal(first, language), numbers.cardinal(second, language), numbers.year(year, language)
    return ", ".join(figures)


def _day_in_figures(match: re.Match[str], place: Place) -> str | None:
    """After a word such as "on", 3/4 may be a date and 16/4 a ventilator's setting, so both are said as written."""
    is_a_part = match[0] == "1/2" or place.precedes("after_fraction") or place.precedes("dose_forms")
    if not place.follows("before_date") or is_a_part or min(int(match["a"]), int(match["b"])) > 12:
        return None
    language = place.language
    return f" {language.signs['/']} ".join(numbers.cardinal(int(match[side]), language) for side in "ab")


def _years(match: re.Match[str], place: Place) -> str:
    return f" {place.language.joiners['to']} ".join(numbers.year(year, place.language) for year in match.groups())


def _phone(match: re.Match[str], place: Place) -> str | None:
    if not _is_phone_number(place):
        return None
    said = ", ".join(dictated(group, place.language) for group in re.findall(r"\d+", match[0]))
    return f"{place.language.signs['+']} {said}" if match[0].startswith("+") else said


def _is_phone_number(place: Place) -> bool:
    written = place.text
    groups = re.findall(r"\d+", written)
    length = sum(map(len, groups))
    if "." in written:
        return bool(re.fullmatch(r"(?:1\.)?\d{3}\.\d{3}\.\d{4}", written))
    if written.count("-") > 1 or re.fullmatch(r"1-8\d\d-\w", written + place.after[:2]):
        return True
    if len(groups) == 2 and "-" in written and written[0] not in "+(":  # 555-0142 is one, and 750-1000 a range
        is_round = all(group.endswith(("0", "25", "75")) for group in groups) and not place.follows("before_phone")
        return (length > 4 and groups[1].startswith("0")) or (length >= 7 and not is_round)
    is_marked = bool(re.search(r"^[+0]|\(| 0\d{3}$", written)) or place.follows("before_phone")
    return length >= 7 and (is_marked or (length >= 9 and len(groups) > 2))


def _ordinal(match: re.Match[str], place: Place) -> str | None:
    language, value, ending = place.language, int(match[1].replace(",", "")), match[2].lstrip(".").lower()
    if language.code == "en":
        is_stone = ending == "st" and (value % 10 != 1 or value % 100 == 11)
        if is_stone:
            return f"{numbers.cardinal(value, language)} stone"
        return numbers.ordinal(value, language) if ending[-1] in "tdh" else None
    if ending not in ("º", "ª", "er") or not 0 < value <= 100:
        return None
    words = numbers.ordinal(value, language)
    if ending == "ª":
        return re.sub(r"o\b", "a", words)
    return words.removesuffix("o") if ending == "er" else words


def _decade(match: re.Match[str], place: Place) -> str | None:
    """Only where something shows that it is one, since 30s may be seconds."""
    if place.language.code != "en" or not (len(match[1]) == 4 or "'" in match[0] or place.follows("before_decade")):
        return None
    return re.sub(r"y$", "ie", numbers.year(match[1], place.language)) + "s"
