"""The Clinic window's Diary tab."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox

from aac_app.clinic.diary import erasing, exports
from aac_app.clinic.diary.scores import read_scores
from aac_app.clinic.report.diary_summary import sentences
from aac_app.clinic.report.files import PAGED, save_document
from aac_app.profile.diary import DiaryTake
from aac_app.settings.schema import all_settings
from aac_app.speech.measures import trends
from aac_app.speech.measures.figures import FIGURES
from aac_app.ui.clinic.pdf import local_paper, to_pdf
from aac_app.ui.clinic.recording import RecordingView
from aac_app.ui.clinic.scores import ScoresDialog
from aac_app.ui.clinic.widgets import file_name
from aac_app.ui.forms.tab import Tab
from aac_app.ui.forms.tables import TableView
from aac_app.ui.forms.widgets import button, column, named, note, row, side_by_side
from aac_app.ui.forms.workspace import Workspace

TASKS = {"passage": "Passage", "sentence": "Sentence", "vowel": "Vowel", "syllables": "Pa-ta-ka"}


def _cells(take: DiaryTake) -> tuple[str, str, str]:
    result = trends.result_of(take)
    figures = result.figures if result else {}
    main = next((name for name in figures if take.task in FIGURES[name].tasks), None)
    shown = (
        FIGURES[main].shown(figures[main]) + " understood" * (main == "understood_percent") if main else "No figures"
    )
    return (
        f"{datetime.fromtimestamp(take.at):%d %b %Y}",
        TASKS[take.task],
        "! " * bool(result and result.problems) + shown,
    )


class DiaryTab(Tab):
    title = "Diary"
    introduction = "The client’s speech checks. Click a word to hear it. If they said something else, correct the text."

    def __init__(self, session: Workspace) -> None:
        super().__init__(session)
        self._takes: TableView[DiaryTake] = TableView("Recordings", ("Date", "Task", "Result"), _cells, wide=2)
        for at, width in enumerate((110, 90)):
            self._takes.setColumnWidth(at, width)
        self._takes.hint = "No checks yet. The client makes one by gaze, from Speech diary on their keyboard."
        self._view = RecordingView(self)
        self._takes.picked.connect(self._show_chosen)
        self._summary = named(note("", ""), "Summary")
        self._consent = QCheckBox("The client agrees to checks being recorded and kept")
        self._consent.clicked.connect(partial(session.change_setting, all_settings()["diary.consent"]))
        self._whole = [
            button("Save the report…", partial(self._ask, [*PAGED, ".html"], self._save_report), primary=True),
            button("Save all figures…", partial(self._ask, [".csv"], self._save_figures)),
            button("Erase the whole diary", partial(self.confirm, partial(erasing.of_everything, self.profile))),
        ]
        erase = self._takes.button("Erase selected", self._erase_chosen)
        scores = button("ALSFRS-R scores…", partial(session.attempt, self._ask_for_scores))
        self.body.addLayout(side_by_side(column(self._takes, row(scores, None, erase)), column(self._view), (1, 2)), 1)
        self.body.addWidget(self._summary)
        self.body.addLayout(row(*self._whole[:2], self._consent, None, self._whole[2]))

    def refresh(self) -> None:
        """The latest check first, with its recordings in their order."""
        takes, scores = self.profile.diary.takes(), read_scores(self.profile)
        made = trends.checks(takes)
        began = {check.uid: check.at for check in made}
        listed = sorted(takes, key=lambda take: -began[take.check])
        chosen = [take.uid for take in self._takes.chosen()]
        if listed != self._takes.items:
            self._takes.blockSignals(True)  # so that a correction being typed outlives a new check
            self._takes.show_items(listed)
            self._takes.selectRow(next((at for at, take in enumerate(listed) if take.uid in chosen), 0))
            self._takes.blockSignals(False)
        self._takes.picked.emit()
        self._summary.setText(sentences(made, scores)[0] if takes else "")
        self._consent.setChecked(self.session.settings.current.diary.consent)
        for each in self._whole:
            each.setEnabled(bool(takes or scores))

    def _show_chosen(self) -> None:
        self._view.show_take(next(iter(self._takes.chosen()), None))

    def _erase_chosen(self) -> None:
        self.confirm(partial(erasing.of_takes, self.profile, self._takes.chosen()))

    def _ask_for_scores(self) -> str:
        ScoresDialog(self).open()
        return ""

    def _ask(self, suffixes: Sequence[str], save: Callable[[Path], str]) -> None:
        self.with_file("Save the speech diary", suffixes, save, file_name(self.profile, "speech diary", suffixes[0]))

    def _save_report(self, file: Path) -> str:
        from aac_app.clinic.report.diary_report import diary_document  # its charts are slow to import

        save_document(diary_document(self.profile), file, local_paper(), to_pdf)
        return f"Saved in {file}."

    def _save_figures(self, file: Path) -> str:
        return exports.save(file, exports.diary_csv(self.profile))
