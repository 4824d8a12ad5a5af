"""The preview of an import: a table in which each row can be left out or changed."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractItemModel, Qt, QTimer, Signal
from PySide6.QtWidgets import QComboBox, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from aac_app.caregiver import preview
from aac_app.caregiver.preview import KIND_NAMES, Field
from aac_app.profile.importing.items import Item
from aac_app.profile.schema import ProfileError
from aac_app.ui.forms.style import fitted
from aac_app.ui.forms.tables import Index, Rows, TableView

HEADINGS = ("Becomes", "Text", "Page or person", "Sounds like", "Note", "From")
_WIDTHS = {0: 120, 2: 140, 3: 104, 4: 230, 5: 120}
_LEAST_HEIGHT = 130
"""Where there is less room, the tab scrolls: one row at a time could not be checked."""
_FIELDS: dict[int, Field] = {1: "text", 2: "place", 3: "pronunciation"}
Role = Qt.ItemDataRole


def _cells(item: Item) -> Sequence[str]:
    place = preview.place_of(item) or ("Anyone" if item.kind == "writing" and not item.is_unsettled else "")
    return KIND_NAMES[item.kind], item.text, place, item.pronunciation, preview.note_on(item), item.source


class _EditableRows(Rows):
    edited = Signal()
    refused = Signal(str)
    kind_chosen = Signal(object, str)

    def flags(self, index: Index) -> Qt.ItemFlag:
        item, flags = self.items[index.row()], super().flags(index)
        if index.column() == 0:
            flags |= Qt.ItemFlag.ItemIsUserCheckable
            is_editable = len(preview.kinds_for(item)) > 1
        else:
            is_editable = index.column() in _FIELDS and preview.can_edit(item, _FIELDS[index.column()])
        return flags | Qt.ItemFlag.ItemIsEditable if is_editable else flags

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        item = self.items[index.row()]
        if role == Role.CheckStateRole and index.column() == 0:
            return Qt.CheckState.Checked if item.wanted else Qt.CheckState.Unchecked
        if role == Role.EditRole and index.column() == 2:
            return preview.place_of(item)
        if role == Role.UserRole:
            return item
        return super().data(index, Role.DisplayRole if role == Role.EditRole else role)

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        item = self.items[index.row()]
        if role == Role.CheckStateRole:
            item.wanted = Qt.CheckState(value) == Qt.CheckState.Checked
        elif index.column() == 0:
            self.kind_chosen.emit(item, value)
            return True
        elif value != self.data(index, Role.EditRole):
            try:
                preview.edit(item, _FIELDS[index.column()], value)
            except ProfileError as error:
                self.refused.emit(str(error))
                return False
        self.edited.emit()
        return True


class _KindMenu(QStyledItemDelegate):
    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        menu, item = QComboBox(parent), index.data(Role.UserRole)
        menu.setAccessibleName(HEADINGS[0])
        for kind in preview.kinds_for(item):
            menu.addItem(KIND_NAMES[kind], kind)
        menu.activated.connect(lambda: self.commitData.emit(menu))
        menu.activated.connect(lambda: self.closeEditor.emit(menu))
        QTimer.singleShot(0, menu, menu.showPopup)
        return menu

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, QComboBox) and editor.currentData() != index.data(Role.UserRole).kind:
            model.setData(index, editor.currentData())


class PreviewTable(TableView[Item]):
    def __init__(self) -> None:
        super().__init__("Preview", HEADINGS, _cells, wide=1, rows=_EditableRows)
        rows = self.model()
        assert isinstance(rows, _EditableRows)
        self.edited, self.refused, self.kind_chosen = rows.edited, rows.refused, rows.kind_chosen
        self.setItemDelegateForColumn(0, _KindMenu(self))
        triggers = TableView.EditTrigger
        self.setEditTriggers(triggers.DoubleClicked | triggers.SelectedClicked | triggers.EditKeyPressed)
        self.setMinimumHeight(fitted(self, _LEAST_HEIGHT))
        for column, width in _WIDTHS.items():
            self.setColumnWidth(column, fitted(self, width))
