"""Choosing sessions, and saving their report."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QPlainTextEdit

from aac_app.clinic import ClinicError, actions
from aac_app.clinic.live.records import Records
from aac_app.clinic.report.figures import Report
from aac_app.clinic.report.files import FORMATS, save_report
from aac_app.clinic.report.summary import summarise
from aac_app.clinic.report.tables import sessions_table
from aac_app.ui.clinic.pdf import to_pdf
from aac_app.ui.clinic.simulation import SimulationTab
from aac_app.ui.clinic.widgets import PaperMenu, file_name
from aac_app.ui.forms.tab import Tab
from aac_app.ui.forms.tables import TableView
from aac_app.ui.forms.widgets import button, column, labelled, named, row, side_by_side, text_box
from aac_app.ui.forms.workspace import Workspace


class ReportTab(Tab):
    title = "Report"
    introduction = (
        "The report covers the sessions that you select, or all of them with everyday use. The latest visit leads."
    )

    def __init__(self, session: Workspace, simulation: SimulationTab) -> None:
        super().__init__(session)
        self._records, self._simulation = Records(self.profile), simulation
        self._sessions: TableView[list[str]] = TableView(
            "Sessions", sessions_table([]).headings, lambda cells: cells, wide=4
        )
        for at, width in enumerate((75, 105, 150, 110)):
            self._sessions.setColumnWidth(at, width)
        self._sessions.hint = "No sessions yet."
        self._sessions.picked.connect(self._preview)
        self._summary = named(QPlainTextEdit(readOnly=True), "Summary")
        self._client = text_box("Client", "A code, in place of their name")
        self._paper = PaperMenu()
        self._text = QCheckBox("Include the text of messages")
        erase = self._sessions.button("Erase selected", self._confirm_erasing)
        self._saving = [
            button(f"Save {suffix[1:].upper()}…", partial(self._ask, suffix), primary=suffix == ".pdf")
            for suffix in FORMATS
        ]
        left = column(self._sessions, row(erase, None))
        options = row(labelled(self._client), self._text, labelled(self._paper))
        right = column(self._summary, options, row(*self._saving, None))
        self.body.addLayout(side_by_side(left, right, shares=(5, 6)), 1)

    def refresh(self) -> None:
        self._sessions.show_items(sessions_table(self._records.sessions()).rows[::-1])
        self._preview()

    def _save(self, file: Path) -> str:
        save_report(self._report(), file, self._paper.paper, to_pdf)
        return f"Saved in {file}."

    def _chosen(self) -> list[int]:
        return [int(cells[0]) for cells in self._sessions.chosen()]

    def _report(self) -> Report:
        client, include_text = self._client.text(), self._text.isChecked()
        return actions.report(
            self.profile, self._chosen(), self._simulation.result, client=client, include_text=include_text
        )

    def _preview(self) -> None:
        try:
            summary, can_save = "\n\n".join(summarise(self._report())), True
        except ClinicError as error:
            summary, can_save = str(error), False
        self._summary.setPlainText(summary)
        for save in self._saving:
            save.setEnabled(can_save)

    def _ask(self, suffix: str) -> None:
        self.with_file("Save the report", [suffix], self._save, file_name(self.profile, "typing report", suffix))

    def _confirm_erasing(self) -> None:
        self.confirm(partial(actions.erasure, self.profile, self._chosen()))
