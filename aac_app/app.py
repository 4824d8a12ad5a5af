"""Puts the parts together: gaze and the window feed the composer, which drives the voice and the predictors."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from PySide6.QtCore import QObject, Qt, Signal

from aac_app.composer import physical
from aac_app.composer.composer import Composer
from aac_app.composer.pages.keyboard import KeyboardPage
from aac_app.events import EventLog
from aac_app.gaze.qt_pointer import system_pointer
from aac_app.gaze_link import GazeLink
from aac_app.lifeline.messages import Launch
from aac_app.lifeline.one_copy import Claim
from aac_app.lifeline.safe_mode import open_for
from aac_app.listening_link import ListeningLink
from aac_app.loudspeaker import Loudspeaker
from aac_app.profile.recovery import NOT_SAVING
from aac_app.profile.store import Profile
from aac_app.profile_link import ProfileLink
from aac_app.sharing_link import SharingLink
from aac_app.ui.window import Window
from keyboards.geometry import Point
from predictors.service import PredictionService

FIRST_PAINT_S = 0.06
"""Starting the predictors sooner would hold up the keyboard."""


class App(QObject):
    _predictors_woke = Signal()

    def __init__(
        self,
        folder: Path,
        launch: Launch | None = None,
        claim: Claim = Claim.OWNED,
        pointer: Callable[[], Point] = system_pointer,
    ) -> None:
        super().__init__()
        launch = launch or Launch()
        start = open_for(launch, folder, claim)
        self.profile = start.profile
        settings = self.profile.settings().changed(**start.overrides)
        self.predictions = PredictionService(settings.prediction.options(), self._wake, after_s=FIRST_PAINT_S)
        self.loudspeaker = Loudspeaker(settings.voice, self)
        self.composer = composer = Composer(
            self.profile, self.predictions, self.loudspeaker, KeyboardPage, overrides=start.overrides
        )
        for notice in start.notices:
            # Under the composer's own name for it, so that it goes when saving works again.
            composer.notices.set(Profile if notice.title == NOT_SAVING and self.profile.folder else notice, notice)
        self.loudspeaker.report_to(composer)

        self.window = window = Window()
        composer.changed.connect(self._draw)
        composer.selected.connect(lambda target: window.flash(target.id))
        window.typed.connect(lambda key: physical.press(composer, key))
        self._draw()
        self.gaze = GazeLink(composer, window, launch.dwell_ms, pointer)
        self.gaze.blink_long_enough.connect(self.loudspeaker.alerts.click)
        self.profile_link = ProfileLink(composer, window)
        self.listening = ListeningLink(composer, self._making_sound, self)
        self.sharing = SharingLink(composer, window)

        self._predictors_woke.connect(self._refresh, Qt.ConnectionType.QueuedConnection)
        composer.refresh()  # for news that came before the signal was connected

    def open(self, *, full_screen: bool = True) -> None:
        if full_screen:
            self.window.fill_monitor()
        else:
            self.window.resize(1280, 720)
            self.window.show()
        self.gaze.timer.start()
        self.profile_link.start()

    def log_events(self, file: TextIO, since: float = 0) -> None:
        events = EventLog(file, self.composer, self.window.in_physical_pixels, since)
        self.window.placed.connect(lambda: events.note_changes())
        self.loudspeaker.speaker.started.connect(lambda text: events.note_speech(text))
        events.note_changes()

    def close(self) -> None:
        self.gaze.close()
        self.listening.close()
        self.sharing.close()
        self.loudspeaker.close()
        self._predictors_woke.disconnect()
        self.predictions.close()
        self.window.close()
        self.profile_link.close()
        self.profile.close()

    def _making_sound(self) -> bool:
        """Set-up speaks from a process of its own."""
        return self.loudspeaker.speaker.speaking or self.loudspeaker.calling or self.profile_link.setup_in_use

    def _draw(self) -> None:
        self.window.show_screen(self.composer.screen, self.composer.settings.display.theme)

    def _wake(self) -> None:
        with suppress(RuntimeError):  # Qt has already deleted this object
            self._predictors_woke.emit()

    def _refresh(self) -> None:
        self.composer.refresh()
