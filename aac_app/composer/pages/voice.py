"""Choosing a voice by gaze."""

from functools import partial

from aac_app.composer.composer import Composer
from aac_app.composer.pages.listing import Entry, ListPage
from aac_app.voice.messages import DEFAULT_VOICE, best_first

SAMPLES = {"en": "Hello. This is how I sound.", "es": "Hola. Así suena mi voz."}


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
            for voice in (DEFAULT_VOICE, *best_first(self.composer.sounds.voices, self._language))
        ]

    def _choose(self, voice: str) -> None:
        self.composer.change_settings(self.composer.settings.changed(voice={"voice": voice}))
        self.composer.sounds.say(SAMPLES[self._language])
