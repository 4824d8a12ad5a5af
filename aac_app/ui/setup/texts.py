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


class TextsTab(Tab):
    title = "Long texts"
    introduction = (
        "Questions for the doctor, a toast, a story. The user speaks one a sentence at a time, and can write "
        "their own, under More, Long texts."
    )

    def __init__(self, session: Workspace) -> None:
        super().__init__(session)
        self._editing: Text | None = None
        self._table: TableView[tuple[int | None, str]] = TableView("Long texts", ("Title",), lambda text: text[1:])
        self._table.setSelectionMode(TableView.SelectionMode.SingleSelection)
        self._table.picked.connect(self._show_choice)
        self._table.hint = "No long texts yet."
        self._title = text_box("Title", "optional")
        self._text = named(QPlainTextEdit(placeholderText="Type or paste the text here.", tabChangesFocus=True), "Text")
        self._save = button("Add", lambda: session.attempt(self._write), primary=True)
        self._cancel = button("Cancel", self._table.clearSelection)
        add = partial(writings.save_text_from, self.profile)
        choose = button("Add a document…", partial(self.with_file, "Choose a document", prose.SUFFIXES, add))
        left = column(labelled(self._title), self._text, row(self._save, self._cancel, None))
        right = column(row(choose, None, self._table.button("Remove", self._ask_to_remove)), self._table)
        self.body.addLayout(side_by_side(left, right, shares=(3, 2)), 1)
        self._show_choice()

    def refresh(self) -> None:
        self._table.show_items([(text.id, text.title) for text in self.profile.texts.all()])

    def _show_choice(self) -> None:
        chosen = {number for number, _ in self._table.chosen()}
        texts = self.profile.texts.all() if chosen else ()
        earlier, self._editing = self._editing, next((text for text in texts if text.id in chosen), None)
        if earlier or self._editing:
            self._show(self._editing or Text("", ""))
        self._save.setText("Save changes" if self._editing else "Add")
        self._cancel.setVisible(bool(self._editing))

    def _show(self, text: Text) -> None:
        self._title.setText(text.title)
        self._text.setPlainText(text.text)

    def _write(self) -> str:
        typed = Text(self._title.text(), self._text.toPlainText(), id=self._editing.id if self._editing else None)
        line = writings.save_text(self.profile, typed)
        self._table.clearSelection()
        self._show(Text("", ""))
        return line

    def _ask_to_remove(self) -> None:
        if self._editing:
            self.confirm(partial(writings.text_removal, self.profile, self._editing))


class DocumentsTab(Tab):
    title = "Documents"
    introduction = (
        "Letters, emails and stories that the user wrote teach Sayso their words and style. "
        "Except in a chat, their wording may be suggested in front of anyone, so leave out what is private."
    )

    def __init__(self, session: Workspace) -> None:
        super().__init__(session)
        self._partners: dict[int, str] = {}
        self._table: TableView[tuple[int, str, int]] = TableView(
            "Documents",
            ("Document", "Offered in front of", "Words"),
            lambda document: (document[1], self._partners.get(document[0], "Anyone"), f"{document[2]:,}"),
        )
        self._table.hint = "No documents yet. Sayso reads .docx and .txt files here, and chats and mail under Import."
        choose = partial(self.with_file, "Choose a document", prose.SUFFIXES, self._learn_from)
        remove = self._table.button("Remove", self._ask_to_remove)
        self.body.addLayout(row(button("Add a document…", choose, primary=True), None, remove))
        self.body.addWidget(self._table, 1)

    def refresh(self) -> None:
        self._partners = self.profile.documents.partners()
        self._table.show_items(self.profile.documents.all())

    def _learn_from(self, file: Path) -> str:
        try:
            return writings.learn_from(self.profile, file)
        except prose.ChatError:
            self.session.files_given.emit([file])
            return "This is a chat, so only the user’s own lines are learned."

    def _ask_to_remove(self) -> None:
        self.confirm(partial(writings.document_removal, self.profile, [name for _, name, _ in self._table.chosen()]))
