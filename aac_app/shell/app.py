"""Puts the parts together: gaze and the window feed the composer, which drives the voice and the predictors."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from aac_app.audio.microphone import Microphone
from aac_app.composer import physical
from aac_app.composer.composer import Composer
from aac_app.composer.pages.keyboard import OWN_PAGES
from aac_app.composer.services import Services
from aac_app.profile.recovery import NOT_SAVING
from aac_app.profile.store import Profile
from aac_app.settings.live import LiveSettings
from aac_app.shell.desktop_link import DesktopLink
from aac_app.shell.events import EventLog
from aac_app.shell.gaze_link import GazeLink, system_pointer
from aac_app.shell.loudspeaker import Loudspeaker
from aac_app.shell.messages import Launch
from aac_app.shell.one_copy import Ownership
from aac_app.shell.other_windows import OtherWindows
from aac_app.shell.safe_mode import open_for
from aac_app.shell.upkeep import Upkeep
from aac_app.speech.listener import Listener
from aac_app.ui.window import Window
from aac_app.workers.prediction import PredictionService
from keyboards.geometry import Point

if TYPE_CHECKING:
    from aac_app.shell.speech_link import SpeechLink

FIRST_PAINT_S = 0.06
"""Starting anything else sooner would hold up the keyboard."""
LISTEN_AFTER_MS = 250


class App(QObject):
    def __init__(
        self,
        folder: Path,
        launch: Launch | None = None,
        ownership: Ownership = Ownership.OWNED,
        pointer: Callable[[], Point] = system_pointer,
        restart: Callable[[], None] | None = None,
    ) -> None:
        """`restart` opens the window afresh, which leaves safe mode."""
        super().__init__()
        launch = launch or Launch()
        start = open_for(launch, folder, ownership)
        self.profile, self.window = start.profile, Window()
        settings = LiveSettings(self.profile, self.profile.settings(), start.overrides)
        self.predictions = PredictionService(self)
        self.predictions.configure(settings.current.prediction.options(), after_s=FIRST_PAINT_S)
        self.loudspeaker, self.desktop = Loudspeaker(settings, self), DesktopLink(self.window)
        self.gaze = GazeLink(self.window, settings, self.profile.folder, pointer)
        self.other_windows = OtherWindows(folder, self.window, launch.first_folder)
        self._microphone = Microphone(self, self._making_sound)
        self._speech: SpeechLink | None = None
        self.listener = Listener(settings.current.listening, self._microphone, self)
        settings.follow(lambda settings: settings.listening, self.listener.configure)
        services = Services(
            self.predictions,
            self.loudspeaker,
            self.gaze.input,
            self.listener,
            self.desktop,
            self.other_windows.open if self.profile.folder else None,
            restart if launch.mode else None,
            self.own_speech,
        )
        self.composer = Composer(self.profile, settings, services, OWN_PAGES)
        for notice in start.notices:
            # Under the composer's own name for it, so that it goes when saving works again.
            self.composer.notices.set(Profile if notice.title == NOT_SAVING and self.profile.folder else notice, notice)
        self._upkeep = Upkeep(self.composer, self)
        self._names_from = -1
        """The profile's revision when the listener was last given its names."""
        self._listen_soon = QTimer(self, singleShot=True, interval=LISTEN_AFTER_MS)
        if ownership is Ownership.OWNED:
            self._listen_soon.timeout.connect(self.other_windows.listen)
        self._connect(self.composer)
        settings.follow(lambda settings: settings.dictation.on, lambda _: self.own_speech())
        if settings.current.dictation.on:
            self.own_speech()

    def own_speech(self) -> "SpeechLink":
        from aac_app.shell.speech_link import SpeechLink  # only for those who dictate or keep the diary

        self._speech = self._speech or SpeechLink(self.composer, self._microphone, self)
        return self._speech

    def open(self, *, full_screen: bool = True) -> None:
        if full_screen:
            self.window.fill_monitor()
        else:
            self.window.resize(1280, 720)
            self.window.show()
        self.gaze.timer.start()
        self._upkeep.start()
        self._listen_soon.start()

    def log_events(self, write: Callable[[str], object], since: float = 0) -> None:
        events = EventLog(write, self.composer, self.window.in_physical_pixels, since)
        self.window.placed.connect(lambda: events.note_changes())
        self.loudspeaker.speaker.started.connect(lambda text: events.note_speech(text))
        events.note_changes()

    def close(self) -> None:
        self._listen_soon.stop()
        self.composer.changed.disconnect(self._brief_listener)
        if self._speech:
            self._speech.close()
        for part in self.gaze, self.listener, self.desktop, self.loudspeaker, self.predictions, self.other_windows:
            part.close()
        self.window.close()
        self._upkeep.close()
        self.profile.close()

    def _connect(self, composer: Composer) -> None:
        composer.changed.connect(self._draw)
        composer.changed.connect(self._brief_listener)
        composer.selected.connect(lambda target: self.window.flash(target.id))
        for part in self.loudspeaker, self.gaze, self.other_windows, self.desktop:
            part.serve(composer)
        self.window.typed.connect(lambda key: physical.press(composer, key))
        self.gaze.blink_long_enough.connect(self.loudspeaker.alerts.click)
        self.predictions.changed.connect(lambda: composer.refresh())
        self.listener.changed.connect(lambda: composer.refresh())
        self.listener.heard.connect(lambda text: composer.hear(text))
        self._upkeep.session_requested.connect(self.other_windows.give_screen_back)  # the client needs all of it
        composer.refresh()

    def _making_sound(self) -> bool:
        """Set-up speaks from a process of its own."""
        return self.loudspeaker.speaker.speaking or self.loudspeaker.calling or self.other_windows.in_use

    def _draw(self) -> None:
        self.window.show_screen(self.composer.screen, self.composer.settings.display.theme)

    def _brief_listener(self) -> None:
        profile = self.composer.profile
        if self._names_from != profile.revision:
            self._names_from = profile.revision
            people = [partner.name for partner in (profile.partner, *profile.partners) if partner]
            # Whisper has room for only a few, so capitalised words, which are names, come first.
            self.listener.set_names(dict.fromkeys([*people, *sorted(profile.background.vocabulary, key=str.islower)]))
        self.listener.pause(self.composer.screen.resting)
