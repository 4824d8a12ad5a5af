"""The Recordings tab: message banking."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QProgressBar

from aac_app.audio.sound_files import SUFFIXES
from aac_app.caregiver import recordings
from aac_app.caregiver.played_for import played_for
from aac_app.profile.formats.sound_names import phrase_in_name
from aac_app.profile.recordings import Take
from aac_app.profile.schema import ProfileError
from aac_app.profile.storage.files import safe_name
from aac_app.ui.forms.asking import ask_for_text, ask_which
from aac_app.ui.forms.tab import Tab
from aac_app.ui.forms.tables import TableView
from aac_app.ui.forms.widgets import button, labelled, named, popup, row, text_box
from aac_app.ui.forms.workspace import Workspace
from aac_app.ui.setup.cutting import CutButton
from aac_app.voice.banking import Recorder, Recording, import_recording

HEADINGS = "Recording", "Plays for", "Date", "Length"


class RecordingsTab(Tab):
    title = "Recordings"
    introduction = "Record a phrase in the user’s own voice. The recording then plays whenever they say that phrase."

    def __init__(self, session: Workspace) -> None:
        super().__init__(session)
        self._phrase = text_box("What is said", "e.g. I love you.")
        self._played_for: dict[str, str] = {}
        self._replacing: Take | None = None
        self._table = TableView("Recordings", HEADINGS, self._cells, wide=1, widths={0: 290, 2: 110, 3: 70})
        self._table.hint = "No recordings yet. Record one, or drop sound files or a folder of them here."
        self._table.doubleClicked.connect(lambda: self._hear())
        self._level = named(QProgressBar(textVisible=False), "Sound level")
        self._recording, self._live = "", False
        """The phrase that is being recorded, and whether any sound of it has come."""
        self._recorder = Recorder(session.microphone, self)
        self._recorder.level_changed.connect(self._show_level)
        self._recorder.interrupted.connect(self._finish)
        self._record = button("Record", self._start_or_finish, primary=True)
        self._cancel = button("Cancel", self._cancel_recording)
        self._choose = button(
            "Use a sound file…", partial(self.ask_for_files, "Choose one or more recordings", SUFFIXES, self._add)
        )
        self._cut, self._export_all = CutButton(self), button("Export all…", lambda: self._export(self._table.items))
        self._change = self._table.button("Change…", self._offer_changes)
        hear, save = self._table.button("Hear it", self._hear), self._table.button("Save…", self._save)
        remove = self._table.button("Remove", self._ask_to_remove)
        adding = row(labelled(self._phrase), self._record, self._cancel, self._level, self._choose, self._cut)
        self.body.addLayout(adding)
        self.body.addWidget(self._table, 1)
        self.body.addLayout(row(hear, self._change, save, remove, None, self._export_all))
        self._show_state()

    def refresh(self) -> None:
        """The newest phrase first, with its takes together."""
        self._played_for = played_for(self.profile)
        takes = self.profile.recordings.takes()
        latest = {take.key: take.id for take in takes}
        self._table.update_items(sorted(takes, key=lambda take: -latest[take.key]), identity=lambda take: take.id)
        self._export_all.setEnabled(bool(takes))

    def _cells(self, take: Take) -> tuple[str, ...]:
        date = f"{datetime.fromtimestamp(take.recorded_at):%d %b %Y}" if take.recorded_at else ""
        phrases = self._played_for.get(take.key, "Only these words, when they are typed")
        use = phrases if take.plays else "Nothing: another take is in use"
        return take.text, use, date, f"{take.seconds:.1f} s" if take.seconds else ""

    def hideEvent(self, event: object) -> None:
        """The microphone is never left open out of sight."""
        if self._recording:
            self._finish()

    def _show_state(self) -> None:
        recording = bool(self._recording)
        self._record.setText("Stop and keep" if recording else "Record")
        for widget in self._cancel, self._level:
            widget.setVisible(recording)
        for widget in self._choose, self._cut:
            widget.setVisible(not recording)
        self._phrase.setEnabled(not recording)

    def _show_level(self, level: float) -> None:
        if not self._live:
            self._live = True
            self.session.report("Recording. Speak now.")
        self._level.setValue(round(100 * level**0.5))

    def _start_or_finish(self) -> None:
        if self._recording:
            self._finish()
        else:
            self.session.attempt(self._start)

    def _start(self) -> str:
        self._recording, self._live = recordings.phrase_to_record(self._phrase.text()), False
        self._recorder.start(self.session.settings.current.listening.device)
        self._show_state()
        return "Opening the microphone…"

    def _finish(self, trouble: str = "") -> None:
        kept = self._keep(self._recording, self._recorder.stop, self._replacing)
        self._abandon()
        if trouble:
            self.session.report_problem(f"{trouble} What was recorded is kept." if kept else trouble)

    def _cancel_recording(self) -> None:
        self._abandon()
        self.session.report("Nothing was kept.")

    def _abandon(self) -> None:
        self._recorder.cancel()
        self._recording, self._replacing = "", None
        self._show_state()

    def _add(self, files: list[Path]) -> None:
        """Many files, and one whose words are not known, are checked in the import's preview."""
        if len(files) == 1 and (phrase := self._phrase.text().strip() or phrase_in_name(files[0].stem)):
            self._keep(phrase, partial(import_recording, files[0]))
        else:
            self.session.files_given.emit(files)

    def _keep(self, phrase: str, sound: Callable[[], Recording], replacing: Take | None = None) -> bool:
        """The new take is selected, so that Hear it does not play an old one."""

        def keep() -> str:
            if replacing:
                return recordings.replace(self.profile, replacing, *sound())
            return recordings.keep(self.profile, recordings.phrase_to_record(phrase), *sound())

        if kept := self.session.attempt(keep):
            self._phrase.clear()
            self.refresh()
            ids = [take.id for take in self._table.items]
            self._table.selectRow(ids.index(max(ids)))
        return kept

    def _offer_changes(self) -> None:
        take = self._table.chosen()[0]
        actions: list[tuple[str, Callable[[], object]]] = [
            ("Correct its words…", self._ask_for_words),
            ("Play it for another phrase too…", self._ask_for_phrase),
            ("Record it again", partial(self._record_again, take)),
            ("Replace it with a sound file…", partial(self._ask_for_replacement, take)),
        ]
        if not take.plays:
            use = partial(self.session.attempt, partial(recordings.choose, self.profile, take))
            actions.insert(0, ("Use this take", use))
        popup(self._change, actions)

    def _ask_for_replacement(self, take: Take) -> None:
        def replace(file: Path) -> None:
            self._keep(take.text, partial(import_recording, file), replacing=take)

        self.ask_for_file("Choose the new recording", SUFFIXES, replace)

    def _record_again(self, take: Take) -> None:
        if not self._recording:
            self._phrase.setText(take.text)
            self._replacing = take if self.session.attempt(self._start) and self._recording else None

    def _ask_for_words(self) -> None:
        first, *others = self._table.chosen()
        rename = partial(recordings.rename, self.profile, [first, *(take for take in others if take.key == first.key)])
        ask_for_text(self, "What is said in this recording?", "Save", rename, first.text)

    def _ask_for_phrase(self) -> None:
        def ask() -> None:
            attach = partial(recordings.attach, self.profile, self._table.chosen()[0])
            question = "Which other phrase should play this recording?"
            ask_which(self, question, "Use this phrase", attach, recordings.saved_phrases(self.profile))

        self.session.attempt(ask)

    def _export(self, takes: Sequence[Take]) -> None:
        export = partial(recordings.export, self.profile, takes)
        self.ask_for_folder("Choose where to save them", lambda folder: self.session.attempt(partial(export, folder)))

    def _hear(self) -> None:
        """Even a take that is not in use."""
        flac = None
        with suppress(ProfileError):
            flac = self.profile.recordings.sound_of(self._table.chosen()[0].id)
        self.session.play_sound(flac)

    def _save(self) -> None:
        def ask(take: Take) -> None:
            suffix = self.profile.recordings.original_of(take).suffix
            save = partial(recordings.save_original, self.profile, take)
            self.with_file("Save the original recording", [suffix], save, safe_name(take.text) + suffix)

        if len(chosen := self._table.chosen()) > 1:
            self._export(chosen)
        else:
            self.session.attempt(partial(ask, chosen[0]))

    def _ask_to_remove(self) -> None:
        self.confirm(partial(recordings.removal, self.profile, self._table.chosen()))
