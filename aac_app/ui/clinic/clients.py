"""The list of clients, and the file that goes between the clinic and a client's home."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox

from aac_app.caregiver import Confirmation
from aac_app.clinic import ClinicError, carrying
from aac_app.clinic.clients import Client, Clients
from aac_app.clinic.live import open_session
from aac_app.clinic.wording import day_in_words
from aac_app.ui.clinic.widgets import file_name, has_name
from aac_app.ui.forms.asking import ask_for_text
from aac_app.ui.forms.tab import Tab
from aac_app.ui.forms.tables import TableView
from aac_app.ui.forms.widgets import button, column, note, row, side_by_side, text_box
from aac_app.ui.forms.workspace import Workspace


class ClientsTab(Tab):
    title = "Clients"
    introduction = "Each client has their own settings, words and results. The keyboard follows the client you open."
    chosen = Signal(Path)

    def __init__(self, session: Workspace, clients: Clients) -> None:
        super().__init__(session)
        self._clients = clients
        self._list: TableView[Client] = TableView("Clients", ("Name", "Last session", "State"), self._cells)
        self._list.setSelectionMode(TableView.SelectionMode.SingleSelection)
        self._list.horizontalHeader().setDefaultSectionSize(130)
        self._list.doubleClicked.connect(self._open_selected)
        self._list.picked.connect(self._label_buttons)
        self._show_archived = QCheckBox("Show archived")
        self._show_archived.toggled.connect(self.refresh)
        self._archive = self._list.button("Archive", partial(session.attempt, self._toggle_archived))
        self._erase = self._list.button("Erase…", partial(self.confirm, self._erasure))
        for_selected = row(
            self._list.button("Open", self._open_selected),
            self._list.button("Rename…", self._ask_for_name),
            self._archive,
            self._erase,
            None,
            self._show_archived,
        )
        self._name = text_box("Name", "A name or code")
        self._name.returnPressed.connect(self._add)
        carrying_buttons = row(
            button("Save a file to carry…", self._ask_to_save), button("Bring in a file…", self._ask_to_bring_in), None
        )
        right = column(
            note("Add a client", "heading"),
            row(self._name, button("Add", self._add, primary=True)),
            None,
            note("Between the clinic and home", "heading"),
            note(
                "One file carries the open client’s results and settings, in either direction. "
                "It erases nothing, and the client is asked before any setting changes."
            ),
            carrying_buttons,
            None,
        )
        self.body.addLayout(side_by_side(column(self._list, for_selected), right, shares=(3, 2)), 1)
        self._label_buttons()

    def refresh(self) -> None:
        everyone = self._show_archived.isChecked()
        shown = [each for each in self._clients.all() if everyone or self._is_open(each) or not each.identity.archived]
        self._list.show_items(shown)

    def _is_open(self, client: Client) -> bool:
        return bool(self.profile.folder and client.folder.resolve() == self.profile.folder.resolve())

    def _cells(self, client: Client) -> tuple[str, str, str]:
        last = day_in_words(client.last_session) if client.last_session else ""
        states = {"Open": self._is_open(client), "Archived": client.identity.archived, "Unreadable": client.problem}
        return client.name, last, ", ".join(state for state, holds in states.items() if holds)

    def _label_buttons(self) -> None:
        is_archived = any(client.identity.archived for client in self._list.chosen())
        self._archive.setText("Take out of archive" if is_archived else "Archive")
        self._erase.setVisible(is_archived)

    def _check_free(self) -> None:
        if open_session(self.profile):
            raise ClinicError("A session is open for this client. Stop it before changing to another.")

    def _add(self) -> None:
        folders = []

        def add() -> str:
            self._check_free()
            folders.append(self._clients.add(self._name.text(), self.profile.settings()))
            return ""

        if self.session.attempt(add):
            self.chosen.emit(*folders)

    def _open_selected(self) -> None:
        def check(client: Client) -> str:
            self._check_free()
            if client.problem:
                raise ClinicError(client.problem)
            return ""

        for client in self._list.chosen():
            if not self._is_open(client) and self.session.attempt(partial(check, client)):
                self.chosen.emit(client.folder)

    def _ask_for_name(self) -> None:
        (client,) = self._list.chosen()

        def rename(name: str) -> str:
            self._clients.rename(client, name)
            return "The name is changed."

        ask_for_text(self, "The client’s name, or a code for them", "Rename", rename, client.identity.name)

    def _toggle_archived(self) -> str:
        (client,) = self._list.chosen()
        self._clients.archive(client, archived=not client.identity.archived)
        if client.identity.archived:
            return f"{client.name} is back in the list."
        return f"{client.name} is archived, and nothing is erased. Tick Show archived to find them."

    def _erasure(self) -> Confirmation:
        (client,) = self._list.chosen()
        if self._is_open(client):
            raise ClinicError("Open another client first.")
        return self._clients.erasure(client)

    def _ask_to_save(self) -> None:
        if has_name(self):
            name = file_name(self.profile, "to carry", carrying.SUFFIX)
            self.with_file("Save a file to carry", [carrying.SUFFIX], partial(carrying.save, self.profile), name)

    def _ask_to_bring_in(self) -> None:
        def bring_in(file: Path) -> None:
            self.confirm(partial(carrying.bringing_in, self.profile, file, self._clients))

        self.ask_for_file("Bring in a file", [carrying.SUFFIX], bring_in)
