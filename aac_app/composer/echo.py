"""What to say aloud while the user is still writing."""

from aac_app.composer.draft import Draft
from aac_app.voice.settings import Echo
from predictors.initials import comparable
from predictors.punctuation import split_sentences, starts_sentence


def newly_finished(earlier: Draft, later: Draft, unit: Echo) -> str:
    """The words or sentences that this edit finished. Pending keys may be initials, so they are never spoken."""
    if unit == "off":
        return ""
    old, new = _finished(earlier, unit), _finished(later, unit)
    kept = 0
    while kept < min(len(old), len(new)) and comparable(old[kept]) == comparable(new[kept]):
        kept += 1
    return " ".join(piece for piece in new[kept:] if comparable(piece))


def _finished(draft: Draft, unit: Echo) -> list[str]:
    text = draft.certain
    if unit == "word":
        return text.split()
    sentences = split_sentences(text)
    return sentences if starts_sentence(text) else sentences[:-1]
