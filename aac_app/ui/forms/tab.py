"""One tab of set-up or the Clinic window, with the dialogs that it can open."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import ClassVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QVBoxLayout, QWidget

from aac_app.caregiver import Confirmation
from aac_app.ui.forms.widgets import note
from aac_app.ui.forms.workspace import Workspace

FileMode = QFileDialog.FileMode


class Tab(QWidget):
    """Build the widgets in `__init__`, add them to `body`, and write to the profile through `session.attempt`."""

    title: ClassVar[str]
    introduction: ClassVar[str]

    def __init__(self, session: Workspace) -> None:
        super().__init__()
        self.session, self.profile = session, session.profile
        self.setAccessibleName(self.title)
        self.body = QVBoxLayout(self)
        self.body.setContentsMargins(14, 8, 14, 8)
        self.body.setSpacing(8)
        self.lead = note(self.introduction)
        self.body.addWidget(self.lead)

    def refresh(self) -> None:
        """Show what the profile holds now. Called when the tab is opened, and after each change while it is."""

    def unfinished(self) -> str:
        """What the helper may think is saved, and is not. The window says it before it closes or goes on."""
        return ""

    def heightForWidth(self, width: int) -> int:
        """On a small screen the lists shrink, and only then does the page scroll."""
        return self.body.totalMinimumHeightForWidth(width)

    def confirm(self, make: Callable[[], Confirmation], then: Callable[[], object] = lambda: None) -> None:
        """`make` may fail as work does. `then` follows work that succeeded."""

        def ask() -> None:
            question = make()
            self.ask_first(question.text, question.verb, lambda: self.session.attempt(question.agree) and then())

        self.session.attempt(ask)

    def ask_first(self, question: str, verb: str, action: Callable[[], object], refusal: str = "Cancel") -> None:
        """Enter and a user's switch both refuse."""
        box = QMessageBox(QMessageBox.Icon.NoIcon, self.window().windowTitle(), question, parent=self)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.addButton(verb, QMessageBox.ButtonRole.DestructiveRole).clicked.connect(lambda: action())
        box.setDefaultButton(box.addButton(refusal, QMessageBox.ButtonRole.RejectRole))
        box.open()

    def with_file(self, title: str, suffixes: Sequence[str], work: Callable[[Path], str], save_as: str = "") -> None:
        self.ask_for_file(title, suffixes, lambda file: self.session.attempt(partial(work, file)), save_as)

    def ask_for_file(
        self, title: str, suffixes: Sequence[str], use: Callable[[Path], object], save_as: str = ""
    ) -> None:
        dialog = self._file_dialog(title, suffixes, FileMode.AnyFile if save_as else FileMode.ExistingFile)
        if save_as:
            dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
            dialog.setDefaultSuffix(suffixes[0])
            dialog.selectFile(save_as)
        dialog.fileSelected.connect(lambda name: use(Path(name)))
        dialog.open()

    def ask_for_files(self, title: str, suffixes: Sequence[str], use: Callable[[list[Path]], object]) -> None:
        dialog = self._file_dialog(title, suffixes, FileMode.ExistingFiles)
        dialog.filesSelected.connect(lambda names: use(list(map(Path, names))))
        dialog.open()

    def ask_for_folder(self, title: str, use: Callable[[Path], object]) -> None:
        dialog = self._file_dialog(title, (), FileMode.Directory)
        dialog.fileSelected.connect(lambda name: use(Path(name)))
        dialog.open()

    def _file_dialog(self, title: str, suffixes: Sequence[str], mode: FileMode) -> QFileDialog:
        patterns = " ".join(f"*{suffix}" for suffix in suffixes)
        kinds = f"Files for Sayso ({patterns});;All files (*)" if suffixes else "All files (*)"
        dialog = QFileDialog(self, title, self.session.last_folder, kinds)
        dialog.setFileMode(mode)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.resize(760, min(520, self.window().height() - 60))  # clear of the user's keys above
        dialog.filesSelected.connect(self._remember_folder)
        return dialog

    def _remember_folder(self, names: list[str]) -> None:
        self.session.last_folder = str(Path(names[0]).parent)
