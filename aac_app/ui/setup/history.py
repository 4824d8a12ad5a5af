"""The History tab: search and erase."""

from datetime import datetime

from PySide6.QtWidgets import QComboBox

from aac_app.profile.forgetting import forget_word, places_of
from aac_app.profile.history import Message
from aac_app.profile.imports import counted
from aac_app.profile.schema import ProfileError
from aac_app.ui.setup.people import list_partners
from aac_app.ui.setup.session import Session
from aac_app.ui.setup.widgets import Tab, Table, button, form, named, row, text_box

FOR_GOOD = "It also leaves the automatic backups. This cannot be undone."


def _cells(message: Message) -> tuple[str, ...]:
    return message.text, message.partner, f"{datetime.fromtimestamp(message.spoken_at):%d %b %Y, %H:%M}"


class HistoryTab(Tab):
    title = "History"
    introduction = (
        "These are the user’s own conversations, so ask before you look. Search to see the latest 500 that match."
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._wanted: str | None = None
        self._search, self._partner = text_box("Search history", "A word, or nothing for all"), QComboBox()
        self._partner.setMinimumWidth(140)
        self._search.returnPressed.connect(self._find)
        self._partner.activated.connect(self._find)
        self._table: Table[Message] = Table("Past messages", ("Message", "Said to", "When"), _cells)
        self._erase = button("Erase selected", self._ask_to_erase)
        self._erase.setEnabled(False)
        self._table.picked.connect(lambda: self._erase.setEnabled(bool(self._table.chosen())))
        search = button("Search", self._find, primary=True)
        self.body.addLayout(row(self._search, form(named(self._partner, "Said to")), search))
        self.body.addWidget(self._table, 1)
        forget = button("Forget the searched word", lambda: session.attempt(self._ask_to_forget))
        self.body.addLayout(row(self._erase, forget, None, button("Erase all", self._ask_to_erase_all)))

    def refresh(self) -> None:
        list_partners(self._partner, "Everyone", self.profile.partners.all())
        if self._wanted is not None:
            self._table.show_items(self.profile.history.search(self._wanted, self._partner.currentData()))

    def _find(self) -> None:
        def find() -> str:
            self._wanted = self._search.text()
            self.refresh()
            return f"Showing {counted(len(self._table.items), 'message')}."

        self.session.attempt(find)

    def _ask_to_erase(self) -> None:
        texts = {message.text for message in self._table.chosen()}

        def erase() -> str:
            self.profile.history.erase(texts)
            return f"Erased {counted(len(texts), 'message')}."

        self.confirm(f"Erase {counted(len(texts), 'message')}, each time it was said? {FOR_GOOD}", "Erase", erase)

    def _ask_to_erase_all(self) -> None:
        partner = self._partner.currentData()

        def erase() -> str:
            self.profile.history.erase_all(partner)
            return "The history is erased."

        whom = self._partner.currentText() if partner else "anyone"
        self.confirm(f"Erase all that was ever said to {whom}? {FOR_GOOD}", "Erase all", erase)

    def _ask_to_forget(self) -> str:
        word = self._search.text().strip()
        if not word:
            raise ProfileError("Type the word in the search box first.")
        if not (places := places_of(self.profile, word)):
            return f"“{word}” is in nothing that was saved or said."

        def forget() -> str:
            forget_word(self.profile, word)
            self._search.clear()
            return "The word is forgotten."

        self.confirm(f"Forget “{word}”? It is in {places}. {FOR_GOOD}", "Forget", forget)
        return ""
