"""The rules for marks, spaces, capitals and sentence ends. The editor, the predictors and the voice all use these.

A full stop has four readings. It ends a sentence, or it is part of a number, an abbreviation or an address.
"""

from collections.abc import Callable
from functools import cache

import regex

FINAL_MARKS = ".?!"
INVERTED_MARKS = {"¿": "?", "¡": "!"}
"""Each with the final mark that closes it."""
OPENER_OF = {final: opener for opener, final in INVERTED_MARKS.items()}
CLOSERS = ")]}”»"
OPENERS = "([{“‘«¿¡"
LEADING_SIGNS = "$£€#(¿¡&"
"""These have a space before them."""
CLOSING_MARKS = FINAL_MARKS + ",;:" + CLOSERS
"""These follow a word with no space between."""
LONGEST_ADDRESS = 256
_QUOTES = "\"'’"
_NEARBY = 48  # characters on each side that decide what a full stop is, so that the cost does not grow with the text


def _any_of(words: str) -> str:
    return f"(?:{'|'.join(map(regex.escape, words.split()))})"


def _one_of(characters: str) -> str:
    return f"[{regex.escape(characters)}]"


def _on_demand(pattern: str) -> "Callable[[], regex.Pattern[str]]":
    """Compiled at first use, as compiling them all would hold up the keyboard's start."""
    return cache(lambda: regex.compile(pattern))


_ALONE = r"(?<![\w@/]|\w['’])"
_TITLES = "Mr Mrs Ms Mx Dr Dra Prof Rev Fr Sr Sra Srta St Mt Capt Sgt Lt"
_TITLE = _ALONE + _any_of(f"{_TITLES} {_TITLES.lower()} MR MRS DR") + r"\."  # but MS is an illness
_DOTTED = r"(?<![\p{L}@/]|\w['’])(?:(?:\p{L}\.){2,}|(?i:ph\.d\.|p\.ej\.|ee\.uu\.))"
_LEADS_ON = _ALONE + f"(?i:{_any_of('e.g i.e vs cf approx aprox incl esp p.ej')})" + r"\."
_MAY_END = _ALONE + f"(?i:{_any_of('etc jr inc ltd dept appt apt ave rd tsp tbsp ud uds')})" + r"\."
_MONTH = _ALONE + f"(?i:{_any_of('jan feb mar apr jun jul aug sep sept oct nov dec')})" + r"\."
_LABELS = _any_of("plan option vitamin hepatitis type size room ward bay bed block gate section part")
_INITIAL = r"[\p{Lu}--I]\."
_ALWAYS_CAPITAL = _any_of("I Monday Tuesday Wednesday Thursday Friday Saturday Sunday")

# Few sentences start with one of these, unlike the "it" of "thanks.it is". After @ or www. any ending will do.
_SUFFIX = _any_of(
    "com org net edu gov gob info biz io dev xyz fm ly co ac uk eu ie ca au nz fr nl ch dk pl pt br mx ar jp "
    "cn ru za pdf doc docx odt rtf txt md csv xls xlsx ppt pptx jpg jpeg png gif svg heic mp3 mp4 m4a wav mov zip exe "
    "htm html xml json py epub obf obz tif tiff webp bmp flac ogg avi mkv wma wmv ods odp ics vcf eml cymru"
)
_LAST_SUFFIX = rf"\.{_SUFFIX}\.(?!(?:{_SUFFIX}|es)\b)\w"  # and another sentence follows
_NAME = r"[\w+%-]+(?:\.[\w+%-]+)*"
_HOST_START = r"(?:\w@|://|(?<!\w)www\.)"

# (?r) matches backwards from the end.
_BEFORE_NAME = _on_demand(
    rf"(?rV1)(?:{_TITLE}|(?:{_TITLE}|{_ALONE}{_INITIAL}|\b(?!(?i:{_LABELS}) )\p{{Lu}}\p{{Ll}}+) {_INITIAL})\Z"
)
_LONE_CAPITAL = _on_demand(rf"(?rV1){_ALONE}{_INITIAL}\Z")
_NEXT_INITIAL = _on_demand(rf"(?V1){_INITIAL}")
_LEADING_ON = _on_demand(rf"(?r){_LEADS_ON}\Z")
_ABBREVIATION = _on_demand(rf"(?r)(?:{_DOTTED}|{_MAY_END})\Z")
_SHORT_MONTH = _on_demand(rf"(?r){_MONTH}\Z")
_NEW_CAPITAL = _on_demand(rf"{_one_of(OPENERS + _QUOTES)}*(?!{_ALWAYS_CAPITAL}\b)\p{{Lu}}")
_POSSIBLE_END = _on_demand(rf"(?<![.?!…])[.?!…]++{_one_of(CLOSERS + _QUOTES)}*+(?=\s)|\n")
_FOLLOWING = _on_demand(rf"\s*+(.{{0,{_NEARBY}}})")

_OPEN_POINT = _on_demand(
    rf"""(?r)(?:\A|[\s\d\p{{Sc}}\p{{Sm}}\p{{Pd}}/,;:#*@&]|{_one_of(OPENERS)}|(?<![^\s(\[])["'])\.\Z"""
)
_AS_TYPED = (
    rf"(?i)(?:(?<!\w)www\.|(?<!\w)https?://|{_NAME}@)(?:(?!{_LAST_SUFFIX})\S)*\Z",
    rf"(?i){_NAME}\.{_SUFFIX}(?:[/:]\S*)?\Z",
    rf"(?i){_NAME}\.(?:me|us|be|tv|gl|de|es)/\S*\Z",  # words too, so only with a path
    rf"(?i)\A\.{_SUFFIX}\Z",
    rf"{_DOTTED}\Z",
    r"(?i)(?<![\p{L}'’])(?:[ap]\.m|e\.g|i\.[ev]|u\.[ks]|ph\.d|(?:\p{L}\.){2,}[^\Wai\d]|u\.s\.a)\Z",
)
_WRITTEN_WHOLE = [_on_demand(pattern) for pattern in _AS_TYPED]
_ADDRESS = _on_demand(rf"(?i){_HOST_START}|\w\.{_SUFFIX}/")
_UNFINISHED_HOST = _on_demand(rf"(?i)(?:{_HOST_START}[\w-]*[^\W\d][\w-]*|(?<!\w)www|\w\.(?:co|ac))\Z")
_PATH = _on_demand(rf"(?i)(?:(?:://|www\.)[^/]+|\w\.{_SUFFIX})/")
_HALF_ABBREVIATION = _on_demand(r"(?r)(?<![\p{L}'’])\p{L}\.\p{L}?\Z")

_ASKS = _any_of("give take need want add use inject push try")
_SPANISH_ASKS = _any_of("dame deme ponme toma tomo necesito quiero de con solo unos")
_LINKS = _any_of("a the of by about only just than and or another extra dose")
_BEFORE_AMOUNT = _on_demand(rf"(?ri)\b(?:{_ASKS}|give (?:me|him|her)|{_LINKS}|(?:dose|rate|it) (?:is|was|to)) \Z")
_BEFORE_SPANISH_AMOUNT = _on_demand(rf"(?ri)\b{_SPANISH_ASKS} \Z")
_BEFORE_ADDRESS = _on_demand(
    r"(?ri)\b(?:(?:e-?mail|address|website)(?: is| me at| at|:)|(?<!\b(?:my|your|the|an|his|her) )(?:e-?)?mail) \Z"
)

_LONE_I = _on_demand(rf"(?<![^\s,\"{regex.escape(OPENERS)}])i(?=\Z|[\s,;'’\"”])")
_MISSING_SPACE = _on_demand(r"(?<=[,;])(?=[\p{L}¿¡“(])|(?<=\p{L}[,;])(?=[-.\p{Sc}]*\d)|(?<=\w)(?=[¿¡])")


def split_sentences(text: str) -> list[str]:
    """The sentences, each exactly as written. A line's end is a sentence's end."""
    cuts = [found.end() for found in _POSSIBLE_END().finditer(text) if _is_end(text, found.end())]
    pieces = (text[start:stop].strip() for start, stop in zip([0, *cuts], [*cuts, len(text)], strict=True))
    return [piece for piece in pieces if piece]


def starts_sentence(before: str) -> bool:
    """Whether a word that follows this text is the first of a sentence."""
    if ends_in_open_point(before):
        return True
    text = before.rstrip(OPENERS + _QUOTES + " \t\r\xa0")
    if not text or text.endswith("\n"):
        return True
    gap = before[len(text) :]
    return any(map(str.isspace, gap)) and _ends_sentence(text[-_NEARBY:] + gap[0].strip(), "")


def sentence_so_far(before: str) -> str:
    """The start of the sentence that a word after this text would belong to."""
    return "" if starts_sentence(before + " ") else "".join(split_sentences(before)[-1:])


def takes_capital(before: str) -> bool:
    """Whether the next word starts a sentence, or is the name after a title."""
    return starts_sentence(before) or (before.endswith(" ") and bool(_BEFORE_NAME().match(before[-_NEARBY:-1])))


def without_final_marks(sentence: str) -> str:
    """The sentence, ready to go on. An abbreviation keeps its full stop."""
    body = sentence.rstrip(FINAL_MARKS + " ")
    return body + "." if sentence.startswith(".", len(body)) and _ABBREVIATION().match(body[-_NEARBY:] + ".") else body


def awaited_mark(sentence: str) -> str:
    """The final mark that an open ¿ or ¡ calls for, if there is one."""
    if sentence.isascii():
        return ""
    return INVERTED_MARKS.get(next((mark for mark in reversed(sentence) if mark in "¿¡?!"), ""), "")


def reopened_for(mark: str, text: str) -> str:
    """The text with any open ¿ or ¡ of its last sentence changed to suit this final mark. A full stop has none."""
    if not (awaited_mark(text) and awaited_mark(sentence_so_far(text))):
        return text
    at = max(map(text.rfind, INVERTED_MARKS))
    return text[:at] + OPENER_OF.get(mark, "") + text[at + 1 :]


def ends_in_open_point(text: str) -> bool:
    """Whether the last character is a full stop that a digit would make a decimal point: "8.", "$." or "take ."."""
    return bool(_OPEN_POINT().match(text))


def expects_amount(before: str) -> bool:
    """Whether these words, which end in a space, are likelier to lead to ".5" than to end a sentence."""
    return bool(_BEFORE_AMOUNT().match(before[-_NEARBY:])) or expects_decimal_comma(before)


def expects_decimal_comma(before: str) -> bool:
    """Whether ",5" after these words is a half. In English it is a pause and then five."""
    return bool(_BEFORE_SPANISH_AMOUNT().match(before[-_NEARBY:]))


def expects_address(before: str) -> bool:
    """Whether these words, which end in a space, announce an address."""
    return bool(_BEFORE_ADDRESS().match(before[-_NEARBY:]))


def closes(before: str, mark: str) -> bool:
    """Whether this mark belongs to the text before it. A straight quote does if an earlier one is still open."""
    if mark not in _QUOTES:
        return mark in CLOSING_MARKS
    quote = '["]' if mark == '"' else "['‘’]"
    last = regex.search(rf"(?r)(?<![^\s:,{regex.escape(OPENERS)}])({quote})(?=\S)|{quote}(?!\w)", before)
    return bool(last and last[1])


def continues_address(run: str, mark: str) -> bool:
    """Whether this mark, after these unspaced characters, is inside an address that cannot have ended yet."""
    run = run[-LONGEST_ADDRESS:]
    return bool((mark in ".?" and _PATH().search(run)) or (mark == "." and _UNFINISHED_HOST().search(run)))


def written_whole(keys: str) -> str:
    """The address, file name or dotted abbreviation that these keys end in, if any: no rule may respace it."""
    if "." not in keys and "@" not in keys and "/" not in keys:
        return ""
    return next((found[0] for pattern in _WRITTEN_WHOLE if (found := pattern().search(keys))), "")


def may_become_abbreviation(keys: str) -> bool:
    """Whether these keys end in what may be only the start of "a.m." or "p.r.n."."""
    return bool(_HALF_ABBREVIATION().match(keys))


def tidy_run(run: str) -> str:
    """Give unspaced keys the spaces after commas and the capital I that they could not have as initials."""
    return run if _ADDRESS().search(run) else _LONE_I().sub("I", _MISSING_SPACE().sub(" ", run))


def _is_end(text: str, position: int) -> bool:
    if text[position - 1] == "\n":
        return True
    following = _FOLLOWING().match(text, position)
    assert following
    return _ends_sentence(text[max(0, position - _NEARBY) : position], following[1])


def _ends_sentence(before: str, following: str) -> bool:
    """Whether a sentence ends at the space between these. `following` is empty if it is not written yet."""
    body = before.rstrip(CLOSERS + _QUOTES)
    if not body.endswith((*FINAL_MARKS, "…")):
        return False
    if _ABBREVIATION().match(body) and not _LEADING_ON().match(body):
        return bool(_NEW_CAPITAL().match(following))
    if body != before or body.endswith(("…", "..")):  # "Help!" she said
        return not following[:1].islower()
    if _LONE_CAPITAL().match(body) and _NEXT_INITIAL().match(following):  # J. K. Rowling
        return False
    if _SHORT_MONTH().match(body) and following[:1].isdigit():
        return False
    return not (_BEFORE_NAME().match(body) or _LEADING_ON().match(body))
