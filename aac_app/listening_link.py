"""Joins the microphone to the composer."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from aac_app.composer.composer import Composer
from aac_app.listening.listener import Listener


class ListeningLink(QObject):
    def __init__(self, composer: Composer, own_sound: Callable[[], bool], parent: QObject) -> None:
        super().__init__(parent)
        self._composer = composer
        self.listener = composer.ears = Listener(composer.settings.listening, own_sound, self)
        self._revision = -1
        self.listener.heard.connect(lambda text: composer.hear(text))
        self.listener.changed.connect(lambda: composer.refresh())
        composer.settings_changed.connect(lambda settings: self.listener.configure(settings.listening))
        composer.changed.connect(self._follow)

    def close(self) -> None:
        self._composer.changed.disconnect(self._follow)
        self.listener.close()

    def _follow(self) -> None:
        memory = self._composer.memory
        if self._revision != memory.revision:
            self._revision = memory.revision
            people = [partner.name for partner in (memory.partner, *memory.partners) if partner]
            # Whisper has room for only a few, so capitalised words, which are names, come first.
            self.listener.set_names(dict.fromkeys([*people, *sorted(memory.background.vocabulary, key=str.islower)]))
        self.listener.pause(self._composer.screen.resting)
