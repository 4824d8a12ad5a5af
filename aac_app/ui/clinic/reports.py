"""Choosing sessions, and saving their report."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QPushButton

from aac_app.clinic import ClinicError, actions
from aac_app.clinic.live.records import Records
from aac_app.clinic.report.figures import Report
from aac_app.clinic.report.files import save_report
from aac_app.clinic.report.summary import summary_text
from aac_app.clinic.report.tables import sessions_table
from aac_app.profile.storage.files import safe_name
from aac_app.ui.clinic.pdf import to_pdf
from aac_app.ui.clinic.simulation import SimulationTab
from aac_app.ui.clinic.widgets import PaperMenu, dated, file_name
from aac_app.ui.forms.style import fitted
from aac_app.ui.forms.tab import Tab
from aac_app.ui.forms.tables import TableView
from aac_app.ui.forms.widgets import button, column, labelled, named, popup, row, side_by_side, text_box
from aac_app.ui.forms.workspace import Workspace

OTHER_FORMATS = {".html": "Web page (HTML)", ".csv": "Spreadsheet (CSV)", ".json": "Every figure (JSON)"}


class ReportTab(Tab):
    title = "Typing report"
    introduction = "The report covers every session, and everyday use. To report only some sessions, select them."

    def __init__(self, session: Workspace, simulation: SimulationTab) -> None:
        super().__init__(session)
        self._records, self._simulation = Records(self.profile), simulation
        self._sessions: TableView[list[str]] = TableView(
            "Sessions", sessions_table([]).headings, lambda cells: cells, wide=4
        )
        for at, width in enumerate((75, 110, 150, 90)):
            self._sessions.setColumnWidth(at, fitted(self, width))
        self._sessions.hint = "No sessions yet."
        self._sessions.picked.connect(self._preview)
        self._summary = named(QPlainTextEdit(readOnly=True), "Summary")
        self._code = text_box("Code", "To show in place of their name")
        self._paper = PaperMenu()
        self._text, self._simulated = QCheckBox("Include the text of messages"), QCheckBox("Include the simulation")
        self._simulated.toggled.connect(self._preview)
        erase = self._sessions.button("Erase selected…", self._confirm_erasing)
        others = [(name, partial(self._ask, suffix)) for suffix, name in OTHER_FORMATS.items()]
        other: QPushButton = button("Other formats…", lambda: popup(other, others))
        self._saving = [
            button("Save PDF…", partial(self._ask, ".pdf"), primary=True),
            button("Save Word file…", partial(self._ask, ".docx")),
            other,
        ]
        left = column(self._sessions, row(erase, None))
        right = column(
            self._summary,
            row(labelled(self._code), self._text, self._simulated),
            row(*self._saving, None, labelled(self._paper)),
        )
        self.body.addLayout(side_by_side(left, right, shares=(4, 5)), 1)

    def refresh(self) -> None:
        self._sessions.show_items(sessions_table(self._records.sessions()).rows[::-1])
        self._simulated.setVisible(self._simulation.result is not None)
        self._preview()

    def _save(self, file: Path) -> str:
        return save_report(self._report(), file, self._paper.paper, to_pdf)

    def _chosen(self) -> list[int]:
        return [int(cells[0]) for cells in self._sessions.chosen()]

    def _report(self) -> Report:
        simulation = self._simulation.result if self._simulated.isChecked() else None
        return actions.report(
            self.profile, self._chosen(), simulation, client=self._code.text(), include_text=self._text.isChecked()
        )

    def _preview(self) -> None:
        try:
            summary, can_save = summary_text(self._report()), True
        except ClinicError as error:
            summary, can_save = str(error), False
        self._summary.setPlainText(summary)
        for save in self._saving:
            save.setEnabled(can_save)

    def _ask(self, suffix: str) -> None:
        if code := self._code.text().strip():  # the file's name must not give away what the code hides
            name = dated(f"{safe_name(code)} typing report", suffix)
        else:
            name = file_name(self.profile, "typing report", suffix)
        self.with_file("Save the report", [suffix], self._save, name)

    def _confirm_erasing(self) -> None:
        self.confirm(partial(actions.erasure, self.profile, self._chosen()))
