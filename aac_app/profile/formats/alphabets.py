"""Text saved in an old code page, which the file does not name.

On a short list of names, general detectors turn Muñoz into Muńoz. So this computer's own code page stands unless it
gives words that no language could have, such as £ukasz, and a person can always choose another.
"""

import re
from contextlib import suppress
from typing import NamedTuple

from predictors.plain_text import own_code_page

CODE_PAGES = {
    "cp1252": "Western European",
    "cp1254": "Turkish",
    "cp1250": "Central European",
    "cp1255": "Hebrew",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1257": "Baltic",
    "mac_roman": "Old Mac",
    "cp850": "MS-DOS",
    "cp932": "Japanese",
    "cp1256": "Arabic",
    "cp949": "Korean",
    "gbk": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp874": "Thai",
}
"""The likelier first."""
SHOWN_WORDS, _JUDGED_WORDS, _JUDGED_BYTES = 3, 300, 1_000_000
_LATIN = (
    "áéíóúüñ àâæçéèêëîïôœùûü äöüß áâãàçéêíóôõú æøåé åäöé àèéìòù ąćęłńóśźż áčďéěíňóřšťúůýž áäčďéíĺľňóôŕšťúýž "
    "áéíóöőúüű ăâîşţ čćđšž çğıöşüâi̇ ąčęėįšųūž āčēģīķļņšūž äöõüšž"
)
_OTHERS = "а-яёіїєґўјљњћђџ α-ωάέήίόύώϊϋ א-ת ء-ْپچژگک 가-힣 ぁ-ヿ一-鿿々 ก-๎"
_WORD = re.compile(
    "|".join([*(f"[a-z{letters}]+" for letters in _LATIN.split()), *(f"[{letters}]+" for letters in _OTHERS.split())])
)
_ACCENTS_ONLY = re.compile(r"[À-ɏ]{3}")
_SEPARATORS = re.compile(r"[\x00-@\[-`{-\x7f\xa0‘’“”–—…•，。、？！]+")
_MARKS = "¿¡«»£€°©®™½¼¾×ºª"


class Reading(NamedTuple):
    encoding: str
    sample: str
    """Its first few words that are not plain English letters."""
    sense: float
    """The share of those words that some language could have."""

    def __str__(self) -> str:
        return f"{self.sample} ({CODE_PAGES.get(self.encoding, self.encoding)})"


def readings(content: bytes) -> list[Reading]:
    """Each different way to read it, the likeliest first."""
    found: dict[tuple[str, ...], Reading] = {}
    lines = b"\n".join(line for line in content.splitlines() if not line.isascii())
    sample = lines[:_JUDGED_BYTES] + lines[_JUDGED_BYTES:].partition(b"\n")[0]  # no letter is cut in half
    for encoding in dict.fromkeys([own_code_page(), *CODE_PAGES]):
        with suppress(UnicodeDecodeError):
            words = (word for word in _SEPARATORS.split(sample.decode(encoding)) if not word.isascii())
            judged = tuple(dict.fromkeys(words))[:_JUDGED_WORDS]
            sense = sum(map(_is_possible, judged)) / len(judged) if judged else 1
            shown = ", ".join(word[:20] for word in judged[:SHOWN_WORDS])
            found.setdefault(judged, Reading(encoding, shown, sense))
    return sorted(found.values(), key=lambda reading: -round(reading.sense, 1))


def _is_possible(word: str) -> bool:
    word = word.lstrip("¿¡«").rstrip("»™®")
    if not word.strip(_MARKS) or word in ("°C", "°F"):
        return True
    is_cased_well = word.isupper() or word[1:] == word[1:].lower()
    return is_cased_well and bool(_WORD.fullmatch(word.lower())) and not _ACCENTS_ONLY.search(word)
