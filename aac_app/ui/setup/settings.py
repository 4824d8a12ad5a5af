"""The Settings tab."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QGridLayout, QLineEdit, QListWidget, QStackedWidget, QWidget

from aac_app.settings.description import Setting
from aac_app.settings.schema import SECTIONS, all_settings
from aac_app.ui.forms.style import fitted
from aac_app.ui.forms.tab import Tab
from aac_app.ui.forms.widgets import Menu, NumberBox, named, note, row, scrolling
from aac_app.ui.forms.workspace import Workspace

Field = tuple[QWidget, Callable[[Any], None]]
"""A widget, and how to show a value in it."""


class SettingsTab(Tab):
    title = "Settings"
    introduction = "A change applies at once. The user can change the main ones by gaze, under More, Settings."

    def __init__(self, session: Workspace) -> None:
        super().__init__(session)
        self._editors: list[tuple[Setting, Field]] = []
        sections, pages = named(QListWidget(), "Sections"), QStackedWidget()
        sections.setFixedWidth(fitted(self, 120))
        for section in SECTIONS:
            sections.addItem(section.capitalize())
            pages.addWidget(self._page(section))
        sections.currentRowChanged.connect(pages.setCurrentIndex)
        sections.setCurrentRow(0)
        self.body.addLayout(row(sections, pages), 1)

    def refresh(self) -> None:
        settings = self.session.settings.current
        for setting, (widget, show) in self._editors:
            if not (widget.hasFocus() and isinstance(widget, QLineEdit | QDoubleSpinBox)):
                with QSignalBlocker(widget):
                    show(setting.value(settings))

    def _page(self, section: str) -> QWidget:
        page = QWidget()
        grid = QGridLayout(page)
        grid.setSpacing(12)
        grid.setContentsMargins(12, 0, 12, 0)
        settings = [setting for setting in all_settings().values() if setting.section == section]
        for setting in (setting for setting in settings if setting.key):
            self._add_row(grid, setting)
        if others := [setting for setting in settings if not setting.key]:
            grid.addWidget(note("Less often needed", "heading"), grid.rowCount(), 0, 1, 3)
        for setting in others:
            self._add_row(grid, setting)
        grid.setColumnMinimumWidth(0, fitted(self, 150))
        grid.setColumnStretch(2, 1)
        grid.setRowStretch(grid.rowCount(), 1)
        return named(scrolling(page), f"{section.capitalize()} settings")

    def _refuse(self, setting: Setting, reason: str) -> None:
        self.session.report_problem(f"{setting.title} was not changed: {reason}.")

    def _add_row(self, grid: QGridLayout, setting: Setting) -> None:
        editor = _editor(setting, partial(self.session.change_setting, setting), partial(self._refuse, setting))
        widget, line, help = named(editor[0], setting.title), grid.rowCount(), setting.help.replace("`", "")
        widget.setAccessibleDescription(help)
        widget.setFixedWidth(fitted(self, 220))
        self._editors.append((setting, editor))
        for at, part in enumerate((note(setting.title, ""), widget, note(help))):
            grid.addWidget(part, line, at)
        grid.setRowMinimumHeight(line, 28)


def _editor(setting: Setting, change: Callable[[object], None], refuse: Callable[[str], None]) -> Field:
    if setting.kind is bool:
        tick = QCheckBox()
        tick.toggled.connect(change)
        return tick, tick.setChecked
    if setting.menu:
        menu = Menu(setting.title)
        menu.activated.connect(lambda at: change(menu.value_at(at)))
        return menu, partial(menu.show_options, setting.menu)
    if setting.limits:
        number, whole = NumberBox(refuse), setting.kind is int
        number.setKeyboardTracking(False)
        number.setDecimals(0 if whole else 2)
        number.setRange(*setting.limits)
        number.setStepType(QDoubleSpinBox.StepType.AdaptiveDecimalStepType)
        number.valueChanged.connect(lambda value: change(round(value) if whole else value))
        return number, number.setValue
    text = QLineEdit()
    text.editingFinished.connect(lambda: change(text.text().strip()))
    return text, text.setText
