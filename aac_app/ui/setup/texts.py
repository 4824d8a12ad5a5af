"""The Long texts and Documents tabs."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QPlainTextEdit

from aac_app.caregiver import writings
from aac_app.profile.formats import prose
from aac_app.profile.texts import Text
from aac_app.ui.forms.tab import Tab
from aac_app.ui.forms.tables import TableView
from aac_app.ui.forms.widgets import button, column, labelled, named, row, side_by_side, text_box
from aac_app.ui.forms.workspace import Workspace
from aac_app.ui.setup.editor import EditorTab


class TextsTab(EditorTab[Text]):
    title = "Long texts"
    introduction = (
        "Add a text that the user will say one sentence at a time, such as questions for the doctor or a toast."
    )

    def __init__(self, session: Workspace) -> None:
        super().__init__(session, TableView("Long texts", ("Title",), lambda text: [text.title], single=True))
        self.table.hint = "No long texts yet."
        self._title = text_box("Title", "optional")
        self._text = named(QPlainTextEdit(placeholderText="Type or paste the text here.", tabChangesFocus=True), "Text")
        self._text.modificationChanged.connect(self._guard_typing)
        add = partial(writings.save_text_from, self.profile)
        choose = button("Add a document…", partial(self.with_file, "Choose a document", prose.SUFFIXES, add))
        left = column(labelled(self._title), self._text, row(self.save_button, self.cancel_button, None))
        right = column(row(choose, None, self.table.button("Remove", self._ask_to_remove)), self.table)
        self.body.addLayout(side_by_side(left, right, shares=(3, 2)), 1)

    def refresh(self) -> None:
        if not self.has_changes():  # any change to the list ends the editing, even of the user's place in a text
            self.table.show_items([text._replace(place=0) for text in self.profile.texts.all()])

    def fill_form(self) -> None:
        shown = self.editing or Text("", "")
        self._title.setText(shown.title)
        self._text.setPlainText(shown.text)
        self._guard_typing(is_unsaved=False)

    def has_changes(self) -> bool:
        return self._title.isModified() or self._text.document().isModified()

    def save(self) -> str:
        typed = Text(self._title.text(), self._text.toPlainText(), id=self.editing.id if self.editing else None)
        line = writings.save_text(self.profile, typed)
        self.start_afresh()
        return line

    def start_afresh(self) -> None:
        super().start_afresh()
        self.refresh()

    def _guard_typing(self, is_unsaved: bool) -> None:
        """A click in the list would replace what may be an hour's typing."""
        self.table.setEnabled(not is_unsaved)
        self.cancel_button.setVisible(is_unsaved or bool(self.editing))

    def _ask_to_remove(self) -> None:
        self.confirm(partial(writings.text_removal, self.profile, self.table.chosen()[0]), then=self.start_afresh)


class DocumentsTab(Tab):
    title = "Documents"
    introduction = (
        "Add letters and stories that the user wrote, and Sayso learns how they put things. "
        "It may suggest those words in front of anyone, so leave out what is private."
    )

    def __init__(self, session: Workspace) -> None:
        super().__init__(session)
        self._partners: dict[int, str] = {}
        self._table = TableView("Documents", ("Document", "Offered in front of", "Words"), self._cells)
        self._table.hint = "No documents yet. Add Word or text files here. Chats and mail go under Import."
        choose = partial(self.with_file, "Choose a document", prose.SUFFIXES, self._learn_from)
        remove = self._table.button("Remove", self._ask_to_remove)
        self.body.addLayout(row(button("Add a document…", choose, primary=True), None, remove))
        self.body.addWidget(self._table, 1)

    def refresh(self) -> None:
        self._partners = self.profile.documents.partners()
        self._table.show_items(self.profile.documents.all())

    def _cells(self, document: tuple[int, str, int]) -> tuple[str, ...]:
        number, name, words = document
        return name, self._partners.get(number, "Anyone"), f"{words:,}"

    def _learn_from(self, file: Path) -> str:
        try:
            return writings.learn_from(self.profile, file)
        except prose.ChatError:
            self.session.files_given.emit([file])
            return "This is a chat, so only the user’s own lines are learned."

    def _ask_to_remove(self) -> None:
        self.confirm(partial(writings.document_removal, self.profile, [name for _, name, _ in self._table.chosen()]))
