"""The set-up window: its tabs, the line that says how things went, and the Try it box."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QCloseEvent, QColor, QPalette
from PySide6.QtWidgets import QGridLayout, QTabWidget, QVBoxLayout, QWidget

from aac_app.profile.schema import ProfileError
from aac_app.profile.store import Profile
from aac_app.ui.setup.entries import PhrasesTab, ShortcutsTab, WordsTab
from aac_app.ui.setup.files import BackupTab, DocumentsTab, ImportTab
from aac_app.ui.setup.history import HistoryTab
from aac_app.ui.setup.people import PeopleTab
from aac_app.ui.setup.recordings import RecordingsTab
from aac_app.ui.setup.session import Session
from aac_app.ui.setup.settings import SettingsTab
from aac_app.ui.setup.texts import TextsTab
from aac_app.ui.setup.try_it import TryIt
from aac_app.ui.setup.voice import VoiceTab
from aac_app.ui.setup.widgets import Tab, button, named, note, row
from aac_app.ui.theme import THEMES, font

TABS: tuple[type[Tab], ...] = (
    WordsTab,
    PeopleTab,
    PhrasesTab,
    ShortcutsTab,
    VoiceTab,
    RecordingsTab,
    TextsTab,
    DocumentsTab,
    ImportTab,
    HistoryTab,
    BackupTab,
    SettingsTab,
)
STEPS = (
    (WordsTab, "Add names", "Family, carers, pets, places and medicines. These help the most."),
    (PeopleTab, "Add people", "Who the user talks with, and a few facts about each."),
    (PhrasesTab, "Add phrases", "Their own sayings and daily requests. A starter set is already there."),
    (VoiceTab, "Choose a voice", "Hear each one, and pick the speaker."),
    (ImportTab, "Import a list", "If you have a spreadsheet, or files from another speech app."),
    (BackupTab, "Save a backup", "One file, to keep somewhere safe."),
)
THEME = THEMES["light"]
LONGEST_REPORT = 400
STYLE = f"""
QLabel[role="muted"] {{ color: {THEME.muted}; }}
QLabel[role="problem"] {{ color: {THEME.alarm}; }}
QLabel[role="done"] {{ color: {THEME.speak}; }}
QPushButton {{ padding: 6px 16px; border: 2px solid {THEME.background}; border-radius: 6px; background: white; }}
QPushButton[role="primary"] {{ background: {THEME.accent}; border-color: {THEME.accent}; color: white; }}
QPushButton:hover {{ border-color: {THEME.muted}; }}
QPushButton:focus {{ border-color: {THEME.text}; }}
QPushButton:disabled {{ color: #8a94a1; background: {THEME.command}; }}
QLineEdit {{ padding: 4px; }}
QListWidget::item {{ padding: 6px; }}
QTabWidget::pane {{ background: {THEME.panel}; border: 1px solid {THEME.background}; border-radius: 6px; }}
QTabBar::tab {{ padding: 7px 10px; background: transparent; border-bottom: 3px solid transparent; }}
QTabBar::tab:selected {{ color: {THEME.accent}; border-color: {THEME.accent}; }}
QTabBar::tab:hover, QTabBar::tab:focus {{ background: {THEME.word}; }}
"""


class StartTab(Tab):
    title = "Start"
    introduction = (
        "Ten minutes here makes Sayso sound like its user. Everything is saved as you go, works at once, "
        "and stays on this computer."
    )

    def __init__(self, session: Session, tabs: QTabWidget) -> None:
        super().__init__(session)
        steps = QGridLayout()
        steps.setHorizontalSpacing(10)
        steps.setVerticalSpacing(4)
        steps.setColumnStretch(1, 1)
        for at, (tab, label, why) in enumerate(STEPS):
            steps.addWidget(button(label, partial(tabs.setCurrentIndex, TABS.index(tab) + 1), primary=at == 0), at, 0)
            steps.addWidget(note(why, ""), at, 1)
        self.body.addLayout(steps)
        self.body.addStretch()


class TabbedWindow(QWidget):
    """A window for mouse and keyboard, beside the gaze keyboard."""

    def __init__(self, profile: Profile, name: str) -> None:
        super().__init__()
        self.setWindowTitle(f"Sayso {name.lower()}")
        self.setStyleSheet(f"QWidget {{ font-family: '{font(15).family()}'; font-size: 15px; }}{STYLE}")
        self.session = Session(profile, self)
        self.tabs = named(QTabWidget(), name)
        self.tabs.tabBar().setAccessibleName(f"{name} pages")

    def lay_out(self, tabs: Sequence[Tab], footer: QWidget | None = None) -> None:
        for tab in tabs:
            self.tabs.addTab(tab, tab.title)
        self._status = named(note(), "Status")
        self._status.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        layout = QVBoxLayout(self)
        layout.addWidget(self.tabs, 1)
        layout.addWidget(self._status)
        layout.addLayout(bottom := row(footer, button("Close", self.close)))
        bottom.setStretch(0, 1)
        self.session.reported.connect(self._report)
        self.session.changed.connect(self._refresh)
        self.tabs.currentChanged.connect(self._status.clear)
        self.tabs.currentChanged.connect(self._refresh)
        self._refresh()

    def closeEvent(self, event: QCloseEvent) -> None:
        if focused := self.focusWidget():
            focused.clearFocus()  # which saves a box that is still being typed in
        self.session.close()

    def _refresh(self) -> None:
        if isinstance(tab := self.tabs.currentWidget(), Tab):
            try:
                tab.refresh()
            except ProfileError as error:
                self._report(str(error), True)

    def _report(self, line: str, is_problem: bool) -> None:
        self._status.setText(line if len(line) <= LONGEST_REPORT else f"{line[:LONGEST_REPORT]}…")
        self._status.setProperty("role", "problem" if is_problem else "done")
        self._status.style().polish(self._status)
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self._status, line))


class SetupWindow(TabbedWindow):
    def __init__(self, profile: Profile) -> None:
        super().__init__(profile, "Set-up")
        self._try_it = TryIt(self.session)
        self.lay_out([StartTab(self.session, self.tabs), *(kind(self.session) for kind in TABS)], self._try_it)

    def closeEvent(self, event: QCloseEvent) -> None:
        super().closeEvent(event)
        self._try_it.stop()


def light_palette() -> QPalette:
    """For the whole process: a style sheet stops a window's own palette from reaching its widgets."""
    palette, roles = QPalette(QColor(THEME.panel), QColor(THEME.command)), QPalette.ColorRole
    for role, colour in (
        (roles.AlternateBase, "#f5f7fa"),
        (roles.Highlight, THEME.accent),
        (roles.PlaceholderText, "#6b7684"),
    ):
        palette.setColor(role, QColor(colour))
    return palette
