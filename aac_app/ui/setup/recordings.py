"""The Recordings tab: message banking."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QProgressBar

from aac_app.profile.entries import make_entry
from aac_app.profile.imports import counted
from aac_app.profile.schema import ProfileError
from aac_app.ui.setup.session import Session
from aac_app.ui.setup.widgets import Tab, Table, button, column, form, named, row, side_by_side, text_box
from aac_app.voice.banking import Recorder, import_recording, phrase_key
from aac_app.voice.sound_files import SUFFIXES

PAGE = "My own voice"


class RecordingsTab(Tab):
    title = "Recordings"
    introduction = (
        "Keep phrases in the user’s own voice. Whenever one is spoken, its recording plays. "
        f"They are also under More, Phrases, {PAGE}."
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._phrase = text_box("What is said", "e.g. I love you.")
        self._table: Table[str] = Table("Recordings", ("Recorded phrase",), lambda text: (text,))
        self._table.picked.connect(self._show_choice)
        self._level = named(QProgressBar(textVisible=False), "Sound level")
        self._recorder, self._recording, self._live = Recorder(self), "", False
        self._recorder.level_changed.connect(self._show_level)
        self._recorder.interrupted.connect(self._finish)
        self._record = button("Record", self._start_or_finish, primary=True)
        self._cancel, self._remove = button("Cancel", self._abandon), button("Remove", self._ask_to_remove)
        self._choose = button(
            "Use a sound file…", partial(self.ask_for_file, "Choose a recording", SUFFIXES, self._add)
        )
        left = column(form(self._phrase), row(self._record, self._cancel, self._choose, None), self._level, None)
        right = column(self._table, row(button("Hear it", self._hear), None, self._remove))
        self.body.addLayout(side_by_side(left, right), 1)
        self._show_choice()
        self._show_state()

    def refresh(self) -> None:
        self._table.show_items(list(self.profile.recordings.texts().values())[::-1])

    def hideEvent(self, event: object) -> None:
        """The microphone is never left open out of sight."""
        if self._recording:
            self._finish()

    def _show_choice(self) -> None:
        self._remove.setEnabled(bool(self._table.chosen()))

    def _show_state(self) -> None:
        recording = bool(self._recording)
        self._record.setText("Stop and keep" if recording else "Record")
        for widget in self._cancel, self._level:
            widget.setVisible(recording)
        self._choose.setVisible(not recording)
        self._phrase.setEnabled(not recording)

    def _show_level(self, level: float) -> None:
        if not self._live:
            self._live = True
            self.session.reported.emit("Recording. Speak now.", False)
        self._level.setValue(round(100 * level**0.5))

    def _start_or_finish(self) -> None:
        if self._recording:
            self._finish()
        else:
            self.session.attempt(self._start)

    def _start(self) -> str:
        self._recording, self._live = self._unrecorded(self._phrase.text()), False
        self._recorder.start(self.profile.settings().listening.device)
        self._show_state()
        return "Opening the microphone…"

    def _finish(self, trouble: str = "") -> None:
        phrase = self._recording
        kept = self.session.attempt(partial(self._keep, phrase, self._recorder.stop))
        self._abandon()
        if trouble:
            self.session.reported.emit(f"{trouble} What was recorded is kept." if kept else trouble, True)

    def _abandon(self) -> None:
        self._recorder.cancel()
        self._recording = ""
        self._show_state()

    def _add(self, file: Path) -> None:
        """Banked messages are usually named for what they say."""
        phrase = self._phrase.text().strip() or file.stem.replace("_", " ")
        self.session.attempt(lambda: self._keep(self._unrecorded(phrase), partial(import_recording, file)))

    def _unrecorded(self, typed: str) -> str:
        """A voice that is lost cannot be recorded again, so no recording is replaced by accident."""
        if not phrase_key(typed).rstrip("?"):
            raise ProfileError("Type the phrase in the box called What is said first.")
        phrase = make_entry(typed, "phrase").text
        if phrase_key(phrase) in self.profile.recordings.texts():
            raise ProfileError(f"“{phrase}” has a recording already. To replace it, remove that one first.")
        return phrase

    def _keep(self, phrase: str, sound: Callable[[], bytes]) -> str:
        self.profile.recordings.save(phrase_key(phrase), phrase, sound())
        self.profile.entries.add(make_entry(phrase, "phrase", PAGE))
        self._phrase.clear()
        return f"“{phrase}” will be said in the user’s own voice."

    def _hear(self) -> None:
        self.session.say("".join((self._table.chosen() or self._table.items)[:1]))

    def _ask_to_remove(self) -> None:
        phrases = self._table.chosen()

        def remove() -> str:
            for phrase in phrases:
                self.profile.recordings.remove(phrase_key(phrase))
            self.profile.entries.remove(make_entry(phrase, "phrase", PAGE) for phrase in phrases)
            return f"Removed {counted(len(phrases), 'recording')}."

        what = f"the recording of “{phrases[0]}”" if len(phrases) == 1 else counted(len(phrases), "recording")
        self.confirm(f"Remove {what}? This cannot be undone.", "Remove", remove)
