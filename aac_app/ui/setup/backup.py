"""The Backup tab."""

from datetime import date
from functools import partial
from pathlib import Path

from aac_app.caregiver import backups, exporting
from aac_app.profile import owner
from aac_app.profile.archive import SUFFIX
from aac_app.ui.forms.tab import Tab
from aac_app.ui.forms.widgets import button, explained, note, popup, row
from aac_app.ui.forms.workspace import Workspace


class BackupTab(Tab):
    title = "Backup"
    introduction = (
        "Sayso keeps automatic backups on this computer. Save one elsewhere too, in case the computer is lost."
    )

    def __init__(self, session: Workspace) -> None:
        super().__init__(session)
        assert self.profile.folder
        self._folder = self.profile.folder
        self._undo = button("Undo the last restore", self._ask_to_undo)
        self._go_back = button("Go back further…", self._offer_earlier)
        self._go_back.setToolTip("Every restore sets aside what was here. Choose any of those to bring back.")
        restore = partial(self.ask_for_file, "Choose a backup", [SUFFIX], self._ask_to_restore)
        actions = explained(
            (
                button("Save a backup…", self._save, primary=True),
                "Saves everything in one file. Anyone who has that file can read the user’s messages.",
            ),
            (
                button("Restore a backup…", restore),
                "Replaces everything here with what is in a backup. You can undo it.",
            ),
            (
                button("Export words and phrases…", partial(self._export, exporting.TABLE)),
                "Makes a spreadsheet that you can print, or edit and bring in again.",
            ),
            (
                button("Export as Open Board Format…", partial(self._export, exporting.PACKAGE)),
                "Saves the phrases and their recordings for another speech program.",
            ),
        )
        self.body.addLayout(actions)
        self.body.addLayout(row(self._undo, self._go_back, None))
        self.body.addStretch()
        self.body.addWidget(note(f"On this computer, the user’s things are kept in {self._folder.absolute()}"))

    def refresh(self) -> None:
        for way_back in self._undo, self._go_back:
            way_back.setVisible(backups.can_undo_restore(self._folder))

    def _ask_to_undo(self) -> None:
        self.confirm(partial(backups.undoing_restore, self._folder))

    def _offer_earlier(self) -> None:
        def ask(earlier: backups.SetAside) -> None:
            self.confirm(partial(backups.bringing_back, self._folder, earlier))

        copies = backups.set_aside(self._folder)
        popup(self._go_back, [(f"{each.when}: {each.contents}", partial(ask, each)) for each in copies])

    def _save(self) -> None:
        name = owner.file_name(self.profile, f"backup {date.today()}{SUFFIX}")
        self.with_file("Save a backup", [SUFFIX], partial(backups.save, self._folder), name)

    def _ask_to_restore(self, file: Path) -> None:
        self.confirm(partial(backups.restoring, self._folder, file))

    def _export(self, suffix: str) -> None:
        export = partial(exporting.export, self.profile)
        self.with_file("Export words and phrases", [suffix], export, owner.file_name(self.profile, f"words{suffix}"))
