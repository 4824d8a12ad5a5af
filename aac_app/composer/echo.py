"""What to say aloud while the user is still writing."""

from aac_app.composer.draft import Draft
from aac_app.voice.settings import Echo
from aac_app.voice.text import sentences
from predictors.initials import comparable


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
    # A sentence is finished if the next word would begin another, which it would not after "Dr."
    return draft.stem.split() if unit == "word" else sentences(f"{draft.stem}next")[:-1]
