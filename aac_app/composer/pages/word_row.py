"""The row above the letters: Urgent, Fix and the words. Their pages are imported late, for a quick start."""

from collections.abc import Sequence
from dataclasses import replace

from aac_app.composer.composer import Composer
from aac_app.composer.pages import parts
from assets.translation import tr
from keyboards.geometry import Rect
from keyboards.targets import Button, Target
from predictors.initials import fold

NARROWEST_KEY = 0.8
"""1.9 cm on a 12-inch screen."""
SURE, PLAUSIBLE = 0.85, 0.1
"""Chances that the sentence is on offer: above the first it seldom needs fixing, above the second it is initials."""
SELDOM_A_WORD = 5
"""So many initials seldom start a word."""


def urgent_key(composer: Composer) -> Target:
    def open_urgent() -> None:
        from aac_app.composer.pages.phrases import UrgentPage

        composer.open(UrgentPage(composer))

    return parts.command("urgent", tr("Urgent"), open_urgent, "siren").at(parts.CORNER)


def fix_key(composer: Composer) -> Target:
    key = parts.command("fix", tr("Fix"), None, "wrench").at(parts.FIX)
    is_allowed = not composer.exercise or composer.exercise.sentences
    if not (is_allowed and (composer.draft.text or composer.suggestions.sentences.first)):
        return key
    from aac_app.composer.pages.fix import FixPage, best_repair

    def open_fix() -> None:  # the sentences may come while the eyes are on the key
        if repair := best_repair(composer):
            composer.open(FixPage(composer, repair))

    return replace(key, action=open_fix if best_repair(composer) else None)


def is_spelling(composer: Composer) -> bool:
    """Whether the pending letters start a word that is on offer, as "thats" does "that's"."""
    typed = _bare(composer.draft.word)
    return bool(typed) and any(_bare(word).startswith(typed) for word in composer.suggestions.words.shown)


def _bare(word: str) -> str:
    return "".join(filter(str.isalnum, fold(word)))


def word_row(composer: Composer, row: Rect) -> list[Target]:
    """The words on offer or, for initials that may need fixing, the best sentence's words, which saves opening Fix."""
    suggestions, words = composer.suggestions, parts.word_keys(composer, row)
    if composer.settings.display.large_keys or (any(suggestions.words.shown) and not _are_initials(composer)):
        return words
    blanks = parts.keys_for_words(composer, [], row)
    if not suggestions.sentences.first or (suggestions.chance or 0) >= SURE:
        return blanks
    from aac_app.composer.pages.fix import best_repair, repair_keys

    keys = repair_keys(composer, repair) if (repair := best_repair(composer)) else []
    # The last place stays empty: it is next to Delete, where a slip must not leave the page.
    fitted = fix_row(composer, keys, replace(row, width=words[-1].rect.x - row.x))
    return [*fitted, blanks[-1]] if fitted else blanks


def _are_initials(composer: Composer) -> bool:
    """Though words that are one slip away are on offer. Those wait for the sentences, so that no key is replaced."""
    suggestions = composer.suggestions
    if len(composer.draft.word) < SELDOM_A_WORD or is_spelling(composer):
        return False
    return (suggestions.chance or 0) >= PLAUSIBLE if suggestions.sentences.first else suggestions.awaits_sentences


def fix_row(composer: Composer, words: Sequence[Button], row: Rect) -> list[Target]:
    """A sentence's words side by side, the longer ones wider. Nothing if they do not fit."""
    if (spare := row.width - NARROWEST_KEY * len(words)) < 0:
        return []
    # The keys' places are in the events, where the words' lengths would give a private sentence away.
    lengths = [1 if composer.profile.private else len(word.label) for word in words]
    x, keys = row.x, []
    for word, length in zip(words, lengths, strict=True):
        width = NARROWEST_KEY + spare * length / sum(lengths)
        keys.append(replace(word.at(replace(row, x=x, width=width)), underlined=True))
        x += width
    return keys
