"""The Settings tab. It is made from the schema, so a new field or section appears here by itself."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QGridLayout,
    QLineEdit,
    QListWidget,
    QScrollArea,
    QStackedWidget,
    QWidget,
)

from aac_app.profile.choices import CHOICES
from aac_app.profile.settings import SECTIONS
from aac_app.ui.setup.session import Session
from aac_app.ui.setup.widgets import Tab, named, note, row

Editor = tuple[QWidget, Callable[[Any], None]]
"""A widget, and how to show a value in it."""
_UNITS = {"ms": "(ms)", "cm": "(cm)"}


class SettingsTab(Tab):
    title = "Settings"
    introduction = "A change applies at once. The user can change the main ones by gaze, under More, Settings."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._editors: dict[tuple[str, str], Editor] = {}
        sections, pages = named(QListWidget(), "Sections"), QStackedWidget()
        sections.setFixedWidth(160)
        for section in SECTIONS:
            sections.addItem(section.capitalize())
            pages.addWidget(self._page(section))
        sections.currentRowChanged.connect(pages.setCurrentIndex)
        sections.setCurrentRow(0)
        self.body.addLayout(row(sections, pages), 1)

    def refresh(self) -> None:
        settings = self.profile.settings()
        for (section, name), (widget, show) in self._editors.items():
            if not (widget.hasFocus() and isinstance(widget, QLineEdit | QDoubleSpinBox)):
                with QSignalBlocker(widget):
                    show(getattr(getattr(settings, section), name))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Scrolling down the page must not change the settings that pass under the pointer."""
        if event.type() == QEvent.Type.Wheel:
            event.ignore()
            return True
        return False

    def _page(self, section: str) -> QWidget:
        page = QWidget()
        grid = QGridLayout(page)
        grid.setSpacing(12)
        choices = {choice.name: choice for choice in CHOICES if choice.section == section}
        for name, schema in SECTIONS[section].model_json_schema()["properties"].items():
            choice = choices.get(name)
            title = choice.title if choice else " ".join(_UNITS.get(w, w) for w in name.split("_")).capitalize()
            labels = choice.labels if choice else {}
            if not (editor := _editor(schema, labels, partial(self.session.change_setting, section, name, title))):
                continue
            widget = named(editor[0], title)
            widget.setAccessibleDescription(schema.get("description", ""))
            widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            widget.setFixedWidth(220)
            widget.installEventFilter(self)
            self._editors[section, name], line = editor, grid.rowCount()
            for at, part in enumerate((note(title, ""), widget, note(schema.get("description", "")))):
                grid.addWidget(part, line, at)
        grid.setColumnMinimumWidth(0, 170)
        grid.setColumnStretch(2, 1)
        grid.setRowStretch(grid.rowCount(), 1)
        area = named(QScrollArea(widgetResizable=True), f"{section.capitalize()} settings")
        area.setWidget(page)
        return area


def _editor(schema: Mapping[str, Any], labels: Mapping[Any, str], change: Callable[[object], None]) -> Editor | None:
    kind = schema.get("type")
    if kind == "boolean":
        tick = QCheckBox()
        tick.toggled.connect(change)
        return tick, tick.setChecked
    if values := schema.get("enum") or list(labels):
        return _menu({value: labels.get(value, str(value).capitalize()) for value in values}, change)
    if kind in ("integer", "number"):
        number, whole = QDoubleSpinBox(), kind == "integer"
        number.setKeyboardTracking(False)
        number.setDecimals(0 if whole else 2)
        number.setRange(schema.get("minimum", 0), schema.get("maximum", 1_000_000))
        number.setStepType(QDoubleSpinBox.StepType.AdaptiveDecimalStepType)
        number.valueChanged.connect(lambda value: change(round(value) if whole else value))
        return number, number.setValue
    if kind == "string":
        text = QLineEdit()
        text.editingFinished.connect(lambda: change(text.text().strip()))
        return text, text.setText
    return None


def _menu(labels: Mapping[Any, str], change: Callable[[object], None]) -> Editor:
    menu, values = QComboBox(), list(labels)
    menu.addItems(list(labels.values()))
    menu.activated.connect(lambda at: change(values[at]))

    def show(value: object) -> None:
        if value not in values:
            values.append(value)
            menu.addItem(str(value))
        menu.setCurrentIndex(values.index(value))

    return menu, show
