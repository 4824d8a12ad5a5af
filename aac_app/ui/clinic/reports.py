"""Choosing sessions, and saving their report."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QPlainTextEdit

from aac_app.clinic import ClinicError
from aac_app.clinic.live.records import Records
from aac_app.clinic.report.figures import Report, make_report
from aac_app.clinic.report.files import FORMATS, save_report
from aac_app.clinic.report.summary import summarise
from aac_app.clinic.report.tables import sessions_table
from aac_app.ui.clinic.pdf import to_pdf
from aac_app.ui.clinic.simulation import SimulationTab
from aac_app.ui.setup.session import Session
from aac_app.ui.setup.widgets import Tab, Table, button, column, form, named, row, text_box


class ReportTab(Tab):
    title = "Report"
    introduction = "The report covers the sessions that you select, or all of them."

    def __init__(self, session: Session, simulation: SimulationTab) -> None:
        super().__init__(session)
        self._records, self._simulation = Records(self.profile), simulation
        self._sessions: Table[list[str]] = Table("Sessions", sessions_table([]).headings, lambda cells: cells, wide=4)
        for at, width in enumerate((70, 105, 140, 100)):
            self._sessions.setColumnWidth(at, width)
        self._sessions.picked.connect(self._preview)
        self._summary = named(QPlainTextEdit(readOnly=True), "Summary")
        self._client = text_box("Client", "A name or code for the heading (optional)")
        self._text = QCheckBox("Include the text of messages")
        self._delete = button("Erase selected", self._confirm_erasing)
        saving = [
            button(f"Save {suffix[1:].upper()}…", partial(self._ask, suffix), primary=suffix == ".pdf")
            for suffix in FORMATS
        ]
        left = column(self._sessions, row(self._delete, None))
        right = column(self._summary, row(form(self._client), self._text), row(*saving, None))
        self.body.addLayout(row(left, right), 1)

    def refresh(self) -> None:
        self._sessions.show_items(sessions_table(self._records.sessions()).rows[::-1])
        self._preview()

    def save(self, file: Path) -> None:
        def write() -> str:
            save_report(self._report(), file, to_pdf)
            return f"Saved in {file}."

        self.session.attempt(write)

    def _chosen(self) -> list[int]:
        return [int(cells[0]) for cells in self._sessions.chosen()]

    def _report(self) -> Report:
        chosen = self._chosen()
        sessions = [each for each in self._records.sessions() if each.id in chosen or not chosen]
        client, include_text = self._client.text(), self._text.isChecked()
        return make_report(sessions, self._simulation.result, client=client, include_text=include_text)

    def _preview(self) -> None:
        self._delete.setEnabled(bool(self._chosen()))
        try:
            self._summary.setPlainText("\n\n".join(summarise(self._report())))
        except ClinicError as error:
            self._summary.setPlainText(str(error))

    def _ask(self, suffix: str) -> None:
        self.ask_for_file("Save the report", [suffix], self.save, f"Sayso typing report{suffix}")

    def _confirm_erasing(self) -> None:
        chosen = self._chosen()

        def erase() -> str:
            for session in chosen:
                self._records.delete(session)
            return "Erased."

        self.confirm(f"Erase session {', '.join(map(str, chosen))}? This cannot be undone.", "Erase", erase)
