"""The People tab: partners, and who is there now."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QSizePolicy

from aac_app.caregiver import people
from aac_app.caregiver.entries import keys_for
from aac_app.profile.entries import Entry
from aac_app.profile.partners import Partner
from aac_app.ui.forms.tab import Tab
from aac_app.ui.forms.tables import TableView
from aac_app.ui.forms.widgets import PartnerMenu, button, column, form, labelled, named, row, side_by_side, text_box
from aac_app.ui.forms.workspace import Workspace


class PeopleTab(Tab):
    title = "People"
    introduction = "Add the people the user talks with. Choosing one, here or by gaze, steers the suggestions."

    def __init__(self, session: Workspace) -> None:
        super().__init__(session)
        self._editing: Partner | None = None
        self._name, self._relationship = text_box("Name", "e.g. Ana"), text_box("Relationship", "e.g. daughter")
        example = "e.g. Ana teaches in Leeds. Her dog is called Biscuit."
        self._notes = named(QPlainTextEdit(placeholderText=example, tabChangesFocus=True), "Notes")
        self._notes.setFixedHeight(62)
        self._notes.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._shared = QCheckBox("Offer what was said to them in front of others too")
        self._table: TableView[Partner] = TableView(
            "People", ("Name", "Relationship", "Notes"), lambda p: (p.name, p.relationship, p.notes), wide=2
        )
        self._table.setSelectionMode(TableView.SelectionMode.SingleSelection)
        self._table.hint = "Nobody yet."
        self._table.picked.connect(self._show_choice)
        self._add = button("Add", lambda: session.attempt(self._save), primary=True)
        self._cancel, remove = button("Cancel", self._table.clearSelection), self._table.button("Remove", self._remove)
        self._present, self._topic = PartnerMenu("Talking with now", "Anyone"), text_box("Topic", "e.g. the garden")
        self._present.activated.connect(self._choose_company)
        self._topic.editingFinished.connect(self._choose_company)
        for box in self._name, self._relationship:
            box.returnPressed.connect(self._add.click)
        details = form(self._name, self._relationship, self._notes)
        left = column(details, self._shared, row(self._add, self._cancel, None, remove), None)
        right = column(self._table, row(labelled(self._present), labelled(self._topic)))
        self.body.addLayout(side_by_side(left, right), 1)
        self._show_choice()

    def refresh(self) -> None:
        partners, company = self.profile.partners.all(), self.profile.partners.company()
        self._table.show_items(partners)
        self._present.show_partners(partners, company.partner)
        if not self._topic.isModified():
            self._topic.setText(company.topic)

    def unfinished(self) -> str:
        shown = self._editing or Partner("")
        typed = self._name.text().strip(), self._relationship.text().strip(), self._notes.toPlainText().strip()
        if typed == (shown.name, shown.relationship, shown.notes):
            return ""
        return (
            f"This is not saved yet. Choose {self._add.text()}, or {'Cancel' if self._editing else 'empty the boxes'}."
        )

    def _show_choice(self) -> None:
        self._editing = next(iter(self._table.chosen()), None)
        shown = self._editing or Partner("")
        self._name.setText(shown.name)
        self._relationship.setText(shown.relationship)
        self._notes.setPlainText(shown.notes)
        self._shared.setChecked(shown.shared)
        self._add.setText("Save changes" if self._editing else "Add")
        self._cancel.setVisible(bool(self._editing))

    def _save(self) -> str:
        typed = Partner(
            self._name.text(),
            self._relationship.text(),
            self._notes.toPlainText(),
            self._shared.isChecked(),
            self._editing.id if self._editing else None,
        )
        line = people.save(self.profile, typed)
        self._table.clearSelection()
        self._show_choice()
        self._name.setFocus()
        self.session.example.emit(keys_for(Entry("word", typed.name.strip())))
        return line

    def _remove(self) -> None:
        self.confirm(partial(people.removal, self.profile, self._table.chosen()[0]))

    def _choose_company(self) -> None:
        self._topic.setModified(False)
        self.session.attempt(partial(people.choose, self.profile, self._present.partner, self._topic.text()))
