"""The Documents, Import and Backup tabs."""

from datetime import date
from functools import partial
from pathlib import Path

from aac_app.profile import archive, formats
from aac_app.profile.entries import Entry
from aac_app.profile.files import failing_as, replacing
from aac_app.profile.formats import prose
from aac_app.profile.formats.tables import to_csv
from aac_app.profile.imports import counted
from aac_app.ui.setup.session import Session
from aac_app.ui.setup.widgets import Tab, Table, button, note, row


class DocumentsTab(Tab):
    title = "Documents"
    introduction = (
        "Letters, emails and stories that the user wrote teach Sayso their words and style. "
        "Their wording may be suggested in front of anyone, so leave out what is private."
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._table: Table[tuple[int, str, int]] = Table(
            "Documents", ("Document", "Words"), lambda document: (document[1], f"{document[2]:,}")
        )
        self._remove = button("Remove", self._ask_to_remove)
        self._remove.setEnabled(False)
        self._table.picked.connect(lambda: self._remove.setEnabled(bool(self._table.chosen())))
        choose = partial(self.ask_for_file, "Choose a document", prose.SUFFIXES, self._add)
        self.body.addLayout(row(button("Add a document…", choose, primary=True), None, self._remove))
        self.body.addWidget(self._table, 1)

    def refresh(self) -> None:
        self._table.show_items(self.profile.documents.all())

    def _add(self, file: Path) -> None:
        def add() -> str:
            self.profile.documents.add(file.name, prose.read_document(file))
            return f"Sayso has learned from {file.name}."

        self.session.attempt(add)

    def _ask_to_remove(self) -> None:
        names = [name for _, name, _ in self._table.chosen()]

        def remove() -> str:
            for name in names:
                self.profile.documents.remove(name)
            return f"Forgot {counted(len(names), 'document')}."

        self.confirm(
            f"Forget what was learned from {', '.join(names)}? Your own file is not changed.", "Remove", remove
        )


class ImportTab(Tab):
    title = "Import"
    introduction = (
        "Bring in words and phrases from Excel, a CSV file, a plain list, Open Board Format, Grid 3 or OptiKey. "
        "You see them here before anything is added."
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._source = ""
        self._table: Table[Entry] = Table("Preview", ("Type", "Text", "Page", "Sounds like", "Shortcut"), list, wide=1)
        self._accept = button("Add these", lambda: session.attempt(self._apply), primary=True)
        self._cancel = button("Cancel", lambda: session.attempt(self._discard))
        self._undo = button("Undo the last import", self._ask_to_undo)
        choose = partial(self.ask_for_file, "Choose a file to import", formats.SUFFIXES, self._choose)
        self.body.addLayout(
            row(button("Choose a file…", choose, primary=True), self._accept, self._cancel, None, self._undo)
        )
        self.body.addWidget(self._table, 1)

    def refresh(self) -> None:
        for needs_preview in self._accept, self._cancel:
            needs_preview.setVisible(bool(self._table.items))
        self._undo.setEnabled(self.profile.imports.latest() is not None)

    def _choose(self, file: Path) -> None:
        def preview() -> str:
            self._discard()
            entries, remarks = formats.read_entries(file)
            plan, self._source = self.profile.imports.plan(entries), file.name
            self._table.show_items(plan.new + plan.changed)
            next_step = ["If they look right, choose Add these."] if self._table.items else []
            return " ".join([f"{file.name}: {plan.summary()}", *remarks, *next_step])

        self.session.attempt(preview)

    def _apply(self) -> str:
        plan = self.profile.imports.apply(self._table.items, self._source)
        self._discard()
        return f"Imported from {self._source}: {plan.summary()}"

    def _discard(self) -> str:
        self._table.show_items([])
        return "Nothing was added."

    def _ask_to_undo(self) -> None:
        question = f"Take back all that was imported from {self.profile.imports.latest()}?"
        self.confirm(question, "Undo the import", lambda: f"The import of {self.profile.imports.undo()} was undone.")


class BackupTab(Tab):
    title = "Backup"
    introduction = (
        "Sayso keeps automatic backups on this computer. Save one elsewhere too, in case the computer is lost."
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        assert self.profile.folder
        self._folder, kind, ask = self.profile.folder, [archive.SUFFIX], self.ask_for_file
        name = f"Sayso backup {date.today()}{archive.SUFFIX}"
        for label, action, explanation in (
            (
                "Save a backup…",
                partial(ask, "Save a backup", kind, self._save, name),
                "One file with everything: words, phrases, people, history, recordings and settings. "
                "Anyone who has the file can read it, so keep it safe.",
            ),
            (
                "Restore a backup…",
                partial(ask, "Choose a backup", kind, self._ask_to_restore),
                "Replaces everything here with a backup, as when moving to a new computer.",
            ),
            (
                "Export words and phrases…",
                partial(ask, "Export words and phrases", [".csv"], self._export, "Sayso words.csv"),
                "A spreadsheet to print, or to edit and import again. It has no history in it.",
            ),
        ):
            press = button(label, action, primary=label.startswith("Save"))
            press.setFixedWidth(250)
            self.body.addSpacing(12)
            self.body.addLayout(row(press, note(explanation, "")))
        self.body.addStretch()

    def _save(self, file: Path) -> None:
        def save() -> str:
            archive.write_backup(self._folder, file)
            return f"The backup is saved in {file}."

        self.session.attempt(save)

    def _ask_to_restore(self, file: Path) -> None:
        def restore() -> str:
            archive.restore_backup(file, self._folder)
            return f"Restored from {file.name}."

        question = f"Replace all the words, phrases, history, recordings and settings here with those in {file.name}?"
        self.confirm(question, "Restore", restore)

    def _export(self, file: Path) -> None:
        def export() -> str:
            with failing_as(f"{file.name} cannot be saved"), replacing(file) as part:
                part.write_bytes(to_csv(self.profile.entries.all()))
            return f"The words and phrases are saved in {file}."

        self.session.attempt(export)
