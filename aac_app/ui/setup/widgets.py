"""The pieces that tabs are made of. Each has a name for screen readers, and shows the user's text as plain text."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtWidgets import (
    QBoxLayout,
    QFileDialog,
    QFormLayout,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QLayout,
    QLineEdit,
    QMessageBox,
    QPushButton,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from aac_app.ui.setup.session import Session

T = TypeVar("T")
W = TypeVar("W", bound=QWidget)
Index = QModelIndex | QPersistentModelIndex
Part = QWidget | QLayout | None


class Tab(QWidget):
    """Build the widgets in `__init__`, add them to `body`, and write to the profile through `session.attempt`."""

    title: ClassVar[str]
    introduction: ClassVar[str]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.profile = session, session.profile
        self.setAccessibleName(self.title)
        self.body = QVBoxLayout(self)
        self.body.setContentsMargins(14, 10, 14, 10)
        self.body.addWidget(note(self.introduction))

    def refresh(self) -> None:
        """Show what the profile holds now. Called when the tab is opened, and after each change while it is."""

    def confirm(self, question: str, verb: str, work: Callable[[], str]) -> None:
        box = QMessageBox(QMessageBox.Icon.NoIcon, self.window().windowTitle(), question, parent=self)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.addButton(verb, QMessageBox.ButtonRole.DestructiveRole).clicked.connect(lambda: self.session.attempt(work))
        box.setDefaultButton(box.addButton("Cancel", QMessageBox.ButtonRole.RejectRole))
        box.open()

    def ask_for_file(
        self, title: str, suffixes: Sequence[str], use: Callable[[Path], object], save_as: str = ""
    ) -> None:
        patterns = " ".join(f"*{suffix}" for suffix in suffixes)
        dialog = QFileDialog(self, title, str(Path.home()), f"Files that Sayso can use ({patterns});;All files (*)")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if save_as:
            dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
            dialog.setDefaultSuffix(suffixes[0])
            dialog.selectFile(save_as)
        else:
            dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(lambda name: use(Path(name)))
        dialog.open()


class _Rows(QAbstractTableModel):
    def __init__(self, headings: Sequence[str], cells: Callable[[Any], Sequence[str]], parent: QWidget) -> None:
        super().__init__(parent)
        self.items: Sequence[Any] = []
        self._headings, self._cells = headings, cells

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent and parent.isValid() else len(self.items)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self._headings)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        return self._cells(self.items[index.row()])[index.column()] if role == Qt.ItemDataRole.DisplayRole else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        is_heading = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self._headings[section] if is_heading else None


class Table(QTableView, Generic[T]):
    picked = Signal()

    def __init__(self, name: str, headings: Sequence[str], cells: Callable[[T], Sequence[str]], wide: int = 0) -> None:
        """Column number `wide` takes the spare room."""
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self.setAlternatingRowColors(True)
        self.setAccessibleName(name)
        self._rows = _Rows(headings, cells, self)
        self.setModel(self._rows)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setDefaultSectionSize(190)
        header.setSectionResizeMode(wide, QHeaderView.ResizeMode.Stretch)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)
        self.selectionModel().selectionChanged.connect(self.picked)

    @property
    def items(self) -> Sequence[T]:
        return self._rows.items

    def show_items(self, items: Sequence[T]) -> None:
        """The selection stays unless the items differ."""
        if items != self._rows.items:
            self.clearSelection()
            self._rows.beginResetModel()
            self._rows.items = items
            self._rows.endResetModel()

    def chosen(self) -> list[T]:
        spans = self.selectionModel().selection()
        return [
            item for at in range(spans.count()) for item in self.items[spans.at(at).top() : spans.at(at).bottom() + 1]
        ]


def note(text: str = "", role: str = "muted") -> QLabel:
    label = QLabel(text, wordWrap=True, textFormat=Qt.TextFormat.PlainText)
    label.setProperty("role", role)
    return label


def button(text: str, action: Callable[[], object], *, primary: bool = False) -> QPushButton:
    result = QPushButton(text, autoDefault=True)  # so that Enter presses it
    result.setProperty("role", "primary" if primary else "")
    result.clicked.connect(lambda: action())
    return result


def named(widget: W, name: str) -> W:
    widget.setAccessibleName(name)
    return widget


def text_box(name: str, hint: str = "") -> QLineEdit:
    return named(QLineEdit(placeholderText=hint), name)


def form(*fields: QWidget) -> QFormLayout:
    """Each field is labelled with its accessible name."""
    layout = QFormLayout()
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for field in fields:
        layout.addRow(field.accessibleName(), field)
    return layout


def row(*parts: Part) -> QBoxLayout:
    """None is a gap that stretches."""
    return _filled(QHBoxLayout(), parts)


def column(*parts: Part) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts)


def side_by_side(left: QLayout, right: QLayout) -> QBoxLayout:
    layout = row(left, right)
    layout.setSpacing(18)
    for side, share in (left, 2), (right, 3):
        side.setSpacing(8)
        layout.setStretchFactor(side, share)
    return layout


def _filled(layout: QBoxLayout, parts: Sequence[Part]) -> QBoxLayout:
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout
