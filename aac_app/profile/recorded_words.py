"""Which words a recording may play for. When in doubt it does not, since the voice can always say them instead."""

import re
import unicodedata

from predictors.initials import fold

_KEY_WORD = re.compile(r"\d+(?:[.,:]\d+)+|(?<![\w.,])[.,]\d+|[^\s.,;:!?¡¿…\"“”]+")
_NO_AND_A_PAUSE = re.compile(r"[¡¿\"“]*no ?[.,;:!…]")
_NEVER_NEGATED = ("thank", "thanks", "gracias", "please", "not", "i", "you", "she", "it", "we", "they", "that")
"""After "no", these mean the same with a comma and without. Not "he": the Spanish "No he comido" is a negation."""
_CODE = re.compile(r"[0-9a-f-]{16,}|[a-z]{1,4}[-_]?\d{3,}[-_\d]*")
_DEVICE_WORDS = re.compile(
    r"new|my|rec|record(?:ing)?|voice|memo|note|audio|aud|sound|track|clip|file|untitled|take|ptt|wa|whatsapp|img|vid|"
    r"zoom|ste|mic|message|msg|sample|at|am|pm|copy|filedata|nueva|grabacion|nota|de|voz|[a-z]"
)


def phrase_key(phrase: str) -> str:
    """What to file a recording under. Case does not count, and marks count only where they change the meaning.

    A question is not its statement, ".5 ml" is not "5 ml", and "No, more" is not "No more".
    """
    plain = unicodedata.normalize("NFKC", phrase).casefold().replace("’", "'").strip()
    words = _KEY_WORD.findall(plain)
    if len(words) > 1 and _NO_AND_A_PAUSE.match(plain) and words[1].partition("'")[0] not in _NEVER_NEGATED:
        words[0] += ","
    return " ".join(words) + ("?" if plain.endswith("?") else "")


def is_still_said(old: str, new: str, *, is_label: bool) -> bool:
    """Whether a recording of `old` says `new`. Editing a recording's label corrects it, but never to another dose."""
    before, after = (phrase_key(text).replace("'", "").replace("-", " ").rstrip("?").split() for text in (old, new))
    says_nothing = is_made_up(old) if is_label else _is_code(old)  # on another page, "At 5 pm" is meant
    if says_nothing and not is_made_up(new) and not set(before) & set(after):
        return True
    numbers = [[word for word in words if re.search(r"\d", word)] for words in (before, after)]
    return before == after or (is_label and (numbers[0] == numbers[1] or not all(numbers)))


def is_made_up(name: str) -> bool:
    """By a device, as REC0042 is."""
    words = re.findall(r"[^\W\d_]+", fold(name))
    has_number = any(map(str.isdigit, name))
    is_default = name.lower() in ("recording", "new recording", "audio", "untitled", "voice memo", "sound")
    return _is_code(name) or is_default or not words or (has_number and all(map(_DEVICE_WORDS.fullmatch, words)))


def _is_code(name: str) -> bool:
    return bool(_CODE.fullmatch(name.lower())) and not name[:-3].istitle()
