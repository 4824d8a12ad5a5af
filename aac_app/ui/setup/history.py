"""The History tab: search and erase."""

from datetime import datetime
from functools import partial

from aac_app.caregiver import history
from aac_app.profile.history import Message
from aac_app.profile.wording import counted
from aac_app.ui.forms.tab import Tab
from aac_app.ui.forms.tables import TableView
from aac_app.ui.forms.widgets import PartnerMenu, button, labelled, row, text_box
from aac_app.ui.forms.workspace import Workspace


def _cells(message: Message) -> tuple[str, ...]:
    return message.text, message.partner, f"{datetime.fromtimestamp(message.spoken_at):%d %b %Y, %H:%M}"


class HistoryTab(Tab):
    title = "History"
    introduction = "These are the user’s own conversations, so ask before you look. A search shows up to 500 messages."

    def __init__(self, session: Workspace) -> None:
        super().__init__(session)
        self._wanted: str | None = None
        self._search = text_box("Search history", "Type a word, or leave this empty to see everything")
        self._partner = PartnerMenu("Said to", "Everyone")
        self._search.returnPressed.connect(self._find)
        self._partner.activated.connect(self._find)
        self._table: TableView[Message] = TableView("Past messages", ("Message", "Said to", "When"), _cells)
        self._table.hint = "Nothing is shown until you choose Search."
        self.body.addLayout(row(self._search, labelled(self._partner), button("Search", self._find, primary=True)))
        self.body.addWidget(self._table, 1)
        erase = self._table.button("Erase selected", self._ask_to_erase)
        forget = button("Forget the searched word", self._ask_to_forget)
        self.body.addLayout(row(erase, forget, None, button("Erase all", self._ask_to_erase_all)))

    def refresh(self) -> None:
        self._partner.show_partners(self.profile.partners.all(), self._partner.partner_id)
        if self._wanted is not None:
            self._table.hint = "No messages."
            self._table.show_items(self.profile.history.search(self._wanted, self._partner.partner_id))

    def _find(self) -> None:
        def find() -> str:
            self._wanted = self._search.text()
            self.refresh()
            return f"Showing {counted(len(self._table.items), 'message')}."

        self.session.attempt(find)

    def _ask_to_erase(self) -> None:
        self.confirm(partial(history.erasure, self.profile, self._table.chosen()))

    def _ask_to_erase_all(self) -> None:
        self.confirm(partial(history.erasure_of_all, self.profile, self._partner.partner))

    def _ask_to_forget(self) -> None:
        self.confirm(partial(history.forgetting, self.profile, self._search.text()), then=self._search.clear)
