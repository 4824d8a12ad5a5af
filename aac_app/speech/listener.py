"""Opens the microphone when the settings say so, and reports what the partner said."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from aac_app.audio.microphone import Consumer, Microphone
from aac_app.audio.sound import Sound
from aac_app.audio.turns import RATE
from aac_app.settings.schema import ListeningSettings
from aac_app.speech.messages import Activity, Begin, Gap, ListeningState, LoadWhisper, Names, Transcribed
from aac_app.workers.messages import Progress, Ready, Trouble
from aac_app.workers.worker import Worker
from assets.translation import later

HANG_SECONDS = 120.0
ONE_TURN_PATIENCE_SECONDS = 20.0
MICROPHONE_RETRY_MS = 10_000


class Listener(QObject):
    heard = Signal(str)
    """One turn of the partner's speech."""
    changed = Signal()
    """`state`, `notice` or `progress` changed."""

    def __init__(self, settings: ListeningSettings, microphone: Microphone, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.notice = ""
        """Why the state is `failed`. It keeps trying; in one-turn mode, at the next `listen_once`."""
        self.progress: float | None = None
        """From 0 to 1 while the model downloads."""
        self.process = Worker("aac_app.speech.worker", self)
        self.process.received.connect(self._receive)
        self.process.lost.connect(
            lambda: self._restart_later(later("Listening stopped working, and will start again."))
        )
        self.process.restart_due.connect(self._update)
        self._settings = settings
        self._names = Names(())
        self._microphone = microphone
        skip, give_way = (partial(self._pass_on, gap) for gap in (Gap(), Gap(user_speaks=True)))
        self._consumer = Consumer(self._capture, self._microphone_failed, skip, give_way, yields=True)
        self._loaded = self._speech = self._turn_wanted = self._live = self._paused = False
        self._opening, self._quiet_seconds = 0, 0.0
        self._retry = QTimer(self, singleShot=True)
        self._retry.timeout.connect(self._update)
        if settings.mode != "off":
            self._retry.start(0)

    @property
    def state(self) -> ListeningState:
        if self._settings.mode == "off":
            return "off"
        if self._live:
            return "hearing" if self._speech else "listening"
        if self.notice:
            return "failed"
        return "ready" if self._loaded and not self._microphone.is_open_for(self._consumer) else "loading"

    @property
    def awaits_turn(self) -> bool:
        return self._turn_wanted

    def configure(self, settings: ListeningSettings) -> None:
        previous, self._settings = self._settings, settings
        if settings == previous:
            return
        if settings.mode == "off" or (settings.model, settings.language) != (previous.model, previous.language):
            self._unload()
        self._close_microphone()
        self.notice, self._turn_wanted = "", False
        self._update()

    def set_names(self, names: Iterable[str]) -> None:
        """Names and unusual words that the partner may say, most important first."""
        self._names = Names(tuple(names))
        if self._loaded:
            self.process.ask(self._names, HANG_SECONDS)

    def listen_once(self, wanted: bool = True) -> None:
        """In one-turn mode, open the microphone until something is heard. False closes it early."""
        self._turn_wanted = wanted and self._settings.mode == "one_turn"
        self._update()

    def pause(self, paused: bool) -> None:
        """Close the microphone for a while, keeping the model loaded."""
        if paused != self._paused:
            self._paused = paused
            self.listen_once(False)

    def close(self) -> None:
        self.configure(replace(self._settings, mode="off"))

    def _update(self) -> None:
        mode = self._settings.mode
        if mode != "off" and self.process.pid is None:
            self.process.send(LoadWhisper(self._settings.model, self._settings.language))
            self.process.expect_loading()
        if self._paused or not (self._loaded and (mode == "always" or self._turn_wanted)):
            self._close_microphone()
        elif not self._microphone.is_open_for(self._consumer):
            self._microphone.open(self._consumer, self._settings.device, RATE)
            self._speech, self._opening, self._quiet_seconds = False, self._opening + 1, 0.0
            self.process.ask(Begin(self._opening), HANG_SECONDS)
        self.changed.emit()

    def _microphone_failed(self, reason: str) -> None:
        # A request for one turn lapses: the microphone must not open by surprise hours later.
        self.notice, self._turn_wanted, self._live = reason, False, False
        self._retry.start(MICROPHONE_RETRY_MS)
        self.changed.emit()

    def _close_microphone(self) -> None:
        self._microphone.close(self._consumer)
        self._live = False

    def _capture(self, sound: Sound) -> None:
        self._pass_on(sound.pcm)
        self._quiet_seconds += sound.seconds
        if self._turn_wanted and not self._speech and self._quiet_seconds > ONE_TURN_PATIENCE_SECONDS:
            self.listen_once(False)

    def _pass_on(self, audio: bytes | Gap) -> None:
        self.process.ask(audio, HANG_SECONDS)
        if not self._live:
            self._live, self.notice = True, ""
            self.changed.emit()

    def _receive(self, message: object) -> None:
        match message:
            case Progress(fraction):
                self.process.expect_loading(downloading=fraction < 1)
                self.progress, self.notice = (fraction if fraction < 1 else None), ""
                self.changed.emit()
            case Ready():
                self._loaded, self.progress, self.notice = True, None, ""
                self.process.ask(self._names, HANG_SECONDS)
                self._update()
            case Activity(speech) if speech != self._speech:
                self._speech = speech
                self.changed.emit()
            case Transcribed(text, opening) if self._live and opening == self._opening:
                self.process.restarts.recovered()
                self.listen_once(False)
                self.heard.emit(text)
            case Trouble(reason):
                self._restart_later(reason)

    def _unload(self) -> None:
        self.process.kill()
        self._loaded, self.progress = False, None

    def _restart_later(self, reason: str) -> None:
        self._unload()
        self._close_microphone()
        self.notice, self._turn_wanted = reason, False
        self.process.restart_later()
        self.changed.emit()
