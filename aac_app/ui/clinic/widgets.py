"""Pieces that the Clinic window's tabs share."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QHeaderView, QSpinBox, QTableWidget, QTableWidgetItem

from aac_app.clinic.phrases import OWN_SETS
from aac_app.clinic.report.tables import Table
from aac_app.ui.setup.widgets import Tab, named


class SourceBox(QComboBox):
    """One of Sayso's phrase sets, or a file."""

    def __init__(self, tab: Tab, name: str, suffixes: Sequence[str]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        for source in sorted(OWN_SETS, key=lambda source: source != "everyday"):
            self.addItem(f"Sayso's set: {source}", source)
        self.addItem("My own file…")
        self.activated.connect(lambda: self._ask(tab, suffixes))

    def use_file(self, file: Path) -> None:
        self.insertItem(0, file.name, str(file))
        self.setCurrentIndex(0)

    def _ask(self, tab: Tab, suffixes: Sequence[str]) -> None:
        if not self.currentData():
            self.setCurrentIndex(0)
            tab.ask_for_file(self.accessibleName(), suffixes, self.use_file)


class Figures(QTableWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.verticalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.horizontalHeader().setStretchLastSection(True)

    def show_table(self, table: Table) -> None:
        self.setColumnCount(len(table.headings))
        self.setRowCount(len(table.rows))
        self.setHorizontalHeaderLabels(table.headings)
        for row, cells in enumerate(table.rows):
            for column, cell in enumerate(cells):
                self.setItem(row, column, QTableWidgetItem(cell.partition("\n")[0]))


def number_box(name: str, value: int, least: int, most: int) -> QSpinBox:
    return named(QSpinBox(minimum=least, maximum=most, value=value), name)
