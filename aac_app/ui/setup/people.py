"""The People tab: partners, and who is there now."""

from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QComboBox, QPlainTextEdit

from aac_app.profile.entries import LONGEST_NAME, tidy
from aac_app.profile.partners import Company, Partner
from aac_app.ui.setup.session import Session
from aac_app.ui.setup.widgets import Tab, Table, button, column, form, named, row, side_by_side, text_box


def list_partners(box: QComboBox, first: str, partners: list[Partner]) -> None:
    """Each item's data is the partner's id. The choice stays."""
    items = [(first, None), *((partner.name, partner.id) for partner in partners)]
    if items != [(box.itemText(at), box.itemData(at)) for at in range(box.count())]:
        chosen = box.currentData()
        box.clear()
        for name, number in items:
            box.addItem(name, number)
        box.setCurrentIndex(max(0, box.findData(chosen)))


class PeopleTab(Tab):
    title = "People"
    introduction = "Add the people the user talks with. Choosing one, here or by gaze, steers the suggestions."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._editing: Partner | None = None
        self._name, self._relationship = text_box("Name", "e.g. Ana"), text_box("Relationship", "e.g. daughter")
        example = "e.g. Ana teaches in Leeds. Her dog is called Biscuit."
        self._notes = named(QPlainTextEdit(placeholderText=example, tabChangesFocus=True), "Notes")
        self._notes.setFixedHeight(62)
        self._shared = QCheckBox("Offer what was said to them in front of others too")
        self._table: Table[Partner] = Table(
            "People", ("Name", "Relationship", "Notes"), lambda p: (p.name, p.relationship, p.notes), wide=2
        )
        self._table.picked.connect(self._show_choice)
        self._add = button("Add", lambda: session.attempt(self._save), primary=True)
        self._cancel, self._remove = button("Cancel", self._table.clearSelection), button("Remove", self._ask_to_remove)
        self._present, self._topic = named(QComboBox(), "Talking with now"), text_box("Topic", "e.g. the garden")
        self._present.setMinimumWidth(140)
        self._present.activated.connect(self._choose_company)
        self._topic.editingFinished.connect(self._choose_company)
        for box in self._name, self._relationship:
            box.returnPressed.connect(self._add.click)
        details = form(self._name, self._relationship, self._notes)
        left = column(details, self._shared, row(self._add, self._cancel, self._remove, None), None)
        self.body.addLayout(side_by_side(left, column(self._table, row(form(self._present), form(self._topic)))), 1)
        self._show_choice()

    def refresh(self) -> None:
        partners, company = self.profile.partners.all(), self.profile.partners.company()
        self._table.show_items(partners)
        list_partners(self._present, "Anyone", partners)
        self._present.setCurrentIndex(max(0, self._present.findData(company.partner)))
        if not self._topic.isModified():
            self._topic.setText(company.topic)

    def _show_choice(self) -> None:
        chosen = self._table.chosen()
        self._editing = chosen[0] if len(chosen) == 1 else None
        shown = self._editing or Partner("")
        self._name.setText(shown.name)
        self._relationship.setText(shown.relationship)
        self._notes.setPlainText(shown.notes)
        self._shared.setChecked(shown.shared)
        self._add.setText("Save changes" if self._editing else "Add")
        for only_for_editing in self._cancel, self._remove:
            only_for_editing.setVisible(bool(self._editing))

    def _save(self) -> str:
        typed = Partner(
            self._name.text(), self._relationship.text(), self._notes.toPlainText(), self._shared.isChecked()
        )
        partner = self.profile.partners.save(replace(typed, id=self._editing.id if self._editing else None))
        self._table.clearSelection()
        self._show_choice()
        self._name.setFocus()
        self.session.example.emit(partner.name[:3])
        return f"{partner.name} is saved, and can be chosen under More, People on the keyboard."

    def _ask_to_remove(self) -> None:
        partner = self._table.chosen()[0]

        def remove() -> str:
            self.profile.partners.remove(partner)
            return f"Removed {partner.name}."

        self.confirm(
            f"Remove {partner.name}, and erase all that was said to them? This cannot be undone.", "Remove", remove
        )

    def _choose_company(self) -> None:
        def choose() -> str:
            company = Company(self._present.currentData(), tidy(self._topic.text(), LONGEST_NAME))
            self._topic.setModified(False)
            self.profile.partners.save_company(company)
            return f"Talking with {self._present.currentText()}{company.topic and f' about {company.topic}'}."

        self.session.attempt(choose)
