"""A button and a bar with which to test the microphone."""

from PySide6.QtWidgets import QProgressBar, QWidget

from aac_app.audio.microphone import Consumer
from aac_app.audio.sound import Sound
from aac_app.ui.forms.widgets import button, named, row, without_margins
from aac_app.ui.forms.workspace import TEST_RATE, Workspace


class LevelMeter(QWidget):
    """Nothing that it hears is kept, and the microphone is never left open out of sight."""

    def __init__(self, session: Workspace) -> None:
        super().__init__()
        self._session, self._consumer = session, Consumer(self._show_level, self._lose)
        self._button = button("Test the microphone", lambda: self.stop() if self._is_open else self.start())
        self._bar = named(QProgressBar(textVisible=False, value=0), "Microphone level")
        self._has_heard = False
        session.settings.follow(lambda settings: settings.listening.device, self._follow_device)
        self.setLayout(without_margins(row(self._button, self._bar)))

    @property
    def _is_open(self) -> bool:
        return self._session.microphone.is_open_for(self._consumer)

    def start(self) -> None:
        self._has_heard = False
        self._session.microphone.open(self._consumer, self._session.settings.current.listening.device, TEST_RATE)
        self._button.setText("Stop the test")

    def stop(self) -> None:
        self._session.microphone.close(self._consumer)
        self._button.setText("Test the microphone")
        self._bar.setValue(0)

    def hideEvent(self, event: object) -> None:
        self.stop()

    def _follow_device(self, _device: str) -> None:
        if self._is_open:
            self.start()

    def _show_level(self, sound: Sound) -> None:
        if not self._has_heard:
            self._has_heard = True
            self._session.report("Speak from where a visitor would sit. The bar should move with your voice.")
        self._bar.setValue(round(100 * sound.peak**0.5))

    def _lose(self, reason: str) -> None:
        self.stop()
        self._session.report_problem(reason)
