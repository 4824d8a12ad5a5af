"""What to say aloud while the user is still writing."""

from aac_app.composer.draft import Draft
from aac_app.voice.settings import Echo
from predictors.initials import comparable
from predictors.punctuation import CLOSING_MARKS, split_sentences, starts_sentence


def newly_finished(earlier: Draft, later: Draft, unit: Echo) -> str:
    """The words or sentences that this edit finished. Pending keys may be initials, so they are never spoken."""
    if unit == "off":
        return ""
    old, new = _finished(earlier, unit), _finished(later, unit)
    kept = 0
    while kept < min(len(old), len(new)) and _as_heard(old[kept]) == _as_heard(new[kept]):
        kept += 1
    return " ".join(piece for piece in new[kept:] if _as_heard(piece))


def _as_heard(piece: str) -> str:
    """A mark or quote added to what was already said is no reason to say it again."""
    return comparable(piece).rstrip(CLOSING_MARKS + "\"'")


def _finished(draft: Draft, unit: Echo) -> list[str]:
    text = draft.certain
    if unit == "word":
        return text.split()
    sentences = split_sentences(text)
    return sentences if starts_sentence(text) else sentences[:-1]
