"""Changing settings by gaze."""

from functools import partial

from aac_app.composer.composer import Composer
from aac_app.composer.pages import parts
from aac_app.composer.pages.choosing import APPLIES, choice_entries, settings_page_key
from aac_app.composer.pages.eyes import EyesPage
from aac_app.composer.pages.listing import GroupsPage, ListPage
from aac_app.voice.casting import best_first, choice, in_use
from aac_app.voice.messages import DEFAULT_VOICE, SAMPLE
from assets.translation import language_name, later, tr, translated
from keyboards.targets import Button, Target


class SettingsPage(GroupsPage):
    title, hint = later("Settings"), APPLIES

    def groups(self) -> dict[str, list[Button]]:
        composer = self.composer
        return {
            tr("Selecting"): [
                *choice_entries(composer, "selecting"),
                Button("eyes", tr("Eyes and switch"), self.opening(EyesPage), "eye"),
                Button("leave-safe-mode", tr("Leave safe mode"), composer.services.leave_safe_mode, "repeat"),
            ],
            tr("Speaking"): [
                *choice_entries(composer, "speaking"),
                Button("voice", tr("Voice"), self.opening(VoicePage), "speech"),
                settings_page_key(composer, "sound", later("Sound"), "volume-2"),
            ],
            tr("Reading"): [
                *choice_entries(composer, "reading"),
                settings_page_key(composer, "screen", later("Screen"), "app-window"),
                settings_page_key(composer, "suggestions", later("Suggestions"), "list-restart"),
            ],
        }


class VoicePage(ListPage):
    title, hint = later("Voice"), later("Choose one to hear it. The last one chosen is kept.")

    def __init__(self, composer: Composer) -> None:
        super().__init__(composer)
        self._languages = composer.settings.prediction.language.split("+")
        self._language = self._languages[0]
        composer.services.sounds.list_voices()

    def top_keys(self) -> list[Target]:
        """With two languages, a key for each one's voice."""
        keys = map(self._language_key, self._languages if len(self._languages) > 1 else ())
        return [*super().top_keys(), *parts.placed(keys, parts.PICKS[1:])]

    def _language_key(self, language: str) -> Button:
        def show() -> None:
            self._language, self._sheet = language, 0

        is_shown = language == self._language
        return parts.command(f"voice-for:{language}", language_name(language), show, "languages", active=is_shown)

    def entries(self) -> list[Button]:
        settings, listed = self.composer.settings, self.composer.services.sounds.voices
        current = in_use(settings.voice, settings.prediction.language, listed)[self._language]
        return [
            Button(
                f"voice:{voice.id}",
                voice.name if voice.id else tr(voice.name),
                partial(self._choose, voice.id),
                hint=tr("Downloads") if voice.needs_download else "",
                active=voice.id == current,
            )
            for voice in (DEFAULT_VOICE, *best_first(listed, self._language))
        ]

    def _choose(self, voice: str) -> None:
        composer, settings = self.composer, self.composer.settings
        listed = composer.services.sounds.voices
        composer.change_settings(
            voice=choice(settings.voice, settings.prediction.language, listed, self._language, voice)
        )
        composer.services.sounds.say(translated(SAMPLE, self._language, "spoken"))
