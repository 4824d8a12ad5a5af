"""One recording of the diary: its words over its waveform, its figures, and its text to correct."""

import time
from typing import cast

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QPlainTextEdit, QScrollArea, QWidget

from aac_app.audio.sound import AudioError, Sound
from aac_app.clinic import ClinicError
from aac_app.clinic.diary import exports
from aac_app.profile.diary import DiaryTake
from aac_app.speech.measures import trends
from aac_app.speech.measures.figures import in_words
from aac_app.speech.measures.messages import Measure, Measured
from aac_app.speech.measures.results import Task
from aac_app.ui.clinic.waveform import KEY, PIXELS_A_SECOND, Waveform
from aac_app.ui.forms.measuring import Measuring
from aac_app.ui.forms.style import fitted
from aac_app.ui.forms.tab import Tab
from aac_app.ui.forms.widgets import button, column, labelled, named, note, row
from aac_app.ui.theme import THEMES

CURSOR_MS = 40
READINGS = ("passage", "sentence")


class RecordingView(QWidget):
    def __init__(self, tab: Tab) -> None:
        super().__init__()
        self._tab, self._session = tab, tab.session
        self._take: DiaryTake | None = None
        self._sound: Sound | None = None
        self._waveform = Waveform(THEMES[self._session.settings.current.display.theme])
        self._waveform.setToolTip(KEY)
        self._waveform.picked.connect(self._play)
        self._area = QScrollArea(widgetResizable=True)
        self._area.setAccessibleName("Words over the waveform")
        self._area.setWidget(self._waveform)
        self._area.setMinimumHeight(fitted(self, 96))
        self._figures = named(QPlainTextEdit(readOnly=True), "Figures")
        self._text = named(QPlainTextEdit(tabChangesFocus=True), "Text")
        for box in self._figures, self._text:
            box.setMinimumHeight(fitted(self, 40))
        self._measuring = Measuring(self._session, self)
        self._measuring.answered.connect(self._keep)
        self._measuring.ended.connect(self._enable)
        self._cursor = QTimer(self, interval=CURSOR_MS)
        self._cursor.timeout.connect(self._move_cursor)
        self._listen, self._again = button("Listen", self._listen_or_stop), button("Measure again", self._measure)
        self._hint = note()
        boxes = row(self._figures, labelled(self._text))
        boxes.setStretch(0, 1)
        boxes.setStretch(1, 1)
        buttons = row(self._listen, self._hint, self._again)
        buttons.setStretchFactor(self._hint, 1)
        layout = column(self._area, boxes, buttons)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setStretch(0, 1)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._enable()

    @property
    def _is_reading(self) -> bool:
        return bool(self._take and self._take.task in READINGS)

    def show_take(self, take: DiaryTake | None) -> None:
        """A correction that is being typed stays, unless the take itself has changed."""
        self._waveform.theme = THEMES[self._session.settings.current.display.theme]
        if take == self._take:
            return
        self._stop()
        self._take, self._sound, lines = take, None, []
        result = trends.result_of(take) if take else None
        if take:
            try:
                self._sound = exports.sound_of(self._tab.profile, take)
            except (AudioError, ClinicError) as error:
                lines.append(str(error))
            lines += [each.message for each in result.problems] if result else ["It has not been measured."]
        if result:
            lines.append(in_words(result))
            lines.append(f"The recogniser heard: {result.heard}" if result.heard else "")
            lines.append(KEY if result.words else "")
        self._figures.setPlainText("\n".join(filter(None, lines)))
        self._text.setPlainText(take.text if take else "")
        self._waveform.show_recording(self._sound, result)
        self._enable()

    def hideEvent(self, event: object) -> None:
        self._stop()

    def _enable(self) -> None:
        has_sound, is_free = self._sound is not None, not self._measuring.is_busy
        self._listen.setEnabled(has_sound)
        self._again.setEnabled(has_sound and is_free)
        self._again.setText("Confirm the text, and measure again" if self._is_reading else "Measure again")
        self._text.setEnabled(self._is_reading and is_free)
        self._hint.setText("Click a word to hear it." if has_sound and self._is_reading else "")

    def _listen_or_stop(self) -> None:
        if self._cursor.isActive():
            self._stop()
        elif self._sound:
            self._play(0, self._sound.seconds)

    def _play(self, start: float, end: float) -> None:
        if self._sound:
            self._session.play_sound(self._sound.between(start, end).encode())
            self._playing, self._began = (start, end), time.monotonic()
            self._session.speaker.player.started.connect(self._begin, Qt.ConnectionType.UniqueConnection)
            self._listen.setText("Stop")
            self._cursor.start()

    def _begin(self) -> None:
        self._began = time.monotonic()

    def _move_cursor(self) -> None:
        position = self._playing[0] + time.monotonic() - self._began
        self._waveform.position = position if position < self._playing[1] else None
        if self._waveform.position is None:
            self._cursor.stop()
            self._listen.setText("Listen")
        else:
            self._area.ensureVisible(round(position * PIXELS_A_SECOND), 0, 100, 0)
        self._waveform.update()

    def _stop(self) -> None:
        if self._cursor.isActive():
            self._session.speaker.stop()
            self._playing = 0, 0
            self._move_cursor()

    def _measure(self) -> None:
        if self._take and self._sound:
            text = " ".join(self._text.toPlainText().split())
            task = cast(Task, self._take.task)
            self._asked = Measure(self._take.uid, task, self._sound, text, confirmed=self._is_reading)
            self._session.report(self._measuring.start(self._asked, "Measuring…"))
            self._enable()

    def _keep(self, answer: Measured) -> None:
        def keep() -> str:
            if self._asked.confirmed:
                self._tab.profile.diary.correct(answer.uid, self._asked.text, answer.result_json)
            else:
                self._tab.profile.diary.set_result(answer.uid, answer.result_json)
            return "It is measured again."

        self._session.attempt(keep)
