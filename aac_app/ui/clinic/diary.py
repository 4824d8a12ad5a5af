"""The Clinic window's Diary tab."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox

from aac_app.clinic.diary import erasing, exports
from aac_app.clinic.diary.scores import read_scores
from aac_app.clinic.report.diary_summary import needs_attention, rate_in_words
from aac_app.clinic.report.files import PAGED, save_document
from aac_app.clinic.saving import save_file
from aac_app.clinic.wording import day_in_words
from aac_app.profile import owner
from aac_app.profile.diary import DiaryTake
from aac_app.settings.schema import all_settings
from aac_app.speech.measures import trends
from aac_app.speech.measures.figures import FIGURES
from aac_app.ui.clinic.pdf import local_paper, to_pdf
from aac_app.ui.clinic.recording import READINGS, RecordingView
from aac_app.ui.clinic.scores import ScoresDialog
from aac_app.ui.clinic.widgets import file_name
from aac_app.ui.forms.style import fitted
from aac_app.ui.forms.tab import Tab
from aac_app.ui.forms.tables import TableView
from aac_app.ui.forms.widgets import button, column, named, popup, row, show_as, side_by_side
from aac_app.ui.forms.workspace import Workspace

TASKS = {"passage": "Passage", "sentence": "Sentence", "vowel": "Vowel", "syllables": "Pa-ta-ka"}


def _cells(take: DiaryTake) -> tuple[str, str, str]:
    return day_in_words(take.at), TASKS[take.task], _main_figure(take)


def _main_figure(take: DiaryTake) -> str:
    if not (result := trends.result_of(take)):
        return "Not measured"
    mark = "! " if result.problems else ""
    for name, value in result.figures.items():
        if take.task in FIGURES[name].tasks:
            return f"{mark}{FIGURES[name].shown(value)}{' understood' if name == 'understood_percent' else ''}"
    return f"{mark}No figures"


class DiaryTab(Tab):
    title = "Speech diary"
    introduction = "The client’s speech checks appear here. To see checks from home, bring in their file under Clients."

    def __init__(self, session: Workspace) -> None:
        super().__init__(session)
        named(self.lead, "Summary")
        self._takes = TableView("Recordings", ("Date", "Step", "Result"), _cells, wide=2)
        for at, width in enumerate((110, 90)):
            self._takes.setColumnWidth(at, fitted(self, width))
        self._takes.hint = "No checks yet. The client makes one by gaze, from Speech diary on their keyboard."
        self._view = RecordingView(self)
        self._takes.picked.connect(lambda: self._view.show_take(self._chosen))
        self._consent = QCheckBox("The client agrees to checks being recorded and kept")
        self._consent.clicked.connect(partial(session.change_setting, all_settings()["diary.consent"]))
        self._report = button(
            "Save the report…", partial(self._ask, [*PAGED, ".html"], self._save_report), primary=True
        )
        self._export, self._erase = button("Export…", self._offer_exports), button("Erase…", self._offer_erasures)
        scores = button("ALSFRS-R scores…", partial(session.attempt, self._ask_for_scores))
        self.body.addLayout(side_by_side(column(self._takes), column(self._view), (1, 2)), 1)
        self.body.addLayout(row(self._report, self._export, scores, self._consent, None, self._erase))

    @property
    def _chosen(self) -> DiaryTake | None:
        return next(iter(self._takes.chosen()), None)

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
        summary = " ".join(rate_in_words(made)) if takes else self.introduction
        show_as(self.lead, summary, "doubt" if needs_attention(made) else "" if takes else "muted")
        self._consent.setChecked(self.session.settings.current.diary.consent)
        for each in self._report, self._export, self._erase:
            each.setEnabled(bool(takes or scores))

    def _offer_exports(self) -> None:
        offers = [("All figures, as a spreadsheet", partial(self._ask, [".csv"], self._save_figures))]
        if (take := self._chosen) and take.task in READINGS:
            offers.append(("This reading’s words, as a spreadsheet", partial(self._ask_for_take, take, ".csv")))
            offers.append(("This reading, for Praat", partial(self._ask_for_take, take, ".TextGrid")))
        popup(self._export, offers)

    def _offer_erasures(self) -> None:
        erasures = {"The whole diary": partial(erasing.of_everything, self.profile)}
        if takes := self._takes.chosen():
            erasures = {"The selected recordings": partial(erasing.of_takes, self.profile, takes), **erasures}
        popup(self._erase, [(label, partial(self.confirm, erasure)) for label, erasure in erasures.items()])

    def _ask_for_scores(self) -> str:
        ScoresDialog(self).open()
        return ""

    def _ask(self, suffixes: Sequence[str], save: Callable[[Path], str]) -> None:
        self.with_file("Save the speech diary", suffixes, save, file_name(self.profile, "speech diary", suffixes[0]))

    def _ask_for_take(self, take: DiaryTake, suffix: str) -> None:
        name = owner.file_name(self.profile, f"{datetime.fromtimestamp(take.at):%Y-%m-%d %H%M%S} {take.task}{suffix}")
        self.with_file("Save the words and their times", [suffix], partial(exports.save_take, self.profile, take), name)

    def _save_report(self, file: Path) -> str:
        from aac_app.clinic.report.diary_report import diary_document  # its charts are slow to import

        return save_document(diary_document(self.profile), file, local_paper(), to_pdf)

    def _save_figures(self, file: Path) -> str:
        return save_file(file, exports.diary_csv(self.profile))
