"""The Import tab."""

from functools import partial
from pathlib import Path

from aac_app.caregiver import importing
from aac_app.profile import formats
from aac_app.profile.entries import Entry
from aac_app.ui.setup.session import Workspace
from aac_app.ui.setup.tab import Tab
from aac_app.ui.setup.tables import TableView
from aac_app.ui.setup.widgets import button, named, note, row

NOTHING = importing.Preview("", [], "", [])


class ImportTab(Tab):
    title = "Import"
    introduction = (
        "Bring in words and phrases from Excel, a CSV file, a plain list, Open Board Format, Grid 3 or OptiKey."
    )

    def __init__(self, session: Workspace) -> None:
        super().__init__(session)
        self._shown = NOTHING
        self._table: TableView[Entry] = TableView(
            "Preview", ("Type", "Text", "Page", "Sounds like", "Shortcut"), list, wide=1
        )
        self._table.hint = "Choose a file, and check its words and phrases here before anything is added."
        self._remarks = named(note(role="doubt"), "Remarks")
        choose = partial(self.with_file, "Choose a file to import", formats.SUFFIXES, self._preview)
        self._choose = button("Choose a file…", choose, primary=True)
        self._accept = button("Add these", lambda: session.attempt(self._apply), primary=True)
        self._cancel = button("Cancel", lambda: session.attempt(self._discard))
        self._undo = button("Undo the last import", lambda: self.confirm(partial(importing.undoing, self.profile)))
        self.body.addLayout(row(self._choose, self._accept, self._cancel, None, self._undo))
        self.body.addWidget(self._remarks)
        self.body.addWidget(self._table, 1)

    def refresh(self) -> None:
        self._table.show_items(self._shown.entries)
        self._remarks.setText(" ".join(self._shown.remarks))
        self._remarks.setVisible(bool(self._shown.remarks))
        for needs_preview in self._accept, self._cancel:
            needs_preview.setVisible(bool(self._shown.entries))
        self._choose.setVisible(not self._shown.entries)
        self._undo.setEnabled(self.profile.imports.latest() is not None)

    def _preview(self, file: Path) -> str:
        self._discard()
        shown = self._shown = importing.preview(self.profile, file)
        return f"{shown.source}: {shown.summary}{' If they look right, choose Add these.' if shown.entries else ''}"

    def _apply(self) -> str:
        line = importing.accept(self.profile, self._shown)
        self._discard()
        return line

    def _discard(self) -> str:
        self._shown = NOTHING
        return "Nothing was added."
