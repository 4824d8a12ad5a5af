"""Pieces that the Clinic window's tabs share."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QHeaderView, QSpinBox

from aac_app.clinic.phrases import OWN_SETS
from aac_app.clinic.report import tables
from aac_app.ui.setup.tab import Tab
from aac_app.ui.setup.tables import TableView
from aac_app.ui.setup.widgets import named


class SourceBox(QComboBox):
    """One of Sayso's phrase sets, or a file."""

    def __init__(self, tab: Tab, name: str, suffixes: Sequence[str]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        for source in sorted(OWN_SETS, key=lambda source: source != "everyday"):
            self.addItem(f"Sayso’s set: {source}", source)
        self.addItem("My own file…")
        self.activated.connect(lambda: self._ask(tab, suffixes))

    def use_file(self, file: Path) -> None:
        self.insertItem(0, file.name, str(file))
        self.setCurrentIndex(0)

    def _ask(self, tab: Tab, suffixes: Sequence[str]) -> None:
        if not self.currentData():
            self.setCurrentIndex(0)
            tab.ask_for_file(self.accessibleName(), suffixes, self.use_file)


class Figures(TableView[list[str]]):
    def __init__(self, name: str, hint: str) -> None:
        super().__init__(name, (), lambda cells: [cell.partition("\n")[0] for cell in cells])
        self.hint = hint
        self.setSelectionMode(TableView.SelectionMode.NoSelection)
        self.verticalHeader().setDefaultSectionSize(24)
        self.horizontalHeader().setDefaultSectionSize(85)

    def show_table(self, table: tables.Table) -> None:
        self.show_items(table.rows, table.headings)
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setMinimumSectionSize(85)
        header.setStretchLastSection(True)


def number_box(name: str, value: int, least: int, most: int) -> QSpinBox:
    return named(QSpinBox(minimum=least, maximum=most, value=value), name)
