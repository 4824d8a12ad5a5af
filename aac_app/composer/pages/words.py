"""Adding a word, and forgetting one."""

from functools import partial

import regex

from aac_app.composer.composer import Composer
from aac_app.composer.draft import Draft
from aac_app.composer.pages.listing import AnswersPage, ErasePage, ListPage, quoted
from aac_app.profile.entries import make_entry
from aac_app.profile.storage.erasing import word_pattern
from aac_app.profile.store import forget_word, places_of
from assets.translation import later, tr
from keyboards.targets import Button, Kind
from predictors.words.text import capitalised

LATEST_SAVED = 50
_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+(?:['’-][\p{L}\p{M}\p{N}]+)*")


class WordsPage(ListPage):
    """The words at hand: those of the message, those on offer, those just said and those saved last."""

    title, hint = later("My words"), later("Choose a word to add or to forget.\nIf it is not here, type it first.")
    when_empty = later("There are no words at hand. Type one, then come back.")

    def __init__(self, composer: Composer) -> None:
        super().__init__(composer)
        typed, said = (_WORD.findall(text)[::-1] for text in (composer.draft.text, composer.conversation.last_said))
        saved: list[str] = composer.profile.read(lambda: composer.profile.stored.entries.own("word", LATEST_SAVED), [])
        self._words: dict[str, str] = {}
        for word in filter(None, (*typed, *composer.suggestions.words.shown, *said, *saved)):
            self._words.setdefault(word.lower(), word)

    def entries(self) -> list[Button]:
        words = enumerate(self._words.values())
        return [Button(f"my-word:{number}", word, partial(self._open, word)) for number, word in words]

    def _open(self, word: str) -> None:
        self.composer.open(WordPage(self.composer, word))


class WordPage(AnswersPage):
    title = later("My words")

    def __init__(self, composer: Composer, word: str) -> None:
        super().__init__(composer)
        self._word, self._places = word, composer.profile.read(partial(places_of, composer.profile.stored, word), "")
        places = self._places or tr("nothing that you have saved or said")
        self.text = tr("{word} is in {places}.", word=quoted(word), places=places)

    def entries(self) -> list[Button]:
        composer, word = self.composer, self._word
        question = tr("Forget {word}? It is not offered until you say or save it again.", word=quoted(word))
        if self._places:
            question = tr(
                "Forget {word}? It leaves {places}, and is not offered until you say or save it again.",
                word=quoted(word),
                places=self._places,
            )
        confirm = ErasePage(composer, question, tr("Forget it"), self._forget)
        forget = partial(composer.open, confirm)
        return [
            Button("add-name", tr("Add as a name"), self._adding(capitalised(word)), hint=capitalised(word)),
            Button("add-word", tr("Add as a word"), self._adding(word.lower()), hint=word.lower()),
            Button("forget", tr("Forget"), forget, "trash-2", kind=Kind.DESTRUCTIVE),
        ]

    def _adding(self, word: str) -> partial[None] | None:
        return None if self.composer.profile.private else partial(self._add, word)

    def _add(self, word: str) -> None:
        composer = self.composer
        composer.home()
        composer.profile.change(
            lambda: composer.profile.stored.entries.add(make_entry(word, "word")),
            tr("Added"),
            tr("{word} is in your words.", word=quoted(word)),
        )

    def _forget(self) -> None:
        composer, pattern = self.composer, word_pattern(self._word)
        forget = partial(forget_word, composer.profile.stored, self._word)
        if composer.profile.erase(forget, tr("Forgotten"), tr("The word is forgotten.")):
            draft = composer.draft
            composer.replace_message(Draft(pattern.sub("", draft.before).lstrip(), pattern.sub("", draft.after)))
