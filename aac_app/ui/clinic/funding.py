"""Writing the funding report."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, QTimer
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QListWidget, QPlainTextEdit, QStackedWidget, QWidget

from aac_app.clinic import ClinicError, actions
from aac_app.clinic.report import funding
from aac_app.clinic.report.files import save_document
from aac_app.profile.schema import ProfileError
from aac_app.ui.clinic.pdf import to_pdf
from aac_app.ui.clinic.widgets import PaperMenu, file_name, has_name
from aac_app.ui.forms.tab import Tab
from aac_app.ui.forms.widgets import button, column, labelled, named, note, row, side_by_side, text_box
from aac_app.ui.forms.workspace import Workspace

SAVE_AFTER_MS = 800
Box = QLineEdit | QPlainTextEdit | QCheckBox


class _LongBox(QPlainTextEdit):
    """It grows into the room that there is. At Qt's usual size, three would push Save off a small screen."""

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), 2 * self.fontMetrics().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(super().minimumSizeHint().width(), self.sizeHint().height())


class FundingTab(Tab):
    title = "Funding report"
    introduction = (
        "You write the judgements, here or later in Word. Sayso adds only what it measured, and saves as you type."
    )

    def __init__(self, session: Workspace) -> None:
        super().__init__(session)
        self._boxes: dict[str, Box] = {}
        self._saved: dict[str, str] = {}
        self._problem = ""
        self._save_soon = QTimer(self, singleShot=True, interval=SAVE_AFTER_MS)
        self._save_soon.timeout.connect(self._save_notes)
        session.closing.connect(self._save_notes)
        self._sections, pages = named(QListWidget(), "Sections"), QStackedWidget()
        for section in funding.SECTIONS:
            self._sections.addItem(section.title)
            pages.addWidget(self._page(section))
        self._sections.currentRowChanged.connect(pages.setCurrentIndex)
        self._sections.setCurrentRow(0)
        self._paper = PaperMenu()
        saving = row(
            button("Save Word file…", partial(self._ask, ".docx"), primary=True),
            button("Save PDF…", partial(self._ask, ".pdf")),
            labelled(self._paper),
            None,
            button("Erase what I wrote…", lambda: self.confirm(partial(actions.notes_erasure, self.profile))),
        )
        self.body.addLayout(side_by_side(column(self._sections), column(pages, saving), shares=(2, 5)), 1)

    def refresh(self) -> None:
        """A box that has been typed in since it was saved is left alone."""
        notes, unsaved = funding.read_notes(self.profile), self._unsaved()
        self._saved = notes
        for name, box in self._boxes.items():
            if name not in unsaved and _text_of(box) != notes.get(name, ""):
                _show(box, notes.get(name, ""))
        for at, section in enumerate(funding.SECTIONS):
            left = len(funding.unwritten(section, notes))
            self._sections.item(at).setText(f"{section.title}{f' ({left} to do)' * bool(left)}")

    def unfinished(self) -> str:
        return "" if self._save_notes() else f"What you wrote for the funding report is not all saved. {self._problem}"

    def _save_notes(self) -> bool:
        self._save_soon.stop()
        unsaved = self._unsaved()

        def save() -> str:
            try:
                funding.save_notes(self.profile, unsaved)
            except (ClinicError, ProfileError) as error:
                self._problem = str(error)
                raise
            self._saved |= unsaved
            return ""

        return not unsaved or self.session.attempt(save)

    def _unsaved(self) -> dict[str, str]:
        texts = {name: _text_of(box) for name, box in self._boxes.items()}
        return {name: text for name, text in texts.items() if text != self._saved.get(name, "")}

    def _page(self, section: funding.Section) -> QWidget:
        page = QWidget()
        layout = QFormLayout(page)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        if section.measured:
            layout.addRow(note(f"Sayso adds {section.measured}."))
        for field in section.fields:
            box = self._boxes[field.name] = self._box(field)
            layout.addRow("" if field.kind == "tick" else field.title, box)
        return page

    def _box(self, field: funding.Field) -> Box:
        box: Box
        if field.kind == "text":
            box = named(_LongBox(placeholderText=field.hint, tabChangesFocus=True), field.title)
        else:
            box = QCheckBox(field.title) if field.kind == "tick" else text_box(field.title, field.hint)
        (box.toggled if isinstance(box, QCheckBox) else box.textChanged).connect(lambda: self._save_soon.start())
        return box

    def _ask(self, suffix: str) -> None:
        if self._save_notes() and has_name(self):
            name = file_name(self.profile, "evaluation", suffix)
            self.with_file("Save the funding report", [suffix], self._save, name)

    def _save(self, file: Path) -> str:
        return save_document(funding.document_for(self.profile), file, self._paper.paper, to_pdf)


def _text_of(box: Box) -> str:
    if isinstance(box, QCheckBox):
        return "yes" * box.isChecked()
    return box.text() if isinstance(box, QLineEdit) else box.toPlainText()


def _show(box: Box, text: str) -> None:
    if isinstance(box, QCheckBox):
        box.setChecked(bool(text))
    elif isinstance(box, QLineEdit):
        box.setText(text)
    else:
        box.setPlainText(text)
