"""The Voice tab: how the user sounds."""

from functools import partial
from importlib.util import find_spec

from PySide6.QtWidgets import QProgressBar

from aac_app.ui.forms.tab import Tab
from aac_app.ui.forms.tables import TableView
from aac_app.ui.forms.widgets import Menu, button, column, named, note, row, side_by_side
from aac_app.ui.forms.workspace import Workspace
from aac_app.ui.setup.setting_menus import SettingMenus
from aac_app.voice.casting import best_first, choice, in_use
from aac_app.voice.messages import DEFAULT_VOICE, PIPER, Voice
from aac_app.voice.piper_voices import OFFERED

LANGUAGES = {"en": "English", "es": "Spanish"}
BESIDE_THE_VOICES = "prediction.language", "voice.rate", "voice.volume", "voice.device", "voice.lead_in_ms"


class VoiceTab(Tab):
    title = "Voice"
    introduction = (
        "Choose a voice together. If the user has had a voice made from their own, install it and it joins the list."
    )

    def __init__(self, session: Workspace) -> None:
        super().__init__(session)
        self._voices: list[Voice] | None = None
        self._in_use, self._language = "", "en"
        self._voice_for = Menu("Voice for")
        self._voice_for.activated.connect(self._show_language)
        self._table = TableView("Voices", ("Voice", "Status"), self._cells, single=True)
        self._table.doubleClicked.connect(lambda: self._preview())
        self._menus = SettingMenus(session, *BESIDE_THE_VOICES)
        self._natural_label = note("Use a natural voice:", "", wraps=False)
        self._natural = {
            PIPER + name: button(offer.speaker, partial(self._use_and_hear, PIPER + name), primary=True)
            for name, offer in OFFERED.items()
        }
        self._notice, self._progress = note(), named(QProgressBar(), "Download")
        buttons = row(button("Hear it", self._preview), button("Use this voice", self._use), self._voice_for, None)
        buttons.addWidget(self._progress)
        self._table.horizontalHeader().hide()
        voices = column(row(self._natural_label, *self._natural.values(), None), self._table, buttons)
        self.body.addLayout(side_by_side(voices, column(self._menus, self._notice, None), (3, 2)), 1)

    def refresh(self) -> None:
        speaker = self.session.speaker
        if self._voices is None:  # not before the tab is opened, since it starts processes
            self._voices = []
            speaker.voices_listed.connect(self._take_voices)
            speaker.changed.connect(self._show_speaker)
            speaker.finished.connect(self._look_for_downloads)
            speaker.list_voices()
        settings = self.session.settings.current
        languages = settings.prediction.language.split("+")
        self._language = self._language if self._language in languages else languages[0]
        self._voice_for.show_options({code: f"For {LANGUAGES[code]}" for code in languages}, self._language)
        self._voice_for.setVisible(len(languages) > 1)
        self._in_use = in_use(settings.voice, settings.prediction.language, self._voices)[self._language]
        self._table.update_items([DEFAULT_VOICE, *best_first(self._voices, self._language)], lambda voice: voice.id)
        for part in self._natural_label, *self._natural.values():  # the offered voices are English
            part.setVisible(self._language == "en" and bool(find_spec("piper")))
        self._menus.refresh()
        self._show_speaker()

    def _show_language(self, at: int) -> None:
        self._language = str(self._voice_for.value_at(at))
        self._table.clearSelection()
        self.refresh()

    def _cells(self, voice: Voice) -> tuple[str, str]:
        return voice.name, "In use" if voice.id == self._in_use else "Downloads once" if voice.needs_download else ""

    def _take_voices(self, voices: list[Voice]) -> None:
        self._voices = voices
        self.refresh()

    def _look_for_downloads(self) -> None:
        just_heard = {self._in_use, *(voice.id for voice in self._table.chosen())}
        if any(voice.needs_download and voice.id in just_heard for voice in self._table.items):
            self.session.speaker.list_voices()

    def _show_speaker(self) -> None:
        speaker = self.session.speaker
        self._notice.setText(speaker.notice)
        self._notice.setVisible(bool(speaker.notice))
        self._progress.setVisible(speaker.progress is not None)
        self._progress.setValue(round(100 * (speaker.progress or 0)))

    def _preview(self) -> None:
        voice = next((voice.id for voice in self._table.chosen()), self._in_use)
        self.session.speaker.preview(voice, language=self._language)

    def _use_and_hear(self, voice: str) -> None:
        """If it cannot be downloaded now, the keyboard goes on trying, and another voice speaks meanwhile."""
        if self.session.attempt(partial(self._choose, voice)):
            self._table.clearSelection()
            self._preview()

    def _use(self) -> None:
        if chosen := self._table.chosen():
            self.session.attempt(partial(self._choose, chosen[0].id))
        else:
            self.session.report_problem("Click a voice in the list first.")

    def _choose(self, voice: str) -> str:
        settings = self.session.settings.current
        change = choice(settings.voice, settings.prediction.language, self._voices or (), self._language, voice)
        self.session.settings.change({"voice": change})
        return "This is now the user’s voice."
