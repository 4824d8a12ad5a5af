"""The People tab: partners, and who is there now."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QSizePolicy

from aac_app.caregiver import people
from aac_app.caregiver.entries import keys_for
from aac_app.profile.entries import Entry
from aac_app.profile.partners import Partner
from aac_app.ui.forms.style import is_small_screen
from aac_app.ui.forms.tables import TableView
from aac_app.ui.forms.widgets import PartnerMenu, column, form, labelled, named, row, side_by_side, text_box
from aac_app.ui.forms.workspace import Workspace
from aac_app.ui.setup.editor import EditorTab


def _cells(partner: Partner) -> tuple[str, ...]:
    return partner.name, partner.relationship, partner.notes


class PeopleTab(EditorTab[Partner]):
    title = "People"
    introduction = "Add the people that the user talks with. Sayso fits its suggestions to the one who is there."

    def __init__(self, session: Workspace) -> None:
        super().__init__(session, TableView("People", ("Name", "Relationship", "Notes"), _cells, wide=2, single=True))
        self._name, self._relationship = text_box("Name", "e.g. Ana"), text_box("Relationship", "e.g. daughter")
        example = "e.g. Ana teaches in Leeds. Her dog is called Biscuit."
        self._notes = named(QPlainTextEdit(placeholderText=example, tabChangesFocus=True), "Notes")
        self._notes.setFixedHeight(40 if is_small_screen(self) else 62)
        self._notes.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._shared = QCheckBox("Offer what was said to them in front of others too")
        self._shared.setToolTip(
            "Without this tick, what the user says to this person is suggested only when they are there."
        )
        self.table.hint = "Nobody has been added yet."
        self._present, self._topic = PartnerMenu("Talking with now", "Anyone"), text_box("Topic", "e.g. the garden")
        self._present.activated.connect(self._choose_company)
        self._topic.editingFinished.connect(self._choose_company)
        for box in self._name, self._relationship:
            box.returnPressed.connect(self.save_button.click)
        buttons = row(self.save_button, self.cancel_button, None, self.table.button("Remove", self._remove))
        left = column(form(self._name, self._relationship, self._notes), self._shared, buttons, None)
        right = column(self.table, row(labelled(self._present), labelled(self._topic)))
        self.body.addLayout(side_by_side(left, right), 1)

    def refresh(self) -> None:
        partners, company = self.profile.partners.all(), self.profile.partners.company()
        self.table.show_items(partners)
        self._present.show_partners(partners, company.partner)
        if not self._topic.isModified():
            self._topic.setText(company.topic)

    def fill_form(self) -> None:
        shown = self.editing or Partner("")
        self._name.setText(shown.name)
        self._relationship.setText(shown.relationship)
        self._notes.setPlainText(shown.notes)
        self._shared.setChecked(shown.shared)

    def has_changes(self) -> bool:
        return self._typed() != (self.editing or Partner(""))

    def save(self) -> str:
        typed = self._typed()
        line = people.save(self.profile, typed)
        self.start_afresh()
        self._name.setFocus()
        self.session.example.emit(keys_for(Entry("word", typed.name)))
        return line

    def _typed(self) -> Partner:
        return Partner(
            self._name.text().strip(),
            self._relationship.text().strip(),
            self._notes.toPlainText().strip(),
            self._shared.isChecked(),
            self.editing.id if self.editing else None,
        )

    def _remove(self) -> None:
        self.confirm(partial(people.removal, self.profile, self.table.chosen()[0]))

    def _choose_company(self) -> None:
        self._topic.setModified(False)
        self.session.attempt(partial(people.choose, self.profile, self._present.partner, self._topic.text()))
