"""Setting up a live session, and following it."""

from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout

from aac_app.clinic import KEY_BY_KEY, Condition, actions
from aac_app.clinic.live import MOST_PRACTICE, MOST_TRIALS, PRACTICE, TRIALS, Task
from aac_app.clinic.live.records import Records
from aac_app.clinic.phrases import read_phrases
from aac_app.clinic.report.figures import describe_visit
from aac_app.clinic.report.tables import NO_TABLE, visit_table
from aac_app.ui.clinic.widgets import AskingTab, CountBox, Figures, SourceBox
from aac_app.ui.forms.widgets import button, column, form, named, note, row, side_by_side
from aac_app.ui.forms.workspace import Workspace


class SessionTab(AskingTab):
    title = "Live session"
    introduction = (
        "The client types in each condition on their own keyboard, in a balanced order, with practice and rests. "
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
        self._trials = CountBox(self, "Messages in each condition", TRIALS, 1, MOST_TRIALS)
        self._practice = CountBox(self, "Practice messages", PRACTICE, 0, MOST_PRACTICE)
        self._conditions = {condition: QCheckBox(condition.label) for condition in Condition}
        boxes = QGridLayout()
        for at, (condition, box) in enumerate(self._conditions.items()):
            box.setChecked(condition in KEY_BY_KEY)
            boxes.addWidget(box, at // 2, at % 2)
        self._start = button("Start session", lambda: self.ask(self._request), primary=True)
        self._stop = button("Stop session", lambda: session.attempt(lambda: actions.stop(self.profile)))
        self._progress, self._figures = (
            named(note("", ""), "Progress"),
            Figures("The latest session's figures", "Figures appear here as the client types."),
        )
        choices = form(self._task, self._phrases, self._trials, self._practice)
        left = column(choices, boxes, row(self._start, self._stop, None), None)
        self.body.addLayout(side_by_side(left, column(self._progress, self._figures)), 1)

    def refresh(self) -> None:
        is_open = bool(self._records.open_id())
        self._start.setEnabled(not is_open)
        self._stop.setEnabled(is_open)
        latest = next(reversed(self._records.sessions()), None)
        self._progress.setText(
            f"Session {latest.id}, {latest.date}: {latest.progress()}" if latest else "No sessions yet."
        )
        self._figures.show_table(visit_table(describe_visit(latest)) if latest and latest.scored else NO_TABLE)

    def _request(self) -> str:
        task = Task(self._task.currentData())
        phrases = read_phrases(self._phrases.currentData()) if task is Task.COPY else []
        conditions = [condition for condition, box in self._conditions.items() if box.isChecked()]
        return actions.start(self.profile, task, conditions, phrases, self._trials.count, self._practice.count)
