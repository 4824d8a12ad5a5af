"""Joins the microphone and the processes for the user's own speech to the composer. Nothing runs until it is wanted."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject

from aac_app.audio.microphone import Consumer, Microphone
from aac_app.audio.turns import RATE
from aac_app.composer.composer import Composer
from aac_app.composer.dictating import Dictating
from aac_app.composer.own_speech import MicrophoneUser
from aac_app.composer.pages.dictating import DictatingKeyboard
from aac_app.composer.pages.keyboard import KeyboardPage
from aac_app.shell.learner import Learner
from aac_app.shell.speech_jobs import JobQueue
from aac_app.speech.own.jobs import PrepareToHear, PrepareToMeasure


class SpeechLink(QObject):
    """The composer's `OwnSpeech`, for real."""

    def __init__(self, composer: Composer, microphone: Microphone, parent: QObject) -> None:
        super().__init__(parent)
        self._composer, self._microphone = composer, microphone
        self.hearing = JobQueue(composer, PrepareToHear(), self)
        self.measuring = JobQueue(composer, PrepareToMeasure(), self)
        self.learning = Learner(composer, self._is_user_waiting, self)
        self._dictating: Dictating | None = None
        self._open: set[Consumer] = set()
        settings = composer.live_settings
        settings.follow(lambda settings: settings.dictation.on, lambda _: self._follow())
        settings.follow(lambda settings: settings.prediction.language, lambda _: self.hearing.reload())
        self._follow()

    def open_microphone(self, user: MicrophoneUser) -> Callable[[], object]:
        consumer = Consumer(user.hear, user.lose, user.miss, user.miss)
        self._open.add(consumer)
        self._microphone.open(consumer, self._composer.settings.listening.device, RATE)
        return partial(self._close_microphone, consumer)

    def close(self) -> None:
        for consumer in list(self._open):
            self._close_microphone(consumer)
        for part in self.hearing, self.measuring, self.learning:
            part.close()

    def _is_user_waiting(self) -> bool:
        """Glancing keeps the predictors busy without a selection."""
        return bool(self._open) or self.hearing.is_busy or self.measuring.is_busy or self._composer.suggestions.busy

    def _close_microphone(self, consumer: Consumer) -> None:
        self._open.discard(consumer)
        self._microphone.close(consumer)

    def _follow(self) -> None:
        composer, is_on = self._composer, self._composer.settings.dictation.on
        self.hearing.stay_loaded(is_on)
        if is_on and not self._dictating:
            self._dictating = Dictating(composer, self)
            composer.set_home(DictatingKeyboard(composer, self._dictating))
        elif self._dictating and not is_on:
            self._dictating.end()
            self._dictating = None
            composer.set_home(KeyboardPage(composer))
