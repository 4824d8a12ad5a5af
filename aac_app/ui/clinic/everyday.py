"""Everyday use, week by week."""

from functools import partial

from aac_app.clinic import actions
from aac_app.clinic.live.days import Period, by_week, read_days
from aac_app.clinic.report.tables import NO_TABLE, weeks_table
from aac_app.clinic.report.weeks import WARNING, changes_in_use
from aac_app.profile.agreements import FIGURES, Agreements
from aac_app.ui.clinic.widgets import AskingTab, Figures
from aac_app.ui.forms.widgets import button, named, note, row, show_as
from aac_app.ui.forms.workspace import Workspace

STATES = {"yes": "The client has agreed, and figures are being kept.", "no": "The client said no, or has stopped it."}


class EverydayTab(AskingTab):
    title = "Everyday use"
    introduction = (
        "If the client agrees, Sayso keeps daily totals of speed, corrections and tracking, but none of their words. "
        "To see figures from home, bring in their file under Clients."
    )

    def __init__(self, session: Workspace) -> None:
        super().__init__(session)
        profile = self.profile
        self._ask = button("Ask the client", lambda: self.ask(partial(actions.ask_for_figures, profile)), primary=True)
        self._stop = button("Stop keeping figures", lambda: session.attempt(partial(actions.stop_figures, profile)))
        self._erase = button("Erase figures…", lambda: self.confirm(partial(actions.figures_erasure, profile)))
        self._state, self._changes = named(note(), "Consent"), named(note(), "Changes")
        self._weeks = Figures("Weeks", "No figures yet.")
        buttons = row(self._ask, self._stop, self._erase, self._state)
        buttons.setStretchFactor(self._state, 1)
        self.body.addLayout(buttons)
        self.body.addWidget(self._changes)
        self.body.addWidget(self._weeks, 1)

    def refresh(self) -> None:
        request, days = Agreements(self.profile).request(FIGURES), read_days(self.profile)
        is_on = request.is_waiting or request.answer == "yes"
        self._ask.setVisible(not is_on)
        self._stop.setVisible(is_on)
        self._erase.setVisible(bool(days))
        state = STATES.get(request.answer, "No figures are being kept on this computer.")
        self._state.setText("Waiting for the client to agree." if request.is_waiting else state)
        changes = changes_in_use(days)
        show_as(self._changes, changes, "doubt" if changes.startswith(WARNING) else "")
        self._weeks.show_table(weeks_table(list(map(Period.of, by_week(days)))) if days else NO_TABLE)
