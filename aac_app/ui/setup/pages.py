"""The Pages tab: the pages, the phrases of one, and a picture of what the user will see."""

from functools import partial

from PySide6.QtWidgets import QBoxLayout, QPushButton

from aac_app.caregiver.page_picture import pictured
from aac_app.caregiver.pages import PageEditor
from aac_app.profile.arranging import page_name
from aac_app.profile.entries import Entry
from aac_app.profile.pages import Page
from aac_app.ui.forms.asking import ask_for_text, ask_which
from aac_app.ui.forms.tab import Tab
from aac_app.ui.forms.widgets import button, column, note, row
from aac_app.ui.forms.workspace import Workspace
from aac_app.ui.setup.dragging import DragList
from aac_app.ui.setup.picture import Picture
from aac_app.ui.theme import THEMES


class PagesTab(Tab):
    title = "Pages"
    introduction = "Drag pages and phrases into order, or drag phrases onto another page. You can also use the buttons."

    def __init__(self, session: Workspace) -> None:
        super().__init__(session)
        self._editor = PageEditor(self.profile)
        self._urgent, self._is_refreshing = "", False
        self._page_name, self._marked = "", list[str]()
        """What is selected, by name and by text, so that it stays so when the lists change."""
        self._phrases: DragList[Entry] = DragList("Phrases on the page", ["Phrase"], lambda phrase: [phrase.text])
        self._pages: DragList[Page] = DragList("Pages", ["Page", ""], self._cells, takes=self._phrases.accessibleName())
        self._pages.setSelectionMode(DragList.SelectionMode.SingleSelection)
        self._pages.setColumnWidth(1, 100)
        self._pages.hint = "There are no phrases yet."
        self._pages.picked.connect(self._pick_page)
        self._phrases.picked.connect(self._pick_phrases)
        self._pages.moved.connect(self._move_page)
        self._phrases.moved.connect(self._move_within)
        self._pages.dropped_on.connect(lambda at: session.attempt(partial(self._move_to, self._pages.items[at].name)))
        self._picture, self._caption = Picture("What the user will see"), note()
        self._hide = self._pages.button("Hide", self._hide_or_show)
        self._undo = button("Undo", lambda: session.attempt(self._editor.undo))
        rename = self._pages.button("Rename…", self._ask_for_name)
        merge = self._pages.button("Merge…", self._ask_to_merge)
        move = self._phrases.button("Move to a page…", self._ask_for_page)
        pages = column(self._pages, _compact(*self._pages.arrows("page"), rename, merge, self._hide))
        phrases = column(self._phrases, _compact(*self._phrases.arrows("phrase"), move, self._undo))
        parts = row(pages, phrases, picture := column(self._caption, self._picture))
        parts.setSpacing(14)
        for part, share in (pages, 28), (phrases, 28), (picture, 44):
            part.setSpacing(6)
            parts.setStretchFactor(part, share)
        self.body.addLayout(parts, 1)

    def refresh(self) -> None:
        self._is_refreshing, focused = True, self.window().focusWidget()
        try:
            pages, self._urgent = self.profile.entries.pages(), self._editor.urgent_page()
            at = next((at for at, page in enumerate(pages) if page.name == self._page_name), 0)
            self._pages.show_items(pages)
            self._pages.select_rows([at] if pages else [])
            self._page_name = pages[at].name if pages else ""
            phrases = self.profile.entries.phrases(self._page_name, self.session.settings.current.phrase_languages[0])
            self._phrases.show_items(phrases)
            marked = set(self._marked)
            self._phrases.select_rows([at for at, phrase in enumerate(phrases) if phrase.text in marked])
        finally:
            self._is_refreshing = False
        self._hide.setText("Show" if pages and pages[at].hidden else "Hide")
        self._undo.setEnabled(self._editor.can_undo)
        if focused and focused.isEnabled():  # a button loses it while its list is refilled
            focused.setFocus()
        self._draw()

    def _cells(self, page: Page) -> list[str]:
        return [page.name, "Hidden" if page.hidden else "Urgent key" if page.name == self._urgent else ""]

    def _pick_page(self) -> None:
        if not self._is_refreshing and (chosen := self._pages.chosen()):
            self._page_name, self._marked = chosen[0].name, []
            self.refresh()

    def _pick_phrases(self) -> None:
        if not self._is_refreshing:
            self._marked = [phrase.text for phrase in self._phrases.chosen()]
            self._draw()

    def _draw(self) -> None:
        phrase = next(iter(self._phrases.chosen_rows()), None)
        self._caption.setText(
            "The user sees this. Click a phrase to see its page." if phrase is None else "The user sees this."
        )
        with pictured(self.profile, self._page_name, phrase) as (screen, key):
            self._picture.show_screen(screen, THEMES[self.session.settings.current.display.theme], key)

    def _move_page(self, to: int) -> None:
        self.session.attempt(partial(self._editor.move_page, self._page_name, to))

    def _move_within(self, to: int) -> None:
        if phrases := self._phrases.chosen():
            self.session.attempt(partial(self._editor.move_phrases, phrases, self._page_name, to))

    def _move_to(self, typed: str) -> str:
        page, phrases = self._editor.spelled(typed), self._phrases.chosen()
        return self._editor.move_phrases(phrases, page) if phrases and page != self._page_name else ""

    def _hide_or_show(self) -> None:
        page = self._pages.chosen()[0]
        self.session.attempt(partial(self._editor.hide, page.name, hidden=not page.hidden))

    def _other_pages(self) -> list[str]:
        return [page.name for page in self._pages.items if page.name != self._page_name]

    def _ask_for_name(self) -> None:
        def rename(typed: str) -> str:
            line = self._editor.rename(name, typed)
            self._page_name = page_name(typed)
            return line

        name = self._page_name
        ask_for_text(self, "What should this page be called?", "Rename", rename, name)

    def _ask_to_merge(self) -> None:
        def merge(into: str) -> str:
            line = self._editor.merge(name, into)
            self._page_name = into
            return line

        name = self._page_name
        ask_which(self, f"Put all of “{name}” on which page?", "Merge", merge, self._other_pages())

    def _ask_for_page(self) -> None:
        ask_which(self, "Move to which page?", "Move", self._move_to, self._other_pages(), or_new=True)


def _compact(*buttons: QPushButton) -> QBoxLayout:
    for each in buttons:
        each.setProperty("compact", True)
    layout = row(*buttons)
    layout.setSpacing(4)
    return layout
