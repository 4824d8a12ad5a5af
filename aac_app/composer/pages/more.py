"""The way to every other page, with the quick replies. To add a page, add its line to `MorePage.entries`."""

from collections.abc import Callable
from functools import partial

from aac_app.composer.composer import Composer
from aac_app.composer.draft import Draft
from aac_app.composer.page import Page
from aac_app.composer.pages import parts
from aac_app.composer.pages.characters import CharactersPage
from aac_app.composer.pages.edit import EditPage
from aac_app.composer.pages.listing import Entry, ListPage
from aac_app.composer.pages.settings import SettingsPage
from aac_app.composer.screen import Kind, Target

QUICK_REPLIES = {
    "en": ("Yes", "No", "Wait, I'm typing"),
    "es": ("Sí", "No", "Espera, estoy escribiendo"),
}


class MorePage(ListPage):
    def entries(self) -> list[Entry]:
        draft = self.composer.draft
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
            Entry("settings", "Settings", self._opening(SettingsPage), "settings"),
        ]

    def top_keys(self) -> list[Target]:
        composer = self.composer
        yes, no, wait = QUICK_REPLIES["es" if composer.settings.prediction.language == "es" else "en"]
        replies = [
            Entry("yes", yes, self._saying(yes), "check"),
            Entry("no", no, self._saying(no), "x"),
            Entry("wait", wait.partition(",")[0], self._saying(wait), "hand"),
            Entry("again", "Say again", self._saying(composer.last_said) if composer.last_said else None, "repeat"),
        ]
        return [reply.at(rect) for reply, rect in zip(replies, parts.PICKS, strict=False)]

    def _opening(self, page: Callable[[Composer], Page]) -> Callable[[], None]:
        return lambda: self.composer.open(page(self.composer))

    def _editing(self, change: Callable[[Draft], Draft]) -> Callable[[], None]:
        return partial(self._then_home, partial(self.composer.edit, change))

    def _saying(self, text: str) -> Callable[[], None]:
        return partial(self._then_home, partial(self.composer.say, text))

    def _then_home(self, action: Callable[[], None]) -> None:
        self.composer.home()
        action()
