"""Choosing a voice by gaze."""

from functools import partial

from aac_app.composer.composer import Composer
from aac_app.composer.pages.listing import Entry, ListPage
from aac_app.voice.messages import PIPER, Voice

SAMPLES = {"en": "Hello. This is how I sound.", "es": "Hola. Así suena mi voz."}
LANGUAGE_NAMES = {"en": "english", "es": "spanish"}


class VoicePage(ListPage):
    def __init__(self, composer: Composer) -> None:
        super().__init__(composer)
        self._language = "es" if composer.settings.prediction.language == "es" else "en"
        self.hint = "Voice\nChoose one to hear it. The last one chosen is kept."
        composer.sounds.list_voices()

    def entries(self) -> list[Entry]:
        current = self.composer.settings.voice.voice
        return [
            Entry(
                f"voice:{voice.id}",
                voice.name,
                partial(self._choose, voice.id),
                hint="Downloads" if voice.needs_download else "",
                active=voice.id == current,
            )
            for voice in (Voice("", "Computer's own"), *sorted(self.composer.sounds.voices, key=self._rank))
        ]

    def _rank(self, voice: Voice) -> tuple[bool, bool]:
        """Natural voices first, then the user's language: a system may list over a hundred."""
        return not voice.id.startswith(PIPER), LANGUAGE_NAMES[self._language] not in voice.name.lower()

    def _choose(self, voice: str) -> None:
        self.composer.change_settings(self.composer.settings.changed(voice={"voice": voice}))
        self.composer.sounds.say(SAMPLES[self._language])
