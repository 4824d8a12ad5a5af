"""The way to every other page, with the quick replies. To add a page, add its line to `MorePage.entries`."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from aac_app.composer.composer import Composer
from aac_app.composer.draft import Draft
from aac_app.composer.page import Page
from aac_app.composer.pages import parts
from aac_app.composer.pages.choosing import choice_entries
from aac_app.composer.pages.edit import CharactersPage, EditPage
from aac_app.composer.pages.history import HistoryPage
from aac_app.composer.pages.listing import ListPage
from aac_app.composer.pages.other_windows import aside_key, dock_key
from aac_app.composer.pages.people import PeoplePage
from aac_app.composer.pages.phrases import PhrasesPage
from aac_app.composer.pages.settings import SettingsPage
from aac_app.composer.pages.show import ShowPage
from aac_app.composer.pages.texts import TextsPage
from aac_app.composer.pages.words import WordsPage
from aac_app.composer.partner_view import set_phrases
from aac_app.composer.services import HelperWindow
from keyboards.targets import Button, Kind, Target


class MorePage(ListPage):
    title = "More"

    def entries(self) -> list[Button]:
        draft = self.composer.draft
        return [
            Button("delete-word", "Delete word", self._editing(Draft.delete_word) if draft.before else None, "eraser"),
            Button("shift", "Shift", self._editing(Draft.toggle_shift), "arrow-big-up", active=draft.shift),
            Button("numbers", "Numbers", self._opening(partial(CharactersPage, layout="symbols")), "hash"),
            Button("accents", "Accents", self._opening(partial(CharactersPage, layout="accents")), "languages"),
            Button("edit", "Edit", self._opening(EditPage), "text-cursor"),
            Button(
                "clear",
                "Clear",
                self._editing(lambda _: Draft()) if draft.text else None,
                "trash-2",
                kind=Kind.DESTRUCTIVE,
            ),
            Button("phrases", "Phrases", self._opening(PhrasesPage), "message-square-text"),
            Button("people", "People, topic", self._opening(PeoplePage), "users"),
            Button("history", "History", self._opening(HistoryPage), "history"),
            Button("my-words", "My words", self._opening(WordsPage), "book-open"),
            *self._conversation_keys(),
            self._private_key(),
            Button("settings", "Settings", self._opening(SettingsPage), "settings"),
            Button("setup", "Set-up", self._opening_window("set-up"), "sliders-horizontal"),
            *self._last_keys(),
        ]

    def top_keys(self) -> list[Target]:
        phrases, last_said = set_phrases(self.composer.settings), self.composer.conversation.last_said
        yes, no, wait = phrases.yes, phrases.no, phrases.wait
        replies = [
            Button("yes", yes, self._saying(yes), "check"),
            Button("no", no, self._saying(no), "x"),
            Button("wait", wait.partition(",")[0], self._saying(wait), "hand"),
            Button("again", "Say again", self._saying(last_said) if last_said else None, "repeat"),
        ]
        return [reply.at(rect) for reply, rect in zip(replies, parts.PICKS, strict=False)]

    def _conversation_keys(self) -> list[Button]:
        composer = self.composer
        copy = composer.once_meant("Copy", composer.then_home(composer.other_program.copy))
        can_copy = composer.services.desktop and composer.draft.text.strip()
        return [
            Button("texts", "Long texts", self._opening(TextsPage), "scroll-text"),
            Button("show", "Show large", None if composer.profile.private else self._opening(ShowPage), "presentation"),
            *(replace(entry, icon="mic") for entry in choice_entries(composer, "more")),
            Button("copy", "Copy", copy if can_copy else None, "copy"),
            dock_key(composer),
        ]

    def _last_keys(self) -> list[Button]:
        """A clinic session takes both places, so that Stop session stays on the first sheet."""
        clinic = Button("clinic", "Clinic", self._opening_window("Clinic"), "chart-column")
        return self.composer.session_keys or [clinic, aside_key(self.composer)]

    def _opening_window(self, name: HelperWindow) -> Callable[[], None] | None:
        open_window = self.composer.services.open_window
        return open_window and self.composer.then_home(partial(open_window, name))

    def _private_key(self) -> Button:
        private = self.composer.profile.private
        switch = self.composer.then_home(partial(self.composer.set_private, not private))
        if not private:
            return Button("private", "Private", switch, "lock", kind=Kind.COMMAND)
        label = "Clear, end Private" if self.composer.draft.text else "End Private"
        return Button("private", label, switch, "lock-open", active=True, kind=Kind.DESTRUCTIVE)

    def _opening(self, page: Callable[[Composer], Page]) -> Callable[[], None]:
        return lambda: self.composer.open(page(self.composer))

    def _editing(self, change: Callable[[Draft], Draft]) -> Callable[[], None]:
        return self.composer.then_home(partial(self.composer.edit, change))

    def _saying(self, text: str) -> Callable[[], None]:
        return self.composer.then_home(partial(self.composer.say, text))
