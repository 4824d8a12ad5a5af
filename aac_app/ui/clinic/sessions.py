"""Setting up a typing session, and following it."""

from PySide6.QtWidgets import QCheckBox, QComboBox

from aac_app.clinic import KEY_BY_KEY, Condition, actions
from aac_app.clinic.live import MOST_PRACTICE, MOST_TRIALS, PRACTICE, TRIALS, Task
from aac_app.clinic.live.records import Records
from aac_app.clinic.phrases import read_phrases
from aac_app.clinic.report.figures import describe_visit
from aac_app.clinic.report.tables import NO_TABLE, visit_table
from aac_app.ui.clinic.widgets import AskingTab, CountBox, Figures, SourceBox, in_columns
from aac_app.ui.forms.widgets import button, column, form, named, note, row, side_by_side
from aac_app.ui.forms.workspace import Workspace


class SessionTab(AskingTab):
    title = "Typing session"
    introduction = (
        "The client types in each way that you tick, so that you can see which suggestions help. "
        "Nothing is recorded until they agree."
    )

    def __init__(self, session: Workspace) -> None:
        super().__init__(session)
        self._records = Records(self.profile)
        self._task = named(QComboBox(), "Task")
        for task in Task:
            self._task.addItem(task.label, task.value)
        self._phrases = SourceBox(self, "Phrases", (".csv", ".txt"))
        self._task.currentIndexChanged.connect(lambda: self._phrases.setEnabled(self._task.currentData() == Task.COPY))
        self._trials = CountBox(self, "Messages in each way", TRIALS, 1, MOST_TRIALS)
        self._practice = CountBox(self, "Practice messages first", PRACTICE, 0, MOST_PRACTICE)
        self._conditions = {condition: QCheckBox(condition.label) for condition in Condition}
        for condition in KEY_BY_KEY:
            self._conditions[condition].setChecked(True)
        self._start = button("Start session", lambda: self.ask(self._request), primary=True)
        self._stop = button("Stop session", lambda: session.attempt(lambda: actions.stop(self.profile)))
        self._progress = named(note("", ""), "Progress")
        self._figures = Figures("The latest session's figures", "Figures appear here as the client types.")
        left = column(
            in_columns(2, self._conditions.values()),
            form(self._task, self._phrases, self._trials, self._practice),
            row(self._start, self._stop, None),
            None,
        )
        self.body.addLayout(side_by_side(left, column(self._progress, self._figures), shares=(1, 2)), 1)

    def refresh(self) -> None:
        is_open = bool(self._records.open_id())
        self._start.setEnabled(not is_open)
        self._stop.setVisible(is_open)
        latest = next(reversed(self._records.sessions()), None)
        self._progress.setText(latest.caption if latest else "No sessions yet.")
        self._figures.show_table(visit_table(describe_visit(latest)) if latest and latest.scored else NO_TABLE)

    def _request(self) -> str:
        task = Task(self._task.currentData())
        phrases = read_phrases(self._phrases.currentData()) if task is Task.COPY else []
        conditions = [condition for condition, box in self._conditions.items() if box.isChecked()]
        return actions.start(self.profile, task, conditions, phrases, self._trials.count, self._practice.count)
