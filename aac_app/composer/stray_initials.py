"""Finds initials that were left in a message, where they would be taken for a word."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import regex

from aac_app.composer.active_profile import ActiveProfile
from aac_app.composer.conversation import Conversation
from aac_app.composer.suggestions import total_chance
from predictors.initials import fold, initials
from predictors.punctuation import FINAL_MARKS, starts_sentence
from predictors.spelling import spelling

# A run of keys, even if Space has since parted it at a comma. An address or a number with a point inside is none.
_RUN = r"""(?<![^\s"“(¿¡])(?:(?<=\A|\n|[.?!]\ )\p{L},\ )?\p{L}[\p{L}\p{N},;:'’-]*+(?=[.?!"”)]*(?:\s|\Z))"""
_WORD, _SENTENCE_END = r"[\p{L}']+", r"\s*(?:[.?!\n]|\Z)"
SURE = 0.35
"""A sentence with this chance is likelier than a message of the one word that its initials spell."""
LEAST_ODDS = -0.75
"""For an unknown word to be doubted, in natural logs. Gibberish costs more than a question does."""
MID_SENTENCE, AFTER_SPACE, CAPITAL = 2.25, 2.25, 4.5
"""How much more evidence is needed. Names follow other words, and get a Space or a chosen capital."""


class Run(NamedTuple):
    start: int
    end: int
    keys: str


def words_of(text: str) -> set[str]:
    return {word.replace("'", "") for word in regex.findall(_WORD, fold(text))}


class InitialsCheck:
    """Tells the words of the message from its initials."""

    def __init__(self, profile: ActiveProfile, conversation: Conversation, language: Callable[[], str]) -> None:
        self._profile, self._conversation, self._language = profile, conversation, language
        self._accepted: set[str] = set()
        self._of_sure_sentences: set[str] = set()

    def start_message(self) -> None:
        self._accepted.clear()
        self._of_sure_sentences.clear()

    def accept(self, text: str) -> None:
        self._accepted |= words_of(text)

    def note_offer(self, sentence: str) -> None:
        """Initials may spell a word, as "hay" does. Then only the sentence that they gave shows what they are."""
        is_sure = (total_chance([sentence]) or 0) >= SURE
        if is_sure and sentence.endswith(tuple(FINAL_MARKS)) and len(keys := initials(sentence)) > 2:
            self._of_sure_sentences.add(keys)

    def find(self, text: str, copied: str = "") -> Iterator[Run]:
        """`copied` is the phrase of a clinic's trial."""
        familiar: set[str] | None = None
        for found in regex.finditer(_RUN, text):
            keys = found[0].rstrip(",;:-")
            end = found.start() + len(keys)
            if words_of(keys) <= self._accepted or not keys.replace("’", "").isascii():
                continue
            if self._look_like_initials(keys, text[: found.start()], text[end:]):
                familiar = familiar or self._familiar_words() | words_of(copied)
                if not words_of(keys) <= familiar:
                    yield Run(found.start(), end, keys)

    def _familiar_words(self) -> set[str]:
        """A message of one word proves nothing: it may have been initials too."""
        background = self._profile.background
        said = (turn.text for turn in self._conversation.turns if turn.speaker == "partner" or " " in turn.text)
        phrases = (phrase for phrase in background.phrases if " " in phrase)
        return words_of(" ".join([*background.vocabulary, *background.notes, *said, *phrases]))

    def _look_like_initials(self, keys: str, before: str, after: str) -> bool:
        opens = starts_sentence(before)
        _, *others = pieces = [regex.sub(r"[^a-z]", "", piece) for piece in regex.split("[,;-]", keys.lower())]
        known = spelling(self._language())
        if others and keys[1] == ",":  # "y,p" for "Yes, please"
            return not any(len(piece) > 2 and known.knows(piece) for piece in others)
        is_alone = opens and not others and regex.match(_SENTENCE_END, after)
        if is_alone and not after.startswith(" ") and keys.lower() in self._of_sure_sentences:
            return True
        for letters in (piece for piece in pieces if len(piece) > 1):
            if known.knows(letters):
                is_likely = len(letters) == 2 or known.is_usual(letters)
                if is_alone and known.is_obscure(letters) and (is_likely or self._are_saved(letters)):
                    return True
            elif self._are_saved(letters):
                return True
            else:
                has_capital = keys[opens:] != keys[opens:].lower()
                doubt = MID_SENTENCE * (not opens) + AFTER_SPACE * after.startswith(" ") + CAPITAL * has_capital
                if known.initials_odds(letters) > LEAST_ODDS + doubt:
                    return True
        return False

    def _are_saved(self, letters: str) -> bool:
        fitting = (phrase for phrase in self._profile.background.phrases if phrase[:1].lower() == letters[0])
        return letters in self._profile.shortcuts or any(initials(phrase) == letters for phrase in fitting)
