"""The Words, Phrases and Shortcuts tabs: a form beside a list."""

from collections.abc import Mapping
from functools import partial
from typing import ClassVar

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtWidgets import QCompleter

from aac_app.caregiver import entries
from aac_app.profile.entries import MY_PHRASES, Entry, EntryKind
from aac_app.ui.forms.tables import TableView
from aac_app.ui.forms.widgets import button, column, form, row, side_by_side, text_box
from aac_app.ui.forms.workspace import Workspace
from aac_app.ui.setup.editor import EditorTab


class _EntriesTab(EditorTab[Entry]):
    kind: ClassVar[EntryKind]
    fields: ClassVar[Mapping[str, tuple[str, str]]]
    """The label and a hint, by the name of the field of Entry."""

    def __init__(self, session: Workspace) -> None:
        headings = [label for label, _ in self.fields.values()]
        super().__init__(session, TableView(self.title, headings, self._cells, list(self.fields).index("text")))
        self._boxes = {field: text_box(*texts) for field, texts in self.fields.items()}
        for box in self._boxes.values():
            box.returnPressed.connect(self.save_button.click)
        self._search = text_box(f"Search {self.title.lower()}", "Search")
        self._search.textChanged.connect(self.refresh)
        remove = self.table.button("Remove", self._ask_to_remove)
        hear = button("Hear it", lambda: session.attempt(self._hear))
        left = column(form(*self._boxes.values()), row(self.save_button, self.cancel_button, hear, None), None)
        self.body.addLayout(side_by_side(left, column(row(self._search, remove), self.table)), 1)

    def refresh(self) -> None:
        self.table.hint = "Nothing matches the search." if self._search.text() else f"No {self.title.lower()} yet."
        self.table.show_items(entries.matching(self.profile, self.kind, self._search.text()))

    def fill_form(self) -> None:
        for field, box in self._boxes.items():
            box.setText(getattr(self.editing, field, ""))

    def has_changes(self) -> bool:
        if self.editing:
            return list(self._typed().values()) != self._cells(self.editing)
        return bool(self._typed()["text"].strip())

    def save(self) -> str:
        old = self.editing
        recorded = self.profile.recordings.texts() if old else {}
        entry = entries.save(self.profile, self.kind, self._typed(), old)
        self.start_afresh()
        self._search.clear()
        if page := self._boxes.get("category"):
            page.setText(entry.category)  # the next phrase is likely for the same page
        next(iter(self._boxes.values())).setFocus()
        self.session.example.emit(entries.keys_for(entry))
        return entries.saved(self.profile, entry, old, recorded)

    def _typed(self) -> entries.Typed:
        return {field: box.text() for field, box in self._boxes.items()}

    def _cells(self, entry: Entry) -> list[str]:
        return [getattr(entry, field) for field in self.fields]

    def _hear(self) -> None:
        typed = {field: text.strip() for field, text in self._typed().items()}
        self.session.say(entries.required_text(self.kind, typed), typed.get("pronunciation"))

    def _ask_to_remove(self) -> None:
        self.confirm(partial(entries.removal, self.profile, self.table.chosen()))


class WordsTab(_EntriesTab):
    title, kind = "Words", "word"
    introduction = (
        "Add the names of people, pets, places and medicines. If the voice says one wrongly, spell it as it sounds."
    )
    fields: ClassVar = {
        "text": ("Word or name", "e.g. Siobhan"),
        "pronunciation": ("Sounds like", "optional, e.g. shiv awn"),
    }


class ShortcutsTab(_EntriesTab):
    title, kind = "Shortcuts", "shortcut"
    introduction = (
        "A shortcut is a few letters that stand for a longer text. When the user types them, Sayso offers the text."
    )
    fields: ClassVar = {"shortcut": ("Letters", "e.g. addr"), "text": ("Full text", "e.g. I live at 12 Elm Road.")}


class PhrasesTab(_EntriesTab):
    title, kind = "Phrases", "phrase"
    introduction = "Add things that the user says often. They can pick one under More, Phrases, or type its initials."
    fields: ClassVar = {"text": ("Phrase", "e.g. Put the kettle on."), "category": ("Page", MY_PHRASES)}

    def __init__(self, session: Workspace) -> None:
        super().__init__(session)
        self._pages = QStringListModel(self)
        pages = QCompleter(self._pages, self, caseSensitivity=Qt.CaseSensitivity.CaseInsensitive)
        pages.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._boxes["category"].setCompleter(pages)

    def refresh(self) -> None:
        super().refresh()
        if (categories := self.profile.entries.categories()) != self._pages.stringList():
            self._pages.setStringList(categories)
