"""The set-up window. It opens as a guide, a step at a time, and afterwards has its tabs in a few sections."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QListWidget, QWidget

from aac_app.caregiver import guide
from aac_app.profile.schema import ProfileError
from aac_app.profile.store import Profile
from aac_app.ui.forms.style import fitted
from aac_app.ui.forms.tab import Tab
from aac_app.ui.forms.widgets import button, column, named, note, row, without_margins
from aac_app.ui.forms.window import TabbedWindow
from aac_app.ui.setup.backup import BackupTab
from aac_app.ui.setup.call import CallTab
from aac_app.ui.setup.dictation import DictationTab
from aac_app.ui.setup.entries import PhrasesTab, ShortcutsTab, WordsTab
from aac_app.ui.setup.history import HistoryTab
from aac_app.ui.setup.importing import ImportTab
from aac_app.ui.setup.listening import ListeningTab
from aac_app.ui.setup.pages import PagesTab
from aac_app.ui.setup.people import PeopleTab
from aac_app.ui.setup.programs import ProgramsTab
from aac_app.ui.setup.recordings import RecordingsTab
from aac_app.ui.setup.settings import SettingsTab
from aac_app.ui.setup.texts import DocumentsTab, TextsTab
from aac_app.ui.setup.tracker import TrackerTab
from aac_app.ui.setup.try_it import TryIt
from aac_app.ui.setup.voice import VoiceTab

SECTIONS: dict[str, Sequence[type[Tab]]] = {
    "Words and phrases": (WordsTab, PhrasesTab, PagesTab, ShortcutsTab, TextsTab),
    "People": (PeopleTab,),
    "Voice and sound": (VoiceTab, RecordingsTab, ListeningTab, DictationTab, CallTab),
    "Bring things in": (ImportTab, DocumentsTab),
    "Tracker, programs": (TrackerTab, ProgramsTab),
    "Backup, history": (BackupTab, HistoryTab),
    "Settings": (SettingsTab,),
}
TABS = [tab for tabs in SECTIONS.values() for tab in tabs]
STEPS: dict[type[Tab], tuple[str, str]] = {
    TrackerTab: ("Tracker", "Connect the eye tracker"),
    VoiceTab: ("Voice", "Choose a voice"),
    ImportTab: ("Bring things in", "Bring in what the user already has"),
    PeopleTab: ("People", "Add the people who matter"),
    ListeningTab: ("Listening", "Decide about listening"),
    CallTab: ("Test Call", "Test the Call alarm"),
    BackupTab: ("Backup", "Save a backup"),
}
"""Each one's name in the list, and its heading."""
WITH_TRY_IT = WordsTab, PhrasesTab, ShortcutsTab, PeopleTab, DocumentsTab
"""What these change shows in the suggestions. The Import tab needs the room for its preview."""
SIDE_WIDTH = 168
WELCOME = "There are seven short steps, and you can skip any. Everything stays on this computer."
FINISHED = "You have finished. You can close this window, or add the names of pets, places and medicines here."


class SetupWindow(TabbedWindow):
    def __init__(self, profile: Profile) -> None:
        super().__init__(profile, "Set-up")
        self._in_guide = False
        self._last_open = {section: tabs[0] for section, tabs in SECTIONS.items()}
        self._try_it, self._welcome = TryIt(self.session), note(WELCOME)
        self._back = button("Back", lambda: self._step_by(-1))
        self._next = button("Next", lambda: self._step_by(1), primary=True)
        footer = row(self._try_it, self._welcome, None, self._back, self._next)
        for wide in self._try_it, self._welcome:
            footer.setStretchFactor(wide, 1)
        tabs = [kind(self.session) for kind in TABS]
        self._importing = next(tab for tab in tabs if isinstance(tab, ImportTab))
        self.lay_out(tabs, footer, self._make_side())
        self.tabs.currentChanged.connect(self._show_place)
        self.session.files_given.connect(self._import)
        self.setAcceptDrops(True)
        step = None
        with suppress(ProfileError):  # the window must open, since it can restore a backup
            step = guide.step_to_open(profile)
        self._open(TABS[0] if step is None else list(STEPS)[step % len(STEPS)], in_guide=step is not None)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would have the file manager delete them
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.session.files_given.emit([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])

    def _make_side(self) -> QWidget:
        self._places = named(QListWidget(), "Parts of set-up")
        self._places.setObjectName("side")
        self._places.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._places.currentRowChanged.connect(self._open_place)
        self._switch = button("", self._switch_view)
        side = QWidget()
        side.setLayout(without_margins(column(self._places, self._switch)))
        side.setFixedWidth(fitted(self, SIDE_WIDTH))
        return side

    @property
    def _current(self) -> type[Tab]:
        return TABS[self.tabs.currentIndex()]

    def _open(self, tab: type[Tab], *, in_guide: bool) -> None:
        self._in_guide = in_guide
        self.tabs.setTabVisible(TABS.index(tab), True)
        self.tabs.setCurrentIndex(TABS.index(tab))
        self._show_place()

    def _open_place(self, at: int) -> None:
        self._open(list(STEPS if self._in_guide else self._last_open.values())[at], in_guide=self._in_guide)

    def _switch_view(self) -> None:
        if self._in_guide:
            self._note_step(None)
        self._open(TABS[0] if self._in_guide else next(iter(STEPS)), in_guide=not self._in_guide)

    def _step_by(self, steps: int) -> None:
        if steps > 0 and (unfinished := self._pages[self.tabs.currentIndex()].unfinished()):
            self.session.report_problem(unfinished)
        elif (at := list(STEPS).index(self._current) + steps) < len(STEPS):
            self._open_place(at)
        else:
            self._switch_view()
            self.session.report(FINISHED)

    def _show_place(self) -> None:
        """The tab bar has only the open section's tabs. In the guide, its one tab is the heading."""
        current = self._current
        in_guide = self._in_guide = self._in_guide and current in STEPS
        beside: Sequence[type[Tab]] = ()
        if in_guide:
            at = list(STEPS).index(current)
            names = [f"{number}.  {name}" for number, (name, _) in enumerate(STEPS.values(), 1)]
            self._note_step(None if at == len(STEPS) - 1 else at)
        else:
            names = list(SECTIONS)
            at = next(at for at, tabs in enumerate(SECTIONS.values()) if current in tabs)
            beside = SECTIONS[names[at]]
            self._last_open[names[at]] = current
        self.tabs.setTabVisible(self.tabs.currentIndex(), True)
        for index, tab in enumerate(TABS):
            is_heading = in_guide and tab is current
            self.tabs.setTabText(index, f"Step {at + 1} of {len(STEPS)}: {STEPS[tab][1]}" if is_heading else tab.title)
            self.tabs.setTabVisible(index, tab is current or tab in beside)
        self._show_list(names, at)
        self._switch.setText("All of set-up" if in_guide else "Step-by-step guide")
        self._try_it.setVisible(current in WITH_TRY_IT)
        self._welcome.setVisible(in_guide and at == 0)
        self._back.setVisible(in_guide and at > 0)
        self._next.setVisible(in_guide)
        self._next.setText("Finish" if at == len(STEPS) - 1 else "Next")

    def _show_list(self, names: list[str], at: int) -> None:
        with QSignalBlocker(self._places):
            if names != [self._places.item(number).text() for number in range(self._places.count())]:
                self._places.clear()
                self._places.addItems(names)
            self._places.setCurrentRow(at)

    def _note_step(self, step: int | None) -> None:
        with suppress(ProfileError):
            guide.note_step(self.session.profile, step)

    def _import(self, paths: list[Path]) -> None:
        self._open(ImportTab, in_guide=self._in_guide)
        self._importing.read(paths)
