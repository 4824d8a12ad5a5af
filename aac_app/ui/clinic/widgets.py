"""Pieces that the Clinic window's tabs share."""

import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QHeaderView, QWidget

from aac_app.clinic import Paper
from aac_app.clinic.clients import require_name
from aac_app.clinic.phrases import OWN_SETS
from aac_app.clinic.report import tables
from aac_app.profile import owner
from aac_app.profile.store import Profile
from aac_app.ui.clinic.pdf import local_paper
from aac_app.ui.forms.style import fitted
from aac_app.ui.forms.tab import Tab
from aac_app.ui.forms.tables import TableView
from aac_app.ui.forms.widgets import Menu, NumberBox

NARROWEST_COLUMN = 80


class AskingTab(Tab):
    """One from which something is asked of the client."""

    asked = Signal()

    def ask(self, request: Callable[[], str]) -> None:
        if self.session.attempt(request):
            self.asked.emit()


class PaperMenu(Menu):
    def __init__(self) -> None:
        super().__init__("Paper")
        self.show_options({paper: paper.capitalize() for paper in Paper}, local_paper())

    @property
    def paper(self) -> Paper:
        return Paper(self.value_at(self.currentIndex()))


def dated(what: str, suffix: str) -> str:
    return f"{what} {time.strftime('%Y-%m-%d')}{suffix}"


def file_name(profile: Profile, what: str, suffix: str) -> str:
    return owner.file_name(profile, dated(what, suffix))


def has_name(tab: Tab) -> bool:
    """If not, the window says so, before the therapist has chosen where to save."""

    def check() -> str:
        require_name(tab.profile)
        return ""

    return tab.session.attempt(check)


def in_columns(count: int, widgets: Iterable[QWidget]) -> QGridLayout:
    grid = QGridLayout()
    for at, widget in enumerate(widgets):
        grid.addWidget(widget, *divmod(at, count))
    return grid


class SourceBox(QComboBox):
    """One of Sayso's phrase sets, or a file."""

    def __init__(self, tab: Tab, name: str, suffixes: Sequence[str], first: str = "everyday") -> None:
        super().__init__()
        self.setAccessibleName(name)
        for source in sorted(OWN_SETS, key=lambda source: source != first):
            self.addItem(f"Sayso’s {source} phrases", source)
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
    """A report's table, without its intervals."""

    row_height = 24

    def __init__(self, name: str, hint: str) -> None:
        super().__init__(name, (), lambda cells: [cell.partition("\n")[0] for cell in cells])
        self.hint = hint
        self.setSelectionMode(TableView.SelectionMode.NoSelection)
        self.horizontalHeader().setDefaultSectionSize(fitted(self, NARROWEST_COLUMN))

    def show_table(self, table: tables.Table) -> None:
        self.show_items(table.rows, table.headings)
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setMinimumSectionSize(fitted(self, NARROWEST_COLUMN))
        header.setStretchLastSection(True)


class CountBox(NumberBox):
    def __init__(self, tab: Tab, name: str, value: int, least: int, most: int) -> None:
        super().__init__(lambda reason: tab.session.report_problem(f"{name} was not changed: {reason}."))
        self.setAccessibleName(name)
        self.setDecimals(0)
        self.setRange(least, most)
        self.setValue(value)

    @property
    def count(self) -> int:
        return round(self.value())
