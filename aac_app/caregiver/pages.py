"""Arranging the pages of phrases, with a way back from each change."""

from collections.abc import Sequence

from aac_app.profile.arranging import Arranger, Before, page_name
from aac_app.profile.entries import Entry
from aac_app.profile.pages import URGENT, now_called
from aac_app.profile.store import Profile
from aac_app.profile.wording import counted

MOST_UNDONE = 50


class PageEditor:
    def __init__(self, profile: Profile) -> None:
        self._entries, self._arranger = profile.entries, Arranger(profile)
        self._earlier: list[Before] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier) and self._arranger.can_put_back(self._earlier[-1])

    def urgent_page(self) -> str:
        return now_called(URGENT, self._entries.pages())

    def spelled(self, typed: str) -> str:
        """The page that is meant, which may be a new one."""
        return self._entries.on_known_page(Entry("phrase", "", page_name(typed))).category

    def move_page(self, name: str, to: int) -> str:
        self._note(self._arranger.move_page(name, to))
        return f"“{name}” is now page {self._entries.categories().index(name) + 1}."

    def hide(self, name: str, *, hidden: bool) -> str:
        self._note(self._arranger.hide(name, hidden=hidden))
        if hidden:
            return f"“{name}” is hidden, and its phrases are kept.{self._of_urgent(name)}"
        return f"“{name}” is shown."

    def rename(self, name: str, typed: str) -> str:
        self._note(self._arranger.rename(name, typed))
        return f"“{name}” is now called “{page_name(typed)}”.{self._of_urgent(page_name(typed))}"

    def merge(self, name: str, into: str) -> str:
        self._note(self._arranger.merge(name, into))
        return f"The phrases of “{name}” are now on “{into}”.{self._of_urgent(into)}"

    def move_phrases(self, phrases: Sequence[Entry], page: str, to: int | None = None) -> str:
        self._note(self._arranger.move_phrases(phrases, page, to))
        what = f"“{phrases[0].text}”" if len(phrases) == 1 else counted(len(phrases), "phrase")
        line = f"Moved {what} on its page." if page == phrases[0].category else f"Moved {what} to “{page}”."
        if self.urgent_page() not in self._entries.categories():
            return f"{line} With no urgent page, the Urgent key opens Sayso’s own urgent phrases."
        return line

    def undo(self) -> str:
        self._arranger.put_back(self._earlier.pop())
        return "The last change to the pages is undone."

    def _note(self, before: Before) -> None:
        self._earlier = [*self._earlier, before][-MOST_UNDONE:]

    def _of_urgent(self, name: str) -> str:
        return " The Urgent key opens it." if name == self.urgent_page() else ""
