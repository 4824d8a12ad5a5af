"""What the tabs share: the profile, the voice, and the line that says how things went."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from aac_app.audio.microphone import Consumer, Microphone
from aac_app.audio.sound import AudioError, Sound
from aac_app.clinic import ClinicError
from aac_app.profile.recorded_words import phrase_key
from aac_app.profile.schema import ProfileError
from aac_app.profile.store import Profile
from aac_app.settings.description import Setting
from aac_app.settings.live import LiveSettings
from aac_app.settings.schema import Settings
from aac_app.voice.speaker import Speaker

POLL_MS = 500
TEST_RATE = 16_000


class Workspace(QObject):
    changed = Signal()
    """The profile changed, here or in the gaze keyboard."""
    working = Signal()
    """Work begins, during which the window may not respond."""
    reported = Signal(str, bool)
    """A line for the caregiver, and whether it is a problem."""
    example = Signal(str)
    """Keys that would show the effect of what was just saved."""
    files_given = Signal(list)
    """Paths that were dropped on the window, or that a tab hands over to be imported."""
    tracker_seen = Signal(object)
    """The open keyboard's SourceStatus, about twice a second while someone is at this window."""
    check_wanted = Signal()
    """The keyboard is to take the screen and check the tracker's accuracy."""
    closing = Signal()

    def __init__(self, profile: Profile, parent: QObject) -> None:
        super().__init__(parent)
        self.profile = profile
        self.settings = LiveSettings(profile, Settings())
        self.microphone = Microphone(self)
        self.changed.connect(self._reload_settings)
        self._reload_settings()
        self.last_folder = str(Path.home())
        self._probe = Consumer(self._hear_probe, self._lose_probe)
        self._outside = profile.outside_changes()
        self._timer = QTimer(self, interval=POLL_MS)
        self._timer.timeout.connect(self._poll)
        self._timer.start()

    @cached_property
    def speaker(self) -> Speaker:
        current = self.settings.current
        speaker = Speaker(current.voice, self._recording_for, self, current.prediction.language)
        self.settings.follow(lambda settings: settings.prediction.language, partial(setattr, speaker, "language"))
        self.settings.follow(lambda settings: settings.voice, speaker.configure)
        speaker.failed.connect(lambda _text, reason: self.report_problem(reason))
        return speaker

    def report(self, line: str) -> None:
        self.reported.emit(line, False)

    def report_problem(self, line: str) -> None:
        self.reported.emit(line, True)

    def attempt(self, work: Callable[[], str | None]) -> bool:
        """Do something with the profile, and report the line that it returns, or why it failed."""
        self.working.emit()
        QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        try:
            line, done = work() or "", True
        except (ProfileError, AudioError, ClinicError) as error:
            line, done = str(error), False
        finally:
            QGuiApplication.restoreOverrideCursor()
        self.reported.emit(line, not done)
        self.changed.emit()
        return done

    def change_setting(self, setting: Setting, value: object) -> None:
        def change() -> str:
            try:
                self.settings.change(setting.set_to(value))
            except ValueError as error:
                reason = "it cannot be empty" if value == "" else f"it cannot be {value}"
                raise ProfileError(f"{setting.title} was not changed: {reason}.") from error
            listening = self.settings.current.listening
            self.microphone.close(self._probe)
            if setting.section == "listening" and listening.mode != "off":
                self.microphone.open(self._probe, listening.device, TEST_RATE)
                return "Checking the microphone…"
            return f"{setting.title} is changed."

        self.attempt(change)

    def say(self, text: str, sounds_like: str | None = None) -> None:
        """As the gaze keyboard would. `sounds_like`, even if empty, stands in for the text's saved pronunciation."""
        with suppress(ProfileError):
            pronunciations = self.profile.entries.pronunciations()
            if sounds_like:  # not by way of the text: by itself, a name such as Do is taken for the ordinary word
                text, pronunciations = sounds_like, {sounds_like: sounds_like}
            elif sounds_like == "":
                pronunciations = {word: sound for word, sound in pronunciations.items() if word.lower() != text.lower()}
            self.speaker.pronunciations = pronunciations
            self.speaker.say(text)

    def play_sound(self, flac: bytes | None) -> None:
        """None stands for a recording whose file could not be read."""
        try:
            self.speaker.play(Sound.decode(flac or b""))
        except AudioError:
            self.report_problem("This recording’s file is missing or damaged.")

    def close(self) -> None:
        self._timer.stop()
        self.closing.emit()
        self.microphone.close(self._probe)
        if "speaker" in vars(self):
            self.speaker.close()

    def _hear_probe(self, _sound: Sound) -> None:
        self.microphone.close(self._probe)
        self.report("Listening is on. The microphone works.")

    def _lose_probe(self, reason: str) -> None:
        self.report_problem(f"Listening is on. But Sayso cannot hear. {reason}")

    def _recording_for(self, text: str) -> bytes | None:
        return self.profile.recordings.sound(phrase_key(text))

    def _reload_settings(self) -> None:
        with suppress(ProfileError):  # the window must open, since it can restore a backup
            self.settings.reload()

    def _poll(self) -> None:
        with suppress(ProfileError):
            if (outside := self.profile.outside_changes()) != self._outside:
                self._outside = outside
                self.changed.emit()
