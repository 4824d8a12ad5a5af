"""A list whose rows can be dragged. It only says where they were dropped: its tab makes the change."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QMimeData, QPoint, QRect, Qt, Signal
from PySide6.QtGui import (
    QDrag,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QPushButton

from aac_app.ui.forms.tables import Index, Rows, T, TableView
from aac_app.ui.forms.widgets import named

MIME = "application/x-sayso-rows"
_STEPS = {Qt.Key.Key_Up.value: -1, Qt.Key.Key_Down.value: 1}


class _DraggableRows(Rows):
    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsDragEnabled


class DragList(TableView[T], Generic[T]):
    row_height = 26
    moved = Signal(int)
    """The selected rows are to start at this place."""
    dropped_on = Signal(int)
    """The selected rows of the list that this one `takes` were dropped on this row."""

    def __init__(
        self, name: str, headings: Sequence[str], cells: Callable[[T], Sequence[str]], takes: str = ""
    ) -> None:
        super().__init__(name, headings, cells, rows=_DraggableRows)
        self._takes, self._mark = takes, QRect()
        self.horizontalHeader().hide()
        self.setDragEnabled(True)
        self.setAcceptDrops(True)

    def select_rows(self, numbers: list[int]) -> None:
        if numbers == self.chosen_rows():
            return
        selection, model, flags = QItemSelection(), self.model(), QItemSelectionModel.SelectionFlag
        for at in numbers:
            selection.select(model.index(at, 0), model.index(at, model.columnCount() - 1))
        self.selectionModel().select(selection, flags.ClearAndSelect)
        if numbers:
            self.selectionModel().setCurrentIndex(model.index(numbers[0], 0), flags.NoUpdate)
            self.scrollTo(self.currentIndex())

    def arrows(self, what: str) -> list[QPushButton]:
        """Up and Down, for those who do not drag."""
        arrows = [self.button(label, partial(self._step, steps)) for label, steps in (("Up", -1), ("Down", 1))]
        for arrow in arrows:
            named(arrow, f"Move the {what} {arrow.text().lower()}").setToolTip(f"Alt+{arrow.text()}")
        return arrows

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.AltModifier and event.key() in _STEPS:
            self._step(_STEPS[event.key()])
        else:
            super().keyPressEvent(event)

    def drag_content(self) -> QMimeData:
        content = QMimeData()
        content.setData(MIME, self.accessibleName().encode())
        return content

    def startDrag(self, actions: Qt.DropAction) -> None:
        drag = QDrag(self)
        drag.setMimeData(self.drag_content())
        drag.setPixmap(self.viewport().grab(self.visualRect(self.currentIndex().siblingAtColumn(0))))
        drag.setHotSpot(QPoint(-14, -6))
        drag.exec(Qt.DropAction.MoveAction)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """Files are left to the window."""
        event.setAccepted(bool(_source(event)) and _source(event) in (self.accessibleName(), self._takes))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)  # which scrolls near the edges
        is_own = _source(event) == self.accessibleName()
        y = round(event.position().y())
        at = self._gap_at(y) if is_own else self.rowAt(y)
        width, height = self.viewport().width(), self.verticalHeader().defaultSectionSize()
        top = self.rowViewportPosition(0) + at * height
        self._show_mark(QRect(1, top, width - 2, 1 if is_own else height) if at >= 0 else QRect())
        event.setDropAction(Qt.DropAction.MoveAction)
        event.setAccepted(at >= 0)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        super().dragLeaveEvent(event)
        self._show_mark(QRect())

    def dropEvent(self, event: QDropEvent) -> None:
        self.dragLeaveEvent(QDragLeaveEvent())
        event.accept()
        y = round(event.position().y())
        if _source(event) == self.accessibleName():
            gap = self._gap_at(y)
            self.moved.emit(gap - sum(at < gap for at in self.chosen_rows()))
        elif self.rowAt(y) >= 0:
            self.dropped_on.emit(self.rowAt(y))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._mark.isValid():
            with QPainter(self.viewport()) as painter:
                painter.setPen(QPen(self.palette().text().color(), 2))
                painter.drawRect(self._mark)

    def _step(self, steps: int) -> None:
        if rows := self.chosen_rows():
            self.moved.emit(rows[0] + steps)

    def _gap_at(self, y: int) -> int:
        """The number of rows above the nearest gap."""
        at = self.rowAt(y + self.verticalHeader().defaultSectionSize() // 2)
        return len(self.items) if at < 0 else at

    def _show_mark(self, mark: QRect) -> None:
        self._mark = mark
        self.viewport().update()


def _source(event: QDropEvent) -> str:
    return bytes(event.mimeData().data(MIME).data()).decode(errors="replace")
