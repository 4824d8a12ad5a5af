"""The pieces that tabs are made of. Each has a name for screen readers, and shows the user's text as plain text."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QValidator, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from aac_app.profile.partners import Partner

W = TypeVar("W", bound=QWidget)
LayoutItem = QWidget | QLayout | None


def note(text: str = "", role: str = "muted", *, wraps: bool = True) -> QLabel:
    label = QLabel(text, wordWrap=wraps, textFormat=Qt.TextFormat.PlainText)
    label.setProperty("role", role)
    return label


def show_as(label: QLabel, text: str, role: str) -> None:
    label.setText(text)
    if label.property("role") != role:
        label.setProperty("role", role)
        label.style().polish(label)


def button(text: str, action: Callable[[], object], *, primary: bool = False) -> QPushButton:
    result = QPushButton(text, autoDefault=True)  # so that Enter presses it
    result.setProperty("role", "primary" if primary else "")
    result.clicked.connect(lambda: action())
    return result


def popup(below: QWidget, actions: Iterable[tuple[str, Callable[[], object]]]) -> None:
    """A menu under a button. Each action is a label, which is shown as plain text, and what it does."""
    menu = QMenu(below)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for label, action in actions:
        menu.addAction(label.replace("&", "&&"), action)
    menu.popup(below.mapToGlobal(below.rect().bottomLeft()))


def named(widget: W, name: str) -> W:
    widget.setAccessibleName(name)
    return widget


def text_box(name: str, hint: str = "") -> QLineEdit:
    return named(QLineEdit(placeholderText=hint), name)


def form(*fields: QWidget) -> QFormLayout:
    """Each field is labelled with its accessible name."""
    layout = QFormLayout()
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    layout.setVerticalSpacing(4)
    for field in fields:
        layout.addRow(field.accessibleName(), field)
    return layout


def labelled(field: QWidget) -> QBoxLayout:
    """For a field in a row of buttons."""
    label = QLabel(field.accessibleName())
    label.setBuddy(field)
    return row(label, field)


def explained(*actions: tuple[QPushButton, str]) -> QGridLayout:
    """A column of buttons, each with a line beside it."""
    grid = QGridLayout()
    grid.setHorizontalSpacing(14)
    grid.setVerticalSpacing(4)
    grid.setColumnStretch(1, 1)
    for at, (press, explanation) in enumerate(actions):
        grid.addWidget(press, at, 0)
        grid.addWidget(note(explanation, ""), at, 1)
    return grid


def scrolling(page: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(page)
    return area


def row(*parts: LayoutItem) -> QBoxLayout:
    """None is a gap that stretches."""
    return _filled(QHBoxLayout(), parts)


def column(*parts: LayoutItem) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts)


def without_margins(layout: QLayout) -> QLayout:
    """For a widget that is only a group of others."""
    layout.setContentsMargins(0, 0, 0, 0)
    return layout


def side_by_side(left: QLayout, right: QLayout, shares: tuple[int, int] = (2, 3)) -> QBoxLayout:
    layout = row(left, right)
    layout.setSpacing(18)
    for side, share in zip((left, right), shares, strict=True):
        side.setSpacing(8)
        layout.setStretchFactor(side, share)
    return layout


def _filled(layout: QBoxLayout, parts: Sequence[LayoutItem]) -> QBoxLayout:
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


class NumberBox(QDoubleSpinBox):
    """It takes a decimal comma or point. Qt's own drops the keys that it dislikes, and so misreads 62,5."""

    def __init__(self, refuse: Callable[[str], object]) -> None:
        """`refuse` is told why what was typed is no value. The earlier one then stays."""
        super().__init__()
        self._refuse = refuse
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # as for Menu

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        is_valid = self._typed(text) is not None
        return QValidator.State.Acceptable if is_valid else QValidator.State.Intermediate, text, position

    def valueFromText(self, text: str) -> float:
        return self.value() if (value := self._typed(text)) is None else value

    def fixup(self, text: str) -> str:
        kind = f"a number with up to {self.decimals()} decimals" if self.decimals() else "a whole number"
        self._refuse(f"“{text}” is not {kind} from {self.minimum():g} to {self.maximum():g}")
        return text

    def _typed(self, text: str) -> float | None:
        text = text.strip()
        if not self.decimals() and re.fullmatch(r"[1-9]\d{0,2}(?:[,. ]\d{3})+", text):
            text = re.sub(r"\D", "", text)
        if not re.fullmatch(r"-?(?:\d+[.,]?\d*|[.,]\d+)", text):
            return None
        value = float(text.replace(",", "."))
        return value if self.minimum() <= value <= self.maximum() and round(value, self.decimals()) == value else None


class Menu(QComboBox):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._options: dict[Any, str] = {}

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling down a page must not change the settings that pass under the pointer."""
        event.ignore()

    def show_options(self, options: Mapping[Any, str], value: Any) -> None:
        """A value that is not among the options is added, such as a speaker that is unplugged."""
        options = {**options, value: options.get(value, str(value))}
        if options != self._options:
            self._options = options
            self.clear()
            self.addItems(list(options.values()))
        self.setCurrentIndex(list(self._options).index(value))

    def value_at(self, at: int) -> Any:
        return list(self._options)[at]


class PartnerMenu(Menu):
    def __init__(self, name: str, nobody: str) -> None:
        super().__init__(name)
        self.setMinimumWidth(140)
        self._nobody = nobody
        self.show_partners([], None)

    @property
    def partner(self) -> Partner | None:
        chosen: Partner | None = self.value_at(self.currentIndex())
        return chosen

    @property
    def partner_id(self) -> int | None:
        return self.partner.id if self.partner else None

    def show_partners(self, partners: Sequence[Partner], chosen_id: int | None) -> None:
        chosen = next((partner for partner in partners if partner.id == chosen_id), None)
        self.show_options({None: self._nobody, **{partner: partner.name for partner in partners}}, chosen)
