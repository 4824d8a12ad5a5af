"""Choosing how a client selects keys: the dwell assessment, comparisons, and applying what they support."""

from functools import partial

from aac_app.clinic import actions
from aac_app.clinic.access import Access
from aac_app.clinic.live import Purpose
from aac_app.clinic.live.records import Records
from aac_app.clinic.report.figures import Visit, describe_visit
from aac_app.clinic.report.recommendation import recommend
from aac_app.clinic.report.tables import NO_TABLE, visit_table
from aac_app.profile.agreements import Agreements
from aac_app.ui.clinic.comparing import ask_what_to_compare
from aac_app.ui.clinic.widgets import AskingTab, Figures
from aac_app.ui.forms.widgets import Menu, button, column, named, note, row, side_by_side
from aac_app.ui.forms.workspace import Workspace


class AccessTab(AskingTab):
    title = "Access"
    introduction = (
        "The client tries settings on their own keyboard, and says how each felt. Nothing changes until they agree."
    )

    def __init__(self, session: Workspace) -> None:
        super().__init__(session)
        profile = self.profile
        self._records = Records(profile)
        self._visit: Visit | None = None
        self._newest: int | None = None
        self._assess = button(
            "Find the best dwell", partial(self.ask, partial(actions.assess_dwell, profile)), primary=True
        )
        self._compare = button("Compare ways of selecting…", partial(ask_what_to_compare, self))
        self._stop = button("Stop session", partial(session.attempt, partial(actions.stop, profile)))
        self._sessions = Menu("Session")
        self._sessions.activated.connect(self.refresh)
        self._figures = Figures("Figures", "Figures appear here as the client types.")
        self._figures.setSelectionMode(Figures.SelectionMode.SingleSelection)
        self._figures.picked.connect(self._label_apply)
        self._advice = named(note("", ""), "Recommendation")
        self._apply = named(button("", self._offer, primary=True), "Apply")
        self._undo = button("Undo", partial(session.attempt, partial(actions.undo_settings, profile)))
        self._answer = named(note(), "The client’s answer")
        outcome = column(
            note("Recommendation", "heading"), self._advice, row(self._apply, self._undo, None), self._answer, None
        )
        self.body.addLayout(row(self._assess, self._compare, self._stop, None))
        self.body.addLayout(side_by_side(column(self._sessions, self._figures), outcome, shares=(3, 2)), 1)

    def refresh(self) -> None:
        is_open = bool(self._records.open_id())
        for start in self._assess, self._compare:
            start.setEnabled(not is_open)
        self._stop.setVisible(is_open)
        self._visit = visit = self._list_sessions()
        self._figures.show_table(visit_table(visit) if visit and visit.results else NO_TABLE)
        self._advice.setText(str(recommend(visit)) if visit and not is_open else "It appears when a session ends.")
        self._undo.setEnabled(bool(Agreements(self.profile).undoing()))
        self._answer.setText(actions.state_of_proposal(self.profile))
        self._label_apply()

    def _list_sessions(self) -> Visit | None:
        """Returns the one to show: the therapist's choice, until a newer one begins."""
        sessions = {each.id: each for each in self._records.sessions()[::-1] if each.plan.purpose is not Purpose.HELP}
        newest = next(iter(sessions), None)
        shown = self._sessions.value_at(self._sessions.currentIndex()) if self._sessions.count() else None
        if shown not in sessions or newest != self._newest:
            shown = self._newest = newest
        captions = {each.id: each.caption for each in sessions.values()}
        self._sessions.show_options(captions or {None: "No assessment or comparison yet."}, shown)
        return describe_visit(sessions[shown]) if shown else None

    def _to_apply(self) -> Access | None:
        """The row that the therapist has selected, or else what the trials support."""
        if not self._visit or self._records.open_id():
            return None
        rows = self._figures.selectionModel().selectedRows()
        return self._visit.results[rows[0].row()].access if rows else recommend(self._visit).access

    def _label_apply(self) -> None:
        access = self._to_apply()
        change = None if access == Access() else access
        self._apply.setText(f"Apply {change.label.lower()}" if change else "Apply")
        self._apply.setEnabled(change is not None)

    def _offer(self) -> None:
        if access := self._to_apply():
            self.ask(partial(actions.apply, self.profile, access))
