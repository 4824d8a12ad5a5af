"""Choosing how a client selects keys: the dwell assessment, comparisons, and applying what they support."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QGridLayout, QPlainTextEdit

from aac_app.clinic import actions
from aac_app.clinic.access import DWELL_TIMES, METHODS, Access, in_seconds
from aac_app.clinic.estimates import FEWEST
from aac_app.clinic.live import MOST_TRIALS, Purpose
from aac_app.clinic.live.records import Records
from aac_app.clinic.phrases import read_phrases
from aac_app.clinic.report.figures import Visit, describe_visit
from aac_app.clinic.report.recommendation import recommend
from aac_app.clinic.report.tables import NO_TABLE, visit_table
from aac_app.profile.agreements import Agreements
from aac_app.ui.clinic.widgets import AskingTab, CountBox, Figures, SourceBox
from aac_app.ui.forms.widgets import Menu, button, column, labelled, named, note, row, side_by_side
from aac_app.ui.forms.workspace import Workspace

WAYS = (Access(), Access(large_keys=True), Access(large_keys=False), *map(Access, METHODS), Access(dictation=True))
TRIALS = FEWEST + 1
ADVICE_HEIGHT = 72


class AccessTab(AskingTab):
    title = "Access"
    introduction = (
        "The client tries settings on their own keyboard, and says how each felt. Nothing changes until they agree."
    )

    def __init__(self, session: Workspace) -> None:
        super().__init__(session)
        self._records = Records(self.profile)
        self._visit: Visit | None = None
        self._ways = {way: QCheckBox(way.label) for way in WAYS}
        self._ways[Access()].setChecked(True)
        ways, times = QGridLayout(), QGridLayout()
        for at, box in enumerate(self._ways.values()):
            ways.addWidget(box, at // 3, at % 3)
        for at, way in enumerate(Access(dwell_ms=ms) for ms in DWELL_TIMES):
            self._ways[way] = named(QCheckBox(in_seconds(way.dwell_ms)), way.label)
            times.addWidget(self._ways[way], at // 5, 1 + at % 5)
        times.addWidget(note("Dwell of"), 0, 0)
        self._phrases = SourceBox(self, "Phrases", (".csv", ".txt"), first="short")
        self._trials = CountBox(self, "Messages with each", TRIALS, 1, MOST_TRIALS)
        self._letters_only = QCheckBox("Spell, with no suggestions")
        self._assess = button("Find the best dwell", self._start_assessment, primary=True)
        self._compare = button("Compare", lambda: self.ask(self._request))
        self._stop = button("Stop session", lambda: session.attempt(partial(actions.stop, self.profile)))
        left = column(
            row(self._assess, note("Under ten minutes."), self._stop),
            note("Or tick what to compare", "heading"),
            ways,
            times,
            row(self._phrases, labelled(self._trials)),
            row(self._compare, self._letters_only, None),
            None,
        )
        self._sessions = Menu("Session")
        self._sessions.activated.connect(self.refresh)
        self._newest: int | None = None
        self._figures = Figures("Figures", "Figures appear here as the client types.")
        self._figures.setSelectionMode(Figures.SelectionMode.SingleSelection)
        self._figures.picked.connect(self._label_apply)
        self._advice = named(QPlainTextEdit(readOnly=True), "Recommendation")
        self._advice.setFixedHeight(ADVICE_HEIGHT)
        self._apply = named(button("", self._offer, primary=True), "Apply")
        self._undo = button("Undo", lambda: session.attempt(partial(actions.undo_settings, self.profile)))
        self._answer = named(note(), "The client’s answer")
        outcome = row(self._apply, self._undo, self._answer)
        outcome.setStretchFactor(self._answer, 1)
        self.body.addLayout(side_by_side(left, column(self._sessions, self._figures, self._advice, outcome)), 1)

    def refresh(self) -> None:
        is_open = bool(self._records.open_id())
        for start in self._assess, self._compare:
            start.setEnabled(not is_open)
        self._stop.setEnabled(is_open)
        sessions = {each.id: each for each in self._records.sessions()[::-1] if each.plan.purpose is not Purpose.HELP}
        earlier, self._newest = self._newest, next(iter(sessions), None)
        shown = self._sessions.value_at(self._sessions.currentIndex()) if self._sessions.count() else None
        shown = shown if shown in sessions and earlier == self._newest else self._newest
        labels = {each.id: f"{each.plan.title}, {each.date}: {each.progress()}" for each in sessions.values()}
        self._sessions.show_options(labels or {None: "No assessment or comparison yet."}, shown)
        self._visit = describe_visit(sessions[shown]) if shown else None
        self._figures.show_table(visit_table(self._visit) if self._visit and self._visit.results else NO_TABLE)
        advised = recommend(self._visit) if self._visit and not is_open else None
        self._advice.setPlainText(" ".join([advised.verdict, *advised.reasons]) if advised else "")
        self._undo.setEnabled(bool(Agreements(self.profile).undoing()))
        self._answer.setText(actions.state_of_proposal(self.profile))
        self._label_apply()

    def _to_apply(self) -> Access | None:
        """The row that the therapist has selected, or else what the trials support."""
        if not self._visit or self._records.open_id():
            return None
        rows = self._figures.selectionModel().selectedRows()
        return self._visit.results[rows[0].row()].access if rows else recommend(self._visit).access

    def _label_apply(self) -> None:
        access = self._to_apply()
        self._apply.setText(f"Apply {access.label.lower()}" if access else "Apply")
        self._apply.setEnabled(access not in (None, Access()))

    def _offer(self) -> None:
        if access := self._to_apply():
            self.ask(partial(actions.apply, self.profile, access))

    def _start_assessment(self) -> None:
        self.ask(partial(actions.assess_dwell, self.profile))

    def _request(self) -> str:
        ways = [way for way, box in self._ways.items() if box.isChecked()]
        phrases, letters_only = read_phrases(self._phrases.currentData()), self._letters_only.isChecked()
        return actions.compare_access(self.profile, ways, phrases, self._trials.count, letters_only=letters_only)
