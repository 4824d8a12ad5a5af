"""Cutting one long recording into banked messages: the button, and the list in which the pieces are checked."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QPushButton

from aac_app.audio.sound_files import SUFFIXES, read_whole
from aac_app.audio.turns import RATE
from aac_app.caregiver import cutting
from aac_app.speech.measures.messages import Cut, Piece, Pieces
from aac_app.speech.measures.results import LONGEST_SECONDS
from aac_app.ui.forms.measuring import Measuring
from aac_app.ui.forms.tab import Tab
from aac_app.ui.forms.widgets import button, column, named, note, row
from aac_app.voice import banking


class CutButton(QPushButton):
    def __init__(self, tab: Tab) -> None:
        super().__init__("Cut a long recording…", autoDefault=True)
        self._tab, self._measuring = tab, Measuring(tab.session, self)
        self._measuring.answered.connect(self._show)
        self._measuring.ended.connect(lambda: self.setEnabled(True))
        self.clicked.connect(lambda: tab.ask_for_file("Choose the long recording", SUFFIXES, self._ask_for_list))

    def _ask_for_list(self, recording: Path) -> None:
        self._tab.with_file(
            "Choose the list of phrases that was read", cutting.LIST_SUFFIXES, partial(self._cut, recording)
        )

    def _cut(self, recording: Path, listing: Path) -> str:
        self._file = recording
        phrases = cutting.read_phrases(listing)
        request = Cut(read_whole(recording, RATE, LONGEST_SECONDS), phrases)
        self.setEnabled(False)
        return self._measuring.start(request, "Finding the phrases. A long recording takes a few minutes.")

    def _show(self, found: Pieces) -> None:
        self._tab.session.attempt(lambda: PiecesDialog(self._tab, self._file, found.pieces).open())


class PiecesDialog(QDialog):
    def __init__(self, tab: Tab, file: Path, pieces: Sequence[Piece]) -> None:
        self._sound = read_whole(file, banking.RATE, LONGEST_SECONDS)  # first, as it may fail
        super().__init__(tab)
        self.setWindowTitle("Check the pieces")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(760, min(520, tab.window().height() - 60))
        self._session, self._file, self._pieces = tab.session, file, pieces
        self._list = named(QListWidget(), "Pieces")
        for piece in pieces:
            item = QListWidgetItem(f"{piece.phrase}   ({piece.doubt})" if piece.doubt else piece.phrase, self._list)
            if piece.span:
                item.setCheckState(Qt.CheckState.Unchecked if piece.doubt else Qt.CheckState.Checked)
            else:
                item.setFlags(Qt.ItemFlag.NoItemFlags)
        self._list.itemActivated.connect(self._hear)
        clear = sum(not piece.doubt for piece in pieces)
        advice = "Listen to the others, and tick those that say the phrase." if clear < len(pieces) else ""
        add = button("Add the ticked ones", self._add, primary=True)
        buttons = row(button("Hear it", self._hear), None, add, button("Cancel", self.reject))
        self.setLayout(
            column(note(f"{clear} of {len(pieces)} phrases were clearly heard. {advice}"), self._list, buttons)
        )

    def _hear(self) -> None:
        if self._list.currentItem() and (span := self._pieces[self._list.currentRow()].span):
            self._session.play_sound(self._sound.between(*span).encode())

    def _add(self) -> None:
        states = (self._list.item(at).checkState() for at in range(len(self._pieces)))
        ticked = [piece for piece, state in zip(self._pieces, states, strict=True) if state == Qt.CheckState.Checked]
        keep = partial(
            cutting.keep_all, self._session.profile, self._file, self._sound, ticked, banking.import_recording
        )
        if self._session.attempt(keep):
            self.accept()
