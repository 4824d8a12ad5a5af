"""The Import tab. It reads any files, shows what each thing will become, and adds it."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QPlainTextEdit, QProgressBar

from aac_app.caregiver import clips, importing, preview
from aac_app.caregiver.preview import CHOOSABLE, KIND_NAMES, Preview
from aac_app.profile.formats.installed import Installed, on_this_computer
from aac_app.profile.formats.kinds import SUFFIXES
from aac_app.profile.importing.items import Item, Kind
from aac_app.profile.storage.files import failing_as, scratch_folder
from aac_app.profile.wording import counted
from aac_app.ui.forms.tab import Tab
from aac_app.ui.forms.widgets import button, named, popup, row, text_box
from aac_app.ui.forms.workspace import Workspace
from aac_app.ui.setup.import_questions import Questions
from aac_app.ui.setup.import_table import PreviewTable
from aac_app.ui.setup.import_worker import MODULE, Doing, Imported, Transcribe, Transcribed
from aac_app.workers.messages import Trouble
from aac_app.workers.policy import Priority
from aac_app.workers.worker import Worker
from predictors.initials import fold

_HINT = (
    "Drop files or a folder here. You will see a list, and can click twice on anything in it to correct it.\n\n"
    "Sayso reads phrases from Communicator 5, Grid 3, TD Snap, Predictable, Open Board Format, OptiKey, Excel and "
    "Word. It also reads recordings, contacts, WhatsApp chats, mail and letters."
)
_MOST_REMARK_LINES = 2


class ImportTab(Tab):
    title = "Import"
    introduction = "Bring in phrases from another device, recordings, contacts and the user’s own messages."

    def __init__(self, session: Workspace) -> None:
        super().__init__(session)
        self._shown, self._scratch = Preview(), ExitStack()
        self._request: importing.Request | None = None
        self._is_reading = self._is_adding = False
        self._worker, self._listener = Worker(MODULE, self), Worker(MODULE, self, Priority.BACKGROUND)
        self._worker.received.connect(self._receive)
        self._worker.lost.connect(lambda: self._receive(Trouble("The import stopped before it had finished.")))
        self._listener.received.connect(self._take_heard)
        self._listener.lost.connect(lambda: self._take_heard(Transcribed(None)))
        self._unheard: dict[Path, list[Item]] = {}
        session.closing.connect(self._discard)
        self._lay_out()

    def _lay_out(self) -> None:
        self._table, self._questions = PreviewTable(), Questions()
        self._table.edited.connect(self._show_summary)
        self._table.refused.connect(self.session.report_problem)
        self._table.kind_chosen.connect(lambda item, kind: self._make([item], kind), Qt.ConnectionType.QueuedConnection)
        self._table.picked.connect(self._show_buttons)
        self._questions.answered.connect(self._show_summary)
        self._questions.alphabet_chosen.connect(self._read_as)
        choose = partial(self.ask_for_files, "Choose files to import", SUFFIXES, self.read)
        self._choosing = [
            button("Choose files…", choose, primary=True),
            button("Choose a folder…", self._ask_for_folder),
        ]
        self._found = button("From this computer…", self._offer_installed)
        self._undo = button("Undo the last import", lambda: self.confirm(partial(importing.undoing, self.profile)))
        self._accept, self._cancel = button("Add these", self._add, primary=True), button("Cancel", self._abandon)
        self._search = text_box("Search the preview", "Search")
        self._search.setMaximumWidth(220)
        self._search.textChanged.connect(self.refresh)
        self._change = self._table.button("Change selected…", self._offer_changes)
        self._play, self._use_heard = button("Hear it", self._hear), button("Use what was heard", self._prefer_heard)
        self._progress = named(QProgressBar(minimum=0, maximum=0, textVisible=False), "Progress")
        self._remarks = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "Remarks")
        self._remarks.setProperty("role", "doubt")
        first = [*self._choosing, self._found, self._accept, self._cancel, self._progress]
        self.body.addLayout(row(*first, None, self._play, self._use_heard, self._change, self._search, self._undo))
        for part in self._questions, self._remarks:
            self.body.addWidget(part)
        self.body.addWidget(self._table, 1)

    def unfinished(self) -> str:
        if self._is_adding:
            return "Sayso is still adding these files. Wait until it has finished."
        if self._is_reading or self._shown.items:
            return "These files are not added yet. Choose Add these to keep them, or Cancel to leave them out."
        return ""

    def read(self, paths: Sequence[Path], name: str = "") -> None:
        """Show a preview of these files and folders."""
        start = partial(self._start, importing.Request(paths, Path(), name))
        if self._is_adding:
            self.session.report_problem(self.unfinished())
        elif self.unfinished():
            question = "The files that you chose before are not added yet. Leave them out, and read the new ones?"
            self.ask_first(question, "Read the new ones", lambda: self.session.attempt(start), refusal="Go back")
        else:
            self.session.attempt(start)

    def refresh(self) -> None:
        wanted = fold(self._search.text().strip())
        items = self._shown.items
        hint = "Nothing matches the search." if items else _HINT
        self._table.hint = "" if self._is_reading else hint
        self._table.show_items([item for item in items if wanted in _searched(item)] if wanted else items)
        self._table.setEnabled(not self._is_adding)
        self._table.horizontalHeader().setVisible(bool(items))
        self._questions.ask_about(self._shown)
        lines = [*(f"Cannot be read, so left out: {problem}" for problem in self._shown.problems), *self._shown.remarks]
        if (text := "\n".join(lines)) != self._remarks.toPlainText():
            self._remarks.setPlainText(text)
        self._remarks.setFixedHeight(min(len(lines), _MOST_REMARK_LINES) * self.fontMetrics().lineSpacing() + 8)
        self._remarks.setVisible(bool(lines))
        self._undo.setEnabled(self.profile.imports.latest() is not None)
        self._show_buttons()

    def _show_buttons(self) -> None:
        is_busy, is_open = self._is_reading or self._is_adding, bool(self._shown.items)
        is_idle = not (is_busy or is_open)
        for widget in *self._choosing, self._undo, self.lead:
            widget.setVisible(is_idle)
        self._found.setVisible(is_idle and bool(self._installed))
        for part in self._accept, self._change, self._search, self._questions:
            part.setVisible(is_open and not is_busy)
        self._cancel.setVisible(not (is_idle or self._is_adding))
        self._progress.setVisible(is_busy)
        chosen = [item.clip for item in self._table.chosen() if item.clip]
        self._play.setVisible(bool(chosen))
        self._use_heard.setVisible(any(clip.heard for clip in chosen))

    @cached_property
    def _installed(self) -> list[Installed]:
        return list(on_this_computer())

    def _show_summary(self) -> None:
        if self._shown.unsettled():
            advice = "First choose which sender is the user."
        else:
            advice = "Check the list, then choose Add these."
        if self._unheard:
            advice += f" Listening to {counted(len(self._unheard), 'recording')}…"
        self.session.report(f"{self._shown.summary()} {advice}")
        self.refresh()

    def _start(self, request: importing.Request) -> str:
        self._discard()
        assert self.profile.folder
        with failing_as("The files cannot be read"):
            stage = self._scratch.enter_context(scratch_folder(self.profile.folder))
        self._request, self._is_reading = replace(request, stage=stage), True
        self._worker.send((self.profile.folder, self._request))
        return "Reading…"

    def _read_as(self, file: str, encoding: str) -> None:
        if request := self._request:
            encodings = {**request.encodings, file: encoding}
            self.session.attempt(partial(self._start, replace(request, encodings=encodings)))

    def _receive(self, message: object) -> None:
        if isinstance(message, Doing):
            self.session.report(message.line)
            return
        self._is_reading = self._is_adding = False
        match message:
            case Preview(items=[]):
                self._discard()
                self.session.report_problem(" ".join(message.problems or ["Nothing to import.", *message.remarks]))
            case Preview():
                self._shown = message
                self._listen()
                self._show_summary()
                self._search.setFocus()  # it had passed to Cancel, which a user's switch would press
            case Imported(summary):
                name = self._shown.name
                self._discard()
                self.session.report(f"Imported from {name}: {summary}")
                self.session.changed.emit()
            case Trouble(reason):
                self.session.report_problem(reason)
        self.refresh()

    def _listen(self) -> None:
        """Those with no name first."""
        clipped = [(item, item.clip) for item in self._shown.items if item.clip and item.state == "new"]
        for item, clip in sorted(clipped, key=lambda pair: pair[1].is_named):
            self._unheard.setdefault(clip.playing or clip.file, []).append(item)
        if self._unheard:
            self._listener.send((self.profile.folder, Transcribe(list(self._unheard))))

    def _take_heard(self, message: object) -> None:
        if isinstance(message, Transcribed) and message.file:
            for item in self._unheard.pop(message.file, []):
                clips.take_heard(item, message.text)
            self._table.viewport().update()
            self._show_buttons()
        else:
            self._stop_listening()
            self._show_summary()

    def _stop_listening(self) -> None:
        self._listener.kill()
        self._unheard = {}

    def _add(self) -> None:
        if self._shown.unsettled():
            self.session.report_problem("Choose which sender is the user, or take the tick off those messages.")
            return
        self._stop_listening()
        self._is_adding = True
        self._worker.send((self.profile.folder, self._shown))
        self.session.report("Adding…")
        self.refresh()

    def _abandon(self) -> None:
        self._discard()
        self.session.report("Nothing was added.")
        self.refresh()

    def _discard(self) -> None:
        """An import that is being written is one transaction, so even then nothing is left half done."""
        self._worker.kill()
        self._stop_listening()
        self._scratch.close()
        self._shown, self._request = Preview(), None
        self._is_reading = self._is_adding = False
        with QSignalBlocker(self._search):
            self._search.clear()

    def _ask_for_folder(self) -> None:
        self.ask_for_folder("Choose a folder to import", lambda folder: self.read([folder]))

    def _offer_installed(self) -> None:
        popup(self._found, [(name, partial(self.read, files, name)) for name, files in self._installed])

    def _offer_changes(self) -> None:
        chosen = self._table.chosen()
        possible = {kind for item in chosen for kind in preview.kinds_for(item)}
        ticking = ("Bring in", partial(self._tick, chosen, True)), ("Leave out", partial(self._tick, chosen, False))
        kinds = [kind for kind in CHOOSABLE if kind in possible]
        making = [(f"As {KIND_NAMES[kind].lower()}", partial(self._make, chosen, kind)) for kind in kinds]
        popup(self._change, [*ticking, *making])

    def _tick(self, items: Sequence[Item], wanted: bool) -> None:
        for item in items:
            item.wanted = wanted
        self._show_summary()

    def _make(self, items: Sequence[Item], kind: Kind) -> None:
        self._shown.change_kind(items, kind)
        self._show_summary()

    def _hear(self) -> None:
        clip = next(item.clip for item in self._table.chosen() if item.clip)
        self.session.play_sound(clip.playing.read_bytes() if clip.playing else None)

    def _prefer_heard(self) -> None:
        for item in self._table.chosen():
            if item.clip and item.clip.heard:
                preview.edit(item, "text", item.clip.heard)
        self._show_summary()


def _searched(item: Item) -> str:
    return fold("\n".join((KIND_NAMES[item.kind], item.text, preview.place_of(item), item.source)))
