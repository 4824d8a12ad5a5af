"""The current draft, the way back through earlier ones, and what an edit has finished."""

from collections import deque
from dataclasses import replace

from aac_app.composer.draft import LONGEST_SENTENCE, Draft
from aac_app.settings.schema import Echo
from predictors.initials import comparable
from predictors.punctuation import CLOSING_MARKS, split_sentences, starts_sentence
from predictors.requests import Reading

UNDO_STEPS = 500


class Editor:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self._earlier: deque[Draft] = deque(maxlen=UNDO_STEPS)

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def change(self, draft: Draft) -> None:
        """Moving the cursor is no step of its own: Undo should never look as if it did nothing."""
        if draft.text and self.draft.source and not draft.source:
            draft = replace(draft, source=self.draft.source)
        if draft.text != self.draft.text:
            self._earlier.append(self.draft)
        self.draft = draft

    def reset(self, draft: Draft) -> None:
        """Undo brings back nothing from before this."""
        self.draft = draft
        self._earlier.clear()

    def undo(self) -> None:
        if self._earlier:
            self.draft = self._earlier.pop()


def with_inverted_mark(later: Draft, earlier: Draft, language: str) -> Draft:
    """An edit that ends a Spanish question or exclamation also gives it its ¿ or ¡."""
    if language == "en" or not later.before.endswith(("? ", "! ")) or later.before == earlier.before:
        return later
    from aac_app.voice.spoken.stretches import main_language  # English does without these
    from predictors.inverted_marks import opened

    text = later.before.rstrip()
    sentence = split_sentences(text[-LONGEST_SENTENCE:])[-1]
    if not any(map(str.isalpha, sentence)):
        return later
    marked = opened(Reading(sentence), "", lambda words: (main_language(words) or language) == "es")
    return replace(later, before=f"{text.removesuffix(sentence)}{marked} ")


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
    return comparable(piece.replace("¿", "").replace("¡", "")).rstrip(CLOSING_MARKS + "\"'")


def _finished(draft: Draft, unit: Echo) -> list[str]:
    text = draft.certain
    if unit == "word":
        return text.split()
    sentences = split_sentences(text)
    return sentences if starts_sentence(text) else sentences[:-1]
