"""Simulating this client’s profile, with no effort from the client."""

from PySide6.QtWidgets import QCheckBox, QProgressBar

from aac_app.clinic.report.tables import simulated_typing_table
from aac_app.clinic.simulation import MOST_SUGGESTIONS
from aac_app.clinic.simulation.client_times import client_times
from aac_app.clinic.simulation.jobs import Setup
from aac_app.clinic.simulation.results import Simulation
from aac_app.clinic.simulation.study import Study
from aac_app.ui.clinic.widgets import CountBox, Figures, SourceBox
from aac_app.ui.forms.tab import Tab
from aac_app.ui.forms.widgets import button, column, form, named, note, row, side_by_side
from aac_app.ui.forms.workspace import Workspace
from aac_app.workers.policy import Priority
from aac_app.workers.worker import Worker

MESSAGES = 40


class SimulationTab(Tab):
    title = "Simulation"
    introduction = (
        "A computer model of a typist uses this client’s settings, dwell time, words and history. "
        "Its figures are estimates, not measurements of the client."
    )

    def __init__(self, session: Workspace) -> None:
        super().__init__(session)
        self.result: Simulation | None = None
        self._worker = Worker("aac_app.clinic.simulation.worker", self, Priority.BACKGROUND)
        self._corpus = SourceBox(self, "Text to type", (".txt", ".csv", ".jsonl", ".gz"))
        self._limit = CountBox(self, "Messages, at most", MESSAGES, 1, 100_000)
        self._suggestions = CountBox(self, "Suggestions", 5, 1, MOST_SUGGESTIONS)
        self._fit = QCheckBox("Use the times from their latest session")
        self._run = button("Simulate", lambda: session.attempt(self._begin), primary=True)
        self._stop = button("Stop", self._interrupt)
        self._bar, self._times = named(QProgressBar(), "Progress"), note()
        self._figures = Figures("Simulated figures", "Choose Simulate to estimate the speed of each way of typing.")
        choices = form(self._corpus, self._limit, self._suggestions)
        left = column(choices, self._fit, row(self._run, self._stop, None), self._bar, None)
        self.body.addLayout(side_by_side(left, column(self._figures, self._times), shares=(1, 2)), 1)
        self._worker.received.connect(self._take)
        self._worker.lost.connect(lambda: self._take("The simulation ended early."))
        session.closing.connect(self._worker.kill)

    def refresh(self) -> None:
        self._run.setEnabled(not self._worker.pid)
        for widget in self._stop, self._bar:
            widget.setVisible(bool(self._worker.pid))

    def _end(self) -> None:
        self._worker.kill()
        self.refresh()

    def _begin(self) -> str:
        study = Study(
            self._corpus.currentData(),
            Setup.of(self.profile, self._suggestions.count),
            client_times(self.profile, fit=self._fit.isChecked()),
            self._limit.count,
            savings=False,
            noises=(),
        )
        self._bar.setRange(0, 0)
        self._worker.send(study)
        return "Simulating. With the language model this takes a few minutes."

    def _interrupt(self) -> None:
        self._end()
        self.session.report("Stopped. If you choose Simulate again, it goes on from here.")

    def _take(self, news: tuple[int, int] | Simulation | str) -> None:
        if isinstance(news, tuple | list):
            self._bar.setRange(0, news[1])
            self._bar.setValue(news[0])
            return
        self._end()
        if isinstance(news, str):
            self.session.report_problem(news)
            return
        self.result, table = news, simulated_typing_table(news)
        self._figures.show_table(table)
        self._times.setText(f"Simulated. {table.note}")
        self.session.report("Done. You can add these figures to the typing report.")
        self.session.changed.emit()
