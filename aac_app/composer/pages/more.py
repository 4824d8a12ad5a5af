"""The way to every other page, with the quick replies. To add a page, add its line to `MorePage.entries`."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from aac_app.composer.composer import Composer
from aac_app.composer.draft import Draft
from aac_app.composer.page import Page
from aac_app.composer.pages import parts
from aac_app.composer.pages.aside import aside_key
from aac_app.composer.pages.characters import CharactersPage
from aac_app.composer.pages.choosing import choice_entries
from aac_app.composer.pages.edit import EditPage
from aac_app.composer.pages.history import HistoryPage
from aac_app.composer.pages.listing import Entry, ListPage
from aac_app.composer.pages.people import PeoplePage
from aac_app.composer.pages.phrases import PhrasesPage
from aac_app.composer.pages.program import dock_key
from aac_app.composer.pages.settings import SettingsPage
from aac_app.composer.pages.show import ShowPage
from aac_app.composer.pages.texts import TextsPage
from aac_app.composer.pages.words import WordsPage
from aac_app.composer.set_phrases import set_phrases
from keyboards.targets import Kind, Target


class MorePage(ListPage):
    title = "More"

    def entries(self) -> list[Entry]:
        draft, open_setup = self.composer.draft, self.composer.open_setup
        return [
            Entry("delete-word", "Delete word", self._editing(Draft.delete_word) if draft.before else None, "eraser"),
            Entry("shift", "Shift", self._editing(Draft.toggle_shift), "arrow-big-up", active=draft.shift),
            Entry("numbers", "Numbers", self._opening(partial(CharactersPage, layout="symbols")), "hash"),
            Entry("accents", "Accents", self._opening(partial(CharactersPage, layout="accents")), "languages"),
            Entry("edit", "Edit", self._opening(EditPage), "text-cursor"),
            Entry(
                "clear",
                "Clear",
                self._editing(lambda _: Draft()) if draft.text else None,
                "trash-2",
                kind=Kind.DESTRUCTIVE,
            ),
            Entry("phrases", "Phrases", self._opening(PhrasesPage), "message-square-text"),
            Entry("people", "People, topic", self._opening(PeoplePage), "users"),
            Entry("history", "History", self._opening(HistoryPage), "history"),
            Entry("my-words", "My words", self._opening(WordsPage), "book-open"),
            *self._conversation_keys(),
            self._private_key(),
            Entry("settings", "Settings", self._opening(SettingsPage), "settings"),
            Entry("setup", "Set-up", open_setup and self.then_home(open_setup), "sliders-horizontal"),
            *self._last_keys(),
        ]

    def top_keys(self) -> list[Target]:
        composer = self.composer
        phrases = set_phrases(composer.settings)
        yes, no, wait = phrases.yes, phrases.no, phrases.wait
        replies = [
            Entry("yes", yes, self._saying(yes), "check"),
            Entry("no", no, self._saying(no), "x"),
            Entry("wait", wait.partition(",")[0], self._saying(wait), "hand"),
            Entry("again", "Say again", self._saying(composer.last_said) if composer.last_said else None, "repeat"),
        ]
        return [reply.at(rect) for reply, rect in zip(replies, parts.PICKS, strict=False)]

    def _conversation_keys(self) -> list[Entry]:
        composer = self.composer
        can_copy = composer.elsewhere.desktop and composer.draft.text.strip()
        return [
            Entry("texts", "Long texts", self._opening(TextsPage), "scroll-text"),
            Entry("show", "Show large", None if composer.memory.private else self._opening(ShowPage), "presentation"),
            *(replace(entry, icon="mic") for entry in choice_entries(composer, "more")),
            Entry("copy", "Copy", self.then_home(composer.elsewhere.copy) if can_copy else None, "copy"),
            dock_key(composer),
        ]

    def _last_keys(self) -> list[Entry]:
        """A clinic session takes both places, so that Stop session stays on the first sheet."""
        session_keys, open_clinic = self.composer.session_keys, self.composer.open_clinic
        if session_keys:
            return session_keys()
        return [
            Entry("clinic", "Clinic", open_clinic and self.then_home(open_clinic), "chart-column"),
            aside_key(self.composer),
        ]

    def _private_key(self) -> Entry:
        memory = self.composer.memory
        switch = self.then_home(partial(memory.set_private, not memory.private))
        if not memory.private:
            return Entry("private", "Private", switch, "lock", kind=Kind.COMMAND)
        label = "Clear, end Private" if self.composer.draft.text else "End Private"
        return Entry("private", label, switch, "lock-open", active=True, kind=Kind.DESTRUCTIVE)

    def _opening(self, page: Callable[[Composer], Page]) -> Callable[[], None]:
        return lambda: self.composer.open(page(self.composer))

    def _editing(self, change: Callable[[Draft], Draft]) -> Callable[[], None]:
        return self.then_home(partial(self.composer.edit, change))

    def _saying(self, text: str) -> Callable[[], None]:
        return self.then_home(partial(self.composer.say, text))
