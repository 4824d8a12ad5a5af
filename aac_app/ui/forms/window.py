"""A window of tabs, with its theme and the line that says how things went."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QCloseEvent
from PySide6.QtWidgets import QLayout, QTabWidget, QVBoxLayout, QWidget

from aac_app.profile.schema import ProfileError
from aac_app.profile.store import Profile
from aac_app.ui.forms.style import apply_theme
from aac_app.ui.forms.tab import Tab
from aac_app.ui.forms.widgets import button, named, note, row, scrolling, show_as
from aac_app.ui.forms.workspace import Workspace
from aac_app.ui.theme import THEMES

LONGEST_REPORT = 400


class TabbedWindow(QWidget):
    """A window for mouse and keyboard, beside the gaze keyboard."""

    def __init__(self, profile: Profile, name: str) -> None:
        super().__init__()
        self.setWindowTitle(f"Sayso {name.lower()}")
        self.session = Workspace(profile, self)
        self.tabs = named(QTabWidget(), name)
        self.tabs.tabBar().setAccessibleName(f"{name} pages")

    def lay_out(self, tabs: Sequence[Tab], footer: QLayout | None = None, side: QWidget | None = None) -> None:
        self._pages = tabs
        for tab in tabs:
            self.tabs.addTab(scrolling(tab), tab.title)
        self.tabs.setCornerWidget(close := button("Close", self._close_or_ask))
        close.setObjectName("close")
        self._status = named(note(), "Status")
        self._status.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._status.setMinimumHeight(20)  # so that nothing moves when it speaks up
        layout = QVBoxLayout()
        whole = row(side, layout) if side else layout
        whole.setContentsMargins(10, 6, 10, 6)
        whole.setSpacing(10)
        self.setLayout(whole)
        layout.setSpacing(4)
        layout.addWidget(self.tabs, 1)
        layout.addWidget(self._status)
        if footer:
            layout.addLayout(footer)
        self.session.reported.connect(self._report)
        self.session.changed.connect(self._refresh)
        self.tabs.currentChanged.connect(self._status.clear)
        self.tabs.currentChanged.connect(self._refresh)
        self.session.settings.follow(lambda settings: settings.display.theme, self._apply_theme)
        self._apply_theme(self.session.settings.current.display.theme)
        self._refresh()

    def closeEvent(self, event: QCloseEvent) -> None:
        """Only a person is asked about unsaved work: when the program itself is ending, nobody may be there."""
        if event.spontaneous() and self._ask_about_unfinished():
            event.ignore()
            return
        if focused := self.focusWidget():
            focused.clearFocus()  # which saves a box that is still being typed in
        self.session.close()

    def _close_or_ask(self) -> None:
        if not self._ask_about_unfinished():
            self.close()

    def _ask_about_unfinished(self) -> bool:
        """False if there is nothing to ask about."""
        for at, tab in enumerate(self._pages):
            if unfinished := tab.unfinished():
                self.tabs.setCurrentIndex(at)
                tab.ask_first(unfinished, "Close anyway", self.close, refusal="Go back")
                return True
        return False

    def _apply_theme(self, name: str) -> None:
        apply_theme(self, THEMES[name])

    def _refresh(self) -> None:
        try:
            self._pages[self.tabs.currentIndex()].refresh()
        except ProfileError as error:
            self._report(str(error), True)

    def _report(self, line: str, is_problem: bool) -> None:
        shown = line if len(line) <= LONGEST_REPORT else f"{line[:LONGEST_REPORT]}…"
        show_as(self._status, shown, "problem" if is_problem else "done")
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self._status, line))
