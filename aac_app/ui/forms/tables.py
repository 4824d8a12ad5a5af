"""Lists with columns."""

from collections.abc import Callable, Mapping, Sequence
from html import escape
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QItemSelectionModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QPushButton, QTableView, QWidget

from aac_app.ui.forms.style import fitted, is_small_screen
from aac_app.ui.forms.widgets import button

T = TypeVar("T")
Index = QModelIndex | QPersistentModelIndex
_LONGEST_TIP = 2000
_SMALL_ROW = 20


class Rows(QAbstractTableModel):
    def __init__(self, headings: Sequence[str], cells: Callable[[Any], Sequence[str]], parent: QWidget) -> None:
        super().__init__(parent)
        self.items: Sequence[Any] = []
        self.headings, self._cells = headings, cells

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent and parent.isValid() else len(self.items)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.headings)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        text = self._cells(self.items[index.row()])[index.column()]
        if role == Qt.ItemDataRole.DisplayRole:
            return text
        return f"<p>{escape(text[:_LONGEST_TIP])}</p>" if text else None  # a tool tip reads tags as markup

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        is_heading = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self.headings[section] if is_heading else None


class TableView(QTableView, Generic[T]):
    picked = Signal()
    hint = ""
    """Shown while it is empty."""
    row_height = 30

    def __init__(
        self,
        name: str,
        headings: Sequence[str],
        cells: Callable[[T], Sequence[str]],
        wide: int = 0,
        *,
        widths: Mapping[int, int] | None = None,
        single: bool = False,
        rows: type[Rows] = Rows,
    ) -> None:
        """Column number `wide` takes the spare room. With `single`, only one row can be selected."""
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self.setAlternatingRowColors(True)
        self.setAccessibleName(name)
        self._rows = rows(headings, cells, self)
        self.setModel(self._rows)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        if single:
            self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(_SMALL_ROW)
        self.verticalHeader().setDefaultSectionSize(_SMALL_ROW if is_small_screen(self) else self.row_height)
        header = self.horizontalHeader()
        header.setDefaultSectionSize(fitted(self, 190))
        for column, width in (widths or {}).items():
            self.setColumnWidth(column, width)
        if headings:
            header.setSectionResizeMode(wide, QHeaderView.ResizeMode.Stretch)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)
        # With the table's own selection, each heading would ask every row whether it is selected, at every paint.
        header.setSelectionModel(QItemSelectionModel(self._rows, self))
        self.selectionModel().selectionChanged.connect(self.picked)

    @property
    def items(self) -> Sequence[T]:
        return self._rows.items

    def show_items(self, items: Sequence[T], headings: Sequence[str] | None = None) -> None:
        """The selection stays unless the items differ."""
        headings = self._rows.headings if headings is None else headings
        if (items, headings) != (self._rows.items, self._rows.headings):
            self.clearSelection()
            self._rows.beginResetModel()
            self._rows.items, self._rows.headings = items, headings
            self._rows.endResetModel()
        self.viewport().update()

    def update_items(self, items: Sequence[T], identity: Callable[[T], object]) -> None:
        """One selected item stays selected, even if it has changed or moved."""
        chosen = self.chosen()
        self.show_items(items)
        if len(chosen) == 1 and not self.chosen():
            for at, item in enumerate(items):
                if identity(item) == identity(chosen[0]):
                    self.selectRow(at)

    def chosen_rows(self) -> list[int]:
        selection = self.selectionModel().selection()
        spans = map(selection.at, range(selection.count()))
        return sorted({at for span in spans for at in range(span.top(), span.bottom() + 1)})

    def chosen(self) -> list[T]:
        return [self.items[at] for at in self.chosen_rows()]

    def button(self, text: str, action: Callable[[], object]) -> QPushButton:
        """One that works only while something is selected."""
        result = button(text, action)
        result.setEnabled(False)
        self.picked.connect(lambda: result.setEnabled(self.selectionModel().hasSelection()))
        return result

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.items:
            with QPainter(self.viewport()) as painter:
                painter.setPen(self.palette().placeholderText().color())
                area = self.viewport().rect().adjusted(16, 0, -16, 0)
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.hint)
