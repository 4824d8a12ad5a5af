"""One written number as words."""

import re

from num2words import num2words

from aac_app.voice.spoken.language import Wordings

MOST_DIGITS = 15
"""Nobody could follow a longer number as one value."""
_GROUPED = {
    "en": re.compile(r"([1-9]\d{0,2}(?:,\d{3})+)(?:(\.)(\d+))?"),
    # Spanish has both decimal marks, so 1,500 and 1.250 are said as they are written.
    "es": re.compile(
        r"([1-9]\d{0,2}(?:(?:\.\d{3}){2,}|(?:,\d{3}){2,}|\.\d00|\.\d{3}(?=,)|,\d{3}(?=\.)))(?:([.,])(\d+))?"
    ),
}
_FEMININE_ENDINGS = ("a", "as", "ión", "iones", "dad", "dades")


def digits(written: str, language: Wordings) -> str:
    return " ".join(cardinal(int(digit), language) for digit in written)


def cardinal(value: int, language: Wordings, noun: str = "") -> str:
    """`noun` is what is counted, with which a Spanish number agrees."""
    words: str = num2words(value, lang=language.code).replace(",", "")
    if language.code == "en":
        return words
    words = re.sub(r"uno(?= [mb]il)", "un", words)
    if noun and is_feminine(noun, language):
        words = re.sub(r"uno$", "una", re.sub(r"ientos(?!.*llones)", "ientas", words))
    elif noun:
        words = re.sub(r"uno$", "un", words)
    return re.sub(r"veintiun\b", "veintiún", words)


def is_feminine(noun: str, language: Wordings) -> bool:
    noun = noun.lower().split()[0]
    return noun in language.words["feminine"] or (
        noun.endswith(_FEMININE_ENDINGS) and noun not in language.words["masculine"]
    )


def whole(written: str, language: Wordings, noun: str = "") -> str:
    """Leading zeros are kept."""
    if len(written) > MOST_DIGITS or written.startswith("0"):
        return digits(written, language)
    return cardinal(int(written), language, noun)


def ungrouped(written: str, language: Wordings) -> str:
    """Without the marks between its thousands, where they can be nothing else."""
    if grouped := _GROUPED[language.code].fullmatch(written):
        return re.sub(r"\D", "", grouped[1]) + (grouped[2] or "") + (grouped[3] or "")
    return written


def number(written: str, language: Wordings, noun: str = "") -> str:
    """Digits, stops and commas. A mark that could mean two things is said by its name."""
    first, *rest = re.split(r"([.,])", ungrouped(written, language))
    if not rest:
        return whole(first, language, noun)
    marks, parts = rest[::2], rest[1::2]
    if len(marks) > 1 and "." not in marks:
        return ", ".join(whole(part, language) for part in (first, *parts) if part)
    decimals = (f"{language.signs[mark]} {digits(part, language)}" for mark, part in zip(marks, parts, strict=True))
    return " ".join([whole(first or "0", language), *decimals])


def ordinal(value: int, language: Wordings) -> str:
    words: str = num2words(value, lang=language.code, to="ordinal")
    return words.replace(",", "").replace("décimop", "decimop").replace("décimos", "decimos")


def year(written: str, language: Wordings) -> str:
    if language.code == "en" and len(written) == 4 and not written.startswith("0"):
        return str(num2words(int(written), to="year")).replace("oh-", "oh ")
    return whole(written, language)


def fraction(above: int, below: int, language: Wordings, noun: str = "") -> str | None:
    """None unless people say it as a fraction."""
    if not 0 < above < below or not (names := language.fractions.get(str(below))):
        return None
    if below == 2 and language.code == "es":
        return "media" if noun and is_feminine(noun, language) else "medio"
    return f"{cardinal(above, language, names[0])} {names[above > 1]}"
