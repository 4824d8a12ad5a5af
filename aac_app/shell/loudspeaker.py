"""Joins speech, Call and the click to the composer."""

from collections import deque

from PySide6.QtCore import QObject

from aac_app.audio.alerts import Alerts
from aac_app.composer.composer import Composer
from aac_app.composer.notices import Notice
from aac_app.composer.pages.show import UnheardPage
from aac_app.composer.partner_view import speaking_language
from aac_app.profile.recorded_words import phrase_key
from aac_app.settings.live import LiveSettings
from aac_app.voice.messages import Loudness, Voice
from aac_app.voice.speaker import Speaker
from aac_app.voice.text import name_words
from assets.translation import later


class Loudspeaker(QObject):
    """The composer's `Sounds`, for real."""

    def __init__(self, settings: LiveSettings, parent: QObject) -> None:
        super().__init__(parent)
        voice = settings.current.voice
        self.speaker = Speaker(voice, self._recording_for, self, settings.current.prediction.language)
        self.alerts = Alerts(voice, self)
        for part in self.speaker, self.alerts:
            settings.follow(lambda settings: settings.voice, part.configure)
        self.voices: list[Voice] = []
        self._call_trouble = ""
        self._prepared = ""
        self._names_from = -1
        self._echoes: deque[bool] = deque()
        """For each thing that the speaker has yet to finish, whether it is only an echo."""

    def serve(self, composer: Composer) -> None:
        self._composer = composer
        self.speaker.changed.connect(self._report)
        self.speaker.voices_listed.connect(self._note_voices)
        self.speaker.finished.connect(lambda: self._echoes.popleft())
        self.speaker.failed.connect(self._show_instead)
        self.alerts.call_failed.connect(self._note_call)
        self.alerts.call_sounded.connect(lambda: self._note_call(""))
        composer.selected.connect(lambda _: self.alerts.click())
        composer.changed.connect(self._prepare)

    @property
    def speaking(self) -> bool:
        return not all(self._echoes)

    @property
    def calling(self) -> bool:
        return self.alerts.calling

    def list_voices(self) -> None:
        self.speaker.list_voices()

    def say(self, text: str, *, interrupt: bool = True, loudness: Loudness = "usual") -> None:
        if interrupt:
            self.stop()
        self._enqueue(text, is_echo=False, loudness=loudness)

    def echo(self, text: str) -> None:
        self._enqueue(text, is_echo=True)

    def stop(self) -> None:
        self.speaker.stop()

    def chime(self) -> None:
        self.alerts.chime()

    def start_call(self) -> None:
        self.alerts.start_call()

    def stop_call(self) -> None:
        self.alerts.stop_call()
        self._note_call("")

    def close(self) -> None:
        self.alerts.close()
        self.speaker.close()

    def _enqueue(self, text: str, *, is_echo: bool, loudness: Loudness = "usual") -> None:
        if text.strip():
            self._follow_profile()  # first, since a change of language stops what is being said
            self._echoes.append(is_echo)
            self.speaker.say(text, interrupt=False, echo=is_echo, loudness=loudness)

    def _follow_profile(self) -> None:
        composer, speaker = self._composer, self.speaker
        speaker.pronunciations = composer.profile.pronunciations
        speaker.language, speaker.leaning = composer.settings.prediction.language, speaking_language(composer)
        if "+" in speaker.language and self._names_from != composer.profile.revision:
            self._names_from = composer.profile.revision
            speaker.names = name_words(composer.profile.background.vocabulary)

    def _recording_for(self, text: str) -> bytes | None:
        return self._composer.profile.read(
            lambda: self._composer.profile.stored.recordings.sound(phrase_key(text)), None
        )

    def _prepare(self) -> None:
        self._follow_profile()
        earlier, self._prepared = self._prepared, self._composer.page.likely_speech()
        if self._prepared != earlier:
            self.speaker.prepare(self._prepared)

    def _note_voices(self, voices: list[Voice]) -> None:
        with self._composer.updating():
            self.voices = voices

    def _note_call(self, trouble: str) -> None:
        self._call_trouble = trouble
        self._report()

    def _report(self) -> None:
        detail, progress, trouble = self.speaker.notice, self.speaker.progress, self._call_trouble
        voice = Notice(
            later("Sound problem") if progress is None else later("Getting voice"), detail, progress is None, progress
        )
        call = Notice(later("Call is silent"), later("Call cannot be heard.") + f" {trouble}", problem=True)
        with self._composer.updating():
            self._composer.notices.set(Speaker, voice if detail else None)
            self._composer.notices.set(Alerts, call if trouble else None)

    def _show_instead(self, text: str, reason: str) -> None:
        if not self._echoes.popleft():  # a page after every word would make typing impossible
            self._composer.open(UnheardPage(self._composer, text, reason))
