"""Changing settings by gaze."""

from functools import partial

from aac_app.composer.composer import Composer
from aac_app.composer.pages import parts
from aac_app.composer.pages.choosing import choice_entries
from aac_app.composer.pages.eyes import EyesPage
from aac_app.composer.pages.listing import GroupsPage, ListPage
from aac_app.settings.description import GazePage
from aac_app.voice.casting import best_first, choice, in_use
from aac_app.voice.messages import DEFAULT_VOICE, SAMPLE
from assets.translation import language_name, later, tr, translated
from keyboards.targets import Button, Kind, Target

APPLIES = later("A change applies at once, and is kept.")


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
                self._further_key("sound", later("Sound"), "volume-2"),
            ],
            tr("Reading"): [
                *choice_entries(composer, "reading"),
                self._further_key("screen", later("Screen"), "app-window"),
                self._further_key("suggestions", later("Suggestions"), "list-restart"),
            ],
        }

    def _further_key(self, page: GazePage, title: str, icon: str) -> Button:
        return Button(page, tr(title), self.opening(partial(FurtherSettingsPage, page=page, title=title)), icon)


class FurtherSettingsPage(ListPage):
    hint = APPLIES

    def __init__(self, composer: Composer, page: GazePage, title: str) -> None:
        super().__init__(composer)
        self._page, self.title = page, title

    def entries(self) -> list[Button]:
        return choice_entries(self.composer, self._page)


class VoicePage(ListPage):
    title, hint = later("Voice"), later("Choose one to hear it. The last one chosen is kept.")

    def __init__(self, composer: Composer) -> None:
        super().__init__(composer)
        self._languages = composer.settings.prediction.language.split("+")
        self._language = self._languages[0]
        composer.services.sounds.list_voices()

    def top_keys(self) -> list[Target]:
        """With two languages, a key for each one's voice."""
        places = zip(self._languages, parts.PICKS[1:], strict=False) if len(self._languages) > 1 else ()
        return [*super().top_keys(), *(self._language_key(language).at(rect) for language, rect in places)]

    def _language_key(self, language: str) -> Button:
        def show() -> None:
            self._language, self._sheet = language, 0

        is_shown = language == self._language
        return Button(
            f"voice-for:{language}", language_name(language), show, "languages", active=is_shown, kind=Kind.COMMAND
        )

    def entries(self) -> list[Button]:
        settings = self.composer.settings
        current = in_use(settings.voice, settings.prediction.language, self.composer.services.sounds.voices)[
            self._language
        ]
        return [
            Button(
                f"voice:{voice.id}",
                voice.name if voice.id else tr(voice.name),
                partial(self._choose, voice.id),
                hint=tr("Downloads") if voice.needs_download else "",
                active=voice.id == current,
            )
            for voice in (DEFAULT_VOICE, *best_first(self.composer.services.sounds.voices, self._language))
        ]

    def _choose(self, voice: str) -> None:
        composer, settings = self.composer, self.composer.settings
        listed = composer.services.sounds.voices
        composer.change_settings(
            voice=choice(settings.voice, settings.prediction.language, listed, self._language, voice)
        )
        composer.services.sounds.say(translated(SAMPLE, self._language, "spoken"))
